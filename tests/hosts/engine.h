// What the suite needs of a host. Each test program links one.
#ifndef KW_TESTS_ENGINE_H
#define KW_TESTS_ENGINE_H

#include "kartwheel/kartwheel.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct engine engine;

// How many substeps its world takes at a tick rate.
int32_t engine_substeps(float tick_hz);

// Whether a chassis meets what is thin enough to pass between its feelers.
int engine_finds_what_rays_miss(void);

engine *engine_create(kw_world *world);
void engine_destroy(engine *host);

// A box in the host alone: `def` gives its motion, size, mass and surface. Returns its stand-in.
kw_body engine_add_box(engine *host, const kw_body_def *def, kw_pose pose, kw_vec3 velocity);
// A static mesh, whose arrays outlive the host.
void engine_add_mesh(engine *host, const kw_mesh_def *mesh);

void engine_adopt(engine *host, kw_vehicle vehicle);
kw_status engine_step(engine *host, kw_error *error);

// From whoever moves the body, and not from its stand-in.
kw_host_state engine_read(const engine *host, kw_body body);
// Whether a box still takes part in the host.
int engine_holds(const engine *host, kw_body body);

#ifdef __cplusplus
}
#endif

#endif
