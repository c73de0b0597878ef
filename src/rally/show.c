// What the game reads and draws of a rally car in a world.
#include "rally/parts.h"

#include "vehicle/move.h"

#include "kartwheel/draw.h"

// From the centre of the chassis, and in its axes.
static kw_vec3 point_of(const kw_view *view, const kw_rally_car *car, int32_t point) {
    const car_tuning *tuning = view->tuning;
    return kw_add(kw_add(view->chassis->build.center, corner_of(tuning->half_size, point)),
                  car->lattice.position[point]);
}

kw_rally_state kw_rally_report(const kw_view *view, const void *state) {
    const kw_rally_car *car = state;
    kw_rally_state out = {.shape_repairs = car->lattice.shape_repairs};
    for (int32_t i = 0; i < POINTS; i++) {
        out.points[i] = point_of(view, car, i);
    }
    return out;
}

static void describe_engine(const kw_rally_def *def, const car_tuning *tuning, car_state lattice,
                            kw_vehicle_state *out) {
    // Until its next tick, a car that is new or retuned may be in a gear that it does not have.
    lattice.gear = lattice.gear < tuning->gears ? lattice.gear : tuning->gears;
    lattice.gear = lattice.gear > 1 ? lattice.gear : 1;
    out->gear = lattice.reversing ? -1 : lattice.gear;
    out->rpm = kw_lerp(def->engine.idle_rpm, def->engine.max_rpm, engine_revs(tuning, &lattice));
}

// How fast the tread slides over the ground, in the chassis's plane.
static float slip_of(const kw_view *view, const kw_rally_car *car, const kw_footing *footing,
                     int32_t wheel, float steer_angle) {
    const kw_rigid *body = view->body;
    kw_vec3 carried = kw_rigid_velocity_at(body, kw_rigid_arm(body, point_of(view, car, wheel)));
    kw_vec3 velocity =
        kw_add(kw_mat3_unapply(&body->axes, kw_sub(carried, footing->ground_velocity)),
               car->lattice.velocity[wheel]);
    kw_vec3 heading = kw_v3(-kw_sin(steer_angle), 0.0f, kw_cos(steer_angle));
    return kw_length(
        kw_add_scaled(kw_flatten(velocity, KW_UP), heading, -car->lattice.tread[wheel]));
}

void kw_rally_describe(const kw_view *view, const void *state, const kw_footing *footing,
                       kw_vehicle_state *out) {
    kw_factors factors = kw_factors_of(view, footing);
    const car_tuning now = kw_rally_tuning_now(view, factors, out->speed);
    const car_tuning *tuning = &now;
    const kw_rally_car *car = state;
    float gravity = kw_length(view->tick->gravity);
    float grip = kw_min(tuning->grip[0], tuning->grip[1]) * factors.grip * gravity;
    // The lock is that of the rear axle, which is half the car's length behind the centre.
    float rear_radius = 1.0f / lock_curvature(tuning, out->speed);
    out->limits.top_speed = tuning->top_speed;
    out->limits.turn_radius = kw_length(kw_v3(rear_radius, 0.0f, tuning->half_size.z));
    // A pull of half its width over the height of its centre of mass would tip it over.
    float tipping = gravity * tuning->half_size.x / (tuning->half_size.y + SKIN);
    out->limits.cornering = kw_min(kw_min(grip, tipping), tuning->max_pull);
    out->limits.braking = kw_min(grip, tuning->braking);
    out->righting = car->lattice.upset > tuning->righting_delay ? 1 : 0;
    describe_engine(view->def, tuning, car->lattice, out);
    for (int32_t i = 0; i < WHEELS; i++) {
        kw_wheel_state *wheel = &out->wheels[i];
        wheel->slip = kw_footing_touches(footing, i)
                          ? slip_of(view, car, footing, i, wheel->steer_angle)
                          : 0.0f;
    }
    kw_gait gait = {.speed = out->speed, .side_speed = out->side_speed, .gain = car->gain};
    out->move = kw_move_of(view->input, gait, footing);
}

// Shocks are yellow. The other springs are grey at rest, and turn red as they are squeezed or blue
// as they are stretched, fully so at the most that the box takes.
static uint32_t spring_color(const car_tuning *tuning, int32_t bits, float stretch) {
    enum {
        SHOCK = 0xffe040,
        GREY = 0x70
    };
    if (bits == UPPER) {
        return SHOCK;
    }
    float strain = kw_clamp(stretch / tuning->leash, -1.0f, 1.0f);
    uint32_t red = GREY + (uint32_t)((0xff - GREY) * kw_max(-strain, 0.0f));
    uint32_t blue = GREY + (uint32_t)((0xff - GREY) * kw_max(strain, 0.0f));
    return red << 16U | (uint32_t)GREY << 8U | blue;
}

void kw_rally_draw(const kw_view *view, const void *state, const kw_drawer *drawer) {
    const car_tuning *tuning = view->tuning;
    const kw_rally_car *car = state;
    kw_point points[POINTS];
    // The plain springs hold each wheel's anchor, which does not ride up the shock.
    kw_vec3 anchors[POINTS];
    for (int32_t i = 0; i < POINTS; i++) {
        anchors[i] = point_of(view, car, i);
        points[i] = kw_move(view->body->state.center, kw_rigid_arm(view->body, anchors[i]));
        anchors[i].y += car->lattice.position[i | UPPER].y - car->lattice.position[i].y;
    }
    for (int32_t a = 0; a < POINTS; a++) {
        for (int32_t b = a + 1; b < POINTS; b++) {
            float stretch = kw_length(kw_sub(anchors[a], anchors[b])) - tuning->rest_length[a ^ b];
            drawer->line(drawer->context, points[a], points[b],
                         spring_color(tuning, a ^ b, stretch));
        }
    }
}
