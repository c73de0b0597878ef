// The height map. The including file names its course type `course_def`.
#ifndef KW_RALLY_KERNEL_TERRAIN_H
#define KW_RALLY_KERNEL_TERRAIN_H

#include "rally/kernel/contact.h"

// Where an origin is on the grid, so that a point near it needs no division.
typedef struct terrain_view {
    const course_def *course;
    int32_t column, row;
    fine x, z;
    fine per_cell;
} terrain_view;

static inline terrain_view view_terrain(const course_def *course, place origin) {
    terrain_view view = {.course = course};
    if (course->heights != NULL) {
        view.column = count_cells(origin.x, course->cell_size, &view.x);
        view.row = count_cells(origin.z, course->cell_size, &view.z);
        view.per_cell = over(REAL(1, 1), course->cell_size);
    }
    return view;
}

static inline size_t onto_grid(int32_t index, uint32_t count) {
    return index < 0 ? 0 : ((uint32_t)index < count ? (size_t)index : count - 1);
}

// The ground at an offset from the origin: a height of the grid, and how far above it.
typedef struct ground_sample {
    coordinate base;
    fine rise;
    vec normal;
} ground_sample;

// The cell under a point: the height of its first corner, the rises along its near, far and
// first edges, and the shares of the way across it.
typedef struct ground_cell {
    coordinate base;
    fine near_rise, far_rise, first_rise;
    fine x, z;
} ground_cell;

static inline ground_cell cell_under(const terrain_view *view, vec at) {
    const course_def *course = view->course;
    if (course->heights == NULL) {
        return (ground_cell){0};
    }
    fine x = view->x + mul(at.x, view->per_cell);
    fine z = view->z + mul(at.z, view->per_cell);
    int32_t column = view->column + whole_below(x);
    int32_t row = view->row + whole_below(z);
    const real *near = course->heights + onto_grid(row, course->rows) * course->columns;
    const real *far = course->heights + onto_grid(row + 1, course->rows) * course->columns;
    size_t first = onto_grid(column, course->columns);
    size_t second = onto_grid(column + 1, course->columns);
    return (ground_cell){.base = (coordinate)near[first],
                         .near_rise = refine(near[second] - near[first]),
                         .far_rise = refine(far[second] - far[first]),
                         .first_rise = refine(far[first] - near[first]),
                         .x = x - from_whole(whole_below(x)),
                         .z = z - from_whole(whole_below(z))};
}

// Of its highest corner, over its base.
static inline fine cell_top(const ground_cell *cell) {
    return greater(greater(cell->near_rise, 0), cell->first_rise + greater(cell->far_rise, 0));
}

// Each cell is a bilinear patch, and the normal is that of the patch itself.
static inline ground_sample sample_cell(const course_def *course, const ground_cell *cell) {
    if (course->heights == NULL) {
        return (ground_sample){0, 0, {0, ONE, 0}};
    }
    fine rise_x = blend(cell->near_rise, cell->far_rise, cell->z);
    fine rise_z = cell->first_rise + mul(cell->far_rise - cell->near_rise, cell->x);
    ground_sample ground = {.base = cell->base,
                            .rise = mul(cell->near_rise, cell->x) + mul(rise_z, cell->z)};
    (void)measure((vec){-rise_x, refine(course->cell_size), -rise_z}, &ground.normal);
    return ground;
}

// How far from a surface a point may be and still be pushed by it in this substep. It allows for
// the point's being flung by its springs as fast as the fastest point moves.
static inline fine contact_reach(const car_pace *pace, const car_state *car) {
    real fastest = 0;
    for (int32_t i = 0; i < POINTS; i++) {
        vec v = car->velocity[i];
        fastest = greater(fastest, magnitude(v.x) + magnitude(v.y) + magnitude(v.z));
    }
    return 2 * SKIN + times(pace->seconds, fastest);
}

// The ground is read where each point is about to be, so that a rise is met before it is entered.
static inline int32_t touch_ground(const course_def *course, place origin, const car_pace *pace,
                                   const car_state *car, fine reach, contact *contacts) {
    terrain_view view = view_terrain(course, origin);
    int32_t count = 0;
    for (int32_t i = 0; i < POINTS; i++) {
        vec at = add(car->position[i], travel(car->velocity[i], pace->seconds));
        ground_cell cell = cell_under(&view, at);
        fine base = offset_along(origin.y, cell.base);
        if (car->position[i].y - reach > base + cell_top(&cell)) {
            continue;
        }
        ground_sample ground = sample_cell(course, &cell);
        at.y = base + ground.rise;
        contacts[count] = (contact){
            .point = i, .normal = ground.normal, .level = dot(at, ground.normal), .grip = ONE};
        count += gap_of(car, &contacts[count]) < reach ? 1 : 0;
    }
    return count;
}

#endif
