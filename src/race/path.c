// The road ahead as a driver of some skill sees it, and the paths and speeds of routes along it.
#include "race/driver.h"

// The share of full lock that it plans to use. The rest is kept for corrections.
#define PLANNED_LOCK 0.85f
// It is at a corner's speed this long before the corner, in seconds.
#define SETTLING_TIME 0.1f
// Surveyed edges wobble, so marks are no nearer than this many of its own lengths, or metres.
#define MARK_LENGTHS 1.5f
#define MARK_METRES 3.5f

// What is left at no skill, as shares of the def's own.
#define NOVICE_PACE 0.8f
#define NOVICE_DARING 0.6f
#define NOVICE_LINE 0.4f
// A novice strays by up to this share of the way to an edge, and anew in this many lengths.
#define NOVICE_STRAYING 0.6f
#define STRAYING_LENGTHS 25.0
// Seconds between choices of route.
#define NOVICE_THINKING 0.5f
#define EXPERT_THINKING 0.125f

kw_corridor kw_usable_road(const kw_driver_def *def, const kw_section *section) {
    float margin = 0.5f * def->vehicle.width + def->clearance;
    // On the outside of a bend its nose reaches further out than its middle.
    float overhang = kw_clamp(0.25f * section->curvature * def->vehicle.length, -0.25f, 0.25f) *
                     def->vehicle.length;
    return (kw_corridor){
        kw_keep_on_road(section, -section->point.right, margin + kw_max(-overhang, 0.0f)),
        kw_keep_on_road(section, section->point.left, margin + kw_max(overhang, 0.0f))};
}

// From -1 to 1, and unrelated for any two cells or seeds.
static float scatter(uint32_t seed, uint32_t cell) {
    uint32_t bits = (seed + 1U) * 0x9e3779b9U + cell;
    for (int round = 0; round < 3; round++) {
        bits = (bits ^ bits >> 15U) * 0x2c1b3c6dU;
    }
    return (float)(bits >> 8U) / (float)(1U << 23U) - 1.0f;
}

// Smooth along the track, and across its start line.
static float straying(const kw_view *view, const kw_section *section) {
    const kw_track *track = view->track;
    double cell_length = STRAYING_LENGTHS * (double)view->def->vehicle.length;
    uint32_t cells = (uint32_t)(track->info.length / cell_length) + 1;
    double at = (double)(section - track->sections.items) / track->pieces * cells;
    uint32_t cell = (uint32_t)at;
    float t = (float)(at - cell);
    return kw_lerp(scatter(view->def->seed, cell % cells),
                   scatter(view->def->seed, (cell + 1) % cells), t * t * (3.0f - 2.0f * t));
}

static float squeeze(float offset, float right, float left, float side) {
    return kw_lerp(offset, side > 0.0f ? left : right, fabsf(side));
}

static void set_mark(kw_view *view, uint32_t mark, const kw_section *section) {
    const kw_driver_def *def = view->def;
    kw_corridor road = kw_usable_road(def, section);
    float lane = kw_lerp(road.right, road.left, 0.5f * (def->lane + 1.0f));
    float own = kw_lerp(lane, kw_clamp(section->line, road.right, road.left),
                        def->line * kw_lerp(NOVICE_LINE, 1.0f, def->skill));
    if (def->skill < 1.0f) {
        float side = NOVICE_STRAYING * (1.0f - def->skill) * straying(view, section);
        own = squeeze(own, road.right, road.left, side);
    }
    view->sections[mark] = section;
    view->rights[mark] = road.right;
    view->lefts[mark] = road.left;
    view->own[mark] = own;
}

static void set_marks(kw_view *view) {
    const kw_track *track = view->track;
    float step = (float)track->step;
    float stopping = view->fastest * (view->fastest / (2.0f * view->braking) + SETTLING_TIME);
    float range = kw_max(view->fastest * KW_HORIZON, stopping) + 2.0f * view->def->vehicle.length;
    range = kw_min(range, (float)track->info.length);
    float least = kw_min(MARK_LENGTHS * view->def->vehicle.length, MARK_METRES);
    // Two marks are behind it, and the last has no curvature of its own.
    int32_t stride = (int32_t)(kw_max(range / (KW_MAX_MARKS - 4), least) / step) + 1;
    // Strides start from a multiple, so that it looks at the same sections from tick to tick.
    int32_t first = -(int32_t)view->fix.station.piece % stride - stride;
    view->spacing = (float)stride * step;
    view->first_mark = ((float)first - view->fix.station.share) * step;
    view->marks = kw_min_u32((uint32_t)(range / view->spacing) + 4, KW_MAX_MARKS);
    for (uint32_t i = 0; i < view->marks; i++) {
        set_mark(view, i,
                 kw_track_section(track, view->fix.station.piece, first + (int32_t)i * stride));
    }
}

static float lock_speed(const kw_view *view, float step) {
    return kw_lerp(KW_CRAWL, view->fastest, step / (KW_LOCK_SPEEDS - 1));
}

static float with_spot_turn(const kw_driver_def *def, float radius, float speed) {
    float rate = def->vehicle.spot_turn_rate;
    speed = kw_max(fabsf(speed), KW_STANDSTILL);
    return radius * rate > speed ? speed / rate : radius;
}

void kw_look_ahead(kw_view *view) {
    const kw_driver_def *def = view->def;
    const kw_vehicle_state *self = view->self;
    view->speed = self->speed > 0.0f
                      ? sqrtf(self->speed * self->speed + self->side_speed * self->side_speed)
                      : self->speed;
    view->road = kw_track_blend(view->track, view->fix.station);
    view->up = kw_direction(kw_section_up(&view->road), KW_UP);
    view->nose = kw_direction(kw_flatten(kw_rotate(self->pose.rotation, KW_FORWARD), view->up),
                              view->road.forward);
    view->top_speed = def->pace * kw_lerp(NOVICE_PACE, 1.0f, def->skill) * self->limits.top_speed;
    view->daring = def->daring * kw_lerp(NOVICE_DARING, 1.0f, def->skill);
    view->grip = kw_max(view->daring * self->limits.cornering, 0.1f);
    view->braking = kw_max(view->daring * self->limits.braking, 0.1f);
    view->thinking_time = kw_lerp(NOVICE_THINKING, EXPERT_THINKING, def->skill);
    view->turn_radius = with_spot_turn(def, kw_max(self->limits.turn_radius, 0.1f), view->speed);
    view->fastest = kw_max(self->limits.top_speed, view->speed) + KW_CRAWL;
    float radius = 0.0f;
    for (int i = 0; i < KW_LOCK_SPEEDS; i++) {
        float speed = lock_speed(view, (float)i);
        radius =
            kw_max(radius,
                   with_spot_turn(def, kw_curve_evaluate(&def->vehicle.turn_radius, speed), speed));
        view->radii[i] = radius;
    }
    set_marks(view);
}

float kw_side_offset(const kw_view *view, float side, float ahead) {
    float edge = kw_along(view, side > 0.0f ? view->lefts : view->rights, ahead);
    return kw_lerp(kw_along(view, view->own, ahead), edge, fabsf(side));
}

float kw_side_through(const kw_view *view, float offset, float ahead) {
    float own = kw_along(view, view->own, ahead);
    float room = fabsf(kw_along(view, offset > own ? view->lefts : view->rights, ahead) - own);
    return kw_clamp((offset - own) / kw_max(room, view->def->vehicle.width), -1.0f, 1.0f);
}

float kw_corner_speed(const kw_view *view, float curvature) {
    float fast = view->fastest;
    if (curvature * fast * fast > view->grip) {
        fast = kw_max(sqrtf(view->grip / curvature), KW_CRAWL);
    }
    if (curvature * view->radii[KW_LOCK_SPEEDS - 1] <= PLANNED_LOCK) {
        return fast;
    }
    // Where even a crawl is too wide, it slows only for as long as that tightens the turn.
    float radius = kw_max(PLANNED_LOCK / curvature, 1.05f * view->radii[0]);
    for (int i = 1; i < KW_LOCK_SPEEDS; i++) {
        if (view->radii[i] > radius) {
            float share = (radius - view->radii[i - 1]) / (view->radii[i] - view->radii[i - 1]);
            return kw_min(fast, lock_speed(view, (float)(i - 1) + share));
        }
    }
    return fast;
}

// A Hermite cubic from the shift and its slope down to nothing.
static float shift_at(const kw_view *view, const kw_driver_route *route, float since) {
    if (since <= 0.0f) {
        return route->shift + route->slope * kw_max(since, view->first_mark);
    }
    float t = kw_min(since / route->length, 1.0f);
    float left = (1.0f - t) * (1.0f - t);
    return left * (route->shift * (1.0f + 2.0f * t) + route->slope * route->length * t);
}

// How many marks the present drift will carry it past.
static uint32_t drifted_marks(const kw_view *view, const kw_path *path) {
    uint32_t mark = 0;
    bool has_begun = false;
    for (; view->drift != 0 && mark < view->marks; mark++) {
        bool holds = kw_drift_holds(view, view->drift, path->curvatures[mark]);
        bool is_gentle =
            fabsf(path->curvatures[mark]) * view->def->vehicle.drift.wide_radius < 1.0f;
        if (!holds && (has_begun || !is_gentle)) {
            break;
        }
        has_begun |= holds && mark > 1;
    }
    return mark;
}

static void plan_speeds(const kw_view *view, kw_path *path) {
    uint32_t drifted = drifted_marks(view, path);
    float speed = view->fastest;
    path->excess = 0.0f;
    for (uint32_t i = view->marks; i-- > 0;) {
        float chord = path->stretches[i] * view->spacing, curvature = fabsf(path->curvatures[i]);
        speed = kw_min(kw_entry_speed(speed, view->braking, chord),
                       i < drifted ? view->fastest : kw_corner_speed(view, curvature));
        path->speeds[i] = speed;
        path->excess += chord * kw_max(curvature - PLANNED_LOCK / view->radii[0], 0.0f);
    }
}

void kw_trace_path(const kw_view *view, const kw_driver_route *route, kw_path *path) {
    kw_point points[KW_MAX_MARKS];
    float since = view->first_mark - kw_ahead_of_driver(view, route->from);
    float spare = 0.5f * view->def->clearance;
    for (uint32_t i = 0; i < view->marks; i++) {
        float offset = squeeze(view->own[i], view->rights[i], view->lefts[i], route->side) +
                       shift_at(view, route, since + (float)i * view->spacing);
        path->offsets[i] = kw_clamp(offset, view->rights[i] - spare, view->lefts[i] + spare);
        points[i] = kw_section_point(view->sections[i], path->offsets[i]);
    }
    for (uint32_t i = 0; i < view->marks; i++) {
        uint32_t at = kw_max_u32(kw_min_u32(i, view->marks - 2), 1);
        float chord = kw_length(kw_offset(points[at], points[at + 1]));
        path->curvatures[i] = kw_curvature_through(points[at - 1], points[at], points[at + 1],
                                                   kw_section_up(view->sections[at]));
        path->stretches[i] = kw_max(chord / view->spacing, 1.0f - KW_INSIDE_LIMIT);
    }
    plan_speeds(view, path);
}

float kw_path_speed(const kw_view *view, const kw_path *path) {
    float settling = SETTLING_TIME * kw_max(view->speed, 0.0f);
    float speed = kw_along(view, path->speeds, settling);
    if (!view->track->info.closed) {
        float to_end = (float)(view->track->info.length - view->fix.distance);
        float spare = to_end - view->def->vehicle.length - view->def->clearance - settling;
        speed = kw_min(speed, kw_entry_speed(0.0f, view->braking, spare));
    }
    return speed;
}
