#include "dynamics/body_def.h"

#include "geometry/shape.h"

static const char *const motions[] = {"static", "kinematic", "dynamic", NULL};
static const char *const shapes[] = {"box",      "sphere", "capsule",      "cylinder", "hull",
                                     "compound", "mesh",   "height_field", NULL};

// The shape's own limits depend on its type, and kw_shape_check applies them.
#define KW_DEF kw_body_def
static const kw_field fields[] = {
    KW_CHOICE(motion, motions, "Whether it stays put, keeps its velocities, or obeys forces."),
    KW_CHOICE(shape.type, shapes, "The kind of shape."),
    KW_FLOAT(shape.box, "m", 0, 1e6, "A box's full sizes."),
    KW_FLOAT(shape.radius, "m", 0, 1e6, "Of a sphere or a capsule."),
    KW_FLOAT(shape.length, "m", 0, 1e6, "Between the centres of a capsule's ends."),
    KW_FLOAT(shape.scale, "", 0, 1e4, "Stretches geometry along its own axes."),
    KW_BITS(shape.surface, "The game's number for what it is made of."),
    KW_FLOAT(mass, "kg", 0.001, 1e9, "Of a dynamic body, spread evenly through its shape."),
    KW_FLOAT(friction, "", 0, 10, "A contact has the geometric mean of its two bodies' friction."),
    KW_FLOAT(bounce, "", 0, 1, "Share of the closing speed that comes back. The larger counts."),
    KW_FLOAT(drag, "1/s", 0, 100, "How fast it loses speed to the air."),
    KW_FLOAT(angular_drag, "1/s", 0, 100, "How fast it loses spin to the air."),
    KW_FLAG(trigger, "Nothing hits it, and it reports what enters and leaves."),
    KW_FILTER_FIELDS,
    KW_USER_DATA_FIELD,
};

static kw_status check(const void *record, kw_error *error) {
    const kw_body_def *def = record;
    KW_TRY(kw_shape_check(&def->shape, error));
    if (def->shape.type == KW_SHAPE_CYLINDER) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "shape.type is cylinder, which is for casts only: give a body a hull");
    }
    if (def->motion == KW_MOTION_DYNAMIC && !kw_shape_is_solid(&def->shape)) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "motion is dynamic, but a %s must be static or kinematic",
                       shapes[def->shape.type]);
    }
    if (def->motion == KW_MOTION_DYNAMIC && def->trigger) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "motion is dynamic, but a trigger must be static or kinematic");
    }
    return KW_OK;
}

const kw_field_table *kw_body_fields(void) {
    static const kw_field_table table = KW_TABLE("body", fields, check);
    return &table;
}

const kw_field_table *kw_body_plain_fields(void) {
    static const kw_field_table table = KW_TABLE("body", fields, NULL);
    return &table;
}

kw_body_def kw_body_defaults(void) {
    return (kw_body_def){
        .size = sizeof(kw_body_def),
        .motion = KW_MOTION_STATIC,
        .shape = kw_shape_box(kw_splat(1.0f)),
        .mass = 10.0f,
        .friction = 0.6f,
        .angular_drag = 0.05f,
        .filter = KW_MEETS_EVERYTHING,
    };
}
