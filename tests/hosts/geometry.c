// A host that supplies only geometry. It keeps that in a second world, which the vehicles' own
// world reaches through the callbacks alone.
#include "hosts/engine.h"
#include "support/rig.h"

#include <stdlib.h>

enum {
    MOST_BODIES = 64
};

struct engine {
    kw_world *world, *scenery;
    float tick_hz;
    // Both by the stand-in's slot, which is also the user data of the body in the scenery.
    kw_body stand_ins[MOST_BODIES], bodies[MOST_BODIES];
};

int32_t engine_substeps(float tick_hz) {
    return (int32_t)(240.0f / tick_hz);
}

int engine_finds_what_rays_miss(void) {
    return !RAYS_ONLY;
}

// The nearest hit, and the nearest on any other body.
static uint32_t cast(void *context, const kw_host_cast *asked, kw_host_hit *hits) {
    const engine *host = context;
    kw_query_filter filter = {.mask = UINT32_MAX, .level_only = asked->level_only};
    uint32_t count = 0;
    for (; count < 2; count++) {
        kw_hit hit;
        assert_true(asked->is_ray || !RAYS_ONLY);
        assert_ok(asked->is_ray ? kw_world_cast_ray(host->scenery, asked->start.position,
                                                    asked->travel, &filter, &hit, &error)
                                : kw_world_cast_shape(host->scenery, &asked->shape, &asked->start,
                                                      asked->travel, &filter, &hit, &error));
        if (hit.body.generation == 0) {
            break;
        }
        hits[count] = (kw_host_hit){.point = hit.point,
                                    .body = host->stand_ins[hit.user_data],
                                    .normal = hit.normal,
                                    .fraction = hit.fraction,
                                    .surface = hit.surface};
        filter.ignore = hit.body;
    }
    return count;
}

// Spread through the step, as this host's gravity is, so that the two can balance.
static void push(void *context, const kw_host_impulse *impulse) {
    const engine *host = context;
    assert_ok(kw_body_add_force(host->scenery, host->bodies[impulse->body.index],
                                kw_scale(impulse->linear, host->tick_hz),
                                kw_scale(impulse->angular, host->tick_hz), NULL, &error));
}

engine *engine_create(kw_world *world) {
    engine *host = calloc(1, sizeof *host);
    assert_non_null(host);
    kw_world_def world_def;
    assert_ok(kw_world_get_def(world, &world_def, &error));
    host->world = world;
    host->tick_hz = world_def.tick_hz;
    host->scenery = rig_world(world_def.tick_hz);
    kw_host_def def = kw_host_defaults();
    def.rays_only = RAYS_ONLY;
    def.cast = cast;
    def.push = push;
    def.context = host;
    assert_ok(kw_world_set_host(world, &def, &error));
    return host;
}

void engine_destroy(engine *host) {
    kw_world_destroy(host->scenery);
    free(host);
}

kw_body engine_add_box(engine *host, const kw_body_def *def, kw_pose pose, kw_vec3 velocity) {
    kw_body_def mirrored = kw_host_body_defaults();
    mirrored.motion = def->motion;
    mirrored.mass = def->mass;
    mirrored.friction = def->friction;
    mirrored.bounce = def->bounce;
    if (def->motion == KW_MOTION_DYNAMIC) {
        mirrored.shape = kw_shape_box(def->shape.box);
    }
    kw_body stand_in = rig_body(host->world, &mirrored, pose);
    assert_at_most(stand_in.index, MOST_BODIES - 1);

    kw_body_def own = *def;
    own.user_data = stand_in.index;
    kw_body body = rig_body(host->scenery, &own, pose);
    if (def->motion != KW_MOTION_STATIC) {
        assert_ok(kw_body_set_velocity(host->scenery, body, velocity, KW_ZERO, &error));
    }
    host->stand_ins[stand_in.index] = stand_in;
    host->bodies[stand_in.index] = body;
    return stand_in;
}

void engine_add_mesh(engine *host, const kw_mesh_def *mesh) {
    kw_geometry *geometry = kw_mesh_create(mesh, NULL, NULL);
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_geometry(geometry);
    (void)engine_add_box(host, &def, kw_pose_at(0.0, 0.0, 0.0, 0.0f), KW_ZERO);
    kw_geometry_release(geometry);
}

void engine_adopt(engine *host, kw_vehicle vehicle) {
    (void)host;
    (void)vehicle;
}

kw_host_state engine_read(const engine *host, kw_body body) {
    kw_body_state state = engine_holds(host, body)
                              ? rig_read_body(host->scenery, host->bodies[body.index])
                              : rig_read_body(host->world, body);
    return (kw_host_state){
        {state.center_of_mass, state.pose.rotation}, body, state.velocity, state.angular_velocity};
}

int engine_holds(const engine *host, kw_body body) {
    return host->bodies[body.index].generation != 0;
}

static void mirror(engine *host, uint32_t slot) {
    kw_body_def def;
    if (kw_body_get_def(host->world, host->stand_ins[slot], &def, NULL) != KW_OK) {
        assert_ok(kw_body_destroy(host->scenery, host->bodies[slot], &error));
        host->bodies[slot] = (kw_body){0};
    } else if (def.motion != KW_MOTION_STATIC) {
        kw_host_state state = engine_read(host, host->stand_ins[slot]);
        assert_ok(kw_host_mirror(host->world, &state, 1, &error));
    }
}

kw_status engine_step(engine *host, kw_error *error) {
    for (uint32_t slot = 0; slot < MOST_BODIES; slot++) {
        if (host->bodies[slot].generation != 0) {
            mirror(host, slot);
        }
    }
    kw_status status = kw_world_step(host->world, error);
    return status == KW_OK ? kw_world_step(host->scenery, error) : status;
}
