// Bodies that are deep inside each other, or crossed. Sending each point out by its nearest edge
// would pull them both ways at once and lock them together. So the pair gets one direction, and
// parts along it as two whole bodies.
#include "jelly/collide.h"

// Contacts that push within about 70 degrees of the way out help, and are kept.
static const float helpful_cosine = 0.35f;

// A deep overlap closes in about this long, if the speed limit allows.
static const float parting_seconds = 0.03f;

typedef struct way_out {
    kw_vec2 normal;
    float depth;
} way_out;

// How far `mover` must go along the normal of one of `wall`'s edges to be wholly in front of it.
static way_out past_edge(const kw_jelly_side *wall, uint32_t edge, const kw_jelly_side *mover) {
    way_out way = {kw_jelly_normal(wall->body, &wall->masses[edge]), 0.0f};
    kw_vec2 from = kw_jelly_side_point(wall, edge);
    for (uint32_t i = 0; i < mover->body->count; i++) {
        way.depth =
            kw_max(way.depth, kw_dot2(kw_sub2(from, kw_jelly_side_point(mover, i)), way.normal));
    }
    return way;
}

static uint32_t nearest_edge(const kw_jelly_side *wall, kw_vec2 point) {
    uint32_t nearest = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < wall->body->count; i++) {
        const kw_jelly_mass *from = &wall->masses[i];
        kw_jelly_bearing bearing =
            kw_jelly_bearing_of(wall->body, from, kw_sub2(point, kw_jelly_side_point(wall, i)));
        float distance = kw_length2(kw_v2(bearing.height, kw_jelly_overhang(from, bearing.along)));
        nearest = distance < least ? i : nearest;
        least = kw_min(distance, least);
    }
    return nearest;
}

// Only the edges that run through the other body are tried: a hollow shape has others that the
// mover is already in front of. With none, the mover is swallowed whole and takes the nearest.
static way_out shortest_way(const kw_jelly_store *store, const kw_jelly_side *wall,
                            const kw_jelly_side *mover) {
    way_out best = {kw_v2(0.0f, 1.0f), FLT_MAX};
    for (uint32_t i = 0; i < wall->near.count; i++) {
        uint32_t edge = wall->near.items[i];
        if ((wall->marks[edge] & (KW_JELLY_INSIDE | KW_JELLY_CROSSING)) != 0) {
            way_out way = past_edge(wall, edge, mover);
            best = way.depth < best.depth ? way : best;
        }
    }
    if (best.depth == FLT_MAX) {
        kw_vec2 center = kw_add2(kw_jelly_bulk_of(store, mover->body).center, mover->shift);
        best = past_edge(wall, nearest_edge(wall, center), mover);
    }
    return best;
}

static void drop_hooks(kw_jelly_store *store, const kw_jelly_side *own, const kw_jelly_side *other,
                       kw_vec2 way) {
    for (uint32_t i = 0; i < own->body->count; i++) {
        kw_jelly_contacts *contacts = &store->contacts.items[own->body->first + i];
        for (uint32_t slot = contacts->count; slot-- > 0;) {
            const kw_jelly_contact *contact = &contacts->items[slot];
            if (contact->body == other->index &&
                kw_dot2(kw_jelly_normal(other->body, &other->masses[contact->edge]), way) <
                    helpful_cosine) {
                contacts->items[slot] = contacts->items[--contacts->count];
            }
        }
    }
}

void kw_jelly_add_overlap(kw_jelly *world, const kw_jelly_side sides[2]) {
    kw_jelly_store *store = &world->store;
    const way_out ways[2] = {shortest_way(store, &sides[1], &sides[0]),
                             shortest_way(store, &sides[0], &sides[1])};
    // A tangled body's edges face any way, so the other's are trusted.
    const bool tangled[2] = {sides[0].body->mending > 0, sides[1].body->mending > 0};
    int mover = tangled[0] != tangled[1] ? tangled[1] : ways[1].depth < ways[0].depth;
    way_out way = ways[mover];
    drop_hooks(store, &sides[mover], &sides[1 - mover], way.normal);
    drop_hooks(store, &sides[1 - mover], &sides[mover], kw_scale2(way.normal, -1.0f));
    store->bodies.items[sides[sides[0].body->free_points == 0].index].travel = KW_JELLY_DUE;
    if (store->overlaps.count < store->masses.count) {
        *KW_PUSH(store->overlaps) =
            (kw_jelly_overlap){{sides[mover].index, sides[1 - mover].index}, way.normal, way.depth};
    }
}

// A pair that has begun to part goes on until it is clear. Handed back to its contacts half way, a
// point that is passing through a thin wall would be put out on the side that it came from.
bool kw_jelly_are_parting(const kw_jelly_store *store, uint32_t a, uint32_t b) {
    const kw_jelly_touch *touch = kw_jelly_touch_between(store, a, b);
    return touch != NULL && touch->overlap_tick > 0 && touch->overlap_tick + 1 >= store->tick;
}

// The change in a body's mean velocity for each unit of impulse shared among its points.
static float give_of(const kw_jelly_blob *body) {
    return (float)body->free_points / (float)body->count / body->def.mass;
}

static void solve_overlap(kw_jelly *world, const kw_jelly_overlap *overlap) {
    kw_jelly_store *store = &world->store;
    const kw_jelly_blob *mover = &store->bodies.items[overlap->bodies[0]];
    const kw_jelly_blob *wall = &store->bodies.items[overlap->bodies[1]];
    kw_jelly_bulk bulk = kw_jelly_bulk_of(store, mover);
    float parting =
        kw_dot2(kw_sub2(bulk.velocity, kw_jelly_bulk_of(store, wall).velocity), overlap->normal);
    float target =
        kw_min((overlap->depth + world->def.skin) / parting_seconds, world->def.push_out_speed);
    float impulse = kw_max(target - parting, 0.0f) / (give_of(mover) + give_of(wall));
    kw_jelly_kick(store, mover, KW_ZERO2, kw_scale2(overlap->normal, impulse / mover->def.mass), 0);
    kw_jelly_kick(store, wall, KW_ZERO2, kw_scale2(overlap->normal, -impulse / wall->def.mass), 0);
    kw_jelly_note_touch(world, overlap->bodies[1], overlap->bodies[0],
                        kw_move2(mover->origin, bulk.center), overlap->normal, -parting);
    kw_jelly_touch *touch = kw_jelly_touch_between(store, overlap->bodies[0], overlap->bodies[1]);
    if (touch != NULL) {
        touch->overlap_tick = store->tick;
    }
}

void kw_jelly_solve_overlaps(kw_jelly *world) {
    for (uint32_t i = 0; i < world->store.overlaps.count; i++) {
        solve_overlap(world, &world->store.overlaps.items[i]);
    }
}
