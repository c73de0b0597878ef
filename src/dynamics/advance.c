#include "dynamics/advance.h"

#include "base/lanes_rotation.h"
#include "dynamics/rigid_lanes.h"

static inline kw_wide_quat rotations_of(kw_rigid *const bodies[KW_LANES]) {
    kw_wide_quat q;
    q.axis = kw_read_each(bodies, offsetof(kw_rigid, state.rotation), &q.w);
    return q;
}

// A snapshot may hold numbers that are each in range, and that no tick could have left together.
// What comes of them may not be finite, and must reach neither a pose nor the broad phase.
static bool is_believable(const kw_motion *motion) {
    return kw_length_squared(motion->velocity) + kw_length_squared(motion->spin) +
               kw_length_squared(motion->moved) + kw_length_squared(motion->turned) <
           KW_WILDEST * KW_WILDEST;
}

static kw_motion within_limits(const kw_motion *motion) {
    return is_believable(motion)
               ? (kw_motion){kw_limit(motion->velocity, KW_MAX_SPEED),
                             kw_limit(motion->spin, KW_MAX_SPIN), motion->moved, motion->turned}
               : (kw_motion){0};
}

// The motion's twelve numbers are three sets of lanes.
static inline kw_wide third_of(const kw_motion *motion, size_t third) {
    return kw_wide_load((const char *)motion + third * sizeof(kw_wide));
}

// All but the rotation.
static inline void take_motion(kw_rigid_state *state, const kw_motion *motion) {
    kw_motion taken;
    kw_wide sum = kw_wadd(kw_wadd(kw_wabs(third_of(motion, 0)), kw_wabs(third_of(motion, 1))),
                          kw_wabs(third_of(motion, 2)));
    // Nearly every motion is so far within the limits that no length need be worked out.
    if (kw_wbits(kw_wless(sum, kw_wide_of(0.5f * KW_MAX_SPIN))) != KW_ALL_LANES) {
        taken = within_limits(motion);
        motion = &taken;
    }
    for (size_t third = 0; third < 3; third++) {
        kw_wide_store((char *)&taken + third * sizeof(kw_wide), kw_wsnap(third_of(motion, third)));
    }
    state->velocity = taken.velocity;
    state->spin = taken.spin;
    state->moved = taken.moved;
    state->turned = taken.turned;
    state->center = kw_move(state->center, taken.moved);
    state->force = state->torque = KW_ZERO;
}

void kw_rigids_move(kw_rigid *const bodies[KW_LANES], const kw_motion *const motions[KW_LANES],
                    uint32_t count) {
    for (uint32_t lane = 0; lane < count; lane++) {
        take_motion(&bodies[lane]->state, motions[lane]);
    }
    kw_wide unused;
    kw_wide_quat q = kw_wquat_turn(rotations_of(bodies),
                                   kw_read_each(bodies, offsetof(kw_rigid, state.turned), &unused));
    kw_write_each(bodies, offsetof(kw_rigid, state.rotation),
                  (kw_wide3){kw_wsnap(q.axis.x), kw_wsnap(q.axis.y), kw_wsnap(q.axis.z)},
                  kw_wsnap(q.w));
}

// Over the next tick, if nothing is in the way.
static inline kw_vec3 velocity_ahead(const kw_rigid *body, const kw_tick *tick) {
    const kw_rigid_state *state = &body->state;
    if (!kw_rigid_is_dynamic(body)) {
        return state->velocity;
    }
    kw_vec3 acceleration = kw_is_zero(state->force)
                               ? tick->gravity
                               : kw_add_scaled(tick->gravity, state->force, 1.0f / body->def.mass);
    return kw_limit(kw_add_scaled(state->velocity, acceleration, tick->seconds), KW_MAX_SPEED);
}

static inline kw_wide3 travels_of(kw_rigid *const bodies[KW_LANES], const kw_tick *tick) {
    return kw_wscale3(kw_wide3_of4(velocity_ahead(bodies[0], tick), velocity_ahead(bodies[1], tick),
                                   velocity_ahead(bodies[2], tick),
                                   velocity_ahead(bodies[3], tick)),
                      kw_wide_of(tick->seconds));
}

static inline void write_boxes(kw_bounds *const boxes[KW_LANES], kw_wide3 lower, kw_wide3 upper) {
    // Six floats are written as their first four and their last four.
    kw_wide first[KW_LANES] = {lower.x, lower.y, lower.z, upper.x};
    kw_wide last[KW_LANES] = {lower.z, upper.x, upper.y, upper.z};
    kw_wide_transpose(&first[0], &first[1], &first[2], &first[3]);
    kw_wide_transpose(&last[0], &last[1], &last[2], &last[3]);
    for (int lane = 0; lane < KW_LANES; lane++) {
        kw_wide_store(boxes[lane], first[lane]);
        kw_wide_store((char *)boxes[lane] + offsetof(kw_bounds, lower.z), last[lane]);
    }
}

void kw_rigids_look_ahead(kw_rigid *const bodies[KW_LANES], const kw_tick *tick,
                          kw_bounds *const boxes[KW_LANES]) {
    kw_wide half = kw_wide_of(0.5f), unused, radius;
    kw_wide3 center = kw_read_each(bodies, offsetof(kw_rigid, build.center), &unused);
    kw_wide3 lower = kw_read_each(bodies, offsetof(kw_rigid, build.reach.lower), &unused);
    kw_wide3 upper = kw_read_each(bodies, offsetof(kw_rigid, build.reach.upper), &radius);
    kw_wide3 spin = kw_read_each(bodies, offsetof(kw_rigid, state.spin), &unused);

    kw_wide_mat3 axes = kw_wmat3_from_quat(rotations_of(bodies));
    kw_wide3 travel = travels_of(bodies, tick);
    kw_wide turn = kw_wmul(kw_wsqrt(kw_wdot(spin, spin)), kw_wide_of(tick->seconds));
    kw_wide swing = kw_wmul(radius, kw_wmin(turn, kw_wide_of(1.0f)));
    // Each writes the first float of the next as well.
    kw_write_each(bodies, offsetof(kw_rigid, axes.x), axes.x, axes.y.x);
    kw_write_each(bodies, offsetof(kw_rigid, axes.y), axes.y, axes.z.x);
    kw_write_each(bodies, offsetof(kw_rigid, axes.z), axes.z, travel.x);
    kw_write_each(bodies, offsetof(kw_rigid, travel), travel, swing);

    kw_wide3 half_way = kw_wscale3(travel, half),
             place = kw_offsets_of((kw_point){0.0, 0.0, 0.0}, bodies);
    kw_wide margin = kw_wadd(swing, kw_wide_of(kw_contact_margin(tick)));
    kw_wide3 middle = kw_wadd3(
        kw_wmat3_apply(axes, kw_wsub3(kw_wscale3(kw_wadd3(lower, upper), half), center)), half_way);
    kw_wide3 extent =
        kw_wadd3(kw_wrotated_extent(axes, kw_wscale3(kw_wsub3(upper, lower), half)),
                 kw_wadd3(kw_wide3_abs(half_way), (kw_wide3){margin, margin, margin}));
    // Widened by what narrowing to float can lose.
    kw_wide3 farthest = kw_wadd3(kw_wide3_abs(place), kw_wadd3(kw_wide3_abs(middle), extent));
    extent = kw_wadd_scaled3(extent, farthest, kw_wide_of(2.0f * FLT_EPSILON));
    middle = kw_wadd3(place, middle);
    write_boxes(boxes, kw_wsub3(middle, extent), kw_wadd3(middle, extent));
}
