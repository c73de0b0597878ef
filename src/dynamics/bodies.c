#include "dynamics/bodies.h"

#include "dynamics/advance.h"

#include <string.h>

static uint8_t tree_for(int32_t motion) {
    return motion == KW_MOTION_STATIC ? KW_STATIC_TREE : KW_MOVING_TREE;
}

kw_bodies kw_bodies_empty(void) {
    return (kw_bodies){.broad = kw_broad_phase_empty()};
}

void kw_bodies_free(kw_bodies *bodies, kw_memory *memory) {
    // A free slot holds no geometry.
    for (uint32_t i = 0; i < bodies->rigids.capacity; i++) {
        kw_geometry_drop(bodies->rigids.items[i].def.shape.geometry);
    }
    KW_FREE(memory, bodies->pool.generations);
    KW_FREE(memory, bodies->rigids);
    KW_FREE(memory, bodies->memos);
    kw_broad_phase_free(&bodies->broad, memory);
}

kw_status kw_bodies_reserve(kw_bodies *bodies, kw_memory *memory, uint32_t slots, int32_t motion,
                            uint32_t more, kw_error *error) {
    KW_TRY(KW_RESERVE(memory, bodies->pool.generations, slots, error));
    KW_TRY(KW_RESERVE(memory, bodies->rigids, slots, error));
    KW_TRY(
        KW_RESERVE(memory, bodies->memos, bodies->has_mesh ? bodies->rigids.capacity : 0, error));
    return kw_broad_phase_reserve(&bodies->broad, memory, slots, tree_for(motion), more, error);
}

kw_status kw_bodies_reserve_for(kw_bodies *bodies, kw_memory *memory, uint32_t slots,
                                const kw_body_def *def, kw_error *error) {
    bodies->has_mesh = bodies->has_mesh || def->shape.type == KW_SHAPE_MESH;
    return kw_bodies_reserve(bodies, memory, slots, def->motion, 1, error);
}

void kw_bodies_refresh(kw_bodies *bodies, uint32_t index, const kw_tick *tick) {
    kw_rigid *body = &bodies->rigids.items[index];
    kw_proxy *proxy = &bodies->broad.proxies.items[index];
    uint8_t tree = tree_for(body->def.motion);
    bodies->has_kinematic = bodies->has_kinematic || body->def.motion == KW_MOTION_KINEMATIC;
    kw_bounds *box = &proxy->tight;
    kw_rigids_look_ahead((kw_rigid *[]){body, body, body, body}, tick,
                         (kw_bounds *[]){box, box, box, box});
    if (!proxy->filed || proxy->tree != tree ||
        !kw_broad_phase_fits(&bodies->broad, index, &proxy->tight)) {
        kw_broad_phase_file(&bodies->broad, index, tree, body->travel);
    }
}

// Wakes the body, and all that could be resting on it.
static void wake_around(kw_bodies *bodies, uint32_t index) {
    const kw_proxy *proxies = bodies->broad.proxies.items;
    const kw_bounds *box = &proxies[index].tight;
    kw_tree_walk walk = kw_tree_search(&bodies->broad.trees[KW_MOVING_TREE], *box, KW_ZERO);
    for (uint32_t other = kw_tree_next(&walk); other != KW_NONE; other = kw_tree_next(&walk)) {
        if (kw_bounds_overlap(box, &proxies[other].tight)) {
            kw_rigid_wake(&bodies->rigids.items[other]);
        }
    }
}

// Files a body that has jumped or changed its size under a box that suits it now.
static void settle_in(kw_bodies *bodies, uint32_t index, const kw_tick *tick) {
    bodies->has_fresh = true;
    kw_broad_phase_remove(&bodies->broad, index);
    kw_bodies_refresh(bodies, index, tick);
    wake_around(bodies, index);
}

static void set_def(kw_rigid *body, const kw_body_def *def, const kw_build *build,
                    const kw_pose *pose) {
    kw_body_def held = *def;
    held.shape.geometry = kw_shape_uses_geometry(&def->shape) ? def->shape.geometry : NULL;
    kw_geometry_hold(held.shape.geometry);
    kw_geometry_drop(body->def.shape.geometry);
    kw_rigid_place(body, &held, build, pose);
}

uint32_t kw_bodies_add(kw_bodies *bodies, const kw_body_def *def, const kw_build *build,
                       const kw_pose *pose, const kw_tick *tick) {
    uint32_t index = kw_pool_take(&bodies->pool);
    kw_rigid *body = &bodies->rigids.items[index];
    *body = (kw_rigid){.state.fresh = 1, .vehicle = KW_NONE, .build = *build};
    set_def(body, def, build, pose);
    settle_in(bodies, index, tick);
    return index;
}

void kw_bodies_remove(kw_bodies *bodies, uint32_t index) {
    kw_rigid *body = &bodies->rigids.items[index];
    wake_around(bodies, index);
    kw_broad_phase_remove(&bodies->broad, index);
    kw_geometry_drop(body->def.shape.geometry);
    memset(body, 0, sizeof *body);
    kw_pool_free(&bodies->pool, index);
}

void kw_bodies_rebuild(kw_bodies *bodies, uint32_t index, const kw_body_def *def,
                       const kw_build *build, const kw_tick *tick) {
    kw_rigid *body = &bodies->rigids.items[index];
    kw_pose pose = kw_rigid_pose(body);
    kw_point center = body->state.center;
    bool same_center = kw_is_zero(kw_sub(build->center, body->build.center));
    wake_around(bodies, index);
    set_def(body, def, build, &pose);
    if (same_center) {
        // Not even rounding may disturb a body that is only retuned.
        body->state.center = center;
    }
    if (def->motion == KW_MOTION_STATIC) {
        body->state = (kw_rigid_state){.center = body->state.center, .rotation = pose.rotation};
    }
    settle_in(bodies, index, tick);
}

void kw_bodies_teleport(kw_bodies *bodies, uint32_t index, const kw_pose *pose,
                        const kw_tick *tick) {
    kw_rigid *body = &bodies->rigids.items[index];
    wake_around(bodies, index);
    kw_rigid_place(body, &body->def, &body->build, pose);
    body->state.moved = KW_ZERO;
    body->state.turned = KW_ZERO;
    body->state.pressed = KW_ZERO;
    body->state.fresh = 1;
    settle_in(bodies, index, tick);
}
