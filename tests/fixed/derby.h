// Eight cars loose in a rough, fenced yard, in fixed point and with whole numbers alone. They jump,
// roll, and hit the fences and each other hard enough to need both kinds of repair.
#ifndef KW_TESTS_FIXED_DERBY_H
#define KW_TESTS_FIXED_DERBY_H

#include "kartwheel/rally_fixed.h"

enum {
    DERBY_CARS = 8,
    DERBY_GRID = 16,
    DERBY_TICKS = 8 * KW_RALLY_TICK_HZ
};

#define METRES(whole) ((whole)*KW_FIXED_ONE)

// From -most to most.
static inline kw_fixed derby_random(uint32_t *seed, kw_fixed most) {
    *seed = *seed * 1664525U + 1013904223U;
    return (kw_fixed)((*seed >> 8U) % (2U * (uint32_t)most + 1U)) - most;
}

static inline kw_status derby_add_car(kw_fixed_rally *rally, int32_t car, uint32_t *seed,
                                      kw_error *error) {
    kw_fixed_rally_def def = kw_fixed_rally_defaults();
    def.mass += METRES(100 * car);
    def.tires.model = car % 2;
    def.gearbox.automatic = car % 3 != 0;
    // The last starts astride the fence.
    kw_fixed_rally_start start = {
        .position = {METRES(12 + 5 * car), METRES(2), METRES(car == DERBY_CARS - 1 ? 44 : 30)}};
    start.velocity.x = derby_random(seed, METRES(60));
    start.velocity.z = derby_random(seed, METRES(20));
    start.angular_velocity.z = derby_random(seed, METRES(6));
    return kw_fixed_rally_add(rally, &def, &start, error);
}

// Adds each car's repairs of its shape and off a boundary to `repairs`.
static inline kw_status derby_round(int32_t crash, uint64_t *hash, uint32_t repairs[2],
                                    kw_error *error) {
    static const kw_fixed_boundary fences[] = {{METRES(2), METRES(2), METRES(2), METRES(58)},
                                               {METRES(2), METRES(58), METRES(58), METRES(55)},
                                               {METRES(58), METRES(55), METRES(56), METRES(2)},
                                               {METRES(56), METRES(2), METRES(2), METRES(2)},
                                               {METRES(30), METRES(43), METRES(52), METRES(44)},
                                               {METRES(52), METRES(44), METRES(30), METRES(43)}};
    uint32_t seed = 1U + (uint32_t)crash;
    kw_fixed heights[DERBY_GRID * DERBY_GRID];
    for (int32_t i = 0; i < DERBY_GRID * DERBY_GRID; i++) {
        heights[i] = derby_random(&seed, METRES(1) / 2);
    }
    kw_fixed_course course = {.heights = heights,
                              .boundaries = fences,
                              .columns = DERBY_GRID,
                              .rows = DERBY_GRID,
                              .boundary_count = sizeof fences / sizeof fences[0],
                              .cell_size = METRES(4),
                              .gravity = METRES(981) / 100,
                              .crash = crash};
    uint64_t memory[KW_FIXED_RALLY_WORDS(DERBY_CARS)];
    kw_fixed_rally *rally =
        kw_fixed_rally_init(memory, KW_FIXED_RALLY_WORDS(DERBY_CARS), &course, error);
    kw_status status = rally != NULL ? KW_OK : error->status;
    for (int32_t car = 0; car < DERBY_CARS && status == KW_OK; car++) {
        status = derby_add_car(rally, car, &seed, error);
    }
    for (uint32_t tick = 0; tick < DERBY_TICKS && status == KW_OK; tick++) {
        if (tick % 8 == 0) {
            kw_fixed_rally_input input = {.gear = (int32_t)(tick % 3)};
            input.throttle = METRES(1) / 2 + derby_random(&seed, METRES(1));
            input.steer = derby_random(&seed, METRES(1));
            status = kw_fixed_rally_set_input(rally, tick / 8 % DERBY_CARS, &input, error);
        }
        kw_fixed_rally_step(rally);
    }
    *hash = *hash * 31U + kw_fixed_rally_hash(rally);
    for (uint32_t car = 0; car < DERBY_CARS && status == KW_OK; car++) {
        kw_fixed_rally_state state = {.gear = 0};
        status = kw_fixed_rally_read(rally, car, &state, error);
        repairs[0] += state.shape_repairs;
        repairs[1] += state.boundary_repairs;
        *hash = *hash * 31U + (uint32_t)state.position.x + (uint32_t)state.revs;
    }
    return status;
}

// One round for each way that cars can meet.
static inline kw_status play_derby(uint64_t *hash, kw_error *error) {
    uint32_t repairs[2] = {0, 0};
    *hash = 0;
    kw_status status = derby_round(KW_RALLY_CRASH_VOLUME, hash, repairs, error);
    if (status == KW_OK) {
        status = derby_round(KW_RALLY_CRASH_POINTS, hash, repairs, error);
    }
    if (status == KW_OK && (repairs[0] == 0 || repairs[1] == 0)) {
        *error = (kw_error){KW_ERROR_STATE, "the derby is too gentle to need both kinds of repair"};
        return error->status;
    }
    return status;
}

#endif
