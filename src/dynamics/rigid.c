#include "dynamics/rigid.h"

#include "base/fields.h"
#include "base/lanes.h"

// Far beyond any speed or spin, and any way or turn in one tick.
#define WILDEST 1e8f

#define KW_DEF kw_rigid_state
static const kw_field state_fields[] = {
    KW_PLACE(center),
    KW_ROTATION(rotation, ""),
    KW_FLOAT(velocity, "", -2 * KW_MAX_SPEED, 2 * KW_MAX_SPEED, ""),
    KW_FLOAT(spin, "", -2 * KW_MAX_SPIN, 2 * KW_MAX_SPIN, ""),
    KW_STATE(force),
    KW_STATE(torque),
    KW_FLOAT(moved, "", -WILDEST, WILDEST, ""),
    KW_FLOAT(turned, "", -WILDEST, WILDEST, ""),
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

void kw_rigid_look_ahead(kw_rigid *body, const kw_tick *tick, kw_bounds *box) {
    const kw_rigid_state *state = &body->state;
    const kw_build *build = &body->build;
    kw_mat3 axes = kw_mat3_from_quat(state->rotation);
    body->axes = axes;

    kw_vec3 velocity = state->velocity;
    if (kw_rigid_is_dynamic(body)) {
        kw_vec3 acceleration = kw_is_zero(state->force) ? tick->gravity
                                                        : kw_add_scaled(tick->gravity, state->force,
                                                                        1.0f / body->def.mass);
        velocity = kw_limit(kw_add_scaled(velocity, acceleration, tick->seconds), KW_MAX_SPEED);
    }
    kw_vec3 way = kw_scale(velocity, tick->seconds);
    body->travel = way;
    body->swing = build->radius * kw_min(kw_length(state->spin) * tick->seconds, 1.0f);

    kw_wide x = kw_wide_of4(axes.x.x, axes.x.y, axes.x.z, 0.0f);
    kw_wide y = kw_wide_of4(axes.y.x, axes.y.y, axes.y.z, 0.0f);
    kw_wide z = kw_wide_of4(axes.z.x, axes.z.y, axes.z.z, 0.0f);
    kw_wide half = kw_wide_of(0.5f);
    kw_wide lower = kw_axes_of(&build->reach.lower), upper = kw_axes_of(&build->reach.upper);
    kw_vec3 own_middle =
        kw_vec3_of(kw_wsub(kw_wmul(kw_wadd(lower, upper), half), kw_axes_of(&build->center)));
    kw_vec3 own_extent = kw_vec3_of(kw_wmul(kw_wsub(upper, lower), half));
    kw_wide half_way = kw_wmul(kw_wide_of4(way.x, way.y, way.z, 0.0f), half);
    kw_wide place =
        kw_wide_of4((float)state->center.x, (float)state->center.y, (float)state->center.z, 0.0f);
    kw_wide middle = kw_wadd(kw_combine(x, y, z, own_middle), half_way);
    kw_wide extent =
        kw_wadd(kw_combine(kw_wabs(x), kw_wabs(y), kw_wabs(z), own_extent),
                kw_wadd(kw_wabs(half_way), kw_wide_of(body->swing + kw_contact_margin(tick))));
    // Widened by what narrowing to float can lose.
    kw_wide farthest = kw_wadd(kw_wabs(place), kw_wadd(kw_wabs(middle), extent));
    extent = kw_wadd_scaled(extent, farthest, kw_wide_of(2.0f * FLT_EPSILON));
    middle = kw_wadd(place, middle);
    box->lower = kw_vec3_of(kw_wsub(middle, extent));
    box->upper = kw_vec3_of(kw_wadd(middle, extent));
}

// A snapshot may hold numbers that are each in range, and that no tick could have left together.
// What comes of them may not be finite, and must reach neither a pose nor the broad phase.
static bool is_believable(const kw_motion *motion) {
    return kw_length_squared(motion->velocity) + kw_length_squared(motion->spin) +
               kw_length_squared(motion->moved) + kw_length_squared(motion->turned) <
           WILDEST * WILDEST;
}

static kw_motion within_limits(const kw_motion *motion) {
    return is_believable(motion)
               ? (kw_motion){kw_limit(motion->velocity, KW_MAX_SPEED),
                             kw_limit(motion->spin, KW_MAX_SPIN), motion->moved, motion->turned}
               : (kw_motion){0};
}

// The motion's twelve numbers are three sets of lanes.
static inline kw_wide third_of(const kw_motion *motion, size_t third) {
    return kw_wabs(kw_wide_load((const char *)motion + third * sizeof(kw_wide)));
}

void kw_rigid_move(kw_rigid *body, const kw_motion *motion) {
    kw_motion held;
    kw_wide sum = kw_wadd(kw_wadd(third_of(motion, 0), third_of(motion, 1)), third_of(motion, 2));
    // Nearly every motion is so far within the limits that no length need be worked out.
    if (kw_wbits(kw_wless(sum, kw_wide_of(0.5f * KW_MAX_SPIN))) != (1U << KW_LANES) - 1U) {
        held = within_limits(motion);
        motion = &held;
    }
    kw_rigid_state *state = &body->state;
    kw_vec3 moved = kw_vec3_of(kw_wsnap(kw_axes_of(&motion->moved)));
    kw_vec3 turned = kw_snap3(motion->turned);
    state->velocity = kw_vec3_of(kw_wsnap(kw_axes_of(&motion->velocity)));
    state->spin = kw_vec3_of(kw_wsnap(kw_axes_of(&motion->spin)));
    state->moved = moved;
    state->turned = turned;
    state->center = kw_move(state->center, moved);
    kw_quat q = kw_quat_turn(state->rotation, turned);
    kw_wide_store(&state->rotation, kw_wsnap(kw_wide_of4(q.x, q.y, q.z, q.w)));
    state->force = KW_ZERO;
    state->torque = KW_ZERO;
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
