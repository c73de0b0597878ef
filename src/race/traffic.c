// Seeing rivals, and the two reflexes that hold between choices of route: leaving room for those
// alongside, and slowing for those in the way.
#include "race/driver.h"

// It follows this far behind, in seconds.
#define FOLLOWING_TIME 0.05f
// It allows for a rival's drift across the road over this long, in seconds.
#define DRIFT_TIME 0.3f
// It waits this many lengths short of a rival that has stopped, which leaves both room to turn.
#define WAITING_LENGTHS 1.25f
// From too near a rival, it drops back at this share of the rival's speed.
#define DROPPING_BACK 0.1f
// The most kw_path::excess, in radians, that the road's spare width makes up for.
#define MAX_EXCESS 0.2f

// False for one that is on another leg of the track, as on a bridge overhead.
static bool see(const kw_view *view, const kw_vehicle_state *other, kw_rival *seen) {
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
    float ahead = kw_ahead_of_driver(view, fix.distance);
    float beside = fix.offset - view->fix.offset;
    float squared = kw_length_squared(kw_offset(view->self->pose.position, other->pose.position));
    float speed = kw_dot(other->velocity, road.forward);
    float asked = kw_clamp(other->input.throttle * other->limits.top_speed, 0.0f, KW_MAX_SPEED);
    *seen = (kw_rival){.ahead = ahead,
                       .offset = fix.offset,
                       .apart = kw_sign(ahead) * sqrtf(kw_max(squared - beside * beside, 0.0f)),
                       .speed = speed,
                       .drift = kw_dot(other->velocity, road.across),
                       .wanted_speed = speed > KW_CRAWL ? kw_max(asked, speed) : speed,
                       .breadth = 0.5f * (def->vehicle.width + spread),
                       .is_driven = kw_is_driven(other),
                       .is_hazard = kw_is_hazard(other)};
    return true;
}

// When there are too many, the furthest is forgotten.
static void add(kw_traffic *traffic, kw_rival rival) {
    if (traffic->count < KW_MAX_RIVALS) {
        traffic->rivals[traffic->count++] = rival;
        return;
    }
    kw_rival *furthest = traffic->rivals;
    for (kw_rival *r = furthest + 1; r < traffic->rivals + KW_MAX_RIVALS; r++) {
        furthest = fabsf(r->apart) > fabsf(furthest->apart) ? r : furthest;
    }
    if (fabsf(rival.apart) < fabsf(furthest->apart)) {
        *furthest = rival;
    }
}

void kw_watch_traffic(const kw_view *view, kw_traffic *traffic) {
    const kw_driver_def *def = view->def;
    float sight = view->first_mark + (float)(view->marks - 1) * view->spacing;
    float behind = 2.0f * def->vehicle.length + def->clearance;
    traffic->count = 0;
    for (const kw_vehicle_state *other = view->field; other < view->field + view->count; other++) {
        kw_vec3 between = kw_offset(view->self->pose.position, other->pose.position);
        kw_rival rival;
        if (other != view->self && kw_length_squared(between) < sight * sight &&
            see(view, other, &rival) && rival.apart > -behind) {
            add(traffic, rival);
        }
    }
}

kw_corridor kw_gap_alongside(const kw_view *view, const kw_traffic *traffic) {
    const kw_driver_def *def = view->def;
    kw_corridor gap = {-FLT_MAX, FLT_MAX};
    for (const kw_rival *r = traffic->rivals; r < traffic->rivals + traffic->count; r++) {
        float soon = r->apart + (r->speed - view->speed) * DRIFT_TIME;
        float beside = r->offset - view->fix.offset;
        if (kw_min(fabsf(r->apart), fabsf(soon)) > def->vehicle.length + 0.5f * def->clearance ||
            fabsf(beside) < 0.75f * def->vehicle.width) {
            continue;
        }
        float offset = r->offset + r->drift * def->look_ahead;
        float room = r->breadth + 0.5f * def->clearance;
        if (beside < 0.0f) {
            gap.right = kw_max(gap.right, offset + room);
        } else {
            gap.left = kw_min(gap.left, offset - room);
        }
    }
    if (gap.right > gap.left) {
        gap.right = gap.left = 0.5f * (gap.right + gap.left);
    }
    return gap;
}

// Whether the rival is on the path where the driver's nose would reach it, or is just in front.
static bool is_in_the_way(const kw_view *view, const kw_rival *r, const kw_path *path) {
    float length = view->def->vehicle.length;
    float closing = view->speed - r->speed;
    float space = kw_max(r->apart - length, 0.0f);
    float time = kw_min(space / kw_max(closing, KW_STANDSTILL), DRIFT_TIME);
    float reached = kw_max(r->ahead - length + kw_max(r->speed, 0.0f) * time, 0.0f);
    float error = view->fix.offset - kw_along(view, path->offsets, 0.0f);
    float fade =
        kw_max(1.0f - reached / (2.0f * length + view->def->look_ahead * fabsf(view->speed)), 0.0f);
    float offset = kw_along(view, path->offsets, reached) + error * fade;
    return fabsf(r->offset + r->drift * time - offset) < r->breadth;
}

// The fastest at which it could still stop behind each, were that to brake as hard as itself.
float kw_following_speed(const kw_view *view, const kw_traffic *traffic, const kw_path *path) {
    const kw_driver_def *def = view->def;
    float most = FLT_MAX;
    for (const kw_rival *r = traffic->rivals; r < traffic->rivals + traffic->count; r++) {
        // A bend that is too tight to steer is taken in single file, and well apart, as the one in
        // front may have to back up.
        bool is_single_file = path->excess > MAX_EXCESS && r->ahead > 0.0f && r->is_driven;
        if (r->is_hazard) {
            continue;
        }
        if (!is_single_file &&
            (r->apart < 0.9f * def->vehicle.length || !is_in_the_way(view, r, path))) {
            continue;
        }
        float speed = kw_max(r->speed, 0.0f);

        float stopped = is_single_file ? 1.0f : 1.0f - speed / KW_CRAWL;
        float waiting = WAITING_LENGTHS * def->vehicle.length * stopped;
        float spare = r->apart - def->vehicle.length - def->clearance -
                      kw_max(FOLLOWING_TIME * view->speed, waiting);
        float allowed = spare > 0.0f ? kw_entry_speed(speed, view->braking, spare)
                                     : kw_max(speed + spare, (1.0f - DROPPING_BACK) * speed);
        // If the path leads past the rival in the end, it creeps on and feels its way round.
        bool leads_past = fabsf(kw_along(view, path->offsets, r->ahead) - r->offset) > r->breadth;
        most = kw_min(most, leads_past && !is_single_file ? kw_max(allowed, KW_CRAWL) : allowed);
    }
    return most;
}
