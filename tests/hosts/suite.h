// A world inside a host. Motion is measured in the host, not in Kartwheel's copy of it.
#ifndef KW_TESTS_SUITE_H
#define KW_TESTS_SUITE_H

#include "hosts/engine.h"
#include "support/rig.h"

typedef struct venue {
    kw_world *world;
    engine *host;
    float tick_hz;
} venue;

// Every promise is kept at a game's usual rate, and at the rate that springs like.
enum {
    RATES = 2
};

venue venue_open(int rate);
void venue_close(venue v);

kw_body venue_box(venue v, int32_t motion, kw_vec3 size, kw_pose pose);
// A box 400 m across, whose top face passes through `pose`.
kw_body venue_floor_at(venue v, kw_pose pose);
kw_body venue_floor(venue v);

kw_vehicle venue_vehicle(venue v, const kw_vehicle_def *def, kw_pose pose);
kw_vehicle venue_parked(venue v, const kw_vehicle_def *def);
void venue_launch(venue v, kw_vehicle vehicle, kw_vec3 velocity, kw_vec3 spin);

void venue_step(venue v);
void venue_run(venue v, float seconds);
kw_host_state venue_read(venue v, kw_vehicle vehicle);

// Of the centre of mass above level ground.
float venue_rest_height(const kw_vehicle_def *def);

// Each returns how many tests failed.
int run_driving_tests(void);
int run_flying_tests(int jump_count);
int run_meeting_tests(void);

#endif
