// Reads and writes one member of KW_LANES bodies at once.
#ifndef KW_DYNAMICS_RIGID_LANES_H
#define KW_DYNAMICS_RIGID_LANES_H

#include "base/lanes.h"
#include "dynamics/rigid.h"

_Static_assert(offsetof(kw_rigid, travel) == offsetof(kw_rigid, axes) + sizeof(kw_mat3) &&
                   offsetof(kw_rigid, swing) == offsetof(kw_rigid, travel) + sizeof(kw_vec3) &&
                   offsetof(kw_build, radius) == offsetof(kw_build, reach) + sizeof(kw_bounds),
               "these are read and written with the vector before them");

// The vector at `offset` in each body, and into `after` the float that follows it.
static inline kw_wide3 kw_read_each(kw_rigid *const bodies[KW_LANES], size_t offset,
                                    kw_wide *after) {
    kw_wide3 v = {kw_wide_load((const char *)bodies[0] + offset),
                  kw_wide_load((const char *)bodies[1] + offset),
                  kw_wide_load((const char *)bodies[2] + offset)};
    *after = kw_wide_load((const char *)bodies[3] + offset);
    kw_wide_transpose(&v.x, &v.y, &v.z, after);
    return v;
}

static inline void kw_write_each(kw_rigid *const bodies[KW_LANES], size_t offset, kw_wide3 v,
                                 kw_wide after) {
    kw_wide_transpose(&v.x, &v.y, &v.z, &after);
    kw_wide_store((char *)bodies[0] + offset, v.x);
    kw_wide_store((char *)bodies[1] + offset, v.y);
    kw_wide_store((char *)bodies[2] + offset, v.z);
    kw_wide_store((char *)bodies[3] + offset, after);
}

// From `origin` to each centre of mass.
static inline kw_wide3 kw_offsets_of(kw_point origin, kw_rigid *const bodies[KW_LANES]) {
    return kw_wide3_of4(
        kw_offset(origin, bodies[0]->state.center), kw_offset(origin, bodies[1]->state.center),
        kw_offset(origin, bodies[2]->state.center), kw_offset(origin, bodies[3]->state.center));
}

#endif
