// Driving a vehicle on flat ground, on calm water and in the air, to see whether it does what its
// numbers say.
#ifndef KARTWHEEL_SIM_ROAD_TEST_H
#define KARTWHEEL_SIM_ROAD_TEST_H

#include "sim.h"

enum {
    TOP_SPEED,
    TIME_TO_TOP_SPEED,
    BRAKING_DISTANCE,
    TIME_TO_STOP,
    TURN_RADIUS,
    RIDE_HEIGHT,
    DRAUGHT,
    FIGURES
};

enum {
    SPEED_SAMPLES = 241
};

typedef enum course {
    ON_LAND,
    ON_WATER,
    IN_THE_AIR,
    COURSES
} course;

// NaN stands for what the vehicle's model has no field for, or what the course does not measure.
typedef struct comparison {
    double requested, measured;
} comparison;

typedef struct road_results {
    comparison figures[FIGURES];
    // At which the turn was driven.
    double turn_speed;
    // From rest under full throttle.
    double times[SPEED_SAMPLES];
    comparison speeds[SPEED_SAMPLES];
    uint32_t samples;
} road_results;

bool suits_course(const kw_tuning *tuning, course where);
kw_status drive_road_test(const kw_tuning *tuning, course where, road_results *results,
                          kw_error *error);

#endif
