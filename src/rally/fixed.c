// The rally kernel over 1.19.12 fixed point. This file needs no other, and compiles freestanding.
#include "rally/fixed_error.h"

#include "rally/kernel/limits.h"

typedef kw_fixed_course course_def;
typedef kw_fixed_boundary boundary_def;
typedef kw_fixed_rally_start start_def;
typedef kw_fixed_rally_input input_def;
typedef kw_fixed_rally_state state_def;

// A run of numbers in a def.
typedef struct def_range {
    const char *name;
    size_t offset, count;
    int32_t low, high, unit;
} def_range;

#define FIXED_RANGE(member, count, low, high) \
    {#member, offsetof(car_def, member), count, REAL(low, 100), REAL(high, 100), KW_FIXED_ONE},
#define NUMBER_RANGE(member, unit, low, high, help) FIXED_RANGE(member, 1, low, high)
#define WHOLE_RANGE(member, low, high) {#member, offsetof(car_def, member), 1, low, high, 1},

// clang-format off
static const def_range def_ranges[] = {
    RALLY_NUMBERS(NUMBER_RANGE)
    FIXED_RANGE(chassis.size, 3, LEAST_SIZE, MOST_SIZE)
    FIXED_RANGE(engine.torque, KW_RALLY_TORQUE_SAMPLES, LEAST_TORQUE, MOST_TORQUE)
    WHOLE_RANGE(gearbox.gears, 1, KW_RALLY_MAX_GEARS)
    WHOLE_RANGE(gearbox.automatic, 0, 1)
    WHOLE_RANGE(tires.model, 0, KW_RALLY_TIRES_VISCOUS)
    WHOLE_RANGE(righting.enabled, 0, 1)
};
// clang-format on

static kw_status check_def(const car_def *def, kw_error *error) {
    if (def == NULL) {
        return refuse(KW_ERROR_ARGUMENT, "def is NULL", error);
    }
    KW_TRY(check_whole(def->size, sizeof *def, sizeof *def,
                       "def.size (start from kw_fixed_rally_defaults)", error));
    for (const def_range *range = def_ranges; range < def_ranges + KW_COUNT_OF(def_ranges);
         range++) {
        const int32_t *values = (const int32_t *)((const char *)def + range->offset);
        for (size_t i = 0; i < range->count; i++) {
            KW_TRY(check_in_units(values[i], range->low, range->high, range->unit, range->name,
                                  error));
        }
    }
    return check_proportions(def, error);
}

#include "rally/kernel/calls.h"

#define HEADER_WORDS KW_FIXED_RALLY_WORDS(0)
#define CAR_WORDS (KW_FIXED_RALLY_WORDS(1) - HEADER_WORDS)
_Static_assert(sizeof(race_state) <= HEADER_WORDS * 8 && sizeof(racer) <= CAR_WORDS * 8,
               "KW_FIXED_RALLY_WORDS is too small");

kw_fixed_rally_def kw_fixed_rally_defaults(void) {
    car_def def;
    fill_preset(&def);
    return def;
}

kw_fixed_rally *kw_fixed_rally_init(uint64_t *memory, size_t words, const kw_fixed_course *course,
                                    kw_error *error) {
    return (kw_fixed_rally *)init_rally(memory, words, HEADER_WORDS, CAR_WORDS, course, error);
}

kw_status kw_fixed_rally_add(kw_fixed_rally *rally, const kw_fixed_rally_def *def,
                             const kw_fixed_rally_start *start, kw_error *error) {
    return add_car((race_state *)rally, def, start, error);
}

kw_status kw_fixed_rally_reset(kw_fixed_rally *rally, uint32_t car,
                               const kw_fixed_rally_start *start, kw_error *error) {
    return reset_car((race_state *)rally, car, start, error);
}

kw_status kw_fixed_rally_set_input(kw_fixed_rally *rally, uint32_t car,
                                   const kw_fixed_rally_input *input, kw_error *error) {
    return set_car_input((race_state *)rally, car, input, error);
}

void kw_fixed_rally_step(kw_fixed_rally *rally) {
    if (rally != NULL) {
        step_rally((race_state *)rally);
    }
}

kw_status kw_fixed_rally_read(const kw_fixed_rally *rally, uint32_t car,
                              kw_fixed_rally_state *state, kw_error *error) {
    return read_car((const race_state *)rally, car, state, error);
}

kw_fixed kw_fixed_rally_ground(const kw_fixed_rally *rally, kw_fixed x, kw_fixed z,
                               kw_fixed_vec3 *normal) {
    return ground_at((const race_state *)rally, x, z, normal);
}

uint64_t kw_fixed_rally_hash(const kw_fixed_rally *rally) {
    return hash_rally((const race_state *)rally);
}
