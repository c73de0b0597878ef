// The public calls on bodies.
#include "world/world.h"

#include "base/float_mode.h"

#include "kartwheel/body.h"

kw_body kw_body_create(kw_world *world, const kw_body_def *def, const kw_pose *pose,
                       kw_error *error) {
    kw_float_mode mode = kw_float_mode_enter();
    kw_body body = {0};
    kw_pose start;
    if (kw_require(world, "world", error) == KW_OK &&
        kw_def_validate(kw_body_fields(), def, error) == KW_OK &&
        kw_accept_pose(pose, &start, error) == KW_OK &&
        kw_bodies_reserve_for(&world->stage.bodies, &world->memory,
                              kw_pool_next(&world->stage.bodies.pool) + 1, def, error) == KW_OK) {
        kw_bodies *bodies = &world->stage.bodies;
        kw_build build = kw_build_of(&def->shape);
        body = kw_bodies_handle(bodies, kw_bodies_add(bodies, def, &build, &start, &world->tick));
    }
    kw_float_mode_leave(mode);
    return body;
}

static kw_status check_plain_body(const kw_world *world, kw_body body, kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    return kw_world_rigid(world, body.index)->vehicle == KW_NONE
               ? KW_OK
               : kw_fail(error, KW_ERROR_HANDLE,
                         "the body is a vehicle's: use the vehicle's own call instead");
}

void kw_world_remove_body(kw_world *world, uint32_t body) {
    uint32_t vehicle = kw_world_rigid(world, body)->vehicle;
    if (vehicle != KW_NONE) {
        kw_end_modifiers(world, vehicle, 0);
    }
    kw_bodies_remove(&world->stage.bodies, body);
    kw_rulebook_forget(&world->stage.referee.book, &world->memory, body);
    kw_items_forget(&world->stage.items, body);
    kw_waters_forget(&world->stage.waters, body);
    if (vehicle != KW_NONE) {
        kw_vehicles_remove(&world->stage.vehicles, &world->garage, &world->memory, vehicle);
    }
}

kw_status kw_body_destroy(kw_world *world, kw_body body, kw_error *error) {
    KW_TRY(check_plain_body(world, body, error));
    kw_world_remove_body(world, body.index);
    return KW_OK;
}

kw_status kw_body_get_def(const kw_world *world, kw_body body, kw_body_def *def, kw_error *error) {
    KW_TRY(check_plain_body(world, body, error));
    KW_TRY(kw_require(def, "def", error));
    *def = kw_world_rigid(world, body.index)->def;
    return KW_OK;
}

kw_status kw_body_set_def(kw_world *world, kw_body body, const kw_body_def *def, kw_error *error) {
    KW_TRY(check_plain_body(world, body, error));
    KW_TRY(kw_def_validate(kw_body_fields(), def, error));
    kw_bodies *bodies = &world->stage.bodies;
    KW_TRY(kw_bodies_reserve_for(bodies, &world->memory, 0, def, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_build build = kw_build_of(&def->shape);
    kw_bodies_rebuild(bodies, body.index, def, &build, &world->tick);
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_body_read(const kw_world *world, kw_body body, kw_body_state *state, kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_require(state, "state", error));
    const kw_rigid *rigid = kw_world_rigid(world, body.index);
    *state = (kw_body_state){
        .pose = kw_rigid_pose(rigid),
        .center_of_mass = rigid->state.center,
        .user_data = rigid->def.user_data,
        .velocity = rigid->state.velocity,
        .angular_velocity = rigid->state.spin,
        .vehicle = kw_party_of(world, body.index).vehicle,
        .asleep = rigid->state.asleep,
    };
    return KW_OK;
}

kw_status kw_body_teleport(kw_world *world, kw_body body, const kw_pose *pose, kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_require(pose, "pose", error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_pose clean;
    kw_status status = kw_accept_pose(pose, &clean, error);
    if (status == KW_OK) {
        kw_bodies_teleport(&world->stage.bodies, body.index, &clean, &world->tick);
        uint32_t vehicle = kw_world_rigid(world, body.index)->vehicle;
        if (vehicle != KW_NONE) {
            kw_footing_lift(&kw_world_vehicle(world, vehicle)->footing);
        }
    }
    kw_float_mode_leave(mode);
    return status;
}

// Gives a body new velocities, and wakes it.
static void set_moving(kw_world *world, uint32_t index, kw_vec3 velocity, kw_vec3 spin) {
    kw_rigid *body = kw_world_rigid(world, index);
    body->state.velocity = kw_snap3(kw_limit(velocity, KW_MAX_SPEED));
    body->state.spin = kw_snap3(kw_limit(spin, KW_MAX_SPIN));
    kw_rigid_wake(body);
    kw_bodies_refresh(&world->stage.bodies, index, &world->tick);
}

kw_status kw_body_set_velocity(kw_world *world, kw_body body, kw_vec3 velocity,
                               kw_vec3 angular_velocity, kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_check_vector(velocity, (double)KW_MAX_SPEED, "velocity", error));
    KW_TRY(kw_check_vector(angular_velocity, (double)KW_MAX_SPIN, "angular_velocity", error));
    if (kw_world_rigid(world, body.index)->def.motion == KW_MOTION_STATIC) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "the body's motion is static, but must be kinematic or dynamic to move");
    }
    kw_float_mode mode = kw_float_mode_enter();
    set_moving(world, body.index, velocity, angular_velocity);
    kw_float_mode_leave(mode);
    return KW_OK;
}

// Forces and impulses are held to this, so that sums and squares of them stay finite.
static const float hardest_push = 1e12f;

typedef struct push {
    kw_vec3 linear, angular;
    const kw_point *at;
} push;

static kw_status check_push(const kw_world *world, kw_body body, push given, const char *linear,
                            const char *angular, kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_check_vector(given.linear, (double)hardest_push, linear, error));
    KW_TRY(kw_check_vector(given.angular, (double)hardest_push, angular, error));
    if (given.at != NULL) {
        KW_TRY(kw_check_point(*given.at, "at", error));
    }
    return kw_rigid_is_dynamic(kw_world_rigid(world, body.index))
               ? KW_OK
               : kw_fail(error, KW_ERROR_ARGUMENT,
                         "the body's motion must be dynamic to take the %s", linear);
}

static kw_vec3 moment_of(const kw_rigid *body, push given) {
    kw_vec3 arm = given.at != NULL ? kw_offset(body->state.center, *given.at) : KW_ZERO;
    return kw_add(given.angular, kw_cross(arm, given.linear));
}

// Axis by axis, since the squares of a vector that needs this may not be finite.
static kw_vec3 clamp_axes(kw_vec3 v, float most) {
    return kw_max3(kw_min3(v, kw_splat(most)), kw_splat(-most));
}

kw_status kw_body_add_force(kw_world *world, kw_body body, kw_vec3 force, kw_vec3 torque,
                            const kw_point *at, kw_error *error) {
    push given = {force, torque, at};
    KW_TRY(check_push(world, body, given, "force", "torque", error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_rigid *rigid = kw_world_rigid(world, body.index);
    kw_rigid_state *state = &rigid->state;
    // No more than would reach the greatest speed, or the greatest spin, in one tick.
    float momentum = rigid->def.mass / world->tick.seconds;
    float radius = rigid->build.radius;
    state->force = clamp_axes(kw_add(state->force, force), momentum * KW_MAX_SPEED);
    state->torque = clamp_axes(kw_add(state->torque, moment_of(rigid, given)),
                               kw_min(momentum * radius * radius * KW_MAX_SPIN, hardest_push));
    set_moving(world, body.index, state->velocity, state->spin);
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_body_add_impulse(kw_world *world, kw_body body, kw_vec3 impulse,
                              kw_vec3 angular_impulse, const kw_point *at, kw_error *error) {
    push given = {impulse, angular_impulse, at};
    KW_TRY(check_push(world, body, given, "impulse", "angular_impulse", error));
    kw_float_mode mode = kw_float_mode_enter();
    const kw_rigid *rigid = kw_world_rigid(world, body.index);
    float inverse_mass = kw_rigid_inverse_mass(rigid);
    kw_vec3 turn = kw_scale(kw_rigid_spin_from(rigid, moment_of(rigid, given)), inverse_mass);
    set_moving(world, body.index, kw_add_scaled(rigid->state.velocity, impulse, inverse_mass),
               kw_add(rigid->state.spin, clamp_axes(turn, hardest_push)));
    kw_float_mode_leave(mode);
    return KW_OK;
}

static kw_pose display_pose(const kw_rigid *body, float lag, float seconds) {
    const kw_rigid_state *state = &body->state;
    // Back along the way that it really came, or on along the way that it is going.
    kw_vec3 way = lag >= 0.0f ? state->moved : kw_scale(state->velocity, seconds);
    kw_vec3 turn = lag >= 0.0f ? state->turned : kw_scale(state->spin, seconds);
    kw_quat rotation = kw_quat_turn(state->rotation, kw_scale(turn, -lag));
    kw_mat3 axes = kw_mat3_from_quat(rotation);
    kw_vec3 to_origin = kw_mat3_apply(&axes, kw_neg(body->build.center));
    return (kw_pose){kw_move(state->center, kw_add_scaled(to_origin, way, -lag)), rotation};
}

kw_status kw_body_display_poses(const kw_world *world, const kw_body *bodies, uint32_t count,
                                kw_pose *poses, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    for (uint32_t i = 0; i < count; i++) {
        KW_TRY(kw_require(bodies, "bodies", error));
        KW_TRY(kw_require(poses, "poses", error));
        KW_TRY(kw_check_body(world, bodies[i], error));
    }
    for (uint32_t i = 0; i < count; i++) {
        poses[i] = display_pose(kw_world_rigid(world, bodies[i].index), world->display_lag,
                                world->tick.seconds);
    }
    return KW_OK;
}
