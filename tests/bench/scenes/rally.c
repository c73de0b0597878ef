// The crowd, of rally cars: with no world in fixed point and in float, and in a world. The first
// two tick at 64 Hz and the others at 60, so compare them by the tick.
#include "bench/crowd.h"

#include "common/float_rally.h"
#include "kartwheel/rally_fixed.h"

#include <math.h>
#include <stdlib.h>

enum {
    CARS = 64
};

static kw_rally_def crowd_def(void) {
    kw_rally_def def = kw_rally_defaults();
    def.drive.top_speed = CAR_TOP_SPEED;
    def.drive.time_to_top_speed = 4.0f;
    def.steering.turn_radius = CAR_WHEELBASE / tanf(CAR_FULL_LOCK);
    return def;
}

static kw_vehicle create_car(kw_world *world, const kw_pose *pose, kw_error *error) {
    kw_rally_def def = crowd_def();
    return kw_rally_create(world, &def, pose, error);
}

static const crowd_setup in_world = {.cars = CARS, .create_car = create_car};

// One of the first two is NULL.
typedef struct course_run {
    kw_fixed_rally *fixed;
    kw_float_rally *floating;
    crowd_ground ground;
    kw_fixed *fixed_heights;
    crowd_car seen[CARS];
    uint64_t memory[KW_FLOAT_RALLY_WORDS(CARS)];
} course_run;

static kw_fixed to_fixed(double value) {
    return (kw_fixed)lround(value * KW_FIXED_ONE);
}

// A course has its origin at a corner.
static kw_point start_of(const course_run *run, uint32_t car) {
    double middle = CROWD_CELL * (run->ground.samples - 1.0) / 2.0;
    kw_point at = crowd_start(&in_world, car);
    return (kw_point){at.x + middle, at.y + CAR_DROP + CAR_HEIGHT / 2.0f, at.z + middle};
}

static void *start_float(const void *setup) {
    course_run *run = bench_allocate(1, sizeof *run);
    run->ground = crowd_make_ground(setup);
    kw_float_course course = {.heights = run->ground.heights,
                              .columns = run->ground.samples,
                              .rows = run->ground.samples,
                              .cell_size = CROWD_CELL,
                              .gravity = CROWD_GRAVITY};
    kw_error error;
    run->floating = kw_float_rally_init(run->memory, KW_FLOAT_RALLY_WORDS(CARS), &course, &error);
    bench_require(run->floating != NULL, &error);
    kw_rally_def def = crowd_def();
    for (uint32_t car = 0; car < CARS; car++) {
        kw_float_rally_start start = {.position = start_of(run, car)};
        bench_require(kw_float_rally_add(run->floating, &def, &start, &error) == KW_OK, &error);
    }
    return run;
}

static void *start_fixed(const void *setup) {
    course_run *run = bench_allocate(1, sizeof *run);
    run->ground = crowd_make_ground(setup);
    size_t samples = (size_t)run->ground.samples * run->ground.samples;
    run->fixed_heights = bench_allocate(samples, sizeof *run->fixed_heights);
    for (size_t i = 0; i < samples; i++) {
        run->fixed_heights[i] = to_fixed(run->ground.heights[i]);
    }
    kw_fixed_course course = {.heights = run->fixed_heights,
                              .columns = run->ground.samples,
                              .rows = run->ground.samples,
                              .cell_size = to_fixed(CROWD_CELL),
                              .gravity = to_fixed(CROWD_GRAVITY)};
    kw_error error;
    run->fixed = kw_fixed_rally_init(run->memory, KW_FIXED_RALLY_WORDS(CARS), &course, &error);
    bench_require(run->fixed != NULL, &error);
    kw_rally_def like = crowd_def();
    kw_fixed_rally_def def = kw_fixed_rally_defaults();
    def.drive.top_speed = to_fixed(like.drive.top_speed);
    def.drive.time_to_top_speed = to_fixed(like.drive.time_to_top_speed);
    def.steering.turn_radius = to_fixed(like.steering.turn_radius);
    for (uint32_t car = 0; car < CARS; car++) {
        kw_point at = start_of(run, car);
        kw_fixed_rally_start start = {.position = {to_fixed(at.x), to_fixed(at.y), to_fixed(at.z)}};
        bench_require(kw_fixed_rally_add(run->fixed, &def, &start, &error) == KW_OK, &error);
    }
    return run;
}

static void tick_float(void *context, uint32_t number) {
    course_run *run = context;
    kw_error error;
    for (uint32_t car = 0; car < CARS; car++) {
        kw_float_rally_input input = {.throttle = 1.0f, .steer = crowd_steer(car, number)};
        bench_require(kw_float_rally_set_input(run->floating, car, &input, &error) == KW_OK,
                      &error);
    }
    kw_float_rally_step(run->floating);
}

static void tick_fixed(void *context, uint32_t number) {
    course_run *run = context;
    kw_error error;
    for (uint32_t car = 0; car < CARS; car++) {
        kw_fixed_rally_input input = {.throttle = KW_FIXED_ONE,
                                      .steer = to_fixed(crowd_steer(car, number))};
        bench_require(kw_fixed_rally_set_input(run->fixed, car, &input, &error) == KW_OK, &error);
    }
    kw_fixed_rally_step(run->fixed);
}

// The two builds' states have the same members.
#define SEE(car, state, unit)                                                                \
    do {                                                                                     \
        (car).speed = hypotf((float)(state).velocity.x, (float)(state).velocity.z) / (unit); \
        (car).uprightness = (float)(state).up.y / (unit);                                    \
        (car).airborne = ((state).wheels[0].grounded | (state).wheels[1].grounded |          \
                          (state).wheels[2].grounded | (state).wheels[3].grounded) == 0;     \
    } while (0)

// A course does not count its touching pairs.
static void observe(void *context, uint32_t ticks, double facts[BENCH_MAX_FACTS]) {
    course_run *run = context;
    kw_error error;
    for (uint32_t car = 0; car < CARS; car++) {
        if (run->fixed != NULL) {
            kw_fixed_rally_state state;
            bench_require(kw_fixed_rally_read(run->fixed, car, &state, &error) == KW_OK, &error);
            SEE(run->seen[car], state, KW_FIXED_ONE);
        } else {
            kw_float_rally_state state;
            bench_require(kw_float_rally_read(run->floating, car, &state, &error) == KW_OK, &error);
            SEE(run->seen[car], state, 1.0f);
        }
    }
    crowd_tally(run->seen, CARS, 0, sizeof run->memory, ticks, facts);
}

static void stop(void *context) {
    course_run *run = context;
    crowd_free_ground(&run->ground);
    free(run->fixed_heights);
    free(run);
}

void bench_main(bench_options *options) {
    static const bench_engine fixed = {start_fixed, tick_fixed, observe, stop};
    static const bench_engine floating = {start_float, tick_float, observe, stop};
    static const crowd_setup buggies = {.cars = CARS};
    bench_run(options, &(bench_scene){.name = "rally-64",
                                      .count = CARS,
                                      .thing = "car",
                                      .facts = CROWD_FACTS,
                                      .contenders = {{"fixed", &fixed, &in_world},
                                                     {"float", &floating, &in_world},
                                                     {"world", &crowd_kartwheel, &in_world},
                                                     {"arcade", &crowd_kartwheel, &buggies},
                                                     {"bullet", CROWD_BULLET, &buggies}}});
}
