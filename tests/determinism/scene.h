// What each file in scenes/ includes first, and defines. A scene keeps to the library's own rules:
// no sin or cos from the C library, and one random number to a statement.
#ifndef KW_TESTS_SCENE_H
#define KW_TESTS_SCENE_H

#include "base/error.h"
#include "base/hash.h"
#include "base/rotation.h"

#include "kartwheel/world.h"

// The threads that a scene gives to its world. Both are NULL for one thread.
typedef struct scene_host {
    kw_parallel_for *parallel_for;
    void *parallel_context;
} scene_host;

// Plays the scene, and adds all that it comes to to `hasher`. It should take a fifth of a second at
// most, as it also runs under an emulator.
kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error);

#endif
