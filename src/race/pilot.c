// Racing through waypoints: point the nose at the next one, and make room when it cannot be
// reached.
#include "base/fields.h"
#include "base/float_mode.h"
#include "base/rotation.h"

#include "kartwheel/pilot.h"

#define KW_DEF kw_pilot_def
static const kw_field fields[] = {
    KW_FLOAT(pace, "", 0, 1, "Share of top speed that it uses."),
    KW_FLOAT(response_time, "s", 0.05, 5, "It turns so as to face its aim in about this long."),
    KW_FLOAT(clearance, "m", 0, 1000, "The distance that it tries to keep from rivals."),
};

const kw_field_table *kw_pilot_fields(void) {
    static const kw_field_table table = KW_TABLE("pilot", fields, NULL);
    return &table;
}

kw_pilot_def kw_pilot_defaults(void) {
    return (kw_pilot_def){
        .size = sizeof(kw_pilot_def), .pace = 1.0f, .response_time = 0.45f, .clearance = 7.0f};
}

kw_status kw_pilot_start(kw_pilot *pilot, const kw_pilot_def *def, kw_point position,
                         kw_error *error) {
    kw_pilot_def chosen = kw_pilot_defaults();
    KW_TRY(kw_require(pilot, "pilot", error));
    if (def != NULL) {
        KW_TRY(kw_def_validate(kw_pilot_fields(), def, error));
        chosen = *def;
    }
    KW_TRY(kw_check_point(position, "position", error));
    *pilot = (kw_pilot){.def = chosen, .last.position = position};
    return KW_OK;
}

// The share of a waypoint's radius that it counts on.
static const float usable = 0.6f;

static bool has_finished(const kw_route *route, uint32_t passed) {
    return !route->closed && passed >= route->count;
}

static uint32_t next_of(const kw_route *route, uint32_t passed) {
    return has_finished(route, passed) ? route->count - 1 : passed % route->count;
}

// Along the whole of the last tick's way, since an aircraft can cross a ring within one.
static bool went_through(const kw_waypoint *waypoint, kw_point from, kw_point to) {
    kw_vec3 way = kw_offset(from, to), ahead = kw_offset(from, waypoint->position);
    float share =
        kw_clamp(kw_dot(ahead, way) / kw_max(kw_length_squared(way), FLT_EPSILON), 0.0f, 1.0f);
    return kw_length(kw_add_scaled(ahead, way, -share)) <= waypoint->radius;
}

// The vehicle, and its aim, seen from above.
typedef struct bearing {
    kw_mat3 axes;
    kw_vec3 forward, left;
    // The way that it is really going, which lags the nose.
    kw_vec3 path;
    // From the vehicle.
    kw_vec3 aim;
    float speed;
} bearing;

// To the left, in radians: away from each rival that it is about to come too near.
static float swerve(const kw_pilot *pilot, const bearing *b, const kw_vehicle_state *field,
                    uint32_t count, uint32_t self) {
    static const float foresight = 1.0f;
    static const float widest = 0.5f;

    float angle = 0.0f;
    for (uint32_t i = 0; i < count; i++) {
        kw_vec3 gap = kw_offset(field[self].pose.position, field[i].pose.position);
        kw_vec3 drift = kw_sub(field[i].velocity, field[self].velocity);
        float when = kw_clamp(-kw_dot(gap, drift) / kw_max(kw_length_squared(drift), FLT_EPSILON),
                              0.0f, foresight);
        float nearest = kw_length(kw_add_scaled(gap, drift, when));
        bool behind = kw_dot(gap, b->forward) < -0.5f * pilot->def.clearance;
        if (i != self && !behind && nearest < pilot->def.clearance) {
            angle -= kw_sign(kw_dot(gap, b->left)) * (1.0f - nearest / pilot->def.clearance);
        }
    }
    return widest * kw_clamp(angle, -1.0f, 1.0f);
}

// How far the aim lies outside the turning circle.
static float turning_room(const bearing *b, const kw_vehicle_state *own) {
    float radius = own->limits.turn_radius;
    float across = fabsf(kw_dot(b->aim, kw_cross(KW_UP, b->path))) - radius;
    float along = kw_dot(b->aim, b->path);
    return sqrtf(across * across + along * along) - radius;
}

// The stick that makes good `angle` in the response time or sooner, if full stick turns on
// `radius`.
static float stick_for(const kw_pilot *pilot, const bearing *b, float angle, float radius) {
    // The arc that reaches the aim turns through twice the angle on the way there.
    float run = kw_min(pilot->def.response_time * b->speed, 0.5f * kw_length(b->aim));
    return kw_clamp(angle * radius / kw_max(run, FLT_EPSILON), -1.0f, 1.0f);
}

static float elevation_of(kw_vec3 way) {
    return kw_atan2(way.y, kw_length(kw_flatten(way, KW_UP)));
}

static void fly(const kw_pilot *pilot, const bearing *b, const kw_vehicle_state *own,
                kw_input *input) {
    // In radians: it spirals up to what is steeper, and rolls out of a greater bank by itself.
    static const float steepest = 0.8f, most_bank = 0.3f;
    static const float takeoff_stick = 0.3f;

    float climb = kw_clamp(elevation_of(b->aim), -steepest, steepest) - elevation_of(b->axes.z);
    input->pitch = kw_sign(b->axes.y.y) * stick_for(pilot, b, climb, own->limits.pitch_radius);
    if (own->medium != KW_MEDIUM_AIR) {
        input->pitch = kw_max(input->pitch, takeoff_stick);
        return;
    }
    float bank = kw_atan2(b->axes.x.y, b->axes.y.y);
    input->roll = fabsf(bank) > most_bank ? kw_clamp(-bank, -1.0f, 1.0f) : 0.0f;
}

// It dives only for a waypoint that the surface does not reach.
static void sail(const bearing *b, const kw_vehicle_state *own, float slack, kw_input *input) {
    // An error of depth, in metres, that gets full stick.
    static const float full_stick_depth = 3.0f;
    if (own->medium == KW_MEDIUM_UNDERWATER || (own->air_time == 0.0f && b->aim.y < -slack)) {
        input->pitch = kw_clamp(b->aim.y / full_stick_depth, -1.0f, 1.0f);
    }
}

static void back_off_if_stuck(kw_pilot *pilot, const kw_vehicle_state *own, float seconds,
                              kw_input *input) {
    // In seconds, and in m/s.
    static const float patience = 2.0f, backing_time = 1.5f;
    static const float stuck_speed = 0.3f;

    bool stuck = input->throttle > 0.0f && kw_length(own->velocity) < stuck_speed;
    pilot->last.stuck = stuck ? pilot->last.stuck + seconds : 0.0f;
    pilot->last.backing = kw_max(pilot->last.backing - seconds, 0.0f);
    if (pilot->last.stuck > patience) {
        pilot->last.stuck = 0.0f;
        pilot->last.backing = backing_time;
    }
    if (pilot->last.backing > 0.0f) {
        *input = (kw_input){.throttle = -1.0f, .steer = -kw_sign(input->steer)};
    }
}

static kw_input choose(const kw_pilot *pilot, const kw_waypoint *waypoint,
                       const kw_vehicle_state *field, uint32_t count, uint32_t self) {
    // A boat slows to this share of top speed to tighten its circle. After that, or if it needs its
    // lift, it runs straight on until there is room to turn.
    static const float tight_pace = 0.5f;
    static const float least_speed = 1.0f;
    // In seconds.
    static const float near_time = 2.0f;
    // Slower than this, in m/s, the nose says more of where it is going than the path does.
    static const float steerage_speed = 2.0f;

    const kw_vehicle_state *own = &field[self];
    bearing b = {.axes = kw_mat3_from_quat(own->pose.rotation),
                 .aim = kw_offset(own->pose.position, waypoint->position),
                 .speed = kw_max(fabsf(own->speed), least_speed)};
    b.forward = kw_direction(kw_flatten(b.axes.z, KW_UP), KW_FORWARD);
    b.left = kw_cross(KW_UP, b.forward);
    b.path = kw_direction(
        kw_add_scaled(kw_flatten(own->velocity, KW_UP), b.forward, steerage_speed), b.forward);

    // It gives way to a rival only as far as still takes it through the waypoint.
    float slack = usable * waypoint->radius;
    float leeway = kw_atan2(slack, kw_length(b.aim));
    bool is_near = kw_length(b.aim) < near_time * b.speed;
    float dodge = swerve(pilot, &b, field, count, self);
    // The nose is aimed past the waypoint by the angle that the path lags it, to bring the path
    // there.
    kw_vec3 course = is_near && own->speed > 0.0f ? b.path : b.forward;
    float angle = kw_atan2(kw_dot(b.aim, kw_cross(KW_UP, course)), kw_dot(b.aim, course)) +
                  (is_near ? kw_clamp(dodge, -leeway, leeway) : dodge);

    kw_input input = {.throttle = pilot->def.pace,
                      .steer = -stick_for(pilot, &b, angle, own->limits.turn_radius)};
    bool flies = own->limits.pitch_radius > 0.0f;
    float room = turning_room(&b, own);
    if (room < -slack) {
        bool can_slow = !flies && b.speed > tight_pace * own->limits.top_speed + least_speed;
        input.steer = can_slow ? input.steer : 0.0f;
        input.brake = can_slow ? 1.0f : 0.0f;
    } else if (!flies && room < own->limits.turn_radius * tight_pace &&
               fabsf(input.steer) == 1.0f) {
        // More speed would widen the circle past the waypoint.
        input.throttle = kw_min(input.throttle, tight_pace);
    }
    if (flies) {
        fly(pilot, &b, own, &input);
    } else if (own->medium != KW_MEDIUM_LAND) {
        sail(&b, own, slack, &input);
    }
    return input;
}

static kw_status check_route(const kw_route *route, uint32_t passed, kw_error *error) {
    KW_TRY(kw_require(route, "route", error));
    KW_TRY(kw_require(route->waypoints, "route.waypoints", error));
    KW_TRY(kw_check_number(route->count, route->closed ? 2 : 1, UINT32_MAX, "route.count", error));
    // These two are all that this tick can read.
    for (uint32_t step = 0; step < 2; step++) {
        uint32_t i = next_of(route, passed + step);
        const kw_waypoint *waypoint = &route->waypoints[i];
        if (kw_check_point(waypoint->position, "position", error) != KW_OK ||
            kw_check_number((double)waypoint->radius, 0.1, 1e4, "radius", error) != KW_OK) {
            kw_error_prefix(error, "route.waypoints[%u].", (unsigned)i);
            return KW_ERROR_ARGUMENT;
        }
    }
    return KW_OK;
}

static kw_status check_field(const kw_vehicle_state *field, uint32_t count, uint32_t self,
                             kw_error *error) {
    KW_TRY(kw_require(field, "field", error));
    KW_TRY(kw_check_number(self, 0, (double)count - 1.0, "self", error));
    KW_TRY(kw_check_point(field[self].pose.position, "field[self].pose.position", error));
    return kw_check_rotation(field[self].pose.rotation, "field[self].pose.rotation", error);
}

kw_status kw_pilot_update(kw_pilot *pilot, const kw_route *route, const kw_vehicle_state *field,
                          uint32_t count, uint32_t self, float seconds, kw_input *input,
                          kw_error *error) {
    KW_TRY(kw_require(pilot, "pilot", error));
    KW_TRY(kw_def_validate(kw_pilot_fields(), &pilot->def, error));
    KW_TRY(check_route(route, pilot->passed, error));
    KW_TRY(check_field(field, count, self, error));
    KW_TRY(kw_check_number((double)seconds, 0.0, 1.0, "seconds", error));
    KW_TRY(kw_require(input, "input", error));

    kw_float_mode mode = kw_float_mode_enter();
    const kw_vehicle_state *own = &field[self];
    if (!has_finished(route, pilot->passed) &&
        went_through(&route->waypoints[next_of(route, pilot->passed)], pilot->last.position,
                     own->pose.position)) {
        pilot->passed++;
    }
    const kw_waypoint *waypoint = &route->waypoints[next_of(route, pilot->passed)];
    pilot->laps = pilot->passed / route->count;
    pilot->distance = kw_length(kw_offset(own->pose.position, waypoint->position));
    pilot->last.position = own->pose.position;

    bool stops = has_finished(route, pilot->passed) && own->medium != KW_MEDIUM_AIR;
    *input = stops ? (kw_input){.brake = 1.0f} : choose(pilot, waypoint, field, count, self);
    back_off_if_stuck(pilot, own, seconds, input);
    kw_float_mode_leave(mode);
    return KW_OK;
}
