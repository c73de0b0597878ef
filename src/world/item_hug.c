// An item that hugs the ground. It is steered before the solver runs, so walls and hits still act.
#include "world/tick.h"

typedef struct footprint {
    // NULL if no ground is within reach.
    const kw_rigid *ground;
    kw_cast_hit hit;
} footprint;

static bool is_ground_for(const void *context, const kw_rigid *body, uint32_t index) {
    (void)index;
    const kw_rigid *item = context;
    return !kw_rigid_is_dynamic(body) && !body->def.trigger &&
           kw_filters_meet(item->def.filter, body->def.filter);
}

// The ground that it will be over as the tick ends.
static footprint find_ground(const kw_world *world, const kw_held_item *item, kw_vec3 up) {
    const kw_rigid *body = kw_world_rigid(world, item->body);
    kw_vec3 way = kw_scale(body->state.velocity, world->tick.seconds);
    kw_vec3 down = kw_scale(up, -(item->def.hug.height + item->def.hug.reach));
    // A slope that it would be inside by then; the ground under where it is going; and, as that
    // place may lie behind a wall, the ground under where it is.
    const kw_vec3 rays[][2] = {{KW_ZERO, way}, {way, down}, {KW_ZERO, down}};
    kw_cast ray = {.facing = up, .min_facing = kw_cos(item->def.hug.max_slope)};
    footprint found = {0};
    for (size_t i = kw_is_zero(way) ? 2 : 0; i < KW_COUNT_OF(rays) && found.ground == NULL; i++) {
        ray.start = rays[i][0];
        ray.travel = rays[i][1];
        uint32_t ground =
            kw_cast_through_world(world, body->state.center, &ray, is_ground_for, body, &found.hit);
        found.ground = ground != KW_NONE ? kw_world_rigid(world, ground) : NULL;
    }
    return found;
}

static kw_vec3 turn_toward_target(const kw_world *world, const kw_held_item *item, kw_vec3 heading,
                                  kw_vec3 normal) {
    kw_body target = item->def.target;
    if (!kw_pool_holds(&world->stage.bodies.pool, target.index, target.generation)) {
        return heading;
    }
    kw_vec3 way = kw_offset(kw_world_rigid(world, item->body)->state.center,
                            kw_world_rigid(world, target.index)->state.center);
    kw_vec3 left = kw_cross(normal, heading);
    float most = item->def.hug.turn_rate * world->tick.seconds;
    kw_sine_cosine turn =
        kw_sin_cos(kw_clamp(kw_atan2(kw_dot(way, left), kw_dot(way, heading)), -most, most));
    return kw_add_scaled(kw_scale(heading, turn.cosine), left, turn.sine);
}

// Along the normal: the speed that closes `gap` within the tick, as far as the pull allows.
static float rise_for(float gap, float rising, float pull, float seconds) {
    // No faster up than the pull can stop at the right height, with a margin of two.
    float wanted = gap < 0.0f ? kw_min(-gap / seconds, sqrtf(-gap * pull)) : -gap / seconds;
    return kw_max(wanted, rising - pull * seconds);
}

void kw_hug_ground(kw_world *world, kw_held_item *item) {
    // Of its tilt from the ground, in each tick.
    static const float levelling = 0.5f;

    const kw_tick *tick = &world->tick;
    kw_rigid *body = kw_world_rigid(world, item->body);
    bool holding = !kw_is_zero(item->up) && !body->state.fresh;
    kw_vec3 up = holding ? item->up : kw_direction(kw_neg(tick->gravity), body->axes.y);
    footprint under = find_ground(world, item, up);
    if (under.ground == NULL) {
        item->up = KW_ZERO;
        return;
    }
    kw_vec3 normal = under.hit.normal;
    kw_vec3 carried = kw_rigid_velocity_at(
        under.ground, kw_offset(under.ground->state.center, body->state.center));
    kw_motion *motion = &world->scratch.movers.items[item->body].motion;
    kw_vec3 velocity = kw_sub(motion->velocity, carried);

    // Measured over the ground that it had, so that a change of slope turns it and costs nothing.
    kw_vec3 along = kw_flatten(velocity, holding ? up : normal);
    float speed = kw_length(along);
    if (item->def.hug.speed > 0.0f) {
        speed = kw_approach(speed, item->def.hug.speed, item->def.hug.acceleration * tick->seconds);
    }
    kw_vec3 nose = kw_direction(kw_flatten(body->axes.z, normal), kw_perpendicular(normal));
    // Carried round the fold between the two grounds, which keeps its angle to that fold.
    kw_vec3 folded = holding ? kw_add_scaled(along, kw_add(up, normal),
                                             -kw_dot(along, normal) / (1.0f + kw_dot(up, normal)))
                             : along;
    kw_vec3 heading = turn_toward_target(world, item, kw_direction(folded, nose), normal);

    float gap = -kw_dot(under.hit.point, normal) - item->def.hug.height;
    float rise = rise_for(gap, kw_dot(velocity, normal), item->def.hug.pull, tick->seconds);
    motion->velocity = kw_add(carried, kw_add_scaled(kw_scale(heading, speed), normal, rise));
    motion->spin = kw_add_scaled(kw_scale(normal, kw_dot(motion->spin, normal)),
                                 kw_cross(body->axes.y, normal), levelling / tick->seconds);
    body->state.force = kw_add_scaled(body->state.force, tick->gravity, -body->def.mass);
    item->up = normal;
    // It may hover too far above its ground to be woken when that moves or goes.
    kw_rigid_wake(body);
}
