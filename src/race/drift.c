// Drifting. It hops just short of a bend that a drift can hold for long enough to earn a boost,
// steers between the drift's two radii, and lets go when the path leaves them.
#include "race/driver.h"

// After the hop, the stick that begins a drift, and the most that does not.
#define PICKING_STEER 0.3f
#define WAITING_STEER 0.24f
// It starts only at this many times the least speed, and for this many times the least charge.
#define SPEED_MARGIN 1.3f
#define CHARGE_MARGIN 1.25f
// Shares of the widest and the tightest curvature: within the first two it plans to drift, and
// outside the other two it lets go.
#define PLANNED_WIDE 0.9f
#define PLANNED_TIGHT 0.85f
#define RELEASE_WIDE 0.3f
#define RELEASE_TIGHT 1.4f
// It gives up if the drift has not begun this long after the hop should have ended, in seconds.
#define LONGEST_WAIT 0.6f
// While the bend goes on, it puts up with cutting inside its path until it wants this share.
#define RELEASE_IN_BEND (-0.5f)

bool kw_drift_holds(const kw_view *view, int32_t side, float curvature) {
    float inward = curvature * (float)side;
    return inward * view->def->vehicle.drift.wide_radius >= PLANNED_WIDE &&
           inward * view->def->vehicle.drift.tight_radius <= PLANNED_TIGHT;
}

static float hop_time(const kw_view *view) {
    float gravity = kw_length(view->self->gravity);
    return gravity > 0.0f ? sqrtf(8.0f * view->def->vehicle.drift.hop_height / gravity) : 0.0f;
}

// The side to drift to, or 0. The less keen it is, the longer a bend must be to tempt it.
static int32_t pick_side(const kw_view *view, const kw_path *path, kw_aim aim) {
    const kw_driver_def *def = view->def;
    float keenness = def->drifting * def->skill;
    if (keenness <= 0.0f || def->vehicle.drift.tight_radius <= 0.0f ||
        view->self->grounded < KW_WHEEL_COUNT || view->self->drift.side != 0 ||
        view->speed < kw_max(SPEED_MARGIN * def->vehicle.drift.min_speed, KW_CAREFUL_SPEED)) {
        return 0;
    }
    // A hop flies straight, so the path must not bend far from under it.
    float hop = view->speed * hop_time(view);
    float strays = 0.5f * fabsf(aim.curvature) * hop * hop;
    float length = view->speed * def->vehicle.drift.charge * CHARGE_MARGIN / keenness;
    float range = (float)(view->marks - 2) * view->spacing + view->first_mark;
    if (strays > def->clearance || length > 2.0f * range) {
        return 0;
    }
    int32_t side = (int32_t)kw_sign(kw_along(view, path->curvatures, hop));
    int32_t looks = (int32_t)(kw_min(length, range - hop) / view->spacing) + 1;
    for (int32_t i = 0; i <= looks; i++) {
        if (!kw_drift_holds(view, side,
                            kw_along(view, path->curvatures, hop + (float)i * view->spacing))) {
            return 0;
        }
    }
    bool is_turning_in = aim.curvature * (float)side > 0.0f;
    return is_turning_in ? side : 0;
}

static bool goes_on(const kw_driver *driver, const kw_view *view, const kw_path *path, kw_aim aim) {
    const kw_driver_def *def = view->def;
    float inward = aim.curvature * (float)driver->last.drift;
    if (view->self->drift.side != driver->last.drift) {
        return view->self->drift.side == 0 && inward * view->turn_radius > -WAITING_STEER &&
               driver->last.drift_time < hop_time(view) + LONGEST_WAIT;
    }
    bool is_in_bend = kw_drift_holds(
        view, driver->last.drift, kw_along(view, path->curvatures, def->look_ahead * view->speed));
    return view->speed > KW_CAREFUL_SPEED &&
           inward * def->vehicle.drift.wide_radius >
               (is_in_bend ? RELEASE_IN_BEND : RELEASE_WIDE) &&
           inward * def->vehicle.drift.tight_radius < RELEASE_TIGHT;
}

void kw_drift(kw_driver *driver, const kw_view *view, const kw_path *path, kw_aim aim,
              float seconds, kw_input *input) {
    int32_t was = driver->last.drift;
    driver->last.drift_time += seconds;
    if (was != 0) {
        driver->last.drift = goes_on(driver, view, path, aim) ? was : 0;
    } else if (!view->is_swinging) {
        driver->last.drift = pick_side(view, path, aim);
    }
    driver->last.drift_time = driver->last.drift == was ? driver->last.drift_time : 0.0f;
    if (driver->last.drift == 0) {
        return;
    }
    float side = (float)driver->last.drift;
    float widest = 1.0f / view->def->vehicle.drift.wide_radius;
    float inward = side * input->steer;
    if (view->self->drift.side != 0) {
        float span = kw_max(1.0f / view->def->vehicle.drift.tight_radius - widest, FLT_EPSILON);
        inward = kw_clamp(2.0f * (side * aim.curvature - widest) / span - 1.0f, -1.0f, 1.0f);
    } else if (side * aim.curvature >= PLANNED_WIDE * widest) {
        inward = kw_max(inward, PICKING_STEER);
    } else {
        inward = kw_min(inward, WAITING_STEER);
    }
    input->steer = side * inward;
    input->buttons |= KW_BUTTON_DRIFT;
}
