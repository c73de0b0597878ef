// What the driver's parts share: its view of one tick, and the path that it means to take.
#ifndef KW_RACE_DRIVER_H
#define KW_RACE_DRIVER_H

#include "race/track.h"

typedef struct kw_view {
    const kw_track *track;
    const kw_driver_def *def;
    const kw_vehicle_state *self;
    // Where it is, and the road there.
    kw_fix fix;
    kw_section road;
    // The braking that it counts on, in m/s^2.
    float braking;
} kw_view;

// The offsets between which the vehicle's centre may be.
typedef struct kw_corridor {
    float right, left;
} kw_corridor;

// The road, less the vehicle's own half width and its clearance.
static inline kw_corridor kw_usable_road(const kw_driver_def *def, const kw_section *section) {
    float middle = 0.5f * (section->point.left - section->point.right);
    float spare = section->point.left + section->point.right - def->vehicle.width;
    float room = kw_max(0.5f * spare - def->clearance, 0.0f);
    return (kw_corridor){middle - room, middle + room};
}

// The speed from which `braking` slows to `speed` within `distance`.
static inline float kw_entry_speed(float speed, float braking, float distance) {
    return sqrtf(speed * speed + 2.0f * braking * kw_max(distance, 0.0f));
}

typedef struct kw_traffic {
    // What the rivals alongside and ahead leave free. Its sides never cross.
    kw_corridor gap;
    // The fastest at which it can still stop for those in its way.
    float speed;
} kw_traffic;

kw_traffic kw_watch_traffic(const kw_view *view, const kw_vehicle_state *field, uint32_t count);

// The offset of the driver's path at a section.
float kw_path_offset(const kw_driver *driver, const kw_section *section);

// The fastest that a bend can be taken, by grip and by steering lock.
float kw_corner_speed(const kw_view *view, float curvature, float most);

// The fastest from which it can slow for every corner ahead, and for an open track's end.
float kw_path_speed(const kw_driver *driver, const kw_view *view);

#endif
