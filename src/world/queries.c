// Casts and overlaps through the whole world.
#include "world/tick.h"

#include "base/float_mode.h"

#include "kartwheel/query.h"

void kw_cast_bundle(const kw_world *world, kw_point origin, const kw_cast *casts, uint32_t count,
                    bool level_only, kw_body_test *wanted, const void *context, kw_cast_hit *hits,
                    uint32_t *nearest) {
    kw_bounds box = {casts->start, casts->start};
    for (uint32_t k = 0; k < count; k++) {
        kw_bounds own = {casts[k].start, casts[k].start};
        if (casts[k].shape != NULL) {
            kw_cast still = casts[k];
            still.travel = KW_ZERO;
            own = kw_cast_bounds(&still);
        }
        box = kw_bounds_join(box, own);
        hits[k].fraction = KW_CAST_MISS;
        nearest[k] = KW_NONE;
    }
    // The walk adds the travel in float, so the box has room for that rounding too.
    box = kw_bounds_grow(box, kw_length(casts->travel) * 1e-6f);
    kw_body_walk search = kw_broad_phase_search(&world->stage.bodies.broad,
                                                kw_bounds_place(box, origin), casts->travel);
    search.static_only = level_only && !world->stage.bodies.has_kinematic;
    for (uint32_t i = kw_broad_phase_next(&search); i != KW_NONE;
         i = kw_broad_phase_next(&search)) {
        const kw_rigid *body = kw_world_rigid(world, i);
        if (!wanted(context, body, i)) {
            continue;
        }
        kw_placed placed = kw_rigid_placed(body);
        kw_cast_hit trials[KW_MAX_CASTS];
        for (uint32_t k = 0; k < count; k++) {
            trials[k] = (kw_cast_hit){.fraction = KW_CAST_MISS};
        }
        uint32_t found = kw_cast_against(&placed, origin, casts, count, trials);
        float farthest = 0.0f;
        for (uint32_t k = 0; k < count; k++, found >>= 1U) {
            if ((found & 1U) != 0 && (trials[k].fraction < hits[k].fraction ||
                                      (trials[k].fraction == hits[k].fraction && i < nearest[k]))) {
                hits[k] = trials[k];
                nearest[k] = i;
            }
            farthest = kw_max(farthest, hits[k].fraction);
        }
        search.walk.fraction = kw_min(farthest, 1.0f);
    }
}

uint32_t kw_cast_through_world(const kw_world *world, kw_point origin, const kw_cast *cast,
                               kw_body_test *wanted, const void *context, kw_cast_hit *hit) {
    uint32_t nearest;
    kw_cast_bundle(world, origin, cast, 1, false, wanted, context, hit, &nearest);
    return nearest;
}

typedef struct query {
    uint32_t mask;
    bool triggers;
    uint32_t ignored;
    bool level_only;
} query;

static query query_for(const kw_world *world, const kw_query_filter *filter) {
    if (filter == NULL) {
        return (query){UINT32_MAX, false, KW_NONE, false};
    }
    kw_body ignore = filter->ignore;
    bool ignoring = kw_pool_holds(&world->stage.bodies.pool, ignore.index, ignore.generation);
    return (query){filter->mask, filter->triggers != 0, ignoring ? ignore.index : KW_NONE,
                   filter->level_only != 0};
}

static bool passes(const void *context, const kw_rigid *body, uint32_t index) {
    const query *q = context;
    return index != q->ignored && (q->triggers || !body->def.trigger) &&
           !(q->level_only && body->def.motion == KW_MOTION_DYNAMIC) &&
           (q->mask == UINT32_MAX || (q->mask & body->def.filter.category) != 0);
}

static kw_status run_cast(const kw_world *world, kw_point origin, const kw_cast *cast,
                          const kw_query_filter *filter, kw_hit *hit, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(hit, "hit", error));
    KW_TRY(kw_check_vector(cast->travel, KW_MAX_COORDINATE, "travel", error));
    kw_float_mode mode = kw_float_mode_enter();
    query q = query_for(world, filter);
    kw_cast_hit found;
    uint32_t index = kw_cast_through_world(world, origin, cast, passes, &q, &found);
    *hit = (kw_hit){.point = kw_move(origin, cast->travel), .fraction = 1.0f};
    if (index != KW_NONE) {
        kw_party party = kw_party_of(world, index);
        *hit = (kw_hit){kw_move(origin, found.point),
                        party.user_data,
                        party.body,
                        found.normal,
                        found.fraction,
                        found.surface};
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_world_cast_ray(const kw_world *world, kw_point origin, kw_vec3 travel,
                            const kw_query_filter *filter, kw_hit *hit, kw_error *error) {
    KW_TRY(kw_check_point(origin, "origin", error));
    return run_cast(world, origin, &(kw_cast){.travel = travel}, filter, hit, error);
}

static kw_status accept_probe(const kw_shape *shape, const kw_pose *pose, kw_pose *clean,
                              kw_error *error) {
    KW_TRY(kw_require(shape, "shape", error));
    KW_TRY(kw_shape_check(shape, error));
    if (!kw_shape_is_convex(shape)) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "shape.type must be a box, sphere, capsule, cylinder or hull to query with");
    }
    return kw_accept_pose(pose, clean, error);
}

kw_status kw_world_cast_shape(const kw_world *world, const kw_shape *shape, const kw_pose *pose,
                              kw_vec3 travel, const kw_query_filter *filter, kw_hit *hit,
                              kw_error *error) {
    kw_pose start;
    KW_TRY(accept_probe(shape, pose, &start, error));
    kw_cast cast = {.shape = shape, .rotation = start.rotation, .travel = travel};
    return run_cast(world, start.position, &cast, filter, hit, error);
}

// Keeps the `capacity` lowest slots, in order.
static void insert_in_order(kw_body *bodies, uint32_t capacity, uint32_t found, kw_body body) {
    uint32_t at = kw_min_u32(found, capacity);
    for (; at > 0 && bodies[at - 1].index > body.index; at--) {
        if (at < capacity) {
            bodies[at] = bodies[at - 1];
        }
    }
    if (at < capacity) {
        bodies[at] = body;
    }
}

kw_status kw_world_overlap(const kw_world *world, const kw_shape *shape, const kw_pose *pose,
                           const kw_query_filter *filter, kw_body *bodies, uint32_t capacity,
                           uint32_t *count, kw_error *error) {
    kw_pose at;
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(accept_probe(shape, pose, &at, error));
    KW_TRY(kw_require(count, "count", error));
    if (capacity > 0) {
        KW_TRY(kw_require(bodies, "bodies", error));
    }
    kw_float_mode mode = kw_float_mode_enter();
    query q = query_for(world, filter);
    kw_placed probe = {shape, at.position, kw_mat3_from_quat(at.rotation), NULL};
    kw_bounds box = kw_cast_bounds(&(kw_cast){.shape = shape, .rotation = at.rotation});
    kw_body_walk search = kw_broad_phase_search(&world->stage.bodies.broad,
                                                kw_bounds_place(box, at.position), KW_ZERO);
    *count = 0;
    for (uint32_t i = kw_broad_phase_next(&search); i != KW_NONE;
         i = kw_broad_phase_next(&search)) {
        kw_placed placed = kw_rigid_placed(kw_world_rigid(world, i));
        if (passes(&q, kw_world_rigid(world, i), i) && kw_sweep_touches(&probe, KW_ZERO, &placed)) {
            insert_in_order(bodies, capacity, (*count)++,
                            kw_bodies_handle(&world->stage.bodies, i));
        }
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}
