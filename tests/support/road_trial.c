#include "support/road_trial.h"

#include <string.h>

static struct {
    venue where;
    any_def def;
    kw_world *world;
    kw_vehicle vehicle;
} trial;

static const kw_input full_throttle = {.throttle = 1.0f};

void assert_independent_at(dice *d, venue where, const any_def *def, const effect *effects,
                           size_t count) {
    trial.where = where;
    trial.def = *def;
    assert_independent(d, def->fields, &def->as, effects, count);
    kw_world_destroy(trial.world);
    trial.world = NULL;
}

kw_vehicle_state trial_hold(kw_input input, float seconds) {
    return rig_hold(trial.world, trial.vehicle, input, seconds);
}

void trial_launch(kw_vec3 velocity, kw_vec3 spin) {
    rig_launch(trial.world, trial.vehicle, velocity, spin);
}

void trial_boost(float seconds) {
    assert_ok(kw_vehicle_boost(trial.world, trial.vehicle, seconds, &error));
}

// Of the vehicle's origin, at rest.
static float start_height(void) {
    const any_def *def = &trial.def;
    if (trial.where == IN_THE_AIR) {
        return 1000.0f;
    }
    if (def->fields == kw_ship_fields()) {
        return def->as.ship.repulsor.height;
    }
    if (def->fields == kw_rally_fields()) {
        return def->as.rally.suspension.ride_height + 0.5f * def->as.rally.chassis.size.y;
    }
    const kw_vehicle_def *arcade = &def->as.arcade;
    return trial.where == AT_SEA ? (0.5f - arcade->boat.rest_height) * arcade->chassis.size.y
                                 : rig_rest_height(arcade);
}

kw_vehicle_state trial_start(const void *def) {
    kw_world_destroy(trial.world);
    trial.world = rig_world(1.0f / TRIAL_TICK);
    memcpy(&trial.def.as, def, trial.def.fields->def_size);
    kw_water_def sea = kw_water_defaults();
    if (trial.where == AT_SEA) {
        (void)kw_water_create(trial.world, &sea, NULL);
    } else if (trial.where == ON_LAND) {
        rig_floor(trial.world);
    }
    kw_pose pose = kw_pose_at(0.0, start_height(), 0.0, 0.0f);
    assert_ok((trial.vehicle = any_create(trial.world, &trial.def, pose, &error), error.status));
    return trial_hold((kw_input){0}, 0.1f);
}

kw_vehicle_state trial_cruise(const void *def) {
    trial_launch(kw_scale(KW_FORWARD, trial_start(def).limits.top_speed), KW_ZERO);
    // A rally car has to change up through its gears.
    return trial_hold(full_throttle, trial.def.fields == kw_rally_fields() ? 3.0f : 0.5f);
}

float trial_time_to(kw_input input, float (*read)(const kw_vehicle_state *), float goal) {
    kw_vehicle_state state = rig_read(trial.world, trial.vehicle);
    float last = read(&state);
    for (int i = 0; i < 3000; i++) {
        state = trial_hold(input, TRIAL_TICK);
        float now = read(&state);
        if ((now < goal) != (last < goal)) {
            return TRIAL_TICK * ((float)i + (goal - last) / (now - last));
        }
        last = now;
    }
    return NAN;
}

static float speed_of(const kw_vehicle_state *state) {
    return kw_length(kw_flatten(state->velocity, KW_UP));
}

static float asked(const char *path) {
    double numbers[KW_MAX_FIELD_NUMBERS];
    (void)kw_field_get(kw_field_find(trial.def.fields, path, NULL), &trial.def.as, numbers);
    return (float)numbers[0];
}

float top_speed(const void *def) {
    trial_start(def);
    kw_vehicle_state state =
        trial_hold(full_throttle, 1.5f * asked("drive.time_to_top_speed") + 0.5f);
    return speed_of(&state);
}

float time_to_top_speed(const void *def) {
    return trial_time_to(full_throttle, speed_of, 0.97f * trial_start(def).limits.top_speed);
}

float reverse_speed(const void *def) {
    trial_start(def);
    kw_vehicle_state state = trial_hold((kw_input){.throttle = -1.0f}, 3.5f);
    return speed_of(&state);
}

float time_to_reverse_speed(const void *def) {
    float goal = 0.9f * reverse_speed(def);
    trial_start(def);
    return trial_time_to((kw_input){.throttle = -1.0f}, speed_of, goal);
}

float time_to_stop(const void *def) {
    kw_vehicle_state state = trial_cruise(def);
    return trial_time_to((kw_input){.brake = 1.0f}, speed_of, 0.1f * speed_of(&state));
}

float coasting(const void *def) {
    kw_vehicle_state first = trial_cruise(def), last = trial_hold((kw_input){0}, 1.0f);
    return speed_of(&first) - speed_of(&last);
}

float overspeed_time(const void *def) {
    float top = trial_cruise(def).limits.top_speed;
    trial_launch(kw_scale(KW_FORWARD, 1.3f * top), KW_ZERO);
    return trial_time_to(full_throttle, speed_of, 1.1f * top);
}

float boosted_share(const void *def) {
    kw_vehicle_state first = trial_cruise(def);
    trial_boost(10.0f);
    kw_vehicle_state last = trial_hold(full_throttle, 6.0f);
    return speed_of(&last) / first.limits.top_speed;
}

// Slow enough for any tyres to hold.
static kw_input start_gently(const void *def) {
    const float gentle_speed = 4.0f;
    kw_input input = {.throttle = gentle_speed / trial_start(def).limits.top_speed};
    trial_launch(kw_scale(KW_FORWARD, gentle_speed), KW_ZERO);
    trial_hold(input, 0.3f);
    input.steer = 1.0f;
    return input;
}

static float curvature_of(const kw_vehicle_state *state) {
    return fabsf(state->angular_velocity.y) / speed_of(state);
}

float turn_radius(const void *def) {
    kw_vehicle_state state = trial_hold(start_gently(def), 2.0f);
    kw_vehicle_state next = trial_hold(state.input, TRIAL_TICK);
    return rig_distance(state.pose.position, next.pose.position) /
           fabsf(state.angular_velocity.y * TRIAL_TICK);
}

float time_to_full_turn(const void *def) {
    kw_vehicle_state turning = trial_hold(start_gently(def), 2.0f);
    return trial_time_to(start_gently(def), curvature_of, 0.8f * curvature_of(&turning));
}

// The heights are taken within the first quarter of the swing, so it moves only one way. A rally
// car's points ring on their own springs at first, so it is watched for twice as long.
static swing bounce(const void *def, float speed) {
    const float gap = (trial.def.fields == kw_rally_fields() ? 2.0f : 1.0f) * TRIAL_TICK;
    trial_start(def);
    double rest = trial_hold((kw_input){0}, 2.0f).pose.position.y, heights[4];
    trial_launch(kw_v3(0.0f, speed, 0.0f), KW_ZERO);
    for (int i = 0; i < 4; i++) {
        heights[i] = trial_hold((kw_input){0}, gap).pose.position.y - rest;
    }
    return swing_through(heights, gap);
}

float bounce_frequency(const void *def) {
    return bounce(def, -0.2f).frequency;
}

float bounce_damping(const void *def) {
    return bounce(def, -0.2f).damping;
}

float rebound_damping(const void *def) {
    return bounce(def, 0.2f).damping;
}
