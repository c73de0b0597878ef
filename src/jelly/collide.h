// Collision, in three steps. The broad phase finds the pairs of bodies that are due a search. A
// search gives each point a contact with every edge that it could reach before the next one. Then,
// in every substep, the contacts that are about to touch become rows for the solver.
//
// A body is searched again only when it has used up its allowance of travel: in every substep when
// it is fast, and hardly ever in a pile at rest.
#ifndef KW_JELLY_COLLIDE_H
#define KW_JELLY_COLLIDE_H

#include "jelly/world.h"

// How near two bodies' outlines must be to have contacts, were the bodies at rest.
static inline float kw_jelly_reach(const kw_jelly *world, const kw_jelly_blob *a,
                                   const kw_jelly_blob *b) {
    return world->def.skin + a->allowance + b->allowance;
}

static inline kw_jelly_surface kw_jelly_surface_between(const kw_jelly_store *store,
                                                        const kw_jelly_blob *a,
                                                        const kw_jelly_blob *b) {
    kw_jelly_surface own = store->surfaces[a->def.material][b->def.material];
    return own.friction >= 0.0f ? own
                                : (kw_jelly_surface){sqrtf(a->def.friction * b->def.friction),
                                                     kw_max(a->def.bounce, b->def.bounce)};
}

// Slower hits, in m/s, do not bounce, so that a body can come to rest.
#define KW_JELLY_LEAST_BOUNCE 1.0f

// The change in a body's mean velocity for each unit of impulse shared among its points.
static inline float kw_jelly_give(const kw_jelly_blob *body) {
    return (float)body->free_points / (float)body->count / body->def.mass;
}

// Changes the speed at which `mover` parts from `wall` along `normal`, and shares that by mass.
static inline void kw_jelly_part(kw_jelly_store *store, const kw_jelly_blob *mover,
                                 const kw_jelly_blob *wall, kw_vec2 normal, float change) {
    float impulse = change / (kw_jelly_give(mover) + kw_jelly_give(wall));
    kw_jelly_kick(store, mover, KW_ZERO2, kw_scale2(normal, impulse / mover->def.mass), 0.0f);
    kw_jelly_kick(store, wall, KW_ZERO2, kw_scale2(normal, -impulse / wall->def.mass), 0.0f);
}

// A point in terms of an edge: how far along it from its start, and how far in front.
typedef struct kw_jelly_bearing {
    float along, height;
} kw_jelly_bearing;

static inline kw_jelly_bearing kw_jelly_bearing_of(const kw_jelly_blob *owner,
                                                   const kw_jelly_mass *from, kw_vec2 offset) {
    return (kw_jelly_bearing){kw_dot2(offset, from->along),
                              kw_cross2(offset, from->along) * owner->winding};
}

// How far past either end of the edge, or 0.
static inline float kw_jelly_overhang(const kw_jelly_mass *from, float along) {
    return kw_max(kw_max(-along, along - from->length), 0.0f);
}

// The nearest place on the edge, from 0 at its start to 1 at its end.
static inline float kw_jelly_share(const kw_jelly_mass *from, float along) {
    return kw_clamp(along / (from->length + FLT_MIN), 0.0f, 1.0f);
}

// Whether the outline at a body's point faces an edge with this normal. A point that does not is
// beside that edge, as where two boxes are stacked flush, and must not be pushed by it.
static inline bool kw_jelly_faces(const kw_jelly_store *store, const kw_jelly_blob *body,
                                  uint32_t point, kw_vec2 normal) {
    static const float least_cosine = 0.25f;
    const kw_jelly_mass *masses = kw_jelly_masses(store, body);
    kw_vec2 outward = kw_add2(kw_jelly_normal(body, &masses[kw_jelly_previous(body, point)]),
                              kw_jelly_normal(body, &masses[point]));
    return -kw_dot2(outward, normal) > least_cosine * kw_length2(outward);
}

// Of the point, relative to its place on the edge.
static inline kw_vec2 kw_jelly_row_velocity(const kw_jelly_row *row) {
    return kw_sub2(row->point->velocity,
                   kw_lerp2(row->from->velocity, row->to->velocity, row->share));
}

// Some of a body's edges, each named by its first point.
typedef struct kw_jelly_edges {
    uint32_t count;
    uint8_t items[KW_JELLY_MAX_POINTS];
} kw_jelly_edges;

// One body of a pair under search, in axes that the two share.
typedef struct kw_jelly_side {
    uint32_t index;
    const kw_jelly_blob *body;
    const kw_jelly_mass *masses;
    // From its own origin to the shared one.
    kw_vec2 shift;
    // Its edges that come near the other body's box, and those that are above or below it, and
    // those whose first point is near it.
    kw_jelly_edges near, column, points;
    // For each of its points: KW_JELLY_ bits.
    uint8_t marks[KW_JELLY_MAX_POINTS];
} kw_jelly_side;

enum {
    KW_JELLY_INSIDE = 1,  // It is inside the other body.
    KW_JELLY_CROSSING = 2 // Its edge crosses the other outline.
};

static inline kw_vec2 kw_jelly_side_point(const kw_jelly_side *side, uint32_t point) {
    return kw_add2(side->masses[point].local, side->shift);
}

// broad.c
bool kw_jelly_may_meet(const kw_jelly_store *store, uint32_t index_a, uint32_t index_b);
void kw_jelly_find_contacts(kw_jelly *world);

// search.c
// `disturbed` if either may have come to where it is by other means than its velocity.
void kw_jelly_search(kw_jelly *world, uint32_t a, uint32_t b, bool disturbed);

// overlap.c
// Finds the shortest way apart for a pair whose contacts have lost track of it.
void kw_jelly_add_overlap(kw_jelly *world, const kw_jelly_side sides[2]);
bool kw_jelly_are_parting(const kw_jelly_store *store, uint32_t a, uint32_t b);
// Whether they are parts of two cars whose chassis are parting, and not those chassis themselves.
bool kw_jelly_cars_are_parting(const kw_jelly_store *store, uint32_t a, uint32_t b);
void kw_jelly_solve_overlaps(kw_jelly *world);

// contacts.c
void kw_jelly_make_rows(kw_jelly *world);

// bounce.c
// The first takes a new row that bounces, and the second runs before contacts are looked for.
void kw_jelly_note_hit(kw_jelly *world, const kw_jelly_row *row);
void kw_jelly_rebound_bodies(kw_jelly_store *store);

// guard.c
// Runs after the solver, and before the points move.
void kw_jelly_guard(kw_jelly *world);

// rolling.c
// Runs once a tick, between making the rows and solving them.
void kw_jelly_resist_rolling(kw_jelly *world);

// solver.c
void kw_jelly_warm_rows(kw_jelly_store *store);
void kw_jelly_solve_rows(kw_jelly_store *store);
void kw_jelly_note_row(kw_jelly *world, const kw_jelly_row *row);
// Reports the rows that have begun to push or, if `all`, every row that pushes.
void kw_jelly_report_rows(kw_jelly *world, bool all);

#endif
