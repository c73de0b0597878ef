#include "geometry/facets.h"

void kw_triangle_corners(const kw_shape *shape, uint32_t index, kw_point corners[3]) {
    kw_facet_corners(shape->geometry, index, corners);
    for (uint32_t k = 0; k < 3; k++) {
        corners[k] = kw_dmul(corners[k], kw_widen(shape->scale));
    }
}

static void corners_about(const kw_shape *shape, kw_point origin, uint32_t index,
                          kw_point corners[3]) {
    kw_facet_corners(shape->geometry, index, corners);
    for (uint32_t k = 0; k < 3; k++) {
        corners[k] = kw_dsub(kw_dmul(corners[k], kw_widen(shape->scale)), origin);
    }
}

// All but its surface and its active edges.
static kw_triangle outline(const kw_point corners[3], kw_point area, uint32_t index) {
    kw_point normal = kw_dunit(area);
    return (kw_triangle){
        .corners = {kw_narrow(corners[0]), kw_narrow(corners[1]), kw_narrow(corners[2])},
        .normal = kw_narrow(normal),
        .offset = (float)kw_ddot(normal, corners[0]),
        .index = index};
}

static void label(const kw_shape *shape, kw_triangle *triangle) {
    uint32_t active = kw_facet_edges(shape, triangle->index);
    triangle->surface = kw_facet_surface(shape, triangle->index);
    triangle->active_front = (uint8_t)(active % KW_ACTIVE_BACK);
    triangle->active_back = (uint8_t)(active / KW_ACTIVE_BACK);
}

kw_triangle kw_triangle_at(const kw_shape *shape, kw_point origin, uint32_t index) {
    kw_point corners[3];
    corners_about(shape, origin, index, corners);
    kw_triangle triangle =
        outline(corners, kw_area_vector(corners[0], corners[1], corners[2]), index);
    label(shape, &triangle);
    return triangle;
}

bool kw_triangle_across(const kw_shape *shape, uint32_t index, uint32_t edge, kw_vec3 *normal) {
    uint32_t link = kw_facet_link(shape->geometry, index, edge);
    if (link == KW_NONE) {
        return false;
    }
    kw_point corners[3];
    kw_triangle_corners(shape, index, corners);
    kw_point apex = kw_dmul(kw_facet_apex(shape->geometry, link), kw_widen(shape->scale));
    *normal = kw_narrow(kw_dunit(kw_area_vector(corners[(edge + 1) % 3], corners[edge], apex)));
    return true;
}

kw_vec3 kw_triangle_normal(const kw_shape *shape, uint32_t index, kw_point origin, kw_vec3 point) {
    kw_point c[3];
    corners_about(shape, kw_move(origin, point), index, c);
    kw_point area = kw_area_vector(c[0], c[1], c[2]);
    if (kw_is_smoothed(shape->geometry)) {
        // Each corner weighs as much as the area between the point and the opposite edge.
        kw_point weights = {kw_dmax(kw_ddot(area, kw_dcross(c[1], c[2])), 0.0),
                            kw_dmax(kw_ddot(area, kw_dcross(c[2], c[0])), 0.0),
                            kw_dmax(kw_ddot(area, kw_dcross(c[0], c[1])), 0.0)};
        return kw_blend_normal(shape, index, kw_dunit(weights));
    }
    return kw_narrow(kw_dunit(area));
}

typedef struct search {
    const kw_shape *shape;
    kw_point origin;
    // The box, about the origin.
    kw_point center, half_size, travel;
    // All that it passes through.
    kw_bounds swept;
    double limit;
    kw_triangle_visitor *visit;
    void *context;
} search;

static bool crosses_plane(const search *s, kw_point corner, kw_point area) {
    // A box that only touches must not be lost to the rounding of its own sides.
    const double generous = 1.0 + 1e-5;
    kw_point spread = {fabs(area.x), fabs(area.y), fabs(area.z)};
    double start = kw_ddot(area, kw_dsub(s->center, corner));
    double move = kw_ddot(area, s->travel) * s->limit * generous;
    double reach = kw_ddot(spread, s->half_size) * generous;
    return start + kw_dmin(move, 0.0) <= reach && start + kw_dmax(move, 0.0) >= -reach;
}

static void offer(search *s, uint32_t index) {
    kw_point corners[3];
    corners_about(s->shape, s->origin, index, corners);
    kw_point area = kw_area_vector(corners[0], corners[1], corners[2]);
    if (s->limit < 0.0 || !crosses_plane(s, corners[0], area)) {
        return;
    }
    kw_triangle triangle = outline(corners, area, index);
    const kw_vec3 *c = triangle.corners;
    kw_bounds bounds = {kw_min3(c[0], kw_min3(c[1], c[2])), kw_max3(c[0], kw_max3(c[1], c[2]))};
    if (kw_bounds_overlap(&bounds, &s->swept)) {
        label(s->shape, &triangle);
        s->limit = kw_dmin(s->limit, (double)s->visit(s->context, &triangle));
    }
}

static double offer_leaf(void *context, uint32_t leaf) {
    search *s = context;
    for (uint32_t index = kw_leaf_first(leaf); index < kw_leaf_end(leaf); index++) {
        offer(s, index);
    }
    return s->limit;
}

static void search_mesh(search *s, kw_point lower, kw_point upper) {
    const kw_bvh_node *nodes = s->shape->geometry->mesh->nodes;
    kw_point shrink = kw_dreciprocal(kw_widen(s->shape->scale));
    kw_bounds box = {kw_narrow(kw_dmul(kw_move(s->origin, s->swept.lower), shrink)),
                     kw_narrow(kw_dmul(kw_move(s->origin, s->swept.upper), shrink))};
    uint32_t leaves[KW_BVH_FEW];
    uint32_t count = kw_bvh_gather(nodes, 0, &box, leaves);
    if (count == KW_NONE) {
        kw_passage passage = kw_passage_of(kw_dmul(lower, shrink), kw_dmul(upper, shrink),
                                           kw_dmul(s->travel, shrink));
        kw_bvh_sweep(nodes, 0, &passage, s->limit, offer_leaf, s);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        (void)offer_leaf(s, kw_leaf_at(nodes, leaves[i]));
    }
}

// The cells along one axis that the box covers during a period, in the order that it reaches them.
typedef struct cell_run {
    uint32_t first, count;
    bool backward;
} cell_run;

static cell_run cells_under(const kw_stride *stride, kw_period period, uint32_t samples) {
    uint32_t low = kw_grid_cell(kw_stride_low(stride, period), samples);
    uint32_t high = kw_grid_cell(kw_stride_high(stride, period), samples);
    bool backward = stride->travel < 0.0;
    return (cell_run){backward ? high : low, period.from <= period.to ? high - low + 1 : 0,
                      backward};
}

static uint32_t cell_at(cell_run run, uint32_t step) {
    return run.backward ? run.first - step : run.first + step;
}

static void search_row(search *s, const kw_passage *passage, uint32_t row, kw_period in_row) {
    const kw_height_field *field = s->shape->geometry->height_field;
    cell_run columns = cells_under(&passage->axes[0], in_row, field->columns);
    for (uint32_t step = 0; step < columns.count; step++) {
        uint32_t column = cell_at(columns, step);
        const float *here = &field->heights[row * field->columns + column];
        const float *next = here + field->columns;
        float low = kw_min(kw_min(here[0], here[1]), kw_min(next[0], next[1]));
        float high = kw_max(kw_max(here[0], here[1]), kw_max(next[0], next[1]));
        kw_period period = kw_period_within(in_row, &passage->axes[0], column, column + 1.0);
        if (period.from > s->limit) {
            return;
        }
        period = kw_period_within(period, &passage->axes[1], (double)low, (double)high);
        if (period.from <= period.to) {
            uint32_t cell = row * (field->columns - 1) + column;
            offer(s, 2 * cell);
            offer(s, 2 * cell + 1);
        }
    }
}

static void search_field(search *s, kw_point lower, kw_point upper) {
    const kw_height_field *field = s->shape->geometry->height_field;
    kw_grid grid = kw_grid_of(s->shape);
    kw_passage passage = kw_passage_of(kw_grid_point(&grid, lower), kw_grid_point(&grid, upper),
                                       kw_dmul(s->travel, grid.factor));
    kw_period over = kw_period_over_grid(s->shape->geometry, &passage, 1.0);
    cell_run rows = cells_under(&passage.axes[2], over, field->rows);
    for (uint32_t step = 0; step < rows.count; step++) {
        uint32_t row = cell_at(rows, step);
        kw_period in_row = kw_period_within(over, &passage.axes[2], row, row + 1.0);
        if (in_row.from > s->limit) {
            return;
        }
        search_row(s, &passage, row, in_row);
    }
}

void kw_visit_triangles(const kw_shape *shape, kw_point origin, kw_bounds box, kw_vec3 travel,
                        kw_triangle_visitor *visit, void *context) {
    kw_point lower = kw_widen(box.lower), upper = kw_widen(box.upper);
    search s = {.shape = shape,
                .origin = origin,
                .center = kw_dscale(kw_dadd(lower, upper), 0.5),
                .half_size = kw_dscale(kw_dsub(upper, lower), 0.5),
                .travel = kw_widen(travel),
                .swept = kw_bounds_sweep(box, travel),
                .limit = 1.0,
                .visit = visit,
                .context = context};
    if (shape->type == KW_SHAPE_MESH) {
        search_mesh(&s, kw_dadd(origin, lower), kw_dadd(origin, upper));
    } else {
        search_field(&s, kw_dadd(origin, lower), kw_dadd(origin, upper));
    }
}
