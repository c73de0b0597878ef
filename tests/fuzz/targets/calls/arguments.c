#include "fuzz/targets/calls/calls.h"

#include <string.h>

static uint32_t some_generation(session *s, uint32_t right) {
    return dice_one_in(&s->dice, 32) ? dice_below(&s->dice, 4) : right;
}

kw_body some_body(session *s) {
    kw_body body = body_in_slot(s->world, dice_below(&s->dice, 256));
    body.generation = some_generation(s, body.generation);
    return body;
}

kw_vehicle some_vehicle(session *s) {
    kw_vehicle vehicle = vehicle_in_slot(s->world, dice_below(&s->dice, 256));
    vehicle.generation = some_generation(s, vehicle.generation);
    return vehicle;
}

kw_point some_point(session *s) {
    // Things in exactly one place have no direction between them.
    return kw_move((kw_point){0.0, 1.0, 0.0},
                   dice_one_in(&s->dice, 4) ? KW_ZERO : dice_wild_vector(&s->dice, 3.0f));
}

kw_pose some_pose(session *s) {
    kw_pose pose = {some_point(s), KW_NO_ROTATION};
    if (dice_one_in(&s->dice, 2)) {
        kw_vec3 axis = dice_wild_vector(&s->dice, 1.0f);
        pose.rotation = (kw_quat){axis.x, axis.y, axis.z, dice_wild(&s->dice, 1.0f)};
    }
    return pose;
}

kw_shape some_shape(session *s) {
    kw_vec3 size = kw_abs3(dice_wild_vector(&s->dice, 3.0f));
    uint32_t kind = dice_below(&s->dice, KW_SHAPE_HULL + FAIR_GEOMETRIES);
    switch (kind) {
    case KW_SHAPE_BOX:
        return kw_shape_box(size);
    case KW_SHAPE_SPHERE:
        return kw_shape_sphere(size.x);
    case KW_SHAPE_CAPSULE:
        return kw_shape_capsule(size.x, size.y);
    case KW_SHAPE_CYLINDER:
        return kw_shape_cylinder(size.x, size.y);
    default:
        break;
    }
    kw_shape shape = kw_shape_geometry(s->geometry->items[kind - KW_SHAPE_HULL]);
    shape.scale = dice_one_in(&s->dice, 2) ? size : shape.scale;
    return shape;
}

void edit(session *s, const kw_field_table *table, void *def) {
    dice_retune(&s->dice, table, def, dice_below(&s->dice, 6));
    if (dice_one_in(&s->dice, 16)) {
        const kw_field *field = &table->fields[dice_below(&s->dice, table->count)];
        float anything = dice_wild(&s->dice, 1e3f);
        memcpy((char *)def + field->offset, &anything, sizeof anything);
    }
}
