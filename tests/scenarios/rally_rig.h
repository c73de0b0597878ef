// Rally cars for the rig.
#ifndef KW_TESTS_RALLY_RIG_H
#define KW_TESTS_RALLY_RIG_H

#include "support/rig.h"

#include "kartwheel/rally.h"

// Of the preset's centre above level ground.
#define REST_HEIGHT 0.75

static inline kw_vehicle rally_car(kw_world *world, const kw_rally_def *def, kw_pose pose) {
    kw_rally_def preset = kw_rally_defaults();
    kw_vehicle car = kw_rally_create(world, def != NULL ? def : &preset, &pose, NULL);
    assert_int_not_equal(car.generation, 0);
    return car;
}

static inline kw_vehicle rally_parked(kw_world *world, const kw_rally_def *def) {
    return rally_car(world, def, kw_pose_at(0, REST_HEIGHT, 0, 0));
}

static inline kw_rally_state rally_read(const kw_world *world, kw_vehicle car) {
    kw_rally_state state;
    assert_int_equal(kw_rally_read(world, car, &state, NULL), KW_OK);
    return state;
}

static inline void rally_points(const kw_world *world, kw_vehicle car,
                                kw_point points[KW_RALLY_POINTS]) {
    kw_pose pose = rig_read(world, car).pose;
    kw_rally_state state = rally_read(world, car);
    for (int i = 0; i < KW_RALLY_POINTS; i++) {
        points[i] = kw_move(pose.position, kw_rotate(pose.rotation, state.points[i]));
    }
}

#endif
