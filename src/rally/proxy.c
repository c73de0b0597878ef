// The rigid body that stands for the lattice in a world.
#include "rally/parts.h"

#include "dynamics/rigid.h"

static kw_visual_wheel own_wheel(const car_tuning *tuning, int32_t wheel) {
    const kw_point origin = {0.0, 0.0, 0.0};
    return (kw_visual_wheel){
        .top = {kw_move(origin, hub_at(tuning, wheel, 1.0f)), KW_NO_ROTATION},
        .bottom = {kw_move(origin, hub_at(tuning, wheel, 0.0f)), KW_NO_ROTATION},
        .radius = tuning->wheel_radius,
        .steer = (wheel & REAR) ? 0.0f : 1.0f};
}

kw_status kw_rally_derive(const void *def, const kw_allocator *allocator, void *tuning,
                          kw_chassis *chassis, kw_error *error) {
    (void)allocator;
    (void)error;
    const kw_rally_def *rally = def;
    car_tuning *derived = tuning;
    tune_car(rally, derived);

    chassis->body = kw_body_defaults();
    chassis->body.motion = KW_MOTION_DYNAMIC;
    chassis->body.shape = kw_shape_box(rally->chassis.size);
    chassis->body.mass = rally->mass;
    chassis->body.friction = rally->contact.kinetic_friction;
    chassis->body.bounce = 0.0f;
    chassis->body.angular_drag = 0.0f;
    chassis->body.filter = rally->filter;
    chassis->susceptibility.boost = rally->boost;
    chassis->susceptibility.slipstream = rally->slipstream;

    kw_vec3 half_size = kw_scale(rally->chassis.size, 0.5f);
    chassis->outline = kw_bounds_around(KW_ZERO, half_size);
    chassis->outline.lower.y -= rally->suspension.ride_height;

    // The mass is at the corners.
    kw_vec3 squares = kw_mul(derived->half_size, derived->half_size);
    kw_build *build = &chassis->build;
    build->center = kw_v3(0.0f, derived->chassis_drop - derived->half_size.y, 0.0f);
    build->inverse_inertia =
        kw_mat3_diagonal(kw_v3(1.0f / (squares.y + squares.z), 1.0f / (squares.x + squares.z),
                               1.0f / (squares.x + squares.y)));
    build->reach = chassis->outline;
    build->reach.lower.y -= derived->droop + 2.0f * SKIN;
    build->radius = kw_length(kw_add(half_size, kw_abs3(build->center)));
    build->inner_radius = kw_min(half_size.x, kw_min(half_size.y, half_size.z));
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        chassis->wheels[wheel] = own_wheel(derived, wheel);
    }
    return KW_OK;
}

void kw_rally_unpack(const kw_view *view, kw_rally_car *car) {
    const car_tuning *tuning = view->tuning;
    const kw_rigid *body = view->body;
    car_state *lattice = &car->lattice;
    for (int32_t face = 0; face < POINTS; face += UPPER) {
        kw_vec3 *position = lattice->position + face, *velocity = lattice->velocity + face;
        vecs arms = kw_wide3_transform(
            &body->axes, vecs_add(kw_rally_corners(tuning->half_size, face), vecs_load(position)));
        vecs carried =
            vecs_add(vecs_of(body->state.velocity), kw_wcross(vecs_of(body->state.spin), arms));
        vecs_store(position, arms);
        vecs_store(velocity,
                   vecs_add(carried, kw_wide3_transform(&body->axes, vecs_load(velocity))));
    }
    car->scratch.fitted = (kw_motion){.velocity = body->state.velocity, .spin = body->state.spin};
}

static vecs snapped(vecs v) {
    return (vecs){quad_snap(v.x), quad_snap(v.y), quad_snap(v.z)};
}

void kw_rally_pack(const kw_view *view, kw_rally_car *car, const kw_motion *motion) {
    const car_tuning *tuning = view->tuning;
    car_state *lattice = &car->lattice;
    kw_mat3 back = kw_mat3_from_quat(
        kw_quat_inverse(kw_quat_turn(view->body->state.rotation, motion->turned)));
    for (int32_t face = 0; face < POINTS; face += UPPER) {
        kw_vec3 *position = lattice->position + face, *velocity = lattice->velocity + face;
        vecs arms = vecs_sub(vecs_load(position), vecs_of(motion->moved));
        vecs carried = vecs_add(vecs_of(motion->velocity), kw_wcross(vecs_of(motion->spin), arms));
        vecs_store(position, snapped(vecs_sub(kw_wide3_transform(&back, arms),
                                              kw_rally_corners(tuning->half_size, face))));
        vecs_store(velocity,
                   snapped(kw_wide3_transform(&back, vecs_sub(vecs_load(velocity), carried))));
    }
}

// A blow stops the near side before the far one. This is that squeeze, along the length and the
// width. It is symmetric, so it has no momentum and leaves the proxy as it is, and it takes under a
// tenth of the energy that the blow absorbed.
static void squeeze(car_state *lattice, kw_vec3 blow) {
    static const float share = 0.3f;
    axes frame = top_axes(lattice);
    kw_vec3 speeds = kw_scale(kw_abs3(into_axes(&frame, blow)), -share);
    speeds.y = 0.0f;
    for (int32_t i = 0; i < POINTS; i++) {
        lattice->velocity[i] =
            kw_add(lattice->velocity[i], out_of_axes(&frame, corner_of(speeds, i)));
    }
}

void kw_rally_follow_proxy(kw_rally_car *car, const kw_motion *motion) {
    car_state *lattice = &car->lattice;
    const kw_motion *fitted = &car->scratch.fitted;
    kw_vec3 shift = kw_sub(motion->moved, fitted->moved);
    kw_vec3 turn = kw_sub(motion->turned, fitted->turned);
    if (!kw_is_zero(shift) || !kw_is_zero(turn)) {
        kw_mat3 rotation = kw_mat3_from_quat(kw_quat_exp(turn));
        for (int32_t i = 0; i < POINTS; i++) {
            kw_vec3 arm = kw_sub(lattice->position[i], fitted->moved);
            lattice->position[i] = kw_add(motion->moved, kw_mat3_apply(&rotation, arm));
        }
    }
    kw_vec3 blow = kw_sub(motion->velocity, fitted->velocity);
    kw_vec3 twist = kw_sub(motion->spin, fitted->spin);
    if (!kw_is_zero(blow) || !kw_is_zero(twist)) {
        push_all(lattice, blow);
        spin_all(lattice, twist, motion->moved);
        squeeze(lattice, blow);
    }
}

void kw_rally_fit_proxy(const kw_view *view, kw_rally_car *car, kw_motion *motion) {
    const car_tuning *tuning = view->tuning;
    const car_state *lattice = &car->lattice;
    top_face face = read_top_face(lattice);
    kw_vec3 up = face.frame.up;
    float yaw_rate = kw_dot(along_face(lattice->velocity + UPPER), face.frame.left) /
                     (2.0f * tuning->half_size.z);
    kw_vec3 drop = kw_scale(up, -tuning->half_size.y);
    motion->spin = kw_add_scaled(kw_cross(up, face.tilting), up, yaw_rate);
    motion->velocity =
        kw_add(mean_of(lattice->velocity + UPPER, WHEELS), kw_cross(motion->spin, drop));

    kw_quat rotation = kw_quat_from_mat3(&(kw_mat3){face.frame.left, up, face.frame.forward});
    motion->moved = kw_add(mean_of(lattice->position + UPPER, WHEELS), drop);
    motion->turned = kw_turn_between(view->body->state.rotation, rotation);
    kw_motion_advance(motion, -view->tick->substep);

    // By the world's own arithmetic, so that a proxy which is left alone matches to the bit.
    car->scratch.fitted = *motion;
    kw_motion_advance(&car->scratch.fitted, view->tick->substep);
}
