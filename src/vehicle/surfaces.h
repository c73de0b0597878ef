// A world's table of surfaces.
#ifndef KW_VEHICLE_SURFACES_H
#define KW_VEHICLE_SURFACES_H

#include "base/memory.h"
#include "base/vec.h"

#include "kartwheel/surface.h"

typedef struct kw_surface {
    uint32_t id;
    kw_surface_def def;
} kw_surface;

// In order of id.
typedef KW_ARRAY(kw_surface) kw_surfaces;

// Plain road, if the id is not set.
const kw_surface_def *kw_surface_of(const kw_surfaces *surfaces, uint32_t id);

kw_status kw_surfaces_set(kw_surfaces *surfaces, kw_memory *memory, uint32_t id,
                          const kw_surface_def *def, kw_error *error);

// The bumps of a rough surface, -0.5 to 0.5. They belong to the place, so a parked vehicle is still
// and the rear wheels meet what the front ones did.
float kw_bump_at(kw_point place);

#endif
