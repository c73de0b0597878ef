#include "geometry/touch.h"

// A point this near to an edge, in metres, is on it.
#define ON_EDGE 1e-5
// The sine by which a neighbour may rise through the plane of a touch: above the error of a normal.
#define GRAZING 1e-3

kw_edge_verdict kw_judge_edges(const kw_shape *shape, const kw_triangle *triangle,
                               const kw_touch *touch) {
    kw_edge_verdict verdict = {0};
    for (uint32_t k = 0; k < 3; k++) {
        kw_point from = kw_widen(triangle->corners[k]);
        kw_point along = kw_dunit(kw_dsub(kw_widen(triangle->corners[(k + 1) % 3]), from));
        kw_point outward = kw_dcross(along, kw_widen(triangle->normal));
        if (kw_ddot(outward, kw_dsub(touch->on_b, from)) < -ON_EDGE) {
            continue;
        }
        verdict.edges |= 1U << k;
        kw_vec3 neighbour;
        if (kw_triangle_across(shape, triangle->index, k, &neighbour)) {
            kw_point into_neighbour = kw_dcross(along, kw_widen(neighbour));
            verdict.blocked = verdict.blocked || kw_ddot(into_neighbour, touch->normal) > GRAZING;
        }
    }
    verdict.sharp =
        (verdict.edges & (uint32_t)(triangle->active_front | triangle->active_back)) != 0;
    return verdict;
}
