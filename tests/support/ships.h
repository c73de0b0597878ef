// Ships for tests. Each call fails the test if the library refuses it.
#ifndef KW_TESTS_SHIPS_H
#define KW_TESTS_SHIPS_H

#include "support/rig.h"

#include "kartwheel/ship.h"

#define SHIP_TICK (1.0f / 60.0f)

typedef struct flight {
    kw_world *world;
    kw_vehicle ship;
} flight;

static inline kw_vehicle ship_add(kw_world *world, const kw_ship_def *def, kw_pose pose) {
    kw_vehicle ship;
    assert_ok((ship = kw_ship_create(world, def, &pose, &error), error.status));
    return ship;
}

// In a world with no ground, facing +Z.
static inline flight flight_at(const kw_ship_def *def, double height) {
    kw_world *world = rig_world(60.0f);
    return (flight){world, ship_add(world, def, kw_pose_at(0.0, height, 0.0, 0.0f))};
}

// At its own height over a floor.
static inline flight flight_hovering(const kw_ship_def *def) {
    flight made = flight_at(def, (double)def->repulsor.height);
    rig_floor(made.world);
    return made;
}

// The same, at top speed under full throttle.
static inline flight flight_cruising(const kw_ship_def *def) {
    flight made = flight_hovering(def);
    rig_launch(made.world, made.ship, kw_scale(KW_FORWARD, def->drive.top_speed), KW_ZERO);
    rig_input(made.world, made.ship, (kw_input){.throttle = 1.0f});
    return made;
}

static inline kw_vehicle_state flight_read(flight f) {
    return rig_read(f.world, f.ship);
}

static inline kw_vehicle_state flight_step(flight f) {
    rig_step(f.world);
    return flight_read(f);
}

static inline kw_vehicle_state flight_run(flight f, kw_input input, float seconds) {
    rig_input(f.world, f.ship, input);
    rig_run(f.world, seconds);
    return flight_read(f);
}

static inline kw_ship_state flight_state(flight f) {
    kw_ship_state state;
    assert_ok(kw_ship_read(f.world, f.ship, &state, &error));
    return state;
}

// A hit that would change its velocity by `velocity`, at `arm` from its centre of mass.
static inline void flight_hit(flight f, kw_vec3 velocity, kw_vec3 arm) {
    kw_point at = kw_move(rig_read_body(f.world, flight_read(f).body).center_of_mass, arm);
    assert_ok(kw_ship_hit(f.world, f.ship, kw_scale(velocity, flight_state(f).mass), &at, &error));
}

static inline kw_vec3 nose_of(kw_vehicle_state state) {
    return kw_rotate(state.pose.rotation, KW_FORWARD);
}

static inline kw_vec3 roof_of(kw_vehicle_state state) {
    return kw_rotate(state.pose.rotation, KW_UP);
}

#endif
