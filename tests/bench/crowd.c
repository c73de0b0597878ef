#include "bench/crowd.h"

#include <math.h>
#include <stdlib.h>

static const double grid_spacing = 12.0;

static double height_at(double x, double z) {
    return 2.0 * sin(x / 23.0) * cos(z / 19.0) + 0.3 * sin(x / 3.1 + z / 4.3);
}

static void make_triangles(crowd_ground *ground) {
    uint32_t side = ground->samples;
    ground->triangles = 2 * (side - 1) * (side - 1);
    ground->indices = bench_allocate(ground->triangles, 3 * sizeof(uint32_t));
    uint32_t *next = ground->indices;
    for (uint32_t row = 0; row + 1 < side; row++) {
        for (uint32_t column = 0; column + 1 < side; column++) {
            const uint32_t steps[6] = {0, side, 1, 1, side, side + 1};
            for (size_t i = 0; i < 6; i++) {
                *next++ = row * side + column + steps[i];
            }
        }
    }
}

crowd_ground crowd_make_ground(const crowd_setup *setup) {
    uint32_t side = setup->mesh ? 257 : setup->cars > 4096 ? 1409 : 513;
    crowd_ground ground = {.samples = side};
    ground.heights = bench_allocate(side * side, sizeof *ground.heights);
    ground.vertices = bench_allocate(side * side, sizeof *ground.vertices);
    float middle = (float)(side - 1) / 2.0f;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            float x = CROWD_CELL * ((float)column - middle), z = CROWD_CELL * ((float)row - middle);
            float height = (float)height_at(x, z);
            ground.heights[row * side + column] = height;
            ground.vertices[row * side + column] = (kw_vec3){x, height, z};
        }
    }
    if (setup->mesh) {
        make_triangles(&ground);
    }
    return ground;
}

void crowd_free_ground(crowd_ground *ground) {
    free(ground->heights);
    free(ground->vertices);
    free(ground->indices);
}

kw_point crowd_start(const crowd_setup *setup, uint32_t car) {
    uint32_t side = (uint32_t)ceil(sqrt(setup->cars));
    uint32_t row = car / side, column = car % side;
    double middle = (side - 1) / 2.0;
    double x = grid_spacing * (column - middle), z = grid_spacing * (row - middle);
    return (kw_point){x, height_at(x, z), z};
}

float crowd_steer(uint32_t car, uint32_t tick) {
    return sinf(0.5f * (float)tick / CROWD_TICK_HZ + (float)car);
}

void crowd_tally(crowd_car *cars, uint32_t count, uint32_t touching_pairs, double bytes,
                 uint32_t ticks, double facts[BENCH_MAX_FACTS]) {
    enum {
        SPEED,
        TOUCHING,
        TAKEOFFS,
        UPRIGHT,
        BYTES
    };
    // Within 60 degrees.
    static const float upright = 0.5f;

    double speed = 0.0;
    facts[UPRIGHT] = 0.0;
    for (crowd_car *car = cars; car < cars + count; car++) {
        speed += car->speed;
        facts[UPRIGHT] += car->uprightness > upright;
        facts[TAKEOFFS] += ticks > 1 && car->airborne && !car->was_airborne;
        car->was_airborne = car->airborne;
    }
    facts[SPEED] += (speed / count - facts[SPEED]) / ticks;
    facts[TOUCHING] += ((double)touching_pairs / count - facts[TOUCHING]) / ticks;
    facts[BYTES] = bytes / count;
}
