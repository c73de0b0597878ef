#include "determinism/scene.h"

#include <stdlib.h>

kw_world *scene_create_world(const scene_host *host, kw_error *error) {
    kw_world_def def = kw_world_defaults();
    def.parallel_for = host->parallel_for;
    def.parallel_context = host->parallel_context;
    return kw_world_create(&def, error);
}

kw_status scene_add_body(kw_world *world, const kw_body_def *def, kw_pose pose, kw_body *body,
                         kw_error *error) {
    kw_body made = kw_body_create(world, def, &pose, error);
    if (body != NULL) {
        *body = made;
    }
    return made.generation != 0 ? KW_OK : error->status;
}

kw_status scene_add_level(kw_world *world, kw_geometry *geometry, kw_pose pose, kw_error *error) {
    if (geometry == NULL) {
        return error->status;
    }
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_geometry(geometry);
    kw_status status = scene_add_body(world, &def, pose, NULL, error);
    kw_geometry_release(geometry);
    return status;
}

// A snapshot does not hold events, so the world's hash does not cover them.
static void hash_events(kw_world *world, kw_hasher *hasher) {
    kw_event event;
    while (kw_world_poll_events(world, &event, 1) == 1) {
        kw_hash_add(hasher, &event.type, sizeof event.type);
        kw_hash_add(hasher, &event.source.body, sizeof event.source.body);
        kw_hash_add(hasher, &event.target.body, sizeof event.target.body);
        kw_hash_add(hasher, &event.position, sizeof event.position);
        kw_hash_add(hasher, &event.speed, sizeof event.speed);
    }
}

// The bytes of a snapshot are the same everywhere too, so that machines can swap them.
static kw_status save_and_restore(kw_world *world, kw_hasher *hasher, kw_error *error) {
    size_t size;
    KW_TRY(kw_world_save(world, NULL, 0, &size, error));
    void *snapshot = malloc(size);
    KW_TRY(kw_require(snapshot, "the snapshot's memory", error));
    kw_status status = kw_world_save(world, snapshot, size, &size, error);
    if (status == KW_OK) {
        kw_hash_add(hasher, snapshot, size);
        status = kw_world_restore(world, snapshot, size, NULL, 0, error);
    }
    free(snapshot);
    return status;
}

static kw_status play(kw_world *world, const world_scene *scene, kw_hasher *hasher,
                      kw_error *error) {
    KW_TRY(scene->build(world, scene->context, error));
    for (uint32_t tick = 0; tick < scene->ticks; tick++) {
        KW_TRY(scene->before_tick(world, scene->context, tick, error));
        KW_TRY(kw_world_step(world, error));
        hash_events(world, hasher);
        if (tick == scene->ticks / 2) {
            KW_TRY(save_and_restore(world, hasher, error));
        }
    }
    uint64_t hash = kw_world_hash(world);
    kw_hash_add(hasher, &hash, sizeof hash);
    return KW_OK;
}

kw_status play_world(const scene_host *host, const world_scene *scene, kw_hasher *hasher,
                     kw_error *error) {
    kw_world *world = scene_create_world(host, error);
    if (world == NULL) {
        return error->status;
    }
    kw_status status = play(world, scene, hasher, error);
    kw_world_destroy(world);
    return status;
}
