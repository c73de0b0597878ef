// What each file in scenes/ includes first, and defines. A scene keeps to the library's own rules:
// no sin or cos from the C library, and one random number to a statement.
#ifndef KW_TESTS_SCENE_H
#define KW_TESTS_SCENE_H

#include "base/error.h"
#include "base/hash.h"
#include "base/rotation.h"

#include "kartwheel/kartwheel.h"

// The threads that a scene gives to its world. Both are NULL for one thread.
typedef struct scene_host {
    kw_parallel_for *parallel_for;
    void *parallel_context;
} scene_host;

// Plays the scene, and adds all that it comes to to `hasher`. It should take a fifth of a second at
// most, as it also runs under an emulator.
kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error);

// A scene in a 3D world. `error` is never NULL.
typedef struct world_scene {
    kw_status (*build)(kw_world *world, void *context, kw_error *error);
    kw_status (*before_tick)(kw_world *world, void *context, uint32_t tick, kw_error *error);
    void *context;
    uint32_t ticks;
} world_scene;

// Hashes the events, a snapshot that is restored half way, and the final state.
kw_status play_world(const scene_host *host, const world_scene *scene, kw_hasher *hasher,
                     kw_error *error);

kw_world *scene_create_world(const scene_host *host, kw_error *error);

// `body` may be NULL.
kw_status scene_add_body(kw_world *world, const kw_body_def *def, kw_pose pose, kw_body *body,
                         kw_error *error);

// Places geometry as a static body, and releases it. NULL passes on its maker's error.
kw_status scene_add_level(kw_world *world, kw_geometry *geometry, kw_pose pose, kw_error *error);

#endif
