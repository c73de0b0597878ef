// The driver. It steers along the circle that takes it to a point on its path a little way ahead
// (pure pursuit), at the lowest of the speeds that corners, rivals and that circle allow.
#include "race/driver.h"

#include "base/fields.h"
#include "base/float_mode.h"
#include "base/rotation.h"

// It aims at least this many of its own lengths ahead.
#define MIN_AIM_LENGTHS 2.0f
// After traffic it goes back to its own lane and line over this long, in seconds.
#define RETURN_TIME 2.0f
// It is at full brake when too fast by this much, and starts to brake at a tenth of it, in m/s.
#define FULL_BRAKE_EXCESS 1.0f
// Slower than this for that long, in m/s and seconds, it is stuck. It waits longer for a rival.
#define STUCK_SPEED 0.7f
#define STUCK_TIME 0.8f
#define PATIENCE 3.0f
// It backs up at this speed, for between these times.
#define BACKING_SPEED 4.0f
#define MIN_BACKING 0.8f
#define MAX_BACKING 2.5f
// The cosines of the angles to its aim beyond which it is facing away, and within which it is
// lined up: 50 and 25 degrees.
#define FACING_AWAY 0.64f
#define LINED_UP 0.9f
// Above this speed, in m/s, it steers by the way it is moving and not the way it is facing.
#define SLIDING_SPEED 5.0f

#define KW_DEF kw_driver_def
static const kw_field fields[] = {
    KW_FLOAT(pace, "", 0, 1, "Share of top speed that it uses."),
    KW_FLOAT(daring, "", 0.1, 1, "Share of the vehicle's cornering and braking that it counts on."),
    KW_FLOAT(lane, "", -1, 1, "Where it keeps, from -1 at the right edge to 1 at the left."),
    KW_FLOAT(line, "", 0, 1, "How far it leaves its lane for the track's smooth line."),
    KW_FLOAT(look_ahead, "s", 0.05, 5, "It steers for where it will be in this long."),
    KW_FLOAT(clearance, "m", 0, 100, "The room that it leaves to edges and to rivals."),
    KW_FLOAT(vehicle.width, "m", 0.05, 100, "Of its vehicle, and of its rivals."),
    KW_FLOAT(vehicle.length, "m", 0.05, 100, "Of its vehicle, and of its rivals."),
    KW_CURVE(vehicle.turn_radius, "m", 0.1, 100000, "At full lock, over speed in m/s."),
};
static const kw_field_table table = KW_TABLE("driver", fields, NULL);

const kw_field_table *kw_driver_fields(void) {
    return &table;
}

kw_driver_def kw_driver_defaults(const kw_vehicle_def *vehicle) {
    kw_driver_def def = {.size = sizeof def,
                         .pace = 1.0f,
                         .daring = 0.8f,
                         .line = 1.0f,
                         .look_ahead = 0.4f,
                         .clearance = 0.8f,
                         .vehicle = {1.5f, 2.5f, kw_curve_constant(8.0f)}};
    if (vehicle != NULL) {
        kw_float_mode mode = kw_float_mode_enter();
        def.look_ahead = kw_min(0.3f + 0.5f * vehicle->steering.time_to_full_turn, 5.0f);
        kw_float_mode_leave(mode);
        def.vehicle.width = vehicle->chassis.size.x;
        def.vehicle.length = vehicle->chassis.size.z;
        def.vehicle.turn_radius = vehicle->steering.turn_radius;
    }
    return def;
}

// Stays with its own leg of a crossing, unless it is well off that and is nearer another.
static kw_fix find(const kw_driver *driver, const kw_track *track, kw_point position) {
    kw_fix fix = kw_track_fix(track, position, &driver->last.hint);
    float length = driver->def.vehicle.length;
    bool is_lost = fix.outside > 4.0f * length || fix.height < -length;
    return is_lost ? kw_track_fix(track, position, NULL) : fix;
}

static void note_gain(kw_driver *driver, const kw_view *view, float seconds) {
    double gain = kw_track_gap(view->track, driver->last.milestone, view->fix.distance);
    driver->last.hint = view->fix.distance;
    driver->lost_time += seconds;
    if (gain > (double)driver->def.vehicle.length) {
        driver->last.milestone = view->fix.distance;
        driver->lost_time = 0.0f;
    }
}

// Drifts back to its own path, unless that leads out of the gap that the traffic leaves at `ahead`.
static void choose_path(kw_driver *driver, const kw_section *ahead, kw_corridor gap,
                        float seconds) {
    float most = seconds / RETURN_TIME;
    driver->last.line = kw_approach(driver->last.line, driver->def.line, most);
    driver->last.lane = kw_approach(driver->last.lane, driver->def.lane, most);
    float wanted = kw_path_offset(driver, ahead);
    float allowed = kw_clamp(wanted, gap.right, gap.left);
    kw_corridor road = kw_usable_road(&driver->def, ahead);
    if (allowed != wanted && road.left > road.right) {
        float from_right = (allowed - road.right) / (road.left - road.right);
        driver->last.lane = kw_clamp(2.0f * from_right - 1.0f, -1.0f, 1.0f);
        driver->last.line = 0.0f;
    }
}

// The way to the point that it steers for.
typedef struct aim {
    // Of the angle to it, to the right.
    float sine, cosine;
    float distance;
} aim;

static aim aim_at(const kw_view *view, kw_point target) {
    const kw_vehicle_state *self = view->self;
    kw_vec3 up = kw_section_up(&view->road);
    kw_vec3 nose = kw_rotate(self->pose.rotation, KW_FORWARD);
    float sliding = kw_clamp(self->speed / SLIDING_SPEED - 1.0f, 0.0f, 1.0f);
    kw_vec3 course = kw_lerp3(nose, kw_direction(self->velocity, nose), 0.5f * sliding);
    course = kw_direction(kw_flatten(course, up), view->road.forward);
    kw_vec3 way = kw_flatten(kw_offset(self->pose.position, target), up);
    kw_vec3 toward = kw_direction(way, course);
    return (aim){kw_dot(kw_cross(toward, course), up), kw_dot(toward, course),
                 kw_max(kw_length(way), view->def->vehicle.length)};
}

// Whether the nose (`end` 1) or the tail (-1) is about to leave a road that the vehicle is on.
static bool is_at_edge(const kw_view *view, float end) {
    const kw_vehicle_state *self = view->self;
    float stopping = self->speed * self->speed / (2.0f * view->braking);
    float reach = 0.5f * (view->def->vehicle.length + view->def->vehicle.width) + stopping;
    kw_vec3 way = kw_scale(kw_rotate(self->pose.rotation, KW_FORWARD), end * reach);
    kw_point tip = kw_move(self->pose.position, way);
    return view->fix.outside < 0.0f &&
           kw_track_fix(view->track, tip, &view->fix.distance).outside > 0.0f;
}

// Starts to back up when it is stuck, or has run out of road while turning round. It stops when it
// has lined up, or has run out of road behind.
static void judge_backing(kw_driver *driver, const kw_view *view, aim to, float path_speed,
                          float speed, float seconds) {
    if (driver->last.backing > 0.0f) {
        bool is_enough = driver->last.backing < MAX_BACKING - MIN_BACKING &&
                         (to.cosine > LINED_UP || is_at_edge(view, -1.0f));
        driver->last.backing = is_enough ? 0.0f : kw_max(driver->last.backing - seconds, 0.0f);
        return;
    }
    bool is_stuck = fabsf(view->self->speed) < kw_min(STUCK_SPEED, 0.25f * path_speed) &&
                    path_speed > STUCK_SPEED;
    bool is_waiting = speed < STUCK_SPEED;
    driver->last.stuck =
        is_stuck ? driver->last.stuck + (is_waiting ? seconds / PATIENCE : seconds) : 0.0f;
    bool is_cornered =
        to.cosine < FACING_AWAY && view->self->speed > 0.0f && is_at_edge(view, 1.0f);
    if (driver->last.stuck > STUCK_TIME || is_cornered) {
        driver->last.stuck = 0.0f;
        driver->last.backing = MAX_BACKING;
    }
}

// Steering the other way swings the nose toward the aim.
static kw_input back_up(const kw_view *view, aim to) {
    if (view->self->speed > STUCK_SPEED) {
        return (kw_input){.brake = 1.0f};
    }
    float steer = to.cosine > 0.0f ? kw_clamp(3.0f * to.sine, -1.0f, 1.0f) : kw_sign(to.sine);
    return (kw_input){.throttle = view->self->speed > -BACKING_SPEED ? -1.0f : 0.0f,
                      .steer = -steer};
}

static kw_input go_forward(const kw_view *view, float curvature, float speed) {
    const kw_vehicle_state *self = view->self;
    float excess = (self->speed - speed) / FULL_BRAKE_EXCESS;
    kw_input input = {.steer = kw_clamp(curvature * self->limits.turn_radius, -1.0f, 1.0f)};
    if (speed <= 0.0f || self->speed < -STUCK_SPEED) {
        input.brake = 1.0f;
    } else if (excess > 0.1f) {
        input.brake = kw_min(excess, 1.0f);
    } else {
        input.throttle = kw_min(speed / self->limits.top_speed, 1.0f);
    }
    return input;
}

static kw_input drive(kw_driver *driver, const kw_track *track, const kw_vehicle_state *field,
                      uint32_t count, const kw_vehicle_state *self, float seconds) {
    const kw_driver_def *def = &driver->def;
    kw_view view = {.track = track,
                    .def = def,
                    .self = self,
                    .fix = find(driver, track, self->pose.position),
                    .braking = kw_max(def->daring * self->limits.braking, 0.1f)};
    view.road = kw_track_blend(track, view.fix.station);
    note_gain(driver, &view, seconds);

    float reach = kw_max(MIN_AIM_LENGTHS * def->vehicle.length, def->look_ahead * self->speed);
    kw_section ahead =
        kw_track_blend(track, kw_track_station(track, view.fix.distance + (double)reach));
    kw_traffic traffic = kw_watch_traffic(&view, field, count);
    choose_path(driver, &ahead, traffic.gap, seconds);
    aim to = aim_at(&view, kw_section_point(&ahead, kw_path_offset(driver, &ahead)));

    // The circle through the aim has curvature 2 sin(angle) / distance. An aim that is behind
    // calls for full lock.
    float curvature = to.cosine > 0.0f ? 2.0f * to.sine / to.distance
                                       : kw_sign(to.sine) * kw_max(2.0f / to.distance,
                                                                   1.0f / self->limits.turn_radius);
    float path_speed = kw_path_speed(driver, &view);
    // The circle may use the grip that the plan left spare.
    float speed = kw_corner_speed(&view, def->daring * fabsf(curvature), path_speed);
    speed = kw_min(speed, traffic.speed);

    judge_backing(driver, &view, to, path_speed, speed, seconds);
    return driver->last.backing > 0.0f ? back_up(&view, to) : go_forward(&view, curvature, speed);
}

kw_status kw_driver_start(kw_driver *driver, const kw_driver_def *def, const kw_track *track,
                          kw_point position, kw_error *error) {
    KW_TRY(kw_require(driver, "driver", error));
    KW_TRY(kw_def_validate(&table, def, error));
    KW_TRY(kw_require(track, "track", error));
    KW_TRY(kw_check_point(position, "position", error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_fix fix = kw_track_fix_start(track, position);
    *driver = (kw_driver){.def = *def, .last = {.hint = fix.distance, .milestone = fix.distance}};
    // It sets off in the lane that it stands in.
    kw_section section = kw_track_blend(track, fix.station);
    choose_path(driver, &section, (kw_corridor){fix.offset, fix.offset}, 0.0f);
    kw_float_mode_leave(mode);
    return KW_OK;
}

static kw_status check_motion(const kw_vehicle_state *state, kw_error *error) {
    KW_TRY(kw_check_point(state->pose.position, "pose.position", error));
    KW_TRY(kw_check_rotation(state->pose.rotation, "pose.rotation", error));
    return kw_check_vector(state->velocity, 1e6, "velocity", error);
}

static kw_status check_limits(const kw_vehicle_state *state, kw_error *error) {
    KW_TRY(kw_check_number((double)state->speed, -1e6, 1e6, "speed", error));
    KW_TRY(kw_check_number((double)state->limits.top_speed, 0, 1e6, "limits.top_speed", error));
    KW_TRY(kw_check_number((double)state->limits.turn_radius, 0, 1e9, "limits.turn_radius", error));
    KW_TRY(kw_check_number((double)state->limits.cornering, 0, 1e9, "limits.cornering", error));
    return kw_check_number((double)state->limits.braking, 0, 1e9, "limits.braking", error);
}

static kw_status check_field(const kw_vehicle_state *field, uint32_t count, uint32_t self,
                             kw_error *error) {
    KW_TRY(kw_require(field, "field", error));
    KW_TRY(kw_check_number(self, 0, count - 1.0, "self", error));
    for (uint32_t i = 0; i < count; i++) {
        if (check_motion(&field[i], error) != KW_OK ||
            (i == self && check_limits(&field[i], error) != KW_OK)) {
            kw_error_prefix(error, "field[%u].", (unsigned)i);
            return KW_ERROR_ARGUMENT;
        }
    }
    return KW_OK;
}

kw_status kw_driver_update(kw_driver *driver, const kw_track *track, const kw_vehicle_state *field,
                           uint32_t count, uint32_t self, float seconds, kw_input *input,
                           kw_error *error) {
    KW_TRY(kw_require(driver, "driver", error));
    KW_TRY(kw_require(track, "track", error));
    KW_TRY(kw_require(input, "input", error));
    if (driver->def.size == 0) {
        return kw_fail(error, KW_ERROR_STATE, "driver has not been through kw_driver_start");
    }
    KW_TRY(kw_def_validate(&table, &driver->def, error));
    KW_TRY(kw_check_distance(driver->last.hint, "driver last.hint", error));
    KW_TRY(kw_check_number((double)seconds, 0.0, 1.0, "seconds", error));
    KW_TRY(check_field(field, count, self, error));
    kw_float_mode mode = kw_float_mode_enter();
    *input = drive(driver, track, field, count, &field[self], seconds);
    kw_float_mode_leave(mode);
    return KW_OK;
}
