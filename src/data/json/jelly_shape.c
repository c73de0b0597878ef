// A jelly body's outline, and the pins, frames and springs on it.
#include "data/json/jelly.h"

static const kw_key keys[] = {
    {"ring", "{'type': 'number', 'exclusiveMinimum': 0}",
     "A shape: its radius in metres. Its points run anticlockwise from +X."},
    {"points", "{'type': 'integer', 'minimum': 3, 'maximum': 256}",
     "Of a ring. The default is 16."},
    {"box", KW_PAIR_OF(KW_NUMBER),
     "A shape: its width and height. Its points run anticlockwise from the lower left."},
    {"polygon", KW_LIST_OF(KW_PAIR_OF(KW_NUMBER)), "A shape: its corners, in either winding."},
    {"spacing", "{'type': 'number', 'minimum': 0}",
     "Cuts the sides of a box or a polygon into edges no longer than this, in metres."},
    {"pinned", KW_LIST_OF(KW_INDEX), "The points that are nailed to the world."},
    {"frames", KW_LIST_OF(KW_LIST_OF(KW_INDEX)),
     "The points of each rigid frame. The default is one frame that has them all."},
    {"struts", KW_LIST_OF(KW_PAIR_OF(KW_INDEX)), "The two points of each inner spring."},
    {0},
};

const kw_form kw_jelly_shape_form = {.name = "jelly_shape", .keys = keys};

static const double largest = 2e4;

static kw_status read_vector(const kw_node *node, kw_vec2 *vector, kw_error *error) {
    uint32_t count = 0;
    double values[2];
    KW_TRY(kw_read_list(node, 2, 2, &count, error));
    for (uint32_t i = 0; i < 2; i++) {
        kw_node item = kw_item(node, i);
        KW_TRY(kw_read_number(&item, -largest, largest, &values[i], error));
    }
    *vector = (kw_vec2){(float)values[0], (float)values[1]};
    return KW_OK;
}

static kw_status read_ring(const kw_node *ring, const kw_node *points, kw_jelly_shape *shape,
                           kw_error *error) {
    double radius = 0.0;
    uint32_t count = 16;
    KW_TRY(kw_read_number(ring, 0.0, largest, &radius, error));
    KW_TRY(points->value != NULL ? kw_read_whole(points, KW_JELLY_MAX_POINTS, &count, error)
                                 : KW_OK);
    return kw_node_blame(ring, kw_jelly_shape_ring(shape, (float)radius, count, error), error);
}

static kw_status read_polygon(const kw_node *node, float spacing, kw_jelly_shape *shape,
                              kw_error *error) {
    kw_vec2 corners[KW_JELLY_MAX_POINTS];
    uint32_t count = 0;
    KW_TRY(kw_read_list(node, 3, KW_JELLY_MAX_POINTS, &count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        KW_TRY(read_vector(&item, &corners[i], error));
    }
    return kw_node_blame(node, kw_jelly_shape_polygon(shape, corners, count, spacing, error),
                         error);
}

static kw_status read_outline(const kw_node *node, kw_jelly_shape *shape, kw_error *error) {
    kw_node ring = kw_member(node, "ring"), box = kw_member(node, "box");
    kw_node polygon = kw_member(node, "polygon");
    kw_node points = kw_member(node, "points"), spacing = kw_member(node, "spacing");
    if ((ring.value != NULL) + (box.value != NULL) + (polygon.value != NULL) != 1) {
        return kw_refuse(node, error, "must have exactly one of \"ring\", \"box\" and \"polygon\"");
    }
    if (ring.value != NULL) {
        return spacing.value == NULL
                   ? read_ring(&ring, &points, shape, error)
                   : kw_refuse(&spacing, error, "is not for a ring, which takes \"points\"");
    }
    if (points.value != NULL) {
        return kw_refuse(&points, error, "is for a ring; other shapes take \"spacing\"");
    }
    double step = 0.0;
    KW_TRY(spacing.value != NULL ? kw_read_number(&spacing, 0.0, largest, &step, error) : KW_OK);
    if (polygon.value != NULL) {
        return read_polygon(&polygon, (float)step, shape, error);
    }
    kw_vec2 size;
    KW_TRY(read_vector(&box, &size, error));
    return kw_node_blame(&box, kw_jelly_shape_box(shape, size, (float)step, error), error);
}

// Adds the pin and the frames of `mark` to each point in a list.
static kw_status mark_points(const kw_node *list, kw_jelly_point mark, kw_jelly_shape *shape,
                             kw_error *error) {
    uint32_t count = 0;
    KW_TRY(kw_read_list(list, 0, KW_JELLY_MAX_POINTS, &count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(list, i);
        uint32_t point = 0;
        KW_TRY(kw_read_whole(&item, shape->point_count - 1, &point, error));
        shape->points[point].pinned = shape->points[point].pinned != 0 || mark.pinned != 0;
        shape->points[point].frames |= mark.frames;
    }
    return KW_OK;
}

static kw_status read_frames(const kw_node *node, kw_jelly_shape *shape, kw_error *error) {
    uint32_t count = 0;
    KW_TRY(kw_read_list(node, 0, KW_JELLY_MAX_FRAMES, &count, error));
    for (uint32_t i = 0; i < shape->point_count; i++) {
        shape->points[i].frames = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        KW_TRY(mark_points(&item, (kw_jelly_point){.frames = 1U << i}, shape, error));
    }
    return KW_OK;
}

static kw_status read_struts(const kw_node *node, kw_jelly_shape *shape, kw_error *error) {
    KW_TRY(kw_read_list(node, 0, KW_JELLY_MAX_SPRINGS, &shape->spring_count, error));
    for (uint32_t i = 0; i < shape->spring_count; i++) {
        kw_node item = kw_item(node, i), a = kw_item(&item, 0), b = kw_item(&item, 1);
        uint32_t ends = 0;
        KW_TRY(kw_read_list(&item, 2, 2, &ends, error));
        KW_TRY(kw_read_whole(&a, shape->point_count - 1, &shape->springs[i].a, error));
        KW_TRY(kw_read_whole(&b, shape->point_count - 1, &shape->springs[i].b, error));
    }
    return KW_OK;
}

kw_status kw_read_jelly_shape(const kw_node *node, kw_jelly_shape *shape, kw_error *error) {
    kw_node pinned = kw_member(node, "pinned"), frames = kw_member(node, "frames");
    kw_node struts = kw_member(node, "struts");
    KW_TRY(read_outline(node, shape, error));
    if (pinned.value != NULL) {
        KW_TRY(mark_points(&pinned, (kw_jelly_point){.pinned = 1}, shape, error));
    }
    KW_TRY(frames.value != NULL ? read_frames(&frames, shape, error) : KW_OK);
    return struts.value != NULL ? read_struts(&struts, shape, error) : KW_OK;
}
