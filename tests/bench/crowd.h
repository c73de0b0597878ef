// The crowd: cars that weave over rolling ground, and into each other. Every engine takes its
// ground, cars and steering from here.
#ifndef KW_BENCH_CROWD_H
#define KW_BENCH_CROWD_H

#include "bench/bench.h"

#include "kartwheel/kartwheel.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CROWD_TICK_HZ 60.0f
#define CROWD_GRAVITY 9.81f
#define CROWD_CELL 2.0f

#define CAR_MASS 1200.0f
#define CAR_WIDTH 1.8f
#define CAR_HEIGHT 0.7f
#define CAR_LENGTH 4.0f
#define CAR_WHEEL_RADIUS 0.35f
#define CAR_TRACK 1.6f
#define CAR_WHEELBASE 2.8f
#define CAR_TOP_SPEED 15.0f
// Of the front wheels, in radians.
#define CAR_FULL_LOCK 0.3f
// From the ground to the underside of the box at the start, clear of every slope.
#define CAR_DROP 1.0f

typedef struct crowd_setup {
    uint32_t cars;
    // The middle 512 m of the ground as a triangle mesh, rather than 1,024 m as a height field.
    // More than 4,096 cars get a field of 2,816 m.
    bool mesh;
    // The rest is for Kartwheel alone.
    bool two_threads;
    int32_t probe;
    // Makes each car, if it is not to be the buggy.
    kw_vehicle (*create_car)(kw_world *world, const kw_pose *pose, kw_error *error);
} crowd_setup;

// A square grid about the origin. Its arrays go back with crowd_free_ground.
typedef struct crowd_ground {
    // Along each side.
    uint32_t samples;
    float *heights;
    // For a mesh.
    kw_vec3 *vertices;
    uint32_t *indices;
    uint32_t triangles;
} crowd_ground;

crowd_ground crowd_make_ground(const crowd_setup *setup);
void crowd_free_ground(crowd_ground *ground);

// The point of the ground over which a car starts, facing +Z.
kw_point crowd_start(const crowd_setup *setup, uint32_t car);

// -1 to 1, as a share of full lock to the right.
float crowd_steer(uint32_t car, uint32_t tick);

// What is seen of one car after a tick.
typedef struct crowd_car {
    float speed;
    // The height of its unit up vector.
    float uprightness;
    bool airborne, was_airborne;
} crowd_car;

// Means over the run of speed and of touching pairs a car; take-offs in all; the cars upright at
// the end; and the memory that each car has added to the world.
#define CROWD_FACTS \
    { "m/s", "touching", "take-offs", "upright", "bytes" }

void crowd_tally(crowd_car *cars, uint32_t count, uint32_t touching_pairs, double bytes,
                 uint32_t ticks, double facts[BENCH_MAX_FACTS]);

// Each takes a crowd_setup.
extern const bench_engine crowd_kartwheel;
extern const bench_engine crowd_bullet;

#ifdef BENCH_HAS_BULLET
#define CROWD_BULLET (&crowd_bullet)
#else
#define CROWD_BULLET NULL
#endif

// One tick of a Kartwheel world, with these vehicles driven as the crowd is.
void crowd_drive(kw_world *world, const kw_vehicle *vehicles, uint32_t count, uint32_t tick);

// The world of one of crowd_kartwheel's runs.
kw_world *crowd_world(void *run);

#ifdef __cplusplus
}
#endif

#endif
