// What a body does to itself: springs, shape matching and gas. Each adds to `change`, the change in
// each point's velocity, and none has a net force or torque.
#include "jelly/world.h"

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

// The points that one rigid frame holds. A `bit` of 0 stands for all of them.
typedef struct frame {
    const kw_jelly_blob *body;
    const kw_jelly_mass *masses;
    const kw_jelly_rest *rests;
    uint32_t bit;
} frame;

static inline bool holds(const frame *members, uint32_t i) {
    return (members->rests[i].point.frames & members->bit) == members->bit;
}

typedef struct fit {
    kw_vec2 center, rest_center, turn;
    float count;
} fit;

// The rotation with the least squared error is along the sums of rest . now and rest x now. Taking
// the mean of the points' angles instead would give a torque, and spin a dented body by itself.
static fit fit_frame(const frame *members) {
    kw_vec2 base = members->rests[0].point.position;
    kw_vec2 sum = KW_ZERO2;
    kw_vec2 rest_sum = KW_ZERO2;
    kw_vec2 turn = KW_ZERO2;
    float count = 0.0f;
    for (uint32_t i = 0; i < members->body->count; i++) {
        if (holds(members, i)) {
            kw_vec2 now = members->masses[i].local;
            kw_vec2 rest = kw_sub2(members->rests[i].point.position, base);
            sum = kw_add2(sum, now);
            rest_sum = kw_add2(rest_sum, rest);
            turn = kw_add2(turn, kw_v2(kw_dot2(rest, now), kw_cross2(rest, now)));
            count += 1.0f;
        }
    }
    kw_vec2 rest_mean = kw_scale2(rest_sum, 1.0f / count);
    turn = kw_sub2(turn, kw_v2(kw_dot2(rest_mean, sum), kw_cross2(rest_mean, sum)));
    return (fit){kw_scale2(sum, 1.0f / count), kw_add2(base, rest_mean),
                 kw_direction2(turn, kw_v2(1.0f, 0.0f)), count};
}

// Pulls each point toward its place and against its velocity, then takes out the part of those
// pulls that would move the frame as one piece. That leaves the damping to act on deformation
// alone, and balances the pulls that `reach` has cut short.
static void match(const frame *members, kw_spring_gains gains, float reach, kw_vec2 *change) {
    const kw_jelly_blob *body = members->body;
    fit best = fit_frame(members);
    kw_vec2 sized_turn = kw_scale2(best.turn, body->scale);
    kw_vec2 drift = members->masses[0].velocity;
    kw_vec2 total = KW_ZERO2;
    float torque = 0.0f;
    float inertia = FLT_MIN;
    for (uint32_t i = 0; i < body->count; i++) {
        if (holds(members, i)) {
            kw_vec2 arm = kw_sub2(members->masses[i].local, best.center);
            kw_vec2 rest = kw_sub2(members->rests[i].point.position, best.rest_center);
            kw_vec2 astray = kw_limit2(kw_sub2(arm, kw_rotate2(sized_turn, rest)), reach);
            kw_vec2 pull =
                kw_add_scaled2(kw_scale2(astray, gains.per_stretch),
                               kw_sub2(members->masses[i].velocity, drift), gains.per_speed);
            change[i] = kw_sub2(change[i], pull);
            total = kw_add2(total, pull);
            torque += kw_cross2(arm, pull);
            inertia += kw_dot2(arm, arm);
        }
    }
    kw_vec2 mean = kw_scale2(total, 1.0f / best.count);
    float spin = torque / inertia;
    for (uint32_t i = 0; i < body->count; i++) {
        if (holds(members, i)) {
            kw_vec2 arm = kw_sub2(members->masses[i].local, best.center);
            change[i] = kw_add2(change[i], kw_add_scaled2(mean, kw_left2(arm), spin));
        }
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

static void match_frames(frame *members, kw_vec2 *change) {
    const kw_jelly_blob *body = members->body;
    for (members->bit = 1; members->bit <= body->frames; members->bit <<= 1U) {
        if ((body->frames & members->bit) != 0) {
            match(members, body->tuning.matching, body->def.matching_reach * body->scale, change);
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
    frame members = {body, masses, store->rests.items + body->first, 0};
    kw_vec2 change[KW_JELLY_MAX_POINTS];
    memset(change, 0, body->count * sizeof *change);
    pull_edges(body, masses, members.rests, change);
    pull_springs(store, body, change);
    if (body->tuning.viscosity > 0.0f) {
        match(&members, (kw_spring_gains){0.0f, body->tuning.viscosity}, INFINITY, change);
    }
    if (body->tuning.matching.per_stretch > 0.0f) {
        match_frames(&members, change);
    }
    if (body->tuning.pressure > 0.0f) {
        press(body, masses, h, change);
    }
    hand_out(body, masses, change, kw_scale2(gravity, body->def.gravity_scale * h));
    // Repair works on what the springs have left, so the two cannot add up to an unstable whole.
    if (body->mending > 0) {
        members.bit = 0;
        memset(change, 0, body->count * sizeof *change);
        match(&members, (kw_spring_gains){repair_stiffness / h, repair_damping}, INFINITY, change);
        hand_out(body, masses, change, KW_ZERO2);
    }
}

kw_jelly_pose kw_jelly_fit_pose(const kw_jelly_store *store, const kw_jelly_blob *body) {
    if (!kw_jelly_is_dynamic(body)) {
        return body->pose;
    }
    frame members = {body, kw_jelly_masses(store, body), store->rests.items + body->first, 0};
    fit best = fit_frame(&members);
    kw_vec2 arm = kw_scale2(kw_rotate2(best.turn, best.rest_center), body->scale);
    return (kw_jelly_pose){kw_move2(body->origin, kw_sub2(best.center, arm)),
                           kw_atan2(best.turn.y, best.turn.x)};
}
