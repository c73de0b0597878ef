// Keeping clear of rivals: leaving room for those alongside, going round those that it is catching,
// and slowing for those that it cannot go round.
#include "race/driver.h"

#include "base/rotation.h"

// It starts to go round a rival this long before it would reach it, in seconds.
#define PASSING_TIME 1.5f
// It follows this far behind, in seconds.
#define FOLLOWING_TIME 0.1f
// It allows for a rival's drift across the road over this long, in seconds.
#define DRIFT_TIME 0.3f
// Going round a rival that has stopped takes this many lengths, and this speed in m/s.
#define SWERVE_LENGTHS 1.5f
#define SWERVE_SPEED 2.0f

// A rival, as the driver sees it.
typedef struct rival {
    // Centre to centre along the road, and its offset.
    float ahead, offset;
    // Along the road, and across it to the left.
    float speed, drift;
    // Centre to centre across the road, when the two just touch.
    float breadth;
} rival;

// False for one that is on another leg of the track, as on a bridge overhead.
static bool see(const kw_view *view, const kw_vehicle_state *other, rival *seen) {
    const kw_driver_def *def = view->def;
    kw_fix fix = kw_track_fix(view->track, other->pose.position, &view->fix.distance);
    if (fix.outside > def->vehicle.width ||
        fabsf(fix.height - view->fix.height) > def->vehicle.length) {
        return false;
    }
    kw_section road = kw_track_blend(view->track, fix.station);
    kw_vec3 nose = kw_rotate(other->pose.rotation, KW_FORWARD);
    float spread = fabsf(kw_dot(nose, road.across)) * def->vehicle.length +
                   fabsf(kw_dot(nose, road.forward)) * def->vehicle.width;
    // Inside a bend the way is shorter than along the centre line.
    float stretch = kw_max(1.0f + road.curvature * 0.5f * (fix.offset + view->fix.offset), 0.25f);
    *seen = (rival){.ahead = stretch *
                             (float)kw_track_gap(view->track, view->fix.distance, fix.distance),
                    .offset = fix.offset,
                    .speed = kw_dot(other->velocity, road.forward),
                    .drift = kw_dot(other->velocity, road.across),
                    .breadth = 0.5f * (def->vehicle.width + spread)};
    return true;
}

// Keeps to the side that it is on, unless the rival is still ahead and only the other has room.
static void leave_room(const kw_view *view, const rival *r, kw_corridor *gap) {
    kw_corridor road = kw_usable_road(view->def, &view->road);
    float offset = r->offset + r->drift * DRIFT_TIME;
    float to_left = offset + r->breadth + view->def->clearance;
    float to_right = offset - r->breadth - view->def->clearance;
    bool goes_left = view->fix.offset >= r->offset;
    if (r->ahead > view->def->vehicle.length) {
        bool left_is_free = to_left <= road.left + view->def->clearance / 2.0f;
        bool right_is_free = to_right >= road.right - view->def->clearance / 2.0f;
        if (!left_is_free && !right_is_free) {
            return;
        }
        goes_left = left_is_free && (goes_left || !right_is_free);
    }
    if (goes_left) {
        gap->right = kw_max(gap->right, to_left);
    } else {
        gap->left = kw_min(gap->left, to_right);
    }
}

// The fastest at which it could still stop behind the rival, were that to brake as hard as itself.
static float following_speed(const kw_view *view, const rival *r) {
    const kw_driver_def *def = view->def;
    float beside = r->offset - view->fix.offset;
    float closing = r->drift - kw_dot(view->self->velocity, view->road.across);
    float soon = beside + closing * DRIFT_TIME;
    float nearest = beside * soon < 0.0f ? 0.0f : kw_min(fabsf(beside), fabsf(soon));
    if (r->ahead < 0.5f * def->vehicle.length || nearest > r->breadth + 0.25f * def->clearance) {
        return FLT_MAX;
    }
    float speed = kw_max(r->speed, 0.0f);
    float space = r->ahead - def->vehicle.length - def->clearance;
    float wanted = kw_max(FOLLOWING_TIME * view->self->speed,
                          SWERVE_LENGTHS * def->vehicle.length * (1.0f - speed / SWERVE_SPEED));
    if (space >= wanted) {
        return kw_max(kw_entry_speed(speed, view->braking, space - wanted), SWERVE_SPEED);
    }
    // Too near: it drops back over a second, or creeps on for as long as there is any space.
    return kw_max(speed + space - wanted, space > 0.0f ? SWERVE_SPEED : 0.0f);
}

kw_traffic kw_watch_traffic(const kw_view *view, const kw_vehicle_state *field, uint32_t count) {
    const kw_driver_def *def = view->def;
    kw_traffic traffic = {{-FLT_MAX, FLT_MAX}, FLT_MAX};
    float speed = kw_max(view->self->speed, 0.0f);
    float alongside = def->vehicle.length + def->clearance;
    float near = alongside + (SWERVE_LENGTHS + 1.0f) * def->vehicle.length;
    float sight = near + speed * (PASSING_TIME + speed / (2.0f * view->braking));
    for (const kw_vehicle_state *other = field; other < field + count; other++) {
        kw_vec3 between = kw_offset(view->self->pose.position, other->pose.position);
        rival r;
        if (other == view->self || kw_length_squared(between) > sight * sight ||
            kw_dot(between, view->road.forward) < -near || !see(view, other, &r)) {
            continue;
        }
        float closing = kw_max(speed - r.speed, 0.0f);
        if (r.ahead > -alongside && r.ahead < near + closing * PASSING_TIME) {
            leave_room(view, &r, &traffic.gap);
        }
        traffic.speed = kw_min(traffic.speed, following_speed(view, &r));
    }
    if (traffic.gap.right > traffic.gap.left) {
        traffic.gap.right = traffic.gap.left = 0.5f * (traffic.gap.right + traffic.gap.left);
    }
    return traffic;
}
