// Bounce. One point is so small a part of a body that bouncing it does nothing for the whole. So
// two bodies that hit are left to squash and spring back, and as their springs finish they are
// given what those have not returned.
#include "jelly/collide.h"

// Of two bodies, taken as wholes.
typedef struct passage {
    // Of the second, along the normal.
    float parting;
    // In their motion past each other and their spins, for each kilogram of their reduced mass.
    float energy;
} passage;

static float spin_energy(const kw_jelly_blob *body, kw_jelly_bulk bulk) {
    float point_mass = body->free_points > 0 ? body->def.mass / (float)body->count : 0.0f;
    return 0.5f * point_mass * bulk.inertia * bulk.spin * bulk.spin;
}

static passage passage_of(const kw_jelly_store *store, const kw_jelly_touch *touch,
                          kw_vec2 normal) {
    const kw_jelly_blob *a = &store->bodies.items[touch->bodies[0]];
    const kw_jelly_blob *b = &store->bodies.items[touch->bodies[1]];
    kw_jelly_bulk first = kw_jelly_bulk_of(store, a), second = kw_jelly_bulk_of(store, b);
    // A paddle that turns is met where the other body is, and not at its own centre.
    kw_vec2 apart = kw_add2(kw_offset2(a->origin, b->origin), kw_sub2(second.center, first.center));
    float paddle =
        (a->free_points == 0 ? first.spin : 0.0f) + (b->free_points == 0 ? second.spin : 0.0f);
    kw_vec2 velocity =
        kw_add_scaled2(kw_sub2(second.velocity, first.velocity), kw_left2(apart), -paddle);
    float spins =
        (spin_energy(a, first) + spin_energy(b, second)) * (kw_jelly_give(a) + kw_jelly_give(b));
    return (passage){kw_dot2(velocity, normal), 0.5f * kw_dot2(velocity, velocity) + spins};
}

void kw_jelly_note_hit(kw_jelly *world, const kw_jelly_row *row) {
    kw_jelly_store *store = &world->store;
    uint32_t owner = row->contact->body;
    kw_jelly_note_row(world, row);
    kw_jelly_touch *touch = kw_jelly_touch_between(store, owner, row->body);
    if (touch == NULL || touch->rebound.bounce > 0.0f) {
        return;
    }
    kw_vec2 normal = kw_scale2(row->normal, owner < row->body ? 1.0f : -1.0f);
    passage now = passage_of(store, touch, normal);
    if (-now.parting > KW_JELLY_LEAST_BOUNCE) {
        const kw_jelly_blob *bodies = store->bodies.items;
        float bounce = kw_jelly_surface_between(store, &bodies[owner], &bodies[row->body]).bounce;
        touch->rebound = (kw_jelly_rebound){normal, bounce, -now.parting, now.energy, now.parting};
    }
}

// What the hit turned into spin is not given back a second time.
static void rebound(kw_jelly_store *store, kw_jelly_touch *touch) {
    kw_jelly_rebound *hit = &touch->rebound;
    passage now = passage_of(store, touch, hit->normal);
    if (now.parting <= 0.0f || now.parting > hit->parting) {
        hit->parting = now.parting;
        return;
    }
    float most = sqrtf(now.parting * now.parting + 2.0f * kw_max(hit->energy - now.energy, 0.0f));
    float lacking = kw_min(hit->bounce * hit->impact, most) - now.parting;
    if (lacking > 0.0f) {
        kw_jelly_blob *first = &store->bodies.items[touch->bodies[0]];
        kw_jelly_blob *second = &store->bodies.items[touch->bodies[1]];
        kw_jelly_part(store, second, first, hit->normal, lacking);
        // The search for contacts goes by their speeds.
        kw_jelly_measure(store, first);
        kw_jelly_measure(store, second);
    }
    *hit = (kw_jelly_rebound){0};
}

void kw_jelly_rebound_bodies(kw_jelly_store *store) {
    for (uint32_t i = 0; i < store->touches.count; i++) {
        if (store->touches.items[i].rebound.bounce > 0.0f) {
            rebound(store, &store->touches.items[i]);
        }
    }
}
