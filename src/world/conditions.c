// What each tick does to a vehicle's conditions: timers, slipstream, being stuck and safe places.
#include "world/world.h"

// Whether `leader` is ahead of `body` and goes its way, with `body` in the lane behind it.
static bool gives_tow(const kw_rigid *leader, const kw_rigid *body, const kw_slipstream_def *def) {
    // In m/s along the follower's nose: a parked or oncoming vehicle gives no tow.
    static const float least_speed = 5.0f;
    if (leader->vehicle == KW_NONE || kw_dot(leader->state.velocity, body->axes.z) < least_speed) {
        return false;
    }
    kw_vec3 way = kw_direction(leader->state.velocity, body->axes.z);
    kw_vec3 offset = kw_offset(body->state.center, leader->state.center);
    return kw_dot(offset, way) > 0.0f && kw_length_squared(offset) <= def->length * def->length &&
           kw_length(kw_flatten(offset, way)) <= 0.5f * def->width;
}

static bool is_in_tow(const kw_world *world, const kw_rigid *body, const kw_slipstream_def *def) {
    kw_bounds near =
        kw_bounds_place(kw_bounds_around(KW_ZERO, kw_splat(def->length)), body->state.center);
    kw_tree_walk walk =
        kw_tree_search(&world->stage.bodies.broad.trees[KW_MOVING_TREE], near, KW_ZERO);
    for (uint32_t other = kw_tree_next(&walk); other != KW_NONE; other = kw_tree_next(&walk)) {
        if (gives_tow(kw_world_rigid(world, other), body, def)) {
            return true;
        }
    }
    return false;
}

static void watch_for_sticking(kw_vehicle_slot *vehicle, const kw_rigid *body, kw_vec3 moved,
                               float seconds) {
    static const float getaway = 1.0f;
    kw_conditions *conditions = &vehicle->conditions;
    bool trying = (vehicle->input.throttle != 0.0f && vehicle->input.brake < 1.0f) ||
                  (vehicle->footing.air_time > 0.0f && !kw_is_zero(body->state.pressed));
    kw_vec3 strayed = kw_add(conditions->strayed, moved);
    bool stuck = trying && kw_length_squared(strayed) < getaway * getaway;
    conditions->strayed = stuck ? kw_snap3(strayed) : KW_ZERO;
    conditions->stuck_time = stuck ? conditions->stuck_time + seconds : 0.0f;
}

// On four wheels on ground that will still be there, no steeper than it can park on; or afloat.
static bool is_safe(const kw_world *world, const kw_vehicle_slot *vehicle, const kw_rigid *body) {
    static const float cosine_of_steepest = 0.8f;
    const kw_footing *footing = &vehicle->footing;
    kw_vec3 gravity = kw_conditions_gravity(&vehicle->conditions, world->tick.gravity);
    if (!kw_is_zero(body->state.pressed) || vehicle->conditions.spin_out.left > 0.0f ||
        kw_dot(body->axes.y, gravity) > -cosine_of_steepest * kw_length(gravity)) {
        return false;
    }
    for (int i = 0; i < KW_WHEEL_COUNT && !footing->afloat; i++) {
        kw_body ground = footing->grounds[i];
        if (!kw_pool_holds(&world->stage.bodies.pool, ground.index, ground.generation) ||
            kw_world_rigid(world, ground.index)->def.motion != KW_MOTION_STATIC ||
            kw_surface_of(&world->stage.effects.surfaces, footing->surfaces[i])->unsafe) {
            return false;
        }
    }
    return true;
}

static bool has_safe_pose(const kw_conditions *conditions) {
    kw_quat rotation = conditions->safe_pose.rotation;
    return rotation.w != 0.0f || kw_quat_dot(rotation, rotation) > FLT_EPSILON;
}

static void note_safe_place(const kw_world *world, kw_vehicle_slot *vehicle, const kw_rigid *body) {
    // In seconds. The older place is at least this long before whatever went wrong.
    static const float interval = 1.0f;
    kw_conditions *conditions = &vehicle->conditions;
    if (!has_safe_pose(conditions)) {
        conditions->safe_pose = kw_rigid_pose(body);
    }
    conditions->safe_age = kw_min(conditions->safe_age + world->tick.seconds, interval);
    if (conditions->safe_age == interval && is_safe(world, vehicle, body)) {
        kw_pose *older = &conditions->safe_pose;
        *older = (kw_pose){kw_move(older->position, conditions->safe_way),
                           kw_quat_turn(older->rotation, conditions->safe_turn)};
        conditions->safe_way = kw_offset(older->position, kw_rigid_origin(body));
        conditions->safe_turn = kw_turn_between(older->rotation, body->state.rotation);
        conditions->safe_age = 0.0f;
    }
}

kw_pose kw_safe_pose(const kw_world *world, const kw_vehicle_slot *vehicle) {
    return has_safe_pose(&vehicle->conditions)
               ? vehicle->conditions.safe_pose
               : kw_rigid_pose(kw_world_rigid(world, vehicle->body));
}

void kw_update_conditions(const kw_world *world, kw_vehicle_slot *vehicle,
                          const kw_motion *motion) {
    kw_conditions *conditions = &vehicle->conditions;
    const kw_susceptibility *def = &vehicle->tuning->chassis.susceptibility;
    const kw_rigid *body = kw_world_rigid(world, vehicle->body);
    float seconds = world->tick.seconds;

    bool was_boosting = conditions->boost_time > 0.0f;
    vehicle->news.busy = kw_conditions_age(conditions, seconds) || vehicle->news.busy;
    kw_conditions_boost(conditions, vehicle->news.boost);
    if (world->stage.effects.surfaces.count > 0) {
        kw_conditions_feel_ground(conditions, def, &world->stage.effects.surfaces,
                                  &vehicle->footing);
    }
    vehicle->news.events |= was_boosting && !conditions->boosting ? 1U << KW_EVENT_BOOST : 0;
    conditions->boosting = was_boosting;

    if (def->slipstream.length > 0.0f || conditions->draft > 0.0f) {
        float target = is_in_tow(world, body, &def->slipstream) ? 1.0f : 0.0f;
        conditions->draft = kw_approach(conditions->draft, target, seconds / def->slipstream.time);
    }
    watch_for_sticking(vehicle, body, motion->moved, seconds);
    vehicle->news.busy = vehicle->news.busy || conditions->stuck_time > 0.0f;
    note_safe_place(world, vehicle, body);
}
