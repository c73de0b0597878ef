#include "dynamics/rigid.h"

#include "base/fields.h"

#define KW_DEF kw_rigid_state
static const kw_field state_fields[] = {
    KW_PLACE(center),
    KW_ROTATION(rotation, ""),
    KW_FLOAT(velocity, "", -2 * KW_MAX_SPEED, 2 * KW_MAX_SPEED, ""),
    KW_FLOAT(spin, "", -2 * KW_MAX_SPIN, 2 * KW_MAX_SPIN, ""),
    KW_STATE(force),
    KW_STATE(torque),
    KW_STATE(moved),
    KW_STATE(turned),
    KW_STATE(pressed),
    KW_STATE(still_time),
    KW_FLAG(asleep, ""),
    KW_FLAG(fresh, ""),
};

const kw_field_table *kw_rigid_state_fields(void) {
    static const kw_field_table table = KW_TABLE("motion", state_fields, NULL);
    return &table;
}

kw_build kw_build_of(const kw_shape *shape) {
    kw_build build = {.reach = kw_shape_bounds(shape)};
    if (kw_shape_is_solid(shape)) {
        kw_mass_properties mass = kw_shape_mass(shape);
        build.center = mass.center;
        build.inverse_inertia = kw_mat3_inverse(&mass.inertia);
        build.inner_radius = mass.inner_radius;
    }
    build.radius = kw_length(kw_max3(kw_abs3(kw_sub(build.reach.lower, build.center)),
                                     kw_abs3(kw_sub(build.reach.upper, build.center))));
    return build;
}

void kw_rigid_place(kw_rigid *body, const kw_body_def *def, const kw_build *build,
                    const kw_pose *pose) {
    kw_rigid_state *state = &body->state;
    body->axes = kw_mat3_from_quat(pose->rotation);
    kw_vec3 shift = kw_mat3_apply(&body->axes, kw_sub(build->center, body->build.center));
    if (!kw_is_zero(shift)) {
        state->velocity = kw_limit(kw_rigid_velocity_at(body, shift), KW_MAX_SPEED);
    }
    state->rotation = pose->rotation;
    state->center = kw_move(pose->position, kw_mat3_apply(&body->axes, build->center));
    body->def = *def;
    body->build = *build;
}

kw_bounds kw_rigid_look_ahead(kw_rigid *body, const kw_tick *tick) {
    const kw_rigid_state *state = &body->state;
    body->axes = kw_mat3_from_quat(state->rotation);

    kw_vec3 velocity = state->velocity;
    if (kw_rigid_is_dynamic(body)) {
        kw_vec3 acceleration = kw_add_scaled(tick->gravity, state->force, 1.0f / body->def.mass);
        velocity = kw_limit(kw_add_scaled(velocity, acceleration, tick->seconds), KW_MAX_SPEED);
    }
    body->travel = kw_scale(velocity, tick->seconds);
    body->swing = body->build.radius * kw_min(kw_length(state->spin) * tick->seconds, 1.0f);

    kw_vec3 middle = kw_rigid_arm(body, kw_bounds_center(body->build.reach));
    kw_vec3 extent = kw_rotated_extent(&body->axes, kw_bounds_half_size(body->build.reach));
    kw_bounds swept = kw_bounds_sweep(kw_bounds_around(middle, extent), body->travel);
    return kw_bounds_place(kw_bounds_grow(swept, body->swing + kw_contact_margin(tick)),
                           state->center);
}

void kw_rigid_move(kw_rigid *body, const kw_motion *motion) {
    kw_rigid_state *state = &body->state;
    state->velocity = kw_snap3(kw_limit(motion->velocity, KW_MAX_SPEED));
    state->spin = kw_snap3(kw_limit(motion->spin, KW_MAX_SPIN));
    state->moved = kw_snap3(motion->moved);
    state->turned = kw_snap3(motion->turned);
    state->center = kw_move(state->center, state->moved);
    kw_quat q = kw_quat_turn(state->rotation, state->turned);
    state->rotation = (kw_quat){kw_snap(q.x), kw_snap(q.y), kw_snap(q.z), kw_snap(q.w)};
    state->force = KW_ZERO;
    state->torque = KW_ZERO;
}
