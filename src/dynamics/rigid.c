#include "dynamics/rigid.h"

#include "base/fields.h"
#include "base/lanes.h"

#define KW_DEF kw_rigid_state
static const kw_field state_fields[] = {
    KW_PLACE(center),
    KW_ROTATION(rotation, ""),
    KW_FLOAT(velocity, "", -2 * KW_MAX_SPEED, 2 * KW_MAX_SPEED, ""),
    KW_FLOAT(spin, "", -2 * KW_MAX_SPIN, 2 * KW_MAX_SPIN, ""),
    KW_STATE(force),
    KW_STATE(torque),
    KW_FLOAT(moved, "", -KW_WILDEST, KW_WILDEST, ""),
    KW_FLOAT(turned, "", -KW_WILDEST, KW_WILDEST, ""),
    KW_STATE(pressed),
    KW_STATE(still_time),
    KW_FLAG(asleep, ""),
    KW_FLAG(fresh, ""),
    KW_INT(detail, KW_DETAIL_FULL, KW_DETAIL_UNSEEN, ""),
};

const kw_field_table *kw_rigid_state_fields(void) {
    static const kw_field_table table = KW_TABLE("motion", state_fields, NULL);
    return &table;
}

kw_build kw_build_of(const kw_shape *shape) {
    kw_build build = {.reach = kw_shape_bounds(shape)};
    if (kw_shape_is_solid(shape)) {
        kw_mass_properties mass = kw_shape_mass(shape);
        build.center = mass.center;
        build.inverse_inertia = kw_mat3_inverse(&mass.inertia);
        build.inner_radius = mass.inner_radius;
    }
    build.radius = kw_length(kw_max3(kw_abs3(kw_sub(build.reach.lower, build.center)),
                                     kw_abs3(kw_sub(build.reach.upper, build.center))));
    return build;
}

void kw_rigid_place(kw_rigid *body, const kw_body_def *def, const kw_build *build,
                    const kw_pose *pose) {
    kw_rigid_state *state = &body->state;
    body->axes = kw_mat3_from_quat(pose->rotation);
    kw_vec3 shift = kw_mat3_apply(&body->axes, kw_sub(build->center, body->build.center));
    if (!kw_is_zero(shift)) {
        state->velocity = kw_limit(kw_rigid_velocity_at(body, shift), KW_MAX_SPEED);
    }
    state->rotation = pose->rotation;
    state->center = kw_move(pose->position, kw_mat3_apply(&body->axes, build->center));
    body->def = *def;
    body->build = *build;
}

void kw_rigid_turned_inertia(const kw_rigid *body, kw_vec3 columns[3]) {
    const kw_mat3 *axes = &body->axes, *own = &body->build.inverse_inertia;
    kw_wide x = kw_axes_of(&axes->x), y = kw_axes_of(&axes->y), z = kw_axes_of(&axes->z);
    kw_wide turned[3] = {kw_combine(x, y, z, own->x), kw_combine(x, y, z, own->y),
                         kw_combine(x, y, z, own->z)};
    kw_mat3 back = kw_mat3_transpose(axes);
    columns[0] = kw_vec3_of(kw_combine(turned[0], turned[1], turned[2], back.x));
    columns[1] = kw_vec3_of(kw_combine(turned[0], turned[1], turned[2], back.y));
    columns[2] = kw_vec3_of(kw_combine(turned[0], turned[1], turned[2], back.z));
}
