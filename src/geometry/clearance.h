// The early out for a chassis that rides clear of the ground, as nearly all do in every tick.
#ifndef KW_GEOMETRY_CLEARANCE_H
#define KW_GEOMETRY_CLEARANCE_H

#include "base/lanes_rotation.h"
#include "geometry/collide.h"

// A box in each lane, that moves in a straight line. `center` is from the ground's origin, and
// `half` takes in the margin that is to be kept.
typedef struct kw_moving_boxes {
    kw_wide_mat3 axes;
    kw_wide3 center, half, travel;
} kw_moving_boxes;

// A bit for each of the first `count` that stays clear of `ground`, a mesh or a height field that
// is not turned. It is unset if that is not plain to see. `memos` are as in kw_placed.
uint32_t kw_boxes_stay_clear(const kw_moving_boxes *boxes, uint32_t count, const kw_shape *ground,
                             struct kw_bvh_memo *const memos[KW_LANES]);

// The same for the box round the solid `a`, with the margin of the path. It is false if the ground
// is turned.
bool kw_stays_clear(const kw_placed *a, const kw_placed *ground, const kw_approach_path *path);

// Asks for the samples of a height field near a place to be brought into the cache.
void kw_prefetch_field(const kw_shape *ground, float x, float z);

#endif
