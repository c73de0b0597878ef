// A short cut for a cylinder against a mesh or a height field: what a wheel with a shape asks for
// every tick.
#ifndef KW_GEOMETRY_SWEEP_WHEEL_H
#define KW_GEOMETRY_SWEEP_WHEEL_H

#include "geometry/nearby.h"

typedef struct kw_wheel_hit {
    // Above 1 for a miss, and the rest is then not set.
    float fraction;
    // In the ground's axes, and from where the cylinder's centre starts. Of a line along which it
    // lies level on a face, the point is the middle.
    kw_vec3 point, normal;
    uint32_t triangle;
    bool on_edge;
} kw_wheel_hit;

// Finds the first touch of the cylinder whose box is `mover`, taking no notice of any filter. False
// for the hard cases, which need the general sweep: an overlap at the start, a touch on a
// boundary or on the cylinder's end, and triangles that are huge, thin or many.
bool kw_sweep_wheel(const kw_shape *ground, const kw_mover *mover, kw_wheel_hit *hit);

#endif
