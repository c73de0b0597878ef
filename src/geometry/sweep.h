// Casts of solid shapes. kw_cast_against hands them on to here.
#ifndef KW_GEOMETRY_SWEEP_H
#define KW_GEOMETRY_SWEEP_H

#include "geometry/cast.h"

// As kw_cast_against, for the casts that have a shape. It skips rays.
uint32_t kw_cast_shapes_against(const kw_placed *target, kw_point origin, const kw_cast *casts,
                                uint32_t count, kw_cast_hit *hits);

// One such cast by the general method, with no short cut. Returns whether it replaced the hit.
bool kw_cast_pieces(const kw_placed *target, kw_point cast_origin, const kw_cast *cast,
                    kw_cast_hit *hit);

#endif
