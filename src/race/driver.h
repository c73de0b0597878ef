// What the driver's parts share. Each tick it looks at the road ahead (path.c) and at its rivals
// (traffic.c), now and then picks the quickest route between them (route.c), and follows that
// (driver.c, drift.c). At a crawl it feels its way, and backs up if it must (maneuver.c).
//
// `ahead` is always metres along the centre line from the driver.
#ifndef KW_RACE_DRIVER_H
#define KW_RACE_DRIVER_H

#include "race/track.h"

#include "base/rotation.h"

// Slower than this, in m/s, a vehicle has stopped.
#define KW_STANDSTILL 0.5f
// The slowest that it takes a corner, in m/s, however tight.
#define KW_CRAWL 3.0f
// Slower than this, in m/s, it feels its way.
#define KW_CAREFUL_SPEED 7.0f
// How far ahead routes are compared, in seconds.
#define KW_HORIZON 2.4f
// Seconds after a drift in which its tail comes back.
#define KW_SWING_TIME 0.35f

enum {
    KW_MAX_MARKS = 40,
    KW_LOCK_SPEEDS = 8,
    KW_MAX_RIVALS = 12
};

// The offsets between which the vehicle's centre may be.
typedef struct kw_corridor {
    float right, left;
} kw_corridor;

typedef struct kw_view {
    const kw_track *track;
    const kw_driver_def *def;
    const kw_vehicle_state *field, *self;
    uint32_t count;
    // The side of the drift that it is in or is hopping into, or 0.
    int32_t drift;
    // It is drifting, or its tail is still coming back.
    bool is_swinging;
    // Where it is, and the road there.
    kw_fix fix;
    kw_section road;
    kw_vec3 up, nose;
    // Along its path, which in a drift is not along its nose. Negative in reverse.
    float speed;
    // What it allows itself, at its skill. Grip and braking are in m/s^2.
    float top_speed, daring, grip, braking, thinking_time;
    // At full lock: now, and at even steps of speed from KW_CRAWL to `fastest`.
    float turn_radius, fastest, radii[KW_LOCK_SPEEDS];
    // Sections `spacing` apart, of which the first two are behind it.
    uint32_t marks;
    float spacing, first_mark;
    const kw_section *sections[KW_MAX_MARKS];
    // Offsets at each: the usable road's sides, and the driver's own line.
    float rights[KW_MAX_MARKS], lefts[KW_MAX_MARKS], own[KW_MAX_MARKS];
} kw_view;

// A route, at each mark.
typedef struct kw_path {
    float offsets[KW_MAX_MARKS];
    // Positive to the right.
    float curvatures[KW_MAX_MARKS];
    // Metres driven for each metre of centre line.
    float stretches[KW_MAX_MARKS];
    // The fastest from which it can slow for every corner further on.
    float speeds[KW_MAX_MARKS];
    // How much of its turning is too tight to steer at any speed, in radians.
    float excess;
} kw_path;

typedef struct kw_rival {
    float ahead, offset;
    // Centre to centre along the road, as it is driven: shorter than `ahead` inside a bend.
    float apart;
    // Along the road, across it to the left, and what its throttle asks for.
    float speed, drift, wanted_speed;
    // Centre to centre across the road, when the two just touch.
    float breadth;

    // Someone is at its controls, so it will not stay where it is.
    bool is_driven;
    bool is_hazard;
} kw_rival;

// The nearest rivals.
typedef struct kw_traffic {
    uint32_t count;
    kw_rival rivals[KW_MAX_RIVALS];
} kw_traffic;

// The way to the point that it steers for: the angle to the right, and the circle through it.
typedef struct kw_aim {
    float sine, cosine, curvature;
} kw_aim;

// The speed from which `braking` slows to `speed` within `distance`.
static inline float kw_entry_speed(float speed, float braking, float distance) {
    return sqrtf(speed * speed + 2.0f * braking * kw_max(distance, 0.0f));
}

// Blends `values`, which has one for each mark.
static inline float kw_along(const kw_view *view, const float *values, float ahead) {
    float at = kw_clamp((ahead - view->first_mark) / view->spacing, 0.0f, (float)(view->marks - 1));
    uint32_t mark = kw_min_u32((uint32_t)at, view->marks - 2);
    return kw_lerp(values[mark], values[mark + 1], at - (float)mark);
}

static inline bool kw_is_hazard(const kw_vehicle_state *state) {
    return state->body.generation == 0 && state->limits.top_speed == 0.0f;
}

static inline bool kw_is_driven(const kw_vehicle_state *state) {
    return state->input.throttle != 0.0f || state->input.steer != 0.0f;
}

static inline float kw_ahead_of_driver(const kw_view *view, double distance) {
    return (float)kw_track_gap(view->track, view->fix.distance, distance);
}

// path.c
// The road, less the vehicle's own half width and its clearance.
kw_corridor kw_usable_road(const kw_driver_def *def, const kw_section *section);
// Fills in all of `view` that comes after `fix`.
void kw_look_ahead(kw_view *view);
// The offset for a kw_driver_route::side, and the side for an offset.
float kw_side_offset(const kw_view *view, float side, float ahead);
float kw_side_through(const kw_view *view, float offset, float ahead);
// The fastest that a bend can be taken, by grip and by steering lock.
float kw_corner_speed(const kw_view *view, float curvature);
void kw_trace_path(const kw_view *view, const kw_driver_route *route, kw_path *path);
// The fastest that it may go now, for the corners and for an open track's end.
float kw_path_speed(const kw_view *view, const kw_path *path);

// traffic.c
void kw_watch_traffic(const kw_view *view, kw_traffic *traffic);
// What the rivals alongside leave free. Its sides never cross.
kw_corridor kw_gap_alongside(const kw_view *view, const kw_traffic *traffic);
// The fastest at which it can still stop for those on its path.
float kw_following_speed(const kw_view *view, const kw_traffic *traffic, const kw_path *path);

// route.c: `path` comes in as that of the present route, and leaves as that of the chosen one.
void kw_choose_route(kw_driver *driver, const kw_view *view, const kw_traffic *traffic,
                     kw_path *path);

// drift.c
// Whether a drift to `side` can follow a path of this curvature, which it then does at any speed.
bool kw_drift_holds(const kw_view *view, int32_t side, float curvature);
// Starts, steers and ends drifts, by changing `input`.
void kw_drift(kw_driver *driver, const kw_view *view, const kw_path *path, kw_aim aim,
              float seconds, kw_input *input);

// maneuver.c: bends `aim` and lowers `speed` to what there is room for. True if it has set `input`
// to back up instead.
bool kw_maneuver(kw_driver *driver, const kw_view *view, kw_aim *aim, float seconds, float *speed,
                 kw_input *input);

#endif
