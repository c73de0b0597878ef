// With no argument it makes 200 jumps. Give it a count, such as 10000, to make that many.
#include "hosts/suite.h"

#include <stdio.h>
#include <stdlib.h>

venue venue_open(int rate) {
    kw_world_def def = kw_world_defaults();
    def.tick_hz = rate == 0 ? 60.0f : 240.0f;
    def.substeps = engine_substeps(def.tick_hz);
    venue v = {.world = rig_world_from(&def), .tick_hz = def.tick_hz};
    v.host = engine_create(v.world);
    assert_non_null(v.host);
    return v;
}

void venue_close(venue v) {
    engine_destroy(v.host);
    kw_world_destroy(v.world);
}

kw_body venue_box(venue v, int32_t motion, kw_vec3 size, kw_pose pose) {
    kw_body_def def = kw_body_defaults();
    def.motion = motion;
    def.shape = kw_shape_box(size);
    return engine_add_box(v.host, &def, pose, KW_ZERO);
}

kw_body venue_floor_at(venue v, kw_pose pose) {
    kw_pose below = kw_pose_at(0.0, -0.5, 0.0, 0.0f);
    return venue_box(v, KW_MOTION_STATIC, kw_v3(400.0f, 1.0f, 400.0f),
                     kw_pose_compose(&pose, &below));
}

kw_body venue_floor(venue v) {
    return venue_floor_at(v, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
}

kw_vehicle venue_vehicle(venue v, const kw_vehicle_def *def, kw_pose pose) {
    kw_vehicle vehicle = rig_vehicle(v.world, def, pose);
    engine_adopt(v.host, vehicle);
    return vehicle;
}

kw_vehicle venue_parked(venue v, const kw_vehicle_def *def) {
    return venue_vehicle(v, def, rig_standing(def, kw_pose_at(0.0, 0.0, 0.0, 0.0f)));
}

void venue_launch(venue v, kw_vehicle vehicle, kw_vec3 velocity, kw_vec3 spin) {
    rig_launch(v.world, vehicle, velocity, spin);
    engine_adopt(v.host, vehicle);
}

void venue_step(venue v) {
    assert_ok(engine_step(v.host, &error));
}

void venue_run(venue v, float seconds) {
    for (int i = rig_ticks(v.world, seconds); i > 0; i--) {
        venue_step(v);
    }
}

kw_host_state venue_read(venue v, kw_vehicle vehicle) {
    return engine_read(v.host, kw_vehicle_body(v.world, vehicle, NULL));
}

float venue_rest_height(const kw_vehicle_def *def) {
    return rig_rest_height(def) + def->chassis.center_of_mass.y;
}

int main(int argc, char **argv) {
    enum {
        MOST_JUMPS = 1000000
    };
    char *end = NULL;
    long jumps = argc > 1 ? strtol(argv[1], &end, 10) : 200;
    if (argc > 2 || (end != NULL && *end != 0) || jumps < 1 || jumps > MOST_JUMPS) {
        (void)fprintf(stderr, "usage: %s [number of jumps, 1 to %d]\n", argv[0], MOST_JUMPS);
        return EXIT_FAILURE;
    }
    return run_driving_tests() + run_flying_tests((int)jumps) + run_meeting_tests();
}
