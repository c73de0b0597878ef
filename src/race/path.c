// The path that a driver means to take, a blend of a lane and the smooth line, and its speed.
#include "race/driver.h"

// The slowest that it takes a corner, in m/s, however tight.
#define CRAWL 3.0f
// The share of full lock that it plans to use. The rest is kept for corrections.
#define PLANNED_LOCK 0.85f
#define LOCK_HALVINGS 6
// It is at a corner's speed this long before the corner, in seconds.
#define SETTLING_TIME 0.15f
// The most sections that it looks at in one tick.
#define MAX_LOOKS 64.0f

float kw_path_offset(const kw_driver *driver, const kw_section *section) {
    kw_corridor road = kw_usable_road(&driver->def, section);
    float lane = kw_lerp(road.right, road.left, 0.5f * (driver->last.lane + 1.0f));
    return kw_lerp(lane, kw_clamp(section->line, road.right, road.left), driver->last.line);
}

// A lane shares the centre line's centre of curvature, so its radius differs by its offset.
static float path_curvature(const kw_driver *driver, const kw_section *section) {
    float stretch = 1.0f + section->curvature * kw_path_offset(driver, section);
    float in_lane = section->curvature / kw_max(stretch, 0.25f);
    return fabsf(kw_lerp(in_lane, section->line_curvature, driver->last.line));
}

static bool can_steer(const kw_view *view, float curvature, float speed) {
    return curvature * kw_curve_evaluate(&view->def->vehicle.turn_radius, speed) <= PLANNED_LOCK;
}

float kw_corner_speed(const kw_view *view, float curvature, float most) {
    float grip = view->def->daring * view->self->limits.cornering;
    float fast = curvature * most * most > grip ? sqrtf(grip / curvature) : most;
    if (fast <= CRAWL || can_steer(view, curvature, fast)) {
        return kw_min(kw_max(fast, CRAWL), most);
    }
    // Where even a crawl is too wide, it slows only for as long as that tightens the turn.
    float tightest = kw_curve_evaluate(&view->def->vehicle.turn_radius, CRAWL);
    curvature = kw_min(curvature, 0.95f * PLANNED_LOCK / tightest);
    float slow = CRAWL;
    for (int i = 0; i < LOCK_HALVINGS; i++) {
        float middle = 0.5f * (slow + fast);
        *(can_steer(view, curvature, middle) ? &slow : &fast) = middle;
    }
    return slow;
}

float kw_path_speed(const kw_driver *driver, const kw_view *view) {
    const kw_track *track = view->track;
    float top = driver->def.pace * view->self->limits.top_speed;
    float speed = top;
    float settling = SETTLING_TIME * kw_max(view->self->speed, 0.0f);
    if (!track->info.closed) {
        float to_end = (float)(track->info.length - view->fix.distance);
        float spare = to_end - driver->def.vehicle.length - driver->def.clearance - settling;
        speed = kw_min(speed, kw_entry_speed(0.0f, view->braking, spare));
    }
    float step = (float)track->step;
    float sections =
        kw_min((top * top / (2.0f * view->braking) + settling) / step + 2.0f, (float)track->pieces);
    int32_t stride = (int32_t)(sections / MAX_LOOKS) + 1;
    // Strides start from a multiple, so that it looks at the same sections from tick to tick.
    for (int32_t i = -(int32_t)view->fix.station.piece % stride; i < (int32_t)sections;
         i += stride) {
        float ahead = ((float)i - view->fix.station.share) * step - settling;
        if (kw_entry_speed(0.0f, view->braking, ahead) >= speed) {
            break;
        }
        const kw_section *section = kw_track_section(track, view->fix.station.piece, i);
        float corner = kw_corner_speed(view, path_curvature(driver, section), speed);
        speed = kw_min(speed, kw_entry_speed(corner, view->braking, ahead));
    }
    return speed;
}
