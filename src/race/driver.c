// The driver. It steers along the circle that takes it to a point on its path a little way ahead
// (pure pursuit), at the lowest of the speeds that corners, rivals and that circle allow.
#include "race/driver.h"

#include "base/fields.h"
#include "base/float_mode.h"

// It aims at least this many of its own lengths ahead.
#define MIN_AIM_LENGTHS 1.5f
// It checks the edges at this share of the way to its aim.
#define GUARD_SHARE 0.6f
// An ordinary change of steering lags by this share of the time to full lock.
#define LAG_SHARE 0.25f
// The share of the circle's curvature that it slows for: the rest is spare grip and lock.
#define HEED 0.9f
// It is at full brake when too fast by this much, and starts to brake at a tenth of it, in m/s.
#define FULL_BRAKE_EXCESS 1.0f
// Above this speed, in m/s, it steers by the way it is moving and not the way it is facing.
#define SLIDING_SPEED 5.0f
// The share of its speed that is sideways, beyond which its tail is out.
#define SWINGING 0.15f
// In a drift its ends stick out by this share of its length.
#define DRIFT_OVERHANG 0.25f

// The game holds this between ticks, and may have read it from a file.
#define KW_DEF kw_driver
static const kw_field state_fields[] = {
    KW_PLACE(goal.distance),
    KW_FLOAT(goal.offset, "m", -1e5, 1e5, ""),
    KW_FLOAT(goal.worth, "m", 0, 1000, ""),
    KW_PLACE(last.hint),
    KW_FLOAT(last.route.side, "", -1, 1, ""),
    KW_STATE(last.route.shift),
    KW_STATE(last.route.slope),
    KW_POSITIVE(last.route.length, "m", 1e20, ""),
    KW_PLACE(last.route.from),
    KW_PLACE(last.block),
    KW_FLOAT(last.detour, "", -1, 1, ""),
    KW_INT(last.drift, -1, 1, ""),
};
static const kw_field_table state_table = KW_TABLE("driver", state_fields, NULL);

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
        driver->last.attempts = 0;
    }
}

static kw_section road_ahead(const kw_view *view, float ahead) {
    return kw_track_blend(view->track,
                          kw_track_station(view->track, view->fix.distance + (double)ahead));
}

// The circle through a point has curvature 2 sin(angle) / distance. A point that is behind calls
// for full lock.
static kw_aim aim_at(const kw_view *view, kw_point from, kw_vec3 course, const kw_section *section,
                     float offset) {
    kw_vec3 way = kw_offset(from, kw_section_point(section, offset));
    way = kw_flatten(way, view->up);
    kw_vec3 toward = kw_direction(way, course);
    kw_aim aim = {kw_dot(kw_cross(toward, course), view->up), kw_dot(toward, course), 0.0f};
    float distance = kw_max(kw_length(way), view->def->vehicle.length);
    aim.curvature = aim.cosine > 0.0f
                        ? 2.0f * aim.sine / distance
                        : kw_sign(aim.sine) * kw_max(2.0f / distance, 1.0f / view->turn_radius);
    return aim;
}

static kw_aim aim_along(const kw_view *view, const kw_path *path, kw_corridor gap) {
    const kw_driver_def *def = view->def;
    float speed = view->speed;
    float sliding = kw_clamp(speed / SLIDING_SPEED - 1.0f, 0.0f, 1.0f);
    kw_vec3 course = kw_lerp3(view->nose, kw_direction(view->self->velocity, view->nose), sliding);
    course = kw_direction(kw_flatten(course, view->up), view->road.forward);

    // It steers from where it will be when the steering answers, so it unwinds in time.
    float lag = sliding * LAG_SHARE * def->vehicle.steering_time;
    // While the tail swings, the body's turning is not the path's.
    bool is_swinging = view->is_swinging || fabsf(view->self->side_speed) > SWINGING * speed;
    lag = is_swinging ? 0.0f : kw_min(lag, 0.5f * def->look_ahead);
    kw_vec3 half_turn =
        kw_scale(view->up, 0.5f * lag * kw_dot(view->self->angular_velocity, view->up));
    course = kw_add(course, kw_cross(half_turn, course));
    kw_point from = kw_move(view->self->pose.position, kw_scale(course, speed * lag));
    course = kw_direction(kw_add(course, kw_cross(half_turn, course)), view->nose);

    float reach = kw_max(MIN_AIM_LENGTHS * def->vehicle.length, def->look_ahead * speed);
    kw_section ahead = road_ahead(view, reach);
    kw_corridor road = kw_usable_road(def, &ahead);
    float wanted = kw_along(view, path->offsets, reach);
    float offset = kw_clamp(kw_clamp(wanted, gap.right, gap.left), kw_min(road.right, wanted),
                            kw_max(road.left, wanted));
    kw_aim aim = aim_at(view, from, course, &ahead, offset);

    // The circle cuts the corners of the path, and must not cut those of the road.
    kw_section midway = road_ahead(view, kw_lerp(speed * lag, reach, GUARD_SHARE));
    float swing = view->drift != 0 ? DRIFT_OVERHANG * def->vehicle.length : 0.0f;
    float margin = 0.5f * (def->vehicle.width + def->clearance) + swing;
    kw_aim left = aim_at(view, from, course, &midway, midway.point.left - margin);
    kw_aim right = aim_at(view, from, course, &midway, margin - midway.point.right);
    if (sliding > 0.0f && left.sine < right.sine && aim.cosine > 0.0f) {
        float least = left.cosine > 0.0f ? left.curvature : -FLT_MAX;
        aim.curvature =
            kw_clamp(aim.curvature, least, right.cosine > 0.0f ? right.curvature : FLT_MAX);
    }
    return aim;
}

// Speed beyond its pace, from a boost or a hill, is kept for as long as the road allows.
static kw_input go_forward(const kw_view *view, float curvature, float speed) {
    float excess = (view->speed - speed) / FULL_BRAKE_EXCESS;
    kw_input input = {.steer = kw_clamp(curvature * view->turn_radius, -1.0f, 1.0f)};
    if (view->top_speed <= 0.0f) {
        return (kw_input){.brake = 1.0f};
    }
    if (speed <= 0.0f || view->speed < -KW_STANDSTILL) {
        input.brake = 1.0f;
    } else if (excess > 0.1f) {
        input.brake = kw_min(excess, 1.0f);
    } else {
        input.throttle = kw_min(speed, view->top_speed) / view->self->limits.top_speed;
    }
    return input;
}

static kw_input drive(kw_driver *driver, kw_view *view, float seconds) {
    view->fix = find(driver, view->track, view->self->pose.position);
    view->drift = driver->last.drift;
    view->is_swinging = view->drift != 0 || driver->last.drift_time < KW_SWING_TIME;
    kw_look_ahead(view);
    note_gain(driver, view, seconds);
    if (view->self->spin_out_time > 0.0f) {
        driver->last.drift = 0;
        return (kw_input){0};
    }

    kw_traffic traffic;
    kw_path path;
    kw_watch_traffic(view, &traffic);
    kw_trace_path(view, &driver->last.route, &path);
    driver->last.thinking -= seconds;
    if (driver->last.thinking <= 0.0f) {
        driver->last.thinking = view->thinking_time;
        kw_choose_route(driver, view, &traffic, &path);
    }
    kw_aim aim = aim_along(view, &path, kw_gap_alongside(view, &traffic));

    float path_speed = kw_path_speed(view, &path);

    float speed = path_speed;
    if (view->drift == 0 || fabsf(aim.curvature) * view->def->vehicle.drift.tight_radius > 1.0f) {
        speed = kw_min(speed, kw_corner_speed(view, HEED * fabsf(aim.curvature)));
    }
    speed = kw_min(speed, kw_following_speed(view, &traffic, &path));

    kw_input input;
    if (path_speed > KW_STANDSTILL && view->top_speed > KW_STANDSTILL &&
        kw_maneuver(driver, view, &aim, seconds, &speed, &input)) {
        driver->last.drift = 0;
        return input;
    }
    input = go_forward(view, aim.curvature, speed);
    kw_drift(driver, view, &path, aim, seconds, &input);
    return input;
}

kw_status kw_driver_start(kw_driver *driver, const kw_driver_def *def, const kw_track *track,
                          kw_point position, kw_error *error) {
    KW_TRY(kw_require(driver, "driver", error));
    KW_TRY(kw_def_validate(kw_driver_fields(), def, error));
    KW_TRY(kw_require(track, "track", error));
    KW_TRY(kw_check_point(position, "position", error));
    kw_float_mode mode = kw_float_mode_enter();
    double here = kw_track_fix_start(track, position).distance;
    kw_driver fresh = {
        .def = {.size = sizeof *def},
        .last = {.hint = here, .milestone = here, .route = {.length = 1.0f, .from = here}}};
    kw_fields_copy(kw_driver_fields(), &fresh.def, def);
    *driver = fresh;
    kw_float_mode_leave(mode);
    return KW_OK;
}

static kw_status check_motion(const kw_vehicle_state *state, kw_error *error) {
    KW_TRY(kw_check_point(state->pose.position, "pose.position", error));
    KW_TRY(kw_check_rotation(state->pose.rotation, "pose.rotation", error));
    KW_TRY(kw_check_vector(state->angular_velocity, 1e6, "angular_velocity", error));
    return kw_check_vector(state->velocity, 1e6, "velocity", error);
}

static kw_status check_limits(const kw_vehicle_state *state, kw_error *error) {
    KW_TRY(kw_check_number((double)state->speed, -1e6, 1e6, "speed", error));
    KW_TRY(kw_check_number((double)state->side_speed, -1e6, 1e6, "side_speed", error));
    KW_TRY(kw_check_vector(state->gravity, 1e6, "gravity", error));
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
    KW_TRY(kw_def_validate(kw_driver_fields(), &driver->def, error));
    KW_TRY(kw_fields_check(&state_table, driver, error));
    KW_TRY(kw_check_number((double)seconds, 0.0, 1.0, "seconds", error));
    KW_TRY(check_field(field, count, self, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_view view = {
        .track = track, .def = &driver->def, .field = field, .count = count, .self = &field[self]};
    *input = drive(driver, &view, seconds);
    kw_float_mode_leave(mode);
    return KW_OK;
}
