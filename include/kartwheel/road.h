/// @file
/// The triangles of a road and its walls along a track, for a game that has no meshes of its own. A
/// road never changes, and any number of threads may use it at once.
#ifndef KARTWHEEL_ROAD_H
#define KARTWHEEL_ROAD_H

#include "kartwheel/geometry.h"
#include "kartwheel/track.h"

typedef struct kw_road_def {
    uint32_t size;
    /// 0 to 100 m. 0 builds no walls.
    float wall_height;
    /// The surface ids of the triangles, each 0 to 65535.
    uint32_t road_surface, wall_surface;
} kw_road_def;

typedef struct kw_road {
    /// Ready for kw_mesh_create and for drawing: the road faces up, and the walls face the road.
    /// Its arrays live until the road is destroyed.
    kw_mesh_def mesh;
    /// Where the mesh's body goes. Vertices are measured from the middle of the track.
    kw_pose pose;
} kw_road;

/// Walls of 1.5 m. The road is surface 0, and the walls are surface 1.
KW_API kw_road_def kw_road_defaults(void);
KW_API const kw_field_table *kw_road_fields(void);

/// Builds triangles with the track's allocator. No wall stands on any part of the road, so level
/// crossings and hairpins stay open. The road does not need the track afterwards.
KW_API kw_road *kw_road_create(const kw_track *track, const kw_road_def *def, kw_error *error);
/// NULL is ignored.
KW_API void kw_road_destroy(kw_road *road);

#endif
