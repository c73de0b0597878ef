// Rolling resistance on static and kinematic ground. A ring of points has almost none of its own,
// and the slightest rounding would tip it from one point to the next.
#include "jelly/collide.h"

// The share of a tick's unwanted spin that is remembered, so that a steady torque is held and does
// not creep.
static const float memory = 0.1f;

// `load` is the ground's impulse over a tick.
static void resist(kw_jelly_store *store, kw_jelly_blob *body, float load, float ground_spin) {
    kw_jelly_bulk bulk = kw_jelly_bulk_of(store, body);
    float radius = sqrtf(bulk.inertia / (float)body->count);
    float most = body->def.rolling_resistance * load / (body->def.mass * radius + FLT_MIN);
    float lacking = ground_spin - bulk.spin;
    body->hold = kw_snap(kw_clamp(body->hold + memory * lacking, -most, most));
    kw_jelly_kick(store, body, bulk.center, KW_ZERO2, kw_clamp(body->hold + lacking, -most, most));
}

void kw_jelly_resist_rolling(kw_jelly *world) {
    kw_jelly_store *store = &world->store;
    uint32_t next = 0;
    for (uint32_t index = 0; index < store->body_pool.generations.count; index++) {
        kw_jelly_blob *body = &store->bodies.items[index];
        float load = 0.0f;
        float weighted_spin = 0.0f;
        for (; next < store->rows.count && store->rows.items[next].body == index; next++) {
            const kw_jelly_contact *contact = store->rows.items[next].contact;
            const kw_jelly_blob *ground = &store->bodies.items[contact->body];
            if (!kw_jelly_is_dynamic(ground)) {
                load += contact->push;
                weighted_spin += contact->push * ground->spin;
            }
        }
        if (load > 0.0f && body->def.rolling_resistance > 0.0f) {
            resist(store, body, load * (float)world->def.substeps, weighted_spin / load);
        } else {
            body->hold = 0.0f;
        }
    }
}
