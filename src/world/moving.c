// Moves the bodies, once the substeps have found their motion.
#include "world/tick.h"

#include "dynamics/advance.h"

static bool is_wall_for(const void *context, const kw_rigid *body, uint32_t index) {
    (void)index;
    const kw_rigid *mover = context;
    return body->def.motion == KW_MOTION_STATIC && !body->def.trigger &&
           kw_filters_meet(mover->def.filter, body->def.filter);
}

// How far a body reaches from its centre of mass against `normal` as the tick ends, or less.
static float reach_against(const kw_rigid *body, const kw_motion *motion, kw_vec3 normal) {
    if (body->def.shape.type != KW_SHAPE_BOX) {
        return body->build.inner_radius;
    }
    kw_vec3 local = kw_unrotate(kw_quat_turn(body->state.rotation, motion->turned), normal);
    return kw_dot(kw_abs3(local), kw_shape_bounds(&body->def.shape).upper) +
           kw_dot(local, body->build.center);
}

// Contacts were found along the path that a body was expected to take. One that a blow sent far off
// that path may have gone into a wall it had no contact with, so it is stopped short of it.
static void guard_against_tunnelling(const kw_world *world, uint32_t index, kw_motion *motion) {
    const kw_rigid *body = kw_world_rigid(world, index);
    // Overlap up to this is left to the next tick's contacts.
    float leeway = 0.5f * body->build.inner_radius;
    if (kw_length_squared(kw_sub(motion->moved, body->travel)) < leeway * leeway ||
        kw_length_squared(motion->moved) < leeway * leeway) {
        return;
    }
    // A chassis's centre of mass may be outside its box, and a ship's origin outside its parts.
    bool is_box = body->def.shape.type == KW_SHAPE_BOX;
    kw_cast ray = {.start = is_box ? kw_rigid_arm(body, KW_ZERO) : KW_ZERO,
                   .travel = kw_add_scaled(motion->moved, kw_direction(motion->moved, KW_ZERO),
                                           body->build.radius)};
    kw_cast_hit hit;
    uint32_t wall = kw_cast_through_world(world, body->state.center, &ray, is_wall_for, body, &hit);
    if (wall == KW_NONE || kw_passes_through(world, index, wall)) {
        return;
    }
    float room =
        kw_max(-kw_dot(hit.point, hit.normal) - reach_against(body, motion, hit.normal), 0);
    float advance = -kw_dot(motion->moved, hit.normal);
    // A body that is sunk in the wall already has no leeway to take its middle through.
    float clearance = kw_max(kw_dot(kw_sub(ray.start, hit.point), hit.normal), 0.0f);
    if (advance > kw_min(room + leeway, clearance)) {
        float closing = kw_max(-kw_dot(motion->velocity, hit.normal), 0.0f);
        motion->moved = kw_scale(motion->moved, kw_min(room / advance, 1.0f));
        motion->velocity = kw_add_scaled(motion->velocity, hit.normal, closing);
    }
}

static void move_some(const kw_world *world, const uint32_t *indices, uint32_t count) {
    const kw_broad_phase *broad = &world->stage.bodies.broad;
    kw_rigid *bodies[KW_LANES];
    const kw_motion *motions[KW_LANES];
    kw_bounds *boxes[KW_LANES];
    for (uint32_t lane = 0; lane < KW_LANES; lane++) {
        uint32_t index = indices[kw_min_u32(lane, count - 1)];
        kw_motion *motion = &world->scratch.movers.items[index].motion;
        const kw_proxy *proxy = &broad->proxies.items[index];
        kw_prefetch(&broad->trees[proxy->tree].nodes.items[proxy->leaf], sizeof(kw_bounds));
        bodies[lane] = kw_world_rigid(world, index);
        motions[lane] = motion;
        boxes[lane] = &broad->proxies.items[index].tight;
        if (lane < count && kw_rigid_is_dynamic(bodies[lane])) {
            guard_against_tunnelling(world, index, motion);
        }
    }
    kw_rigids_move(bodies, motions, count);
    kw_rigids_look_ahead(bodies, &world->tick, boxes);
    for (uint32_t lane = 0; lane < count; lane++) {
        kw_presence *presence = &world->scratch.near.presences.items[indices[lane]];
        kw_rigid_state *state = &bodies[lane]->state;
        state->pressed = KW_ZERO;
        state->asleep = 0;
        state->still_time = presence->busy ? 0.0f : state->still_time;
        presence->strayed = !kw_broad_phase_fits(broad, indices[lane], boxes[lane]);
    }
}

// The guard looks only at static bodies, and the tree is not refiled until all have moved, so
// bodies can be moved side by side.
static void move_bodies(void *job, uint32_t begin, uint32_t end) {
    enum {
        AHEAD = 2 * KW_LANES
    };
    const kw_world *world = job;
    const kw_bodies *bodies = &world->stage.bodies;
    const uint32_t *active = world->scratch.near.active.items;
    uint32_t last_early = kw_bodies_outgrow_cache(bodies) ? end : 0;
    for (uint32_t i = begin; i < end; i += KW_LANES) {
        for (uint32_t later = i + AHEAD; later < kw_min_u32(i + AHEAD + KW_LANES, last_early);
             later++) {
            const kw_proxy *proxy = &bodies->broad.proxies.items[active[later]];
            kw_prefetch_body(bodies, active[later]);
            kw_prefetch(&bodies->broad.trees[proxy->tree].nodes.items[proxy->leaf],
                        sizeof(kw_bounds));
        }
        move_some(world, &active[i], kw_min_u32(end - i, KW_LANES));
    }
}

void kw_move_bodies(kw_world *world) {
    enum {
        BODIES_IN_A_GRAIN = 256
    };
    const kw_nearness *near = &world->scratch.near;
    kw_workers workers = kw_world_workers(world);
    kw_run_job(&workers, move_bodies, world, near->active.count, BODIES_IN_A_GRAIN);
    for (uint32_t i = 0; i < near->active.count; i++) {
        uint32_t index = near->active.items[i];
        if (near->presences.items[index].strayed) {
            kw_broad_phase_file(&world->stage.bodies.broad, index, KW_MOVING_TREE,
                                kw_world_rigid(world, index)->travel);
        }
    }
}
