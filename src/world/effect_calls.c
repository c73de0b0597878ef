// The public calls of effects.h and surface.h.
#include "world/world.h"

#include "base/float_mode.h"

kw_status kw_world_set_surface(kw_world *world, uint32_t id, const kw_surface_def *def,
                               kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_def_validate(kw_surface_fields(), def, error));
    KW_TRY(kw_surfaces_set(&world->stage.effects.surfaces, &world->memory, id, def, error));
    for (uint32_t i = 0; i < world->stage.vehicles.pool.generations.count; i++) {
        if (kw_pool_is_live(&world->stage.vehicles.pool, i)) {
            kw_rigid_wake(kw_world_rigid(world, kw_world_vehicle(world, i)->body));
        }
    }
    return KW_OK;
}

kw_status kw_world_get_surface(const kw_world *world, uint32_t id, kw_surface_def *def,
                               kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(def, "def", error));
    *def = *kw_surface_of(&world->stage.effects.surfaces, id);
    return KW_OK;
}

// Wakes the vehicle, whose conditions are about to change.
static kw_conditions *disturb(kw_world *world, kw_vehicle vehicle) {
    kw_vehicle_slot *slot = kw_world_vehicle(world, vehicle.index);
    kw_rigid_wake(kw_world_rigid(world, slot->body));
    return &slot->conditions;
}

kw_status kw_vehicle_boost(kw_world *world, kw_vehicle vehicle, float seconds, kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    KW_TRY(kw_check_number((double)seconds, 0.0, 3600.0, "seconds", error));
    kw_conditions_boost(disturb(world, vehicle), kw_snap(seconds));
    return KW_OK;
}

kw_status kw_vehicle_add_modifier(kw_world *world, kw_vehicle vehicle, const kw_modifier *modifier,
                                  kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    KW_TRY(kw_require(modifier, "modifier", error));
    KW_TRY(kw_fields_check(kw_modifier_fields(), modifier, error));
    kw_effects *effects = &world->stage.effects;
    KW_TRY(KW_RESERVE(&world->memory, effects->modifiers, effects->modifiers.count + 1, error));
    kw_float_mode mode = kw_float_mode_enter();
    if (modifier->id != 0) {
        kw_end_modifiers(world, vehicle.index, modifier->id);
    }
    if (modifier->seconds > 0.0f) {
        *KW_PUSH(effects->modifiers) = (kw_held_modifier){vehicle.index, *modifier};
        kw_multiply_modifiers(world, vehicle.index);
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_vehicle_spin_out(kw_world *world, kw_vehicle vehicle, float seconds, int32_t turns,
                              kw_error *error) {
    static const double most_turns_a_second = 4.0;
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    KW_TRY(kw_check_number((double)seconds, 0.1, 60.0, "seconds", error));
    double most = most_turns_a_second * (double)seconds;
    KW_TRY(kw_check_number(turns, -most, most, "turns", error));
    kw_conditions *conditions = disturb(world, vehicle);
    if (conditions->spin_out.left == 0.0f) {
        conditions->spin_out.left = conditions->spin_out.seconds = seconds;
        conditions->spin_out.turns = turns;
        conditions->boost_time = 0.0f;
    }
    return KW_OK;
}

kw_status kw_vehicle_knock_up(kw_world *world, kw_vehicle vehicle, float height, kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    KW_TRY(kw_check_number((double)height, 0.0, 1000.0, "height", error));
    const kw_vehicle_slot *slot = kw_world_vehicle(world, vehicle.index);
    const kw_rigid *body = kw_world_rigid(world, slot->body);
    kw_float_mode mode = kw_float_mode_enter();
    kw_vec3 gravity = kw_conditions_gravity(&slot->conditions, world->tick.gravity);
    kw_vec3 up = kw_direction(kw_neg(gravity), body->axes.y);
    float rising = kw_dot(kw_sub(body->state.velocity, slot->footing.ground_velocity), up);
    float lack = kw_max(sqrtf(2.0f * kw_length(gravity) * height) - rising, 0.0f);
    kw_vec3 velocity = kw_limit(kw_add_scaled(body->state.velocity, up, lack), KW_MAX_SPEED);
    kw_float_mode_leave(mode);
    return kw_body_set_velocity(world, kw_vehicle_body(world, vehicle, NULL), velocity,
                                body->state.spin, error);
}

kw_status kw_vehicle_set_gravity(kw_world *world, kw_vehicle vehicle, const kw_vec3 *gravity,
                                 kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    kw_vec3 given = gravity != NULL ? *gravity : KW_ZERO;
    KW_TRY(kw_check_vector(given, 1000.0, "gravity", error));
    kw_conditions *conditions = disturb(world, vehicle);
    conditions->has_own_gravity = gravity != NULL;
    conditions->own_gravity = kw_snap3(given);
    return KW_OK;
}

kw_status kw_vehicle_respawn(kw_world *world, kw_vehicle vehicle, kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    kw_pose pose = kw_safe_pose(world, kw_world_vehicle(world, vehicle.index));
    return kw_vehicle_reset(world, vehicle, &pose, error);
}
