#include "support/health.h"

#include "world/world.h"

#include <stdlib.h>

#define assert_finite(value) assert_between(value, -DBL_MAX, DBL_MAX)
#define assert_finite3(v) assert_finite((double)(v).x + (double)(v).y + (double)(v).z)
#define assert_finite_pose(pose)     \
    assert_finite3((pose).position); \
    assert_near(kw_quat_dot((pose).rotation, (pose).rotation), 1.0, 1e-3)

static kw_body handle_in_slot(const kw_pool *pool, uint32_t slot) {
    uint32_t count = pool->generations.count;
    return count > 0 ? (kw_body){slot % count, pool->generations.items[slot % count]}
                     : (kw_body){0};
}

kw_body body_in_slot(const kw_world *world, uint32_t slot) {
    return handle_in_slot(&world->stage.bodies.pool, slot);
}

kw_vehicle vehicle_in_slot(const kw_world *world, uint32_t slot) {
    kw_body handle = handle_in_slot(&world->stage.vehicles.pool, slot);
    return (kw_vehicle){handle.index, handle.generation};
}

static void assert_finite_vehicle(const kw_world *world, kw_vehicle vehicle) {
    kw_vehicle_state s = rig_read(world, vehicle);
    assert_finite_pose(s.pose);
    assert_finite_pose(s.safe_pose);
    assert_finite3(s.gravity);
    assert_finite3(s.landing.point);
    assert_finite3(s.landing.velocity);
    assert_finite((double)s.speed + s.side_speed + s.air_time + s.stuck_time);
    assert_finite((double)s.lean + s.squat + s.steer_angle + s.rpm + s.slipstream);
    assert_finite((double)s.limits.top_speed + s.limits.turn_radius + s.limits.pitch_radius);
    assert_finite((double)s.limits.cornering + s.limits.braking);
    kw_wheel_pose poses[KW_WHEEL_COUNT];
    bool drawn = kw_vehicle_wheel_poses(world, vehicle, NULL, KW_WHEEL_COUNT, poses, NULL) == KW_OK;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        assert_finite3(s.wheels[i].contact);
        assert_finite3(s.wheels[i].normal);
        assert_finite((double)s.wheels[i].compression + s.wheels[i].load + s.wheels[i].slip);
        if (drawn) {
            assert_finite_pose(poses[i].pose);
        }
    }
}

void assert_finite_bodies(const kw_world *world) {
    for (uint32_t slot = 0; slot < kw_bodies_slots(&world->stage.bodies); slot++) {
        kw_body body = body_in_slot(world, slot);
        kw_body_state state;
        if (kw_body_read(world, body, &state, NULL) != KW_OK) {
            continue;
        }
        assert_finite_pose(state.pose);
        assert_finite3(state.velocity);
        assert_finite3(state.angular_velocity);
        kw_pose shown;
        assert_ok(kw_body_display_poses(world, &body, 1, &shown, &error));
        assert_finite_pose(shown);
    }
}

void assert_finite_world(kw_world *world) {
    assert_finite_bodies(world);
    for (uint32_t slot = 0; slot < world->stage.vehicles.pool.generations.count; slot++) {
        if (kw_pool_is_live(&world->stage.vehicles.pool, slot)) {
            assert_finite_vehicle(world, vehicle_in_slot(world, slot));
        }
    }
    for (kw_event event; kw_world_poll_events(world, &event, 1) > 0;) {
        assert_finite3(event.position);
        assert_finite3(event.normal);
        assert_finite((double)event.speed + event.impulse + event.on_target.damage);
    }
}

void assert_finite_jelly(kw_jelly *world) {
    kw_jelly_state state;
    assert_ok(kw_jelly_read(world, &state, &error));
    kw_jelly_picture picture = {.outlines = calloc(state.bodies + 1, sizeof(kw_jelly_outline)),
                                .points = calloc(state.points + 1, sizeof(kw_vec2)),
                                .outline_capacity = state.bodies,
                                .point_capacity = state.points};
    assert_ok(kw_jelly_display_outlines(world, &picture, &error));
    for (uint32_t i = 0; i < state.points; i++) {
        assert_finite((double)picture.points[i].x + picture.points[i].y);
    }
    for (uint32_t i = 0; i < picture.outline_count; i++) {
        kw_jelly_body_state body;
        assert_ok(kw_jelly_body_read(world, picture.outlines[i].body, &body, &error));
        assert_finite(body.pose.position.x + body.pose.position.y + body.pose.angle);
        assert_finite((double)body.velocity.x + body.velocity.y + body.angular_velocity +
                      body.area);
    }
    free(picture.outlines);
    free(picture.points);
    for (kw_jelly_event event; kw_jelly_poll_events(world, &event, 1) > 0;) {
        assert_finite(event.position.x + event.position.y + event.normal.x + event.speed);
    }
}

blob snapshot_of(const kw_world *world) {
    blob saved = {0};
    assert_ok(kw_world_save(world, NULL, 0, &saved.size, &error));
    saved.bytes = malloc(saved.size);
    assert_ok(kw_world_save(world, saved.bytes, saved.size, &saved.size, &error));
    return saved;
}

blob jelly_snapshot_of(const kw_jelly *world) {
    blob saved = {0};
    assert_ok(kw_jelly_save(world, NULL, 0, &saved.size, &error));
    saved.bytes = malloc(saved.size);
    assert_ok(kw_jelly_save(world, saved.bytes, saved.size, &saved.size, &error));
    return saved;
}

static void check_restored(kw_status status, const kw_error *error) {
    // A world under a cap may have no room for a second copy of itself.
    check_ok(status == KW_ERROR_MEMORY ? KW_OK : status, error, __FILE__, __LINE__);
}

void assert_restorable(kw_world *world) {
    uint64_t hash = kw_world_hash(world);
    blob saved = snapshot_of(world);
    kw_error error = {0};
    check_restored(kw_world_restore(world, saved.bytes, saved.size, NULL, 0, &error), &error);
    free(saved.bytes);
    assert_int_equal(kw_world_hash(world), hash);
}

void assert_jelly_restorable(kw_jelly *world) {
    uint64_t hash = kw_jelly_hash(world);
    blob saved = jelly_snapshot_of(world);
    kw_error error = {0};
    check_restored(kw_jelly_restore(world, saved.bytes, saved.size, &error), &error);
    free(saved.bytes);
    assert_int_equal(kw_jelly_hash(world), hash);
}

static void check_line(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)context;
    assert_finite3(from);
    assert_finite3(to);
    assert_at_most(color, 0xffffff);
}

kw_drawer finite_drawer(void) {
    return (kw_drawer){.line = check_line, .layers = KW_DRAW_ALL};
}

static void *capped_allocate(void *context, size_t size) {
    capped_heap *heap = context;
    if (size > heap->cap - heap->bytes) {
        return NULL;
    }
    heap->bytes += size;
    heap->peak = heap->bytes > heap->peak ? heap->bytes : heap->peak;
    return malloc(size);
}

static void capped_release(void *context, void *block, size_t size) {
    capped_heap *heap = context;
    heap->bytes -= size;
    free(block);
}

kw_allocator capped_allocator(capped_heap *heap) {
    return (kw_allocator){capped_allocate, capped_release, heap};
}
