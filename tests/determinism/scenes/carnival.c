// Every model, with effects, surfaces, drifts, forces at the wheels, rules and items.
#include "determinism/scene.h"

#include "common/carnival.h"

static kw_status build(kw_world *world, void *context, kw_error *error) {
    (void)context;
    return carnival_build(world, error);
}

static kw_status script(kw_world *world, void *context, uint32_t tick, kw_error *error) {
    (void)context;
    (void)tick;
    return carnival_script(world, error);
}

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    return play_world(host, &(world_scene){build, script, NULL, 900}, hasher, error);
}
