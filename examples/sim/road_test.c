// What was requested is looked up by path, so that any model with such a field is held to it.
#include "road_test.h"

#include <kartwheel/ship.h>
#include <kartwheel/water.h>

#include <math.h>

static const double tick_seconds = 1.0 / 60.0;
static const float ground_size = 8000.0f;

typedef struct rig {
    const kw_tuning *tuning;
    course where;
    kw_world *world;
    kw_vehicle vehicle;
    kw_vehicle_state state;
    // Of the chassis's centre over the ground, in the last tick.
    double dx, dz;
    // The first failure, after which ticks do nothing.
    kw_error error;
} rig;

static double requested(const rig *test, const char *path, uint32_t index) {
    double numbers[KW_MAX_FIELD_NUMBERS];
    const kw_field *field = kw_field_find(test->tuning->fields, path, NULL);
    return kw_field_get(field, test->tuning->def, numbers) > index ? numbers[index] : (double)NAN;
}

// NULL if the model has no such curve.
static const kw_curve *requested_curve(const rig *test, const char *path) {
    const kw_field *field = kw_field_find(test->tuning->fields, path, NULL);
    return field != NULL && field->type == KW_FIELD_CURVE
               ? (const kw_curve *)((const char *)test->tuning->def + field->offset)
               : NULL;
}

static double or_else(double value, double fallback) {
    return isnan(value) ? fallback : value;
}

static long ticks_in(double seconds) {
    return lround(seconds / tick_seconds);
}

// Runs a tick, and returns the distance covered. The vehicle is put back before the ground ends.
static double tick(rig *test, kw_input input) {
    kw_pose before = test->state.pose;
    kw_error *error = &test->error;
    if (hypot(before.position.x, before.position.z) > 0.25 * (double)ground_size) {
        before.position.x = before.position.z = 0.0;
        (void)kw_body_teleport(test->world, test->state.body, &before, error);
    }
    if (error->status == KW_OK && !interrupted() &&
        kw_vehicle_set_input(test->world, test->vehicle, &input, error) == KW_OK &&
        kw_world_step(test->world, error) == KW_OK) {
        (void)kw_vehicle_read(test->world, test->vehicle, &test->state, error);
    }
    test->dx = test->state.pose.position.x - before.position.x;
    test->dz = test->state.pose.position.z - before.position.z;
    return hypot(test->dx, test->dz);
}

static void hold(rig *test, kw_input input, double seconds) {
    for (long i = ticks_in(seconds); i > 0; i--) {
        (void)tick(test, input);
    }
}

// Starts a little high, so that it is the springs that find the ride height.
static void settle(rig *test, comparison *ride) {
    // Wheels are tuned by the gap under the chassis, and a repulsor by the height of its centre.
    double hover = requested(test, "repulsor.height", 0);
    double half_box = isnan(hover) ? 0.5 * or_else(requested(test, "chassis.size", 1), 0.0) : 0.0;
    ride->requested = or_else(hover, requested(test, "suspension.ride_height", 0));
    kw_pose start = kw_pose_at(0.0, 1.1 * or_else(ride->requested, 2.0) + half_box, 0.0, 0.0f);
    (void)kw_vehicle_reset(test->world, test->vehicle, &start, &test->error);
    (void)kw_vehicle_read(test->world, test->vehicle, &test->state, &test->error);
    double bounces = 10.0 / or_else(requested(test, "suspension.frequency", 0), 1.0);
    // A ship's own numbers are those that it skims by, so one that starts out flying comes down.
    uint32_t buttons = isnan(hover) ? 0 : KW_SHIP_BUTTON_SKIM;
    hold(test, (kw_input){.brake = 1.0f, .buttons = buttons}, fmax(bounces, 5.0));
    ride->measured = test->state.pose.position.y - half_box;
}

static void launch(rig *test, comparison *draught) {
    double height = requested(test, "chassis.size", 1);
    draught->requested = requested(test, "boat.rest_height", 0) * height;
    hold(test, (kw_input){.brake = 1.0f}, fmax(10.0 / requested(test, "boat.frequency", 0), 5.0));
    draught->measured = 0.5 * height - test->state.pose.position.y;
}

// A little under top speed, so that it is the drive that finds it.
static void cruise(rig *test, comparison *top) {
    top->requested = requested(test, "drive.top_speed", 0);
    kw_vec3 velocity = {0.0f, 0.0f, (float)(0.9 * top->requested)};
    (void)kw_body_set_velocity(test->world, test->state.body, velocity, (kw_vec3){0}, &test->error);
    hold(test, (kw_input){.throttle = 1.0f}, requested(test, "drive.time_to_top_speed", 0) + 1.0);
    top->measured = length_of(test->state.velocity);
}

// The designer's own keys. Time starts where they cross zero speed, which is found by bisection.
static double curve_share(const kw_curve *curve, double time_share) {
    if (curve == NULL) {
        return (double)NAN;
    }
    float below = curve->keys[0].x, rest = 1.0f;
    for (int i = 0; i < 24; i++) {
        float middle = 0.5f * (below + rest);
        *(kw_curve_evaluate(curve, middle) < 0.0f ? &below : &rest) = middle;
    }
    return (double)kw_curve_evaluate(curve, rest + (1.0f - rest) * (float)time_share);
}

static void accelerate(rig *test, road_results *results) {
    comparison *top = &results->figures[TOP_SPEED], *time = &results->figures[TIME_TO_TOP_SPEED];
    top->requested = requested(test, "drive.top_speed", 0);
    top->requested *= test->where == ON_WATER ? requested(test, "boat.speed_share", 0) : 1.0;
    time->requested = requested(test, "drive.time_to_top_speed", 0);
    const kw_curve *curve = requested_curve(test, "drive.curve");
    time->measured = 0.0;
    long ticks = ticks_in(1.3 * or_else(time->requested, 30.0) + 0.5);
    // It has reached its top speed at the last tick that gained more than rounding could.
    double record = 0.0;
    for (long i = 0; i <= ticks; i++) {
        double now = (double)i * tick_seconds;
        top->measured = (double)test->state.speed;
        if (top->measured > record * (1.0 + 1e-4)) {
            record = top->measured;
            time->measured = now;
        }
        if (i % (ticks / SPEED_SAMPLES + 1) == 0) {
            double wanted = top->requested * curve_share(curve, now / time->requested);
            results->times[results->samples] = now;
            results->speeds[results->samples++] = (comparison){wanted, top->measured};
        }
        (void)tick(test, (kw_input){.throttle = 1.0f});
    }
}

static void brake(rig *test, comparison figures[FIGURES]) {
    static const float stopped = 0.001f;
    double seconds = requested(test, "drive.time_to_stop", 0);
    comparison *distance = &figures[BRAKING_DISTANCE];
    *distance = (comparison){0.5 * figures[TOP_SPEED].requested * seconds, 0.0};
    long i = 0;
    for (; test->state.speed > stopped && i < ticks_in(2.0 * or_else(seconds, 30.0) + 1.0); i++) {
        distance->measured += tick(test, (kw_input){.brake = 1.0f});
    }
    figures[TIME_TO_STOP] = (comparison){seconds, (double)i * tick_seconds};
}

// The fastest, up to half of top speed, at which the turn asks the tyres for half of their grip.
static double turn_speed(const rig *test, const kw_curve *radii, double top_speed) {
    double speed = 0.5 * top_speed, grip = 0.5 * (double)test->state.limits.cornering;
    for (int i = 0; i < 60; i++) {
        float radius =
            radii != NULL ? kw_curve_evaluate(radii, (float)speed) : test->state.limits.turn_radius;
        speed *= speed * speed > grip * (double)radius ? 0.95 : 1.0;
    }
    return speed;
}

// The radius is the length of the path over the angle that the path turns through.
static void turn(rig *test, road_results *results) {
    const kw_curve *radii = requested_curve(test, "steering.turn_radius");
    double top_speed = fmax(results->figures[TOP_SPEED].measured, 0.001);
    double speed = test->where == IN_THE_AIR ? top_speed : turn_speed(test, radii, top_speed);
    kw_input input = {.throttle = (float)(speed / top_speed), .steer = 1.0f};
    hold(test, input,
         or_else(results->figures[TIME_TO_TOP_SPEED].measured, 0.0) + 3.0 +
             or_else(requested(test, "steering.time_to_full_turn", 0), 0.0));
    double length = 0.0, angle = 0.0;
    for (long i = ticks_in(2.0); i > 0; i--) {
        double dx = test->dx, dz = test->dz;
        length += tick(test, input);
        angle += atan2(dx * test->dz - dz * test->dx, dx * test->dx + dz * test->dz);
    }
    results->turn_speed = length / 2.0;
    double radius = radii != NULL ? (double)kw_curve_evaluate(radii, (float)results->turn_speed)
                                  : requested(test, "steering.turn_radius", 0);
    // What can turn on the spot never turns more slowly than that.
    double spot_rate = requested(test, "steering.spot_turn_rate", 0);
    radius = spot_rate > 0.0 ? fmin(radius, results->turn_speed / spot_rate) : radius;
    // A ship turns at one rate, whatever its speed.
    radius = or_else(radius, results->turn_speed / requested(test, "steering.yaw_rate", 0));
    results->figures[TURN_RADIUS] = (comparison){radius, length / fabs(angle)};
}

bool suits_course(const kw_tuning *tuning, course where) {
    rig test = {.tuning = tuning};
    bool sails = requested(&test, "boat.enabled", 0) == 1.0;
    bool flies = requested(&test, "aircraft.enabled", 0) == 1.0;
    if (where == ON_LAND) {
        return requested(&test, "suspension.retracted", 0) != 1.0 || !(sails || flies);
    }
    return where == ON_WATER ? sails : flies;
}

static void build_course(rig *test) {
    kw_world_def world = kw_world_defaults();
    world.tick_hz = (float)(1.0 / tick_seconds);
    test->world = kw_world_create(&world, &test->error);
    if (test->world != NULL && test->where == ON_LAND) {
        kw_body_def ground = kw_body_defaults();
        ground.shape = kw_shape_box((kw_vec3){ground_size, 2.0f, ground_size});
        kw_pose below = kw_pose_at(0.0, -1.0, 0.0, 0.0f);
        (void)kw_body_create(test->world, &ground, &below, &test->error);
    } else if (test->world != NULL && test->where == ON_WATER) {
        kw_water_def sea = kw_water_defaults();
        (void)kw_water_create(test->world, &sea, &test->error);
    }
    if (test->error.status == KW_OK) {
        test->vehicle = kw_tuning_spawn(test->tuning, test->world, NULL, &test->error);
    }
    if (test->error.status == KW_OK) {
        (void)kw_vehicle_read(test->world, test->vehicle, &test->state, &test->error);
    }
}

static void drive_course(rig *test, road_results *results) {
    if (test->where == IN_THE_AIR) {
        cruise(test, &results->figures[TOP_SPEED]);
    } else {
        if (test->where == ON_WATER) {
            launch(test, &results->figures[DRAUGHT]);
        } else {
            settle(test, &results->figures[RIDE_HEIGHT]);
        }
        accelerate(test, results);
        brake(test, results->figures);
    }
    turn(test, results);
}

kw_status drive_road_test(const kw_tuning *tuning, course where, road_results *results,
                          kw_error *error) {
    *results = (road_results){0};
    for (size_t i = 0; i < FIGURES; i++) {
        results->figures[i] = (comparison){(double)NAN, (double)NAN};
    }
    rig test = {.tuning = tuning, .where = where};
    build_course(&test);
    if (test.error.status == KW_OK) {
        drive_course(&test, results);
    }
    kw_world_destroy(test.world);
    *error = test.error;
    return error->status;
}
