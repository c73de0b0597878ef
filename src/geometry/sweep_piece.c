#include "geometry/sweep_piece.h"

// The sine below which a line or a face of the moving shape lies level with a plane.
#define LEVEL 1e-4
// Hits this near to each other, in metres, are at the same moment.
#define SAME_DISTANCE 1e-6
// Normals whose cosine is above this belong to the same plane.
#define SAME_PLANE (1.0 - 1e-6)

static double lean(kw_point axis, kw_point normal) {
    double sine = kw_ddot(axis, normal);
    if (fabs(sine) < LEVEL) {
        return 0.0;
    }
    return sine < 0.0 ? 1.0 : -1.0;
}

// The middle of the part of a shape that is lowest along `up`, and half of it if it is a line.
static kw_point lowest_part(const kw_convex *shape, kw_point up, kw_point *half_line) {
    *half_line = (kw_point){0.0, 0.0, 0.0};
    if (shape->type == KW_SHAPE_HULL) {
        return kw_convex_support(shape, kw_dneg(up));
    }
    kw_point axis = shape->axes[1];
    double end = lean(axis, up);
    kw_point middle = kw_dadd_scaled(shape->center, axis, end * shape->half.y);
    if (shape->type == KW_SHAPE_BOX) {
        middle = kw_dadd_scaled(middle, shape->axes[0], lean(shape->axes[0], up) * shape->half.x);
        return kw_dadd_scaled(middle, shape->axes[2], lean(shape->axes[2], up) * shape->half.z);
    }
    if (end == 0.0) {
        *half_line = kw_dscale(axis, shape->half.y);
    }
    if (shape->type != KW_SHAPE_CYLINDER) {
        return kw_dadd_scaled(middle, up, -shape->radius);
    }
    kw_point across = kw_dcross(axis, kw_dcross(up, axis));
    double sine = kw_dlength(across);
    return sine < LEVEL ? middle : kw_dadd_scaled(middle, across, -shape->half.x / sine);
}

// Cuts a line down to its part over a face that is wider by `slack`. False if none is left.
static bool clip_line(kw_touch_line *line, kw_point middle, const kw_point *corners, uint32_t count,
                      kw_point normal, double slack) {
    kw_point from = corners[count - 1];
    for (uint32_t k = 0; k < count; from = corners[k++]) {
        kw_point outward = kw_dcross(kw_dsub(corners[k], from), normal);
        double beyond = kw_ddot(outward, kw_dsub(middle, from));
        double slope = kw_ddot(outward, line->half_line);
        if (slack >= 0.0 && beyond + fabs(slope) <= 0.0) {
            continue;
        }
        beyond -= slack * kw_dlength(outward);
        if (beyond > fabs(slope)) {
            return false;
        }
        if (slope > 0.0) {
            line->high = kw_dmin(line->high, -beyond / slope);
        } else if (slope < 0.0) {
            line->low = kw_dmax(line->low, -beyond / slope);
        }
    }
    return line->low <= line->high;
}

bool kw_sweep_onto_face(const kw_sweep *sweep, kw_plane plane, double height,
                        const kw_point *corners, uint32_t count, kw_touch *touch,
                        kw_touch_line *line) {
    double fraction = height > 0.0 ? height / -kw_ddot(plane.normal, sweep->travel) : 0.0;
    kw_point lowest = lowest_part(&sweep->moving, plane.normal, &line->half_line);
    lowest = kw_dadd_scaled(lowest, sweep->travel, fraction);
    line->low = -1.0;
    line->high = 1.0;
    // An overlap's shortest way out is through the face if no edge is nearer than it is deep.
    double gap = kw_dmin(height, 0.0);
    if (!clip_line(line, lowest, corners, count, plane.normal, sweep->slack + gap)) {
        return false;
    }
    *touch = (kw_touch){fraction, gap, plane.normal,
                        kw_dadd_scaled(lowest, plane.normal, -kw_plane_height(plane, lowest))};
    return true;
}

bool kw_sweep_search(const kw_sweep *sweep, const kw_convex *target, kw_touch *touch) {
    if (!kw_touch_first(&sweep->moving, target, sweep->travel, sweep->hit.fraction, touch)) {
        return false;
    }
    if (touch->fraction == 0.0) {
        *touch = kw_touch_at_start(&sweep->moving, target);
    }
    return true;
}

// Whether a touch is another stretch of the line that has been hit already, on the next triangle.
static bool continues_line(const kw_sweep *sweep, const kw_touch *touch) {
    kw_point between = kw_dsub(touch->on_b, sweep->hit.on_b);
    return sweep->line.low < sweep->line.high &&
           kw_ddot(between, between) < SAME_DISTANCE * SAME_DISTANCE &&
           kw_ddot(touch->normal, sweep->hit.normal) > SAME_PLANE;
}

void kw_sweep_offer(kw_sweep *sweep, const kw_touch *touch, const kw_touch_line *line,
                    uint32_t surface, uint32_t triangle) {
    // A shape that merely rests on a surface is free to slide along it or leave it.
    bool leaving = touch->fraction == 0.0 && touch->gap > -SAME_DISTANCE &&
                   kw_ddot(touch->normal, sweep->travel) >= 0.0;
    if (leaving || !kw_sweep_accepts(sweep, touch->normal)) {
        return;
    }
    if (sweep->found && line != NULL && continues_line(sweep, touch)) {
        sweep->line.low = kw_dmin(sweep->line.low, line->low);
        sweep->line.high = kw_dmax(sweep->line.high, line->high);
        if (line->low <= 0.0 && line->high >= 0.0) {
            sweep->surface = surface;
            sweep->triangle = triangle;
        }
        return;
    }
    bool nearer = touch->fraction == sweep->hit.fraction
                      ? !sweep->found || touch->gap < sweep->hit.gap
                      : touch->fraction < sweep->hit.fraction;
    if (nearer) {
        sweep->found = true;
        sweep->hit = *touch;
        sweep->line = line != NULL ? *line : KW_POINT_OF_FACE;
        sweep->on_edge = line == NULL;
        sweep->surface = surface;
        sweep->triangle = triangle;
    }
}
