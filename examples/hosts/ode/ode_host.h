// Kartwheel's vehicles in an ODE world. Copy this folder into your game.
#ifndef ODE_HOST_H
#define ODE_HOST_H

#include <kartwheel/kartwheel.h>
#include <ode/ode.h>

typedef struct ode_host ode_host;

typedef struct ode_host_def {
    // It needs one substep. ODE's world takes on its gravity. All three must outlive the host.
    kw_world *world;
    dWorldID ode_world;
    dSpaceID space;
    // The game's usual near callback, or NULL. It gets every pair that Kartwheel does not judge.
    dNearCallback *near_callback;
    void *near_data;
} ode_host_def;

ode_host *ode_host_create(const ode_host_def *def, kw_error *error);
// Destroys the chassis that it made. NULL is ignored.
void ode_host_destroy(ode_host *host);

// Makes the vehicle's chassis in ODE. Call it again whenever Kartwheel's side has been reset,
// teleported, given a velocity or retuned. The chassis goes when the vehicle does.
dBodyID ode_host_adopt(ode_host *host, kw_vehicle vehicle, kw_error *error);

// Gives one of the game's geoms a stand-in, which the other geoms of its body share. ODE keeps no
// friction, bounce or surface, so they come from `material`, made by kw_host_body_defaults. A geom
// with no body needs a stand-in only to differ from the level. A body without one is left to the
// near callback, and wheels pass through it. If the stand-in is destroyed, as by a rule, the geoms
// and the body are disabled. Destroy the stand-in, and take a step, before destroying them.
kw_body ode_host_mirror(ode_host *host, dGeomID geom, const kw_body_def *material, kw_error *error);

// The stand-in of every other geom that has no body.
kw_body ode_host_level(const ode_host *host);

// In the place of dSpaceCollide and dWorldQuickStep, for one of the world's ticks. The game empties
// its own joint group afterwards, as usual.
kw_status ode_host_step(ode_host *host, kw_error *error);

#endif
