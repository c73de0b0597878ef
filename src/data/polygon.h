// Cutting a face into triangles.
#ifndef KW_DATA_POLYGON_H
#define KW_DATA_POLYGON_H

#include "base/vec.h"

// Writes the 3 * (count - 2) indices of triangles that cover the polygon and keep its winding. It
// may be concave, and a little bent. `corners` index `vertices`, and are used up.
void kw_triangulate(const kw_vec3 *vertices, uint32_t *corners, uint32_t count, uint32_t *indices);

#endif
