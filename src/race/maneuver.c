// Getting out of trouble. At a crawl the road's own terms are no guide, as the vehicle may lie
// across it or in a bend tighter than itself. So the driver slides its outline along the arc that
// it means to drive, stops short of what that meets, and backs up when it can go no further.
#include "race/driver.h"

// It backs up at no more than this speed, in m/s.
#define BACKING_SPEED 7.0f
// It keeps the throttle this far open meanwhile, which tells those behind what it is about.
#define LEAST_THROTTLE 0.05f
// It feels this many lengths along an arc, in steps.
#define FEELING_LENGTHS 1.5f
#define FEELING_STEPS 8
// The arcs that it tries besides the one it wants, and the share of full lock between them.
#define OTHER_ARCS 6
#define ARC_STEP 0.35f
// Seconds that it stands before backing up: pushing at something unseen, and behind a rival.
#define STUCK_TIME 0.6f
#define PATIENCE 1.5f
// Slower than this under power, in m/s, it is stuck.
#define STUCK_SPEED 0.2f
// It gives up backing after this long for each attempt, in seconds.
#define BACKING_TIME 2.0f
#define MAX_ATTEMPTS 3U
// While it gains no ground, it shoves for the last share of each period of so many seconds.
#define SHOVING_PERIOD 10.0f
#define SHOVING_SHARE 0.25f
// In a queue it lets this many periods go by, as those in front need their room.
#define QUEUED_PERIODS 4.0f
// The cosine of the angle to its aim beyond which it is turning round: slowly, and with no shoving.
#define FACING_AWAY 0.7f
// The share of full lock that a gentle bend needs at most.
#define GENTLE_BEND 0.25f

// A vehicle seen from above the road, relative to the driver.
typedef struct outline {
    kw_vec3 center, nose;
} outline;

// `distance` is negative in reverse.
static outline along_arc(const kw_view *view, float curvature, float distance) {
    kw_vec3 right = kw_cross(view->nose, view->up);
    kw_sine_cosine half = kw_sin_cos(0.5f * curvature * distance);
    kw_vec3 chord = kw_add_scaled(kw_scale(view->nose, half.cosine), right, half.sine);
    // The nose has turned twice as far as the chord, so it is the old one mirrored in that.
    return (outline){kw_scale(chord, distance),
                     kw_sub(kw_scale(chord, 2.0f * half.cosine), view->nose)};
}

// How far over an edge is the point at these shares of the half length forward and half width left.
static float over_edge(const kw_view *view, outline at, kw_vec2 shares) {
    const kw_driver_def *def = view->def;
    float half_width = 0.5f * def->vehicle.width + 0.25f * def->clearance;
    kw_vec3 point = kw_add_scaled(at.center, at.nose, shares.x * 0.5f * def->vehicle.length);
    point = kw_add_scaled(point, kw_cross(view->up, at.nose), shares.y * half_width);
    return kw_track_fix(view->track, kw_move(view->self->pose.position, point), &view->fix.distance)
        .outside;
}

// How deep two outlines overlap: the least over the four axes that could part them.
static float overlap(const kw_view *view, outline a, outline b) {
    float length = 0.5f * view->def->vehicle.length, width = 0.5f * view->def->vehicle.width;
    kw_vec3 between = kw_sub(b.center, a.center);
    kw_vec3 a_side = kw_cross(view->up, a.nose), b_side = kw_cross(view->up, b.nose);
    float cosine = fabsf(kw_dot(a.nose, b.nose)), sine = fabsf(kw_dot(a_side, b.nose));
    float along = kw_max(fabsf(kw_dot(between, a.nose)), fabsf(kw_dot(between, b.nose)));
    float across = kw_max(fabsf(kw_dot(between, a_side)), fabsf(kw_dot(between, b_side)));
    return kw_min(length * (1.0f + cosine) + width * sine - along,
                  width * (1.0f + cosine) + length * sine - across);
}

// Metres that it can go before it meets each, up to the reach of its feeling.
typedef struct room {
    float edge, rival;
    // The nearest rival is backing toward it.
    bool is_pressed;
} room;

static float reach_of(const kw_view *view) {
    return FEELING_LENGTHS * view->def->vehicle.length;
}

// `way` is 1 forward and -1 in reverse. What it touches already stops it only if it goes deeper.
static float room_to_edge(const kw_view *view, const outline *arc, float way) {
    // The leading corners, and the flanks, which a sharp inside corner would catch.
    const kw_vec2 points[] = {{way, 1.0f}, {way, -1.0f}, {0.0f, 1.0f}, {0.0f, -1.0f}};
    // From off the road, no edge is a wall.
    int steps = view->fix.outside < 0.0f ? FEELING_STEPS : 0;
    float found = FLT_MAX;
    for (size_t k = 0; k < KW_COUNT_OF(points); k++) {
        float allowed = kw_max(over_edge(view, arc[0], points[k]), 0.0f);
        for (int i = 1; i <= steps; i++) {
            if (over_edge(view, arc[i], points[k]) > allowed) {
                steps = i - 1;
                found = reach_of(view) * (float)steps / FEELING_STEPS;
            }
        }
    }
    return found;
}

static void feel_rival(const kw_view *view, const outline *arc, float way,
                       const kw_vehicle_state *other, room *found) {
    float length = view->def->vehicle.length;
    kw_vec3 between = kw_offset(view->self->pose.position, other->pose.position);
    if (kw_length(between) > reach_of(view) + 2.0f * length ||
        fabsf(kw_dot(between, view->up)) > 0.5f * length) {
        return;
    }
    // The one in front has the right of way, so that two never wait for each other.
    if (way > 0.0f &&
        kw_ahead_of_driver(
            view, kw_track_fix(view->track, other->pose.position, &view->fix.distance).distance) <
            0.0f) {
        return;
    }
    outline rival = {between,
                     kw_direction(kw_flatten(kw_rotate(other->pose.rotation, KW_FORWARD), view->up),
                                  view->nose)};
    float allowed = kw_max(overlap(view, arc[0], rival), -0.25f * view->def->clearance);
    // One that is moving off is taken to go on at its speed, while the driver crawls.
    bool is_leaving = way * kw_dot(other->velocity, view->nose) > KW_STANDSTILL;
    float step = reach_of(view) / FEELING_STEPS;
    float step_time = is_leaving ? step / kw_max(fabsf(view->speed), KW_CRAWL) : 0.0f;
    for (int i = 1; i <= FEELING_STEPS && step * (float)(i - 1) < found->rival; i++) {
        rival.center = kw_add_scaled(rival.center, other->velocity, step_time);
        if (overlap(view, arc[i], rival) > allowed) {
            found->rival = step * (float)(i - 1);
            found->is_pressed = other->input.throttle < 0.0f && kw_dot(rival.nose, between) > 0.0f;
        }
    }
}

static room feel(const kw_view *view, float steer, float way) {
    outline arc[FEELING_STEPS + 1];
    for (int i = 0; i <= FEELING_STEPS; i++) {
        float distance = way * reach_of(view) * (float)i / FEELING_STEPS;
        arc[i] = along_arc(view, steer / view->turn_radius, distance);
    }
    room found = {room_to_edge(view, arc, way), FLT_MAX, false};
    for (const kw_vehicle_state *other = view->field; other < view->field + view->count; other++) {
        if (other != view->self && !kw_is_hazard(other)) {
            feel_rival(view, arc, way, other, &found);
        }
    }
    return found;
}

// Where its aim would cut across an edge, it takes a wider arc that is clear.
static room find_way(const kw_view *view, kw_aim *aim) {
    float wanted = kw_clamp(aim->curvature * view->turn_radius, -1.0f, 1.0f);
    room found = feel(view, wanted, 1.0f);
    for (int i = 1; i <= OTHER_ARCS && found.edge < FLT_MAX && aim->cosine > 0.0f; i++) {
        // To each side in turn, and further each time.
        int steps = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
        float steer = kw_clamp(wanted + (float)steps * ARC_STEP, -1.0f, 1.0f);
        room other = steer != wanted ? feel(view, steer, 1.0f) : found;
        if (other.edge == FLT_MAX) {
            aim->curvature = steer / view->turn_radius;
            return other;
        }
    }
    return found;
}

static float speed_within(const kw_view *view, float distance) {
    return kw_entry_speed(0.0f, 0.5f * view->braking, kw_min(distance, 1e6f));
}

// A slow engine takes a while to leave a standstill.
static bool is_stuck(const kw_driver *driver) {
    return driver->last.stuck > STUCK_TIME + 2.0f * STUCK_SPEED / driver->def.vehicle.acceleration;
}

static void start_backing(kw_driver *driver, float lengths, float seconds) {
    driver->last.attempts = driver->last.attempts % MAX_ATTEMPTS + 1;
    driver->last.to_back = lengths * (float)driver->last.attempts * driver->def.vehicle.length;
    driver->last.backing = seconds;
    driver->last.stuck = driver->last.waiting = 0.0f;
}

// It cannot tell how wide the thing in its way is. So it tries the edge that has more road, then
// the other, then half way to each, and backs far enough to swerve there.
static void start_detour(kw_driver *driver, const kw_view *view, float seconds) {
    float length = driver->def.vehicle.length;
    uint32_t tried = driver->last.detours++;
    float middle = 0.5f * (view->road.point.left - view->road.point.right);
    float side = kw_sign(tried == 0 ? middle - view->fix.offset : -driver->last.detour);
    driver->last.detour = tried % 4 < 2 ? side : 0.5f * side;
    driver->last.block = view->fix.distance + (double)length;
    start_backing(driver, 0.0f, seconds);
    // Two arcs of radius r cross a shift s in about 2 sqrt(r s).
    float shift = fabsf(kw_side_offset(view, driver->last.detour, 0.0f) - view->fix.offset);
    driver->last.to_back = 2.0f * length + 2.0f * sqrtf(view->radii[0] * shift);
}

// Turning may be what wedges it against a wall or a rival, so every other attempt sets off
// straight.
static float steering_share(const kw_driver *driver, const kw_view *view) {
    bool is_wedged = driver->last.stuck > 0.5f * STUCK_TIME || driver->last.attempts % 2 == 0;
    return is_wedged && driver->lost_time > PATIENCE + STUCK_TIME &&
                   fabsf(view->speed) < KW_STANDSTILL
               ? 0.0f
               : 1.0f;
}

// Whether one that is being driven is just ahead, and so will move on by itself.
static bool is_behind_driver(const kw_view *view) {
    for (const kw_vehicle_state *other = view->field; other < view->field + view->count; other++) {
        kw_vec3 between = kw_offset(view->self->pose.position, other->pose.position);
        if (other != view->self && kw_is_driven(other) &&
            kw_dot(between, view->road.forward) > 0.0f &&
            kw_length(between) < 3.0f * reach_of(view)) {
            return true;
        }
    }
    return false;
}

// Something must be turning it aside, if a bend or turning round does not explain its attempts.
static bool keeps_failing(const kw_driver *driver, const kw_view *view) {
    return driver->last.detours > 0 ||
           (driver->last.attempts == MAX_ATTEMPTS &&
            fabsf(view->road.curvature) * view->radii[0] < GENTLE_BEND &&
            kw_dot(view->nose, view->road.forward) > -FACING_AWAY);
}

static void go_carefully(kw_driver *driver, const kw_view *view, room ahead, float seconds,
                         float *speed) {

    *speed = kw_min(*speed, speed_within(view, kw_min(ahead.edge, ahead.rival)));
    bool is_still = fabsf(view->speed) < KW_STANDSTILL;
    bool is_waiting = is_still && *speed < KW_STANDSTILL;
    driver->last.waiting = is_waiting ? driver->last.waiting + seconds : 0.0f;
    driver->last.stuck =
        fabsf(view->speed) < STUCK_SPEED && !is_waiting ? driver->last.stuck + seconds : 0.0f;

    bool is_cornered = is_waiting && ahead.edge <= 0.0f;
    if (is_waiting && ahead.is_pressed) {
        start_backing(driver, 0.25f, seconds);
    } else if (is_cornered || is_stuck(driver)) {
        bool is_head_on =
            !is_cornered && ahead.edge == FLT_MAX && kw_dot(view->nose, view->road.forward) > 0.0f;
        if (is_head_on || keeps_failing(driver, view)) {
            start_detour(driver, view, seconds);
        } else {
            start_backing(driver, 0.25f, seconds);
        }
    } else if (driver->last.waiting > PATIENCE &&
               (!is_behind_driver(view) ||
                (driver->last.detours == 0 && keeps_failing(driver, view)))) {
        start_detour(driver, view, seconds);
    } else if (driver->last.waiting > PATIENCE * (float)(1 + driver->last.attempts)) {
        start_backing(driver, 0.75f, seconds);
    }
}

// Steering the other way swings the nose toward the aim. False once it has done.
static bool back_up(kw_driver *driver, const kw_view *view, kw_aim aim, room ahead, float seconds,
                    kw_input *input) {
    float speed = view->speed;
    if (driver->last.detours > 0) {
        // It takes its run-up straight down the road.
        aim.sine = kw_dot(view->nose, view->road.across);
        aim.cosine = kw_dot(view->nose, view->road.forward);
    }
    float steer = aim.cosine > 0.0f ? -kw_clamp(3.0f * aim.sine, -1.0f, 1.0f) : -kw_sign(aim.sine);
    room behind = feel(view, steer, -1.0f);
    const float others[] = {0.0f, -steer, 1.0f, -1.0f};
    for (size_t i = 0; i < KW_COUNT_OF(others) && kw_min(behind.edge, behind.rival) <= 0.0f; i++) {
        room other = feel(view, others[i], -1.0f);
        if (kw_min(other.edge, other.rival) > 0.0f || (behind.edge <= 0.0f && other.edge > 0.0f)) {
            steer = others[i];
            behind = other;
        }
    }
    float space = kw_min(behind.edge, behind.rival);
    driver->last.backing += seconds;
    driver->last.stuck = speed > -STUCK_SPEED ? driver->last.stuck + seconds : 0.0f;
    driver->last.to_back += kw_min(speed, 0.0f) * seconds;
    bool is_clear = driver->last.to_back <= 0.0f && ahead.edge > reach_of(view);
    float limit = BACKING_TIME * (float)(1 + driver->last.attempts);
    if (is_clear || (behind.edge <= 0.0f && ahead.edge > 0.0f && speed < -STUCK_SPEED) ||
        (driver->last.to_back <= 0.0f && driver->last.backing > limit) || is_stuck(driver)) {
        driver->last.backing = driver->last.stuck = 0.0f;
        return false;
    }
    steer *= steering_share(driver, view);
    // With no room at all it leans gently on what is behind it, which asks a driver to make way.
    float most = kw_clamp(speed_within(view, space), 2.0f * KW_STANDSTILL, BACKING_SPEED);
    *input =
        speed > KW_STANDSTILL || speed < -most - KW_STANDSTILL
            ? (kw_input){.brake = 1.0f, .steer = steer}
            : (kw_input){.throttle = -kw_clamp((most + speed) / KW_CRAWL, LEAST_THROTTLE, 1.0f),
                         .steer = steer};
    return true;
}

bool kw_maneuver(kw_driver *driver, const kw_view *view, kw_aim *aim, float seconds, float *speed,
                 kw_input *input) {
    if (kw_ahead_of_driver(view, driver->last.block) < -driver->def.vehicle.length) {
        driver->last.detours = 0;
    }
    if (aim->cosine < FACING_AWAY || driver->last.detours > 0) {
        *speed = kw_min(*speed, kw_min(speed_within(view, reach_of(view)), KW_CAREFUL_SPEED));
    }
    if (view->speed > KW_CAREFUL_SPEED) {
        driver->last.waiting = driver->last.stuck = driver->last.backing = 0.0f;
        return false;
    }
    room ahead = find_way(view, aim);
    // Where care has got it nowhere it shoves now and then, which shakes a jam loose.
    float turns = driver->lost_time / SHOVING_PERIOD;
    bool is_queued = ahead.rival < FLT_MAX || *speed < KW_CRAWL;
    if (turns - floorf(turns) > 1.0f - SHOVING_SHARE && aim->cosine > FACING_AWAY &&
        ahead.edge == FLT_MAX && (!is_queued || turns > QUEUED_PERIODS) &&
        driver->last.detours == 0) {
        driver->last.waiting = driver->last.stuck = driver->last.backing = 0.0f;
        *speed = KW_CRAWL;
        return false;
    }
    if (driver->last.backing <= 0.0f) {
        go_carefully(driver, view, ahead, seconds, speed);
        aim->curvature *= steering_share(driver, view);
    }
    return driver->last.backing > 0.0f && back_up(driver, view, *aim, ahead, seconds, input);
}
