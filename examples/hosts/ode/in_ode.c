// A kart in an ODE world: it speeds up, scatters a stack of ODE's crates and meets a wall.
#include "ode_host.h"

#include <stdbool.h>
#include <stdio.h>

enum {
    TICK_HZ = 120,
    CRATES = 3,
    MOST_POINTS = 4
};

typedef struct game {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
} game;

// What any ODE game has. The adapter keeps the kart's pairs from it.
static void near_callback(void *data, dGeomID a, dGeomID b) {
    const game *g = data;
    dContact found[MOST_POINTS] = {0};
    bool moves = dGeomGetBody(a) != NULL || dGeomGetBody(b) != NULL;
    int count = moves ? dCollide(a, b, MOST_POINTS, &found[0].geom, sizeof *found) : 0;
    for (int i = 0; i < count; i++) {
        found[i].surface = (dSurfaceParameters){.mode = dContactApprox1, .mu = 0.5f};
        dJointAttach(dJointCreateContact(g->world, g->contacts, &found[i]), dGeomGetBody(a),
                     dGeomGetBody(b));
    }
}

static bool build_level(const game *g, ode_host *host, kw_error *error) {
    dCreatePlane(g->space, 0, 1, 0, 0);
    dGeomSetPosition(dCreateBox(g->space, 40, 4, 2), 0, 2, 70);
    for (int i = 0; i < CRATES; i++) {
        dBodyID body = dBodyCreate(g->world);
        dMass mass;
        dMassSetBoxTotal(&mass, 8, 0.8f, 0.8f, 0.8f);
        dBodySetMass(body, &mass);
        dBodySetPosition(body, 0, 0.4f + 0.8f * (float)i, 25);
        dGeomID crate = dCreateBox(g->space, 0.8f, 0.8f, 0.8f);
        dGeomSetBody(crate, body);
        if (ode_host_mirror(host, crate, NULL, error).generation == 0) {
            return false;
        }
    }
    return true;
}

static void print_events(kw_world *world) {
    kw_event event;
    while (kw_world_poll_events(world, &event, 1) == 1) {
        if (event.type == KW_EVENT_COLLISION) {
            printf("       hit body %u at %.1f m/s with %.0f N s %s\n",
                   (unsigned)event.target.body.index, event.speed, event.impulse, event.rule);
        }
    }
}

static bool play(const game *g, kw_world *world, ode_host *host, kw_error *error) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_pose start = kw_pose_at(0.0, 0.5, 0.0, 0.0f);
    kw_vehicle kart = kw_vehicle_create(world, &def, &start, error);
    dBodyID chassis = kart.generation != 0 ? ode_host_adopt(host, kart, error) : NULL;
    if (chassis == NULL || !build_level(g, host, error) ||
        kw_vehicle_set_input(world, kart, &(kw_input){.throttle = 1.0f}, error) != KW_OK) {
        return false;
    }
    for (int tick = 1; tick <= 6 * TICK_HZ; tick++) {
        if (ode_host_step(host, error) != KW_OK) {
            return false;
        }
        dJointGroupEmpty(g->contacts);
        print_events(world);
        if (tick % TICK_HZ == 0) {
            printf("%2d s   %5.1f m   %5.1f m/s\n", tick / TICK_HZ, dBodyGetPosition(chassis)[2],
                   dBodyGetLinearVel(chassis)[2]);
        }
    }
    return true;
}

int main(void) {
    dInitODE();
    game g = {dWorldCreate(), dHashSpaceCreate(NULL), dJointGroupCreate(0)};

    kw_error error;
    kw_world_def def = kw_world_defaults();
    def.tick_hz = TICK_HZ;
    def.substeps = 1;
    kw_world *world = kw_world_create(&def, &error);
    ode_host_def host_def = {world, g.world, g.space, near_callback, &g};
    ode_host *host = world != NULL ? ode_host_create(&host_def, &error) : NULL;
    bool played = host != NULL && play(&g, world, host, &error);
    if (!played) {
        (void)fprintf(stderr, "in_ode: %s\n", error.message);
    }

    ode_host_destroy(host);
    kw_world_destroy(world);
    dJointGroupDestroy(g.contacts);
    dSpaceDestroy(g.space);
    dWorldDestroy(g.world);
    dCloseODE();
    return played ? 0 : 1;
}
