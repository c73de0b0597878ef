// The search of one pair of bodies: which edges each point may reach, which points are inside the
// other body, and whether contacts alone can get them out.
#include "jelly/collide.h"
#include "jelly/lanes.h"

#include <string.h>

typedef struct search {
    kw_jelly *world;
    kw_jelly_side sides[2];
    // The distance within which an edge is of interest, allowing for this substep's motion.
    float reach;
    // A point may be this far inside and still be put out through the nearest edge that it faces.
    float shallow;
    // Some point is behind an edge that it is near.
    uint32_t behind;
    // The outlines overlap somewhere, and somewhere that no contact will mend.
    bool overlapping, lost;
} search;

// A bit for each side of a box that a point is beyond: left, below, right and above. An edge whose
// ends share one is clear of the box.
static inline uint32_t sides_beyond(kw_wide box, kw_vec2 point) {
    kw_wide twice = kw_wide_of4(point.x, point.y, point.x, point.y);
    return kw_wbits(kw_wless(kw_wmul(twice, kw_wide_of4(1.0f, 1.0f, -1.0f, -1.0f)), box));
}

static void gather_edges(kw_jelly_side *side, kw_box2 around) {
    enum {
        LEFT_OR_RIGHT = 5
    };
    const kw_jelly_mass *masses = side->masses;
    kw_wide box = kw_wide_of4(around.low.x, around.low.y, -around.high.x, -around.high.y);
    uint32_t near = 0, column = 0, points = 0;
    uint32_t next = sides_beyond(box, masses[0].local);
    for (uint32_t i = side->body->count; i-- > 0;) {
        uint32_t own = sides_beyond(box, masses[i].local);
        // Each is written and then kept or not, since these branches would be hard to predict.
        side->column.items[column] = side->near.items[near] = side->points.items[points] =
            (uint8_t)i;
        column += (own & next & LEFT_OR_RIGHT) == 0;
        near += (own & next) == 0;
        points += own == 0;
        next = own;
    }
    side->near.count = near;
    side->column.count = column;
    side->points.count = points;
}

// `point` is an offset from the side's own origin.
static bool is_inside(const kw_jelly_side *side, kw_vec2 point) {
    int winding = 0;
    for (uint32_t i = 0; i < side->column.count; i++) {
        uint32_t edge = side->column.items[i];
        winding += kw_winding2(side->masses[edge].local,
                               side->masses[kw_jelly_next(side->body, edge)].local, point);
    }
    return winding * (int)side->body->winding > 0;
}

// The squared distance to the edge from where the point is now, or will pass in this substep.
// Contacts with the least are kept when a point has too many. Those that push come before
// all such, and the ground under the point comes first.
static float remoteness(const kw_jelly *world, const kw_jelly_mass *point,
                        const kw_jelly_contact *contact) {
    const kw_jelly_blob *owner = &world->store.bodies.items[contact->body];
    const kw_jelly_mass *from = &kw_jelly_masses(&world->store, owner)[contact->edge];
    kw_jelly_bearing now =
        kw_jelly_bearing_of(owner, from, kw_offset2(from->position, point->position));
    if (!kw_jelly_is_dynamic(owner) && kw_jelly_overhang(from, now.along) <= world->def.skin) {
        return -2.0f;
    }
    if (contact->push > 0.0f) {
        return -1.0f;
    }
    kw_jelly_bearing step = kw_jelly_bearing_of(
        owner, from, kw_scale2(kw_sub2(point->velocity, from->velocity), world->h));
    float when = step.height < 0.0f ? kw_clamp(-now.height / step.height, 0.0f, 1.0f) : 0.0f;
    float height = now.height + when * step.height;
    float overhang = kw_jelly_overhang(from, now.along + when * step.along);
    return height * height + overhang * overhang;
}

// The point's contact with an edge, made if need be. NULL if all that it has matter more.
static kw_jelly_contact *contact_with(kw_jelly *world, uint32_t point, uint32_t body,
                                      uint32_t edge) {
    kw_jelly_contacts *contacts = &world->store.contacts.items[point];
    for (uint32_t i = 0; i < contacts->count; i++) {
        if (contacts->items[i].body == body && contacts->items[i].edge == edge) {
            return &contacts->items[i];
        }
    }
    kw_jelly_contact fresh = {.body = body, .edge = edge};
    kw_jelly_contact *slot = NULL;
    if (contacts->count < KW_JELLY_CONTACTS) {
        slot = KW_PUSH(*contacts);
    } else {
        const kw_jelly_mass *mass = &world->store.masses.items[point];
        float worst = remoteness(world, mass, &fresh);
        for (uint32_t i = 0; i < contacts->count; i++) {
            float own = remoteness(world, mass, &contacts->items[i]);
            slot = own > worst ? &contacts->items[i] : slot;
            worst = kw_max(own, worst);
        }
    }
    if (slot != NULL) {
        *slot = fresh;
    }
    return slot;
}

// Whether the point is behind an edge of the other body that will put it back.
static bool is_held(const search *pair, const kw_jelly_side *own, uint32_t point,
                    const kw_jelly_side *other) {
    const kw_jelly_contacts *contacts =
        &pair->world->store.contacts.items[own->body->first + point];
    kw_vec2 at = kw_sub2(kw_jelly_side_point(own, point), other->shift);
    for (uint32_t i = 0; i < contacts->count; i++) {
        const kw_jelly_contact *contact = &contacts->items[i];
        if (contact->body == other->index && contact->armed != 0) {
            const kw_jelly_mass *from = &other->masses[contact->edge];
            kw_jelly_bearing bearing =
                kw_jelly_bearing_of(other->body, from, kw_sub2(at, from->local));
            if (bearing.height <= 0.0f &&
                kw_jelly_overhang(from, bearing.along) <= pair->world->def.skin) {
                return true;
            }
        }
    }
    return false;
}

// Arms the nearest edge that a point inside the other body faces, if that is near enough.
static bool find_way_out(search *pair, const kw_jelly_side *own, uint32_t point,
                         const kw_jelly_side *other, kw_vec2 at) {
    uint32_t nearest = KW_NONE;
    float least = pair->shallow;
    for (uint32_t i = 0; i < other->near.count; i++) {
        const kw_jelly_mass *from = &other->masses[other->near.items[i]];
        kw_jelly_bearing bearing = kw_jelly_bearing_of(other->body, from, kw_sub2(at, from->local));
        if (bearing.height <= 0.0f && -bearing.height < least &&
            kw_jelly_overhang(from, bearing.along) <= pair->world->def.skin &&
            kw_jelly_faces(&pair->world->store, own->body, point,
                           kw_jelly_normal(other->body, from))) {
            nearest = other->near.items[i];
            least = -bearing.height;
        }
    }
    kw_jelly_contact *contact =
        nearest != KW_NONE
            ? contact_with(pair->world, own->body->first + point, other->index, nearest)
            : NULL;
    if (contact != NULL) {
        contact->armed = 1;
    }
    return contact != NULL;
}

// Gives each of a side's near points a contact with those of four near edges that it may reach.
static void reach_edges(search *pair, const kw_jelly_side *own, const kw_jelly_side *other,
                        uint32_t first) {
    // Spare lanes repeat the last edge.
    uint32_t last = kw_min_u32(first + KW_LANES, other->near.count) - 1;
    const uint8_t *edges = other->near.items;
    const kw_jelly_mass *a = &other->masses[edges[first]], *d = &other->masses[edges[last]];
    const kw_jelly_mass *b = &other->masses[edges[kw_min_u32(first + 1, last)]];
    const kw_jelly_mass *c = &other->masses[edges[kw_min_u32(first + 2, last)]];
    kw_wide2 from = kw_wide2_of4(a->local, b->local, c->local, d->local);
    kw_wide2 way = kw_wide2_of4(a->along, b->along, c->along, d->along);
    kw_wide length = kw_wide_of4(a->length, b->length, c->length, d->length);
    const kw_wide zero = kw_wide_of(0.0f), reach = kw_wide_of(pair->reach * pair->reach);
    uint32_t lanes = (2U << (last - first)) - 1U;
    for (uint32_t i = 0; i < own->points.count; i++) {
        uint32_t point = own->points.items[i];
        kw_vec2 at = kw_sub2(kw_jelly_side_point(own, point), other->shift);
        // As kw_jelly_bearing_of and kw_jelly_overhang.
        kw_wide2 offset = kw_wsub2(kw_wide2_of(at), from);
        kw_wide along = kw_wdot2(offset, way), height = kw_wcross2(offset, way);
        kw_wide overhang = kw_wmax(kw_wmax(kw_wneg(along), kw_wsub(along, length)), zero);
        kw_wide squared = kw_wadd_scaled(kw_wmul(height, height), overhang, overhang);
        uint32_t reached = lanes & ~kw_wbits(kw_wless(reach, squared));
        if (reached == 0) {
            continue;
        }
        kw_wide outside = kw_wmax(kw_wmul(height, kw_wide_of(other->body->winding)),
                                  kw_wsub(overhang, kw_wide_of(pair->world->def.skin)));
        pair->behind |= reached & ~kw_wbits(kw_wless(zero, outside));
        for (uint32_t k = first; reached != 0; k++, reached >>= 1U) {
            if ((reached & 1U) != 0) {
                (void)contact_with(pair->world, own->body->first + point, other->index, edges[k]);
            }
        }
    }
}

static void place_point(search *pair, kw_jelly_side *own, uint32_t point,
                        const kw_jelly_side *other) {
    kw_vec2 at = kw_sub2(kw_jelly_side_point(own, point), other->shift);
    if (is_inside(other, at)) {
        own->marks[point] = KW_JELLY_INSIDE;
        pair->overlapping = true;
        if (!is_held(pair, own, point, other) && !find_way_out(pair, own, point, other, at)) {
            pair->lost = true;
        }
    }
}

// Thin shapes can cross with no point of either inside the other.
static void find_crossings(search *pair) {
    kw_jelly_side *a = &pair->sides[0];
    kw_jelly_side *b = &pair->sides[1];
    for (uint32_t i = 0; i < a->near.count; i++) {
        uint32_t a0 = a->near.items[i];
        uint32_t a1 = kw_jelly_next(a->body, a0);
        kw_vec2 from = kw_sub2(kw_jelly_side_point(a, a0), b->shift);
        kw_vec2 to = kw_sub2(kw_jelly_side_point(a, a1), b->shift);
        for (uint32_t j = 0; j < b->near.count; j++) {
            uint32_t b0 = b->near.items[j];
            uint32_t b1 = kw_jelly_next(b->body, b0);
            if (kw_crosses2(from, to, b->masses[b0].local, b->masses[b1].local)) {
                bool held = is_held(pair, a, a0, b) || is_held(pair, a, a1, b) ||
                            is_held(pair, b, b0, a) || is_held(pair, b, b1, a);
                pair->overlapping = true;
                pair->lost = pair->lost || !held;
                a->marks[a0] |= KW_JELLY_CROSSING;
                b->marks[b0] |= KW_JELLY_CROSSING;
            }
        }
    }
}

static void start_side(kw_jelly_side *side, const kw_jelly_store *store, uint32_t index) {
    side->index = index;
    side->body = &store->bodies.items[index];
    side->masses = kw_jelly_masses(store, side->body);
    side->shift = KW_ZERO2;
}

void kw_jelly_search(kw_jelly *world, uint32_t a, uint32_t b, bool disturbed) {
    search pair;
    kw_jelly_side *sides = pair.sides;
    pair.world = world;
    pair.behind = 0;
    pair.overlapping = pair.lost = false;
    start_side(&sides[0], &world->store, a);
    start_side(&sides[1], &world->store, b);
    sides[1].shift = kw_offset2(sides[0].body->origin, sides[1].body->origin);
    pair.shallow = kw_jelly_reach(world, sides[0].body, sides[1].body);
    pair.reach = pair.shallow + (sides[0].body->speed + sides[1].body->speed) * world->h;
    for (int own = 0; own < 2; own++) {
        kw_vec2 shift = kw_sub2(sides[1 - own].shift, sides[own].shift);
        gather_edges(&sides[own], kw_box2_around(sides[1 - own].body->box, shift, pair.reach));
    }
    for (int own = 0; own < 2; own++) {
        for (uint32_t first = 0; sides[own].points.count > 0 && first < sides[1 - own].near.count;
             first += KW_LANES) {
            reach_edges(&pair, &sides[own], &sides[1 - own], first);
        }
    }
    // While their chassis part, two cars' tyres must not hook on each other.
    pair.lost = kw_jelly_cars_are_parting(&world->store, a, b);
    // Slow bodies cannot come to overlap without a point being seen just behind an edge.
    if (!disturbed && !pair.lost && pair.behind == 0 && pair.reach < 2.0f * pair.shallow) {
        return;
    }
    for (int own = 0; own < 2; own++) {
        memset(sides[own].marks, 0, sides[own].body->count);
        for (uint32_t i = 0; i < sides[own].points.count; i++) {
            place_point(&pair, &sides[own], sides[own].points.items[i], &sides[1 - own]);
        }
    }
    find_crossings(&pair);
    if (pair.lost || (pair.overlapping && kw_jelly_are_parting(&world->store, a, b))) {
        kw_jelly_add_overlap(world, sides);
    }
}
