// What a body does to itself: springs, shape matching and gas. Each adds to `change`, the change in
// each point's velocity, and none has a net force or torque.
#include "jelly/world.h"

#include "base/lanes.h"

#include <string.h>

// The gains, in terms of the substep, of the frame that untangles a body whatever its def says.
// They do not overshoot.
static const float repair_stiffness = 0.15f;
static const float repair_damping = 0.75f;

// Pressure also acts on ripples in the outline as a spring would, with K = pressure * h. This
// keeps that within what the other springs leave free.
static const float ripple_budget = 0.4f;

static void pull_edges(const kw_jelly_blob *body, const kw_jelly_mass *masses,
                       const kw_jelly_rest *rests, kw_vec2 *change) {
    kw_spring_gains gains = body->tuning.edges;
    kw_vec2 before = KW_ZERO2;
    for (uint32_t i = 0; i < body->count; i++) {
        const kw_jelly_mass *from = &masses[i];
        kw_vec2 parting = kw_sub2(masses[kw_jelly_next(body, i)].velocity, from->velocity);
        float pull = kw_spring_pull(gains, from->length - rests[i].length * body->scale,
                                    kw_dot2(parting, from->along));
        kw_vec2 after = kw_scale2(from->along, pull);
        change[i] = kw_sub2(after, before);
        before = after;
    }
    change[0] = kw_sub2(change[0], before);
}

static void pull_springs(const kw_jelly_store *store, const kw_jelly_blob *body, kw_vec2 *change) {
    const kw_jelly_mass *masses = kw_jelly_masses(store, body);
    for (uint32_t i = 0; i < body->link_count; i++) {
        kw_jelly_link link = store->links.items[body->first_link + i];
        const kw_jelly_mass *a = &masses[link.ends.a];
        const kw_jelly_mass *b = &masses[link.ends.b];
        kw_vec2 span = kw_sub2(b->local, a->local);
        kw_vec2 along = kw_direction2(span, KW_ZERO2);
        float pull =
            kw_spring_pull(body->tuning.springs, kw_dot2(span, along) - link.length * body->scale,
                           kw_dot2(kw_sub2(b->velocity, a->velocity), along));
        change[link.ends.a] = kw_add_scaled2(change[link.ends.a], along, pull);
        change[link.ends.b] = kw_add_scaled2(change[link.ends.b], along, -pull);
    }
}

// The push is along the gradient of the signed area, so a body that is inside out is drawn through
// flat and out the right way.
static void press(const kw_jelly_blob *body, const kw_jelly_mass *masses, float h,
                  kw_vec2 *change) {
    float full = body->rest_area * body->def.gas.inflation * body->scale * body->scale;
    float pressure =
        body->tuning.pressure * (full - body->area) / kw_max(body->area, body->tuning.knee * full);
    pressure = kw_min(pressure, ripple_budget / h) * -0.5f * body->winding;
    for (uint32_t i = 0; i < body->count; i++) {
        kw_vec2 across =
            kw_sub2(masses[kw_jelly_next(body, i)].local, masses[kw_jelly_previous(body, i)].local);
        change[i] = kw_add_scaled2(change[i], kw_left2(across), pressure);
    }
}

static void match_frames(const kw_jelly_store *store, const kw_jelly_blob *body, kw_vec2 *change) {
    for (uint32_t bit = 1; bit <= body->frames; bit <<= 1U) {
        if ((body->frames & bit) != 0) {
            kw_jelly_match(store, body, bit, body->tuning.matching,
                           body->def.matching_reach * body->scale, change);
        }
    }
}

static void hand_out(const kw_jelly_blob *body, kw_jelly_mass *masses, const kw_vec2 *change,
                     kw_vec2 fall) {
    for (uint32_t i = 0; i < body->count; i++) {
        if (masses[i].give > 0.0f) {
            masses[i].velocity = kw_add2(masses[i].velocity, kw_add2(change[i], fall));
        }
    }
}

void kw_jelly_apply_forces(kw_jelly_store *store, const kw_jelly_blob *body, kw_vec2 gravity,
                           float h) {
    kw_jelly_mass *masses = kw_jelly_masses(store, body);
    kw_vec2 change[KW_JELLY_MAX_POINTS];
    size_t bytes = (body->count + KW_LANES - 1) / KW_LANES * (KW_LANES * sizeof *change);
    memset(change, 0, bytes);
    pull_edges(body, masses, store->rests.items + body->first, change);
    pull_springs(store, body, change);
    if (body->tuning.viscosity > 0.0f) {
        kw_jelly_match(store, body, 0, (kw_spring_gains){0.0f, body->tuning.viscosity}, INFINITY,
                       change);
    }
    if (body->tuning.matching.per_stretch > 0.0f) {
        match_frames(store, body, change);
    }
    if (body->tuning.pressure > 0.0f) {
        press(body, masses, h, change);
    }
    hand_out(body, masses, change, kw_scale2(gravity, body->def.gravity_scale * h));
    // Repair works on what the springs have left, so the two cannot add up to an unstable whole.
    if (body->mending > 0) {
        memset(change, 0, bytes);
        kw_jelly_match(store, body, 0, (kw_spring_gains){repair_stiffness / h, repair_damping},
                       INFINITY, change);
        hand_out(body, masses, change, KW_ZERO2);
    }
}
