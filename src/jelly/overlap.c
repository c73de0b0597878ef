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

static bool are_car_parts(const kw_jelly_blob *a, const kw_jelly_blob *b) {
    return a->car != KW_NONE && b->car != KW_NONE;
}

static uint32_t chassis_of(const kw_jelly_store *store, const kw_jelly_blob *part) {
    return store->cars.items[part->car].parts[KW_JELLY_CHASSIS];
}

// If each pair of their parts took its own way, two cars would lock together. All take the line
// between the chassis, and if there is none the later car goes toward +X.
static kw_vec2 way_between_cars(const kw_jelly_store *store, const kw_jelly_blob *wall,
                                const kw_jelly_blob *mover) {
    const kw_jelly_blob *from = &store->bodies.items[chassis_of(store, wall)];
    const kw_jelly_blob *to = &store->bodies.items[chassis_of(store, mover)];
    kw_vec2 apart =
        kw_add2(kw_offset2(from->origin, to->origin),
                kw_sub2(kw_jelly_bulk_of(store, to).center, kw_jelly_bulk_of(store, from).center));
    return kw_direction2(apart, kw_v2(mover->car > wall->car ? 1.0f : -1.0f, 0.0f));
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
    if (are_car_parts(sides[0].body, sides[1].body)) {
        way.normal = way_between_cars(store, sides[1 - mover].body, sides[mover].body);
    }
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

bool kw_jelly_cars_are_parting(const kw_jelly_store *store, uint32_t a, uint32_t b) {
    const kw_jelly_blob *bodies = store->bodies.items;
    if (!are_car_parts(&bodies[a], &bodies[b])) {
        return false;
    }
    uint32_t first = chassis_of(store, &bodies[a]), second = chassis_of(store, &bodies[b]);
    return (first != a || second != b) && kw_jelly_are_parting(store, first, second);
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
    kw_jelly_part(store, mover, wall, overlap->normal, kw_max(target - parting, 0.0f));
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
