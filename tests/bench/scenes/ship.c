// The crowd, of ships that skim or fly low, beside the same crowd of cars.
#include "bench/crowd.h"

#include "kartwheel/ship.h"

#include <math.h>

enum {
    SHIPS = 64
};

// They weave as the cars do: at the same speed, and on the same radius.
static kw_vehicle create(kw_world *world, kw_pose pose, int32_t flying, kw_error *error) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.drive.top_speed = CAR_TOP_SPEED;
    def.drive.time_to_top_speed = 4.0f;
    def.steering.yaw_rate = CAR_TOP_SPEED * tanf(CAR_FULL_LOCK) / CAR_WHEELBASE;
    def.starts_flying = flying;
    pose.position.y += flying ? 10.0 : 0.0;
    return kw_ship_create(world, &def, &pose, error);
}

static kw_vehicle create_skimming(kw_world *world, const kw_pose *pose, kw_error *error) {
    return create(world, *pose, 0, error);
}

static kw_vehicle create_flying(kw_world *world, const kw_pose *pose, kw_error *error) {
    return create(world, *pose, 1, error);
}

void bench_main(bench_options *options) {
    static const crowd_setup skimming = {.cars = SHIPS, .create_car = create_skimming};
    static const crowd_setup flying = {.cars = SHIPS, .create_car = create_flying};
    static const crowd_setup buggies = {.cars = SHIPS};
    bench_run(options, &(bench_scene){.name = "ships-64",
                                      .count = SHIPS,
                                      .thing = "vehicle",
                                      .facts = CROWD_FACTS,
                                      .contenders = {{"skimming", &crowd_kartwheel, &skimming},
                                                     {"flying", &crowd_kartwheel, &flying},
                                                     {"arcade", &crowd_kartwheel, &buggies},
                                                     {"bullet", CROWD_BULLET, &buggies}}});
}
