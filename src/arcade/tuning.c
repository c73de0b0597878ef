// From the designer's words to the numbers that a tick uses.
#include "arcade/arcade.h"

#include "motion/spring.h"

// Four shares have to balance only three things: the weight and its two moments. Of all that do,
// these are the most even: a plane through the wheels' places, found by least squares.
void kw_weight_shares(const kw_vehicle_def *def, float shares[KW_WHEEL_COUNT]) {
    const kw_vec2 *mounts = def->suspension.mounts;
    kw_vec2 middle = {0.25f * ((mounts[0].x + mounts[1].x) + (mounts[2].x + mounts[3].x)),
                      0.25f * ((mounts[0].y + mounts[1].y) + (mounts[2].y + mounts[3].y))};
    kw_vec2 places[KW_WHEEL_COUNT];
    float xx = 0.0f, xz = 0.0f, zz = 0.0f;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        places[i] = (kw_vec2){mounts[i].x - middle.x, mounts[i].y - middle.y};
        xx += places[i].x * places[i].x;
        xz += places[i].x * places[i].y;
        zz += places[i].y * places[i].y;
    }
    float x = def->chassis.center_of_mass.x - middle.x;
    float z = def->chassis.center_of_mass.z - middle.y;
    float determinant = kw_max(xx * zz - xz * xz, FLT_MIN);
    kw_vec2 slope = {(zz * x - xz * z) / determinant, (xx * z - xz * x) / determinant};
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        shares[i] = 0.25f + (slope.x * places[i].x + slope.y * places[i].y);
    }
}

// Lengths count outward from the wheel's own middle.
static void shape_wheel(const kw_vehicle_def *def, int i, kw_arcade_tuning *tuning) {
    // In metres.
    static const float wall_clearance = 0.02f;

    const kw_suspension_def *suspension = &def->suspension;
    float across = suspension->mounts[i].x - suspension->mounts[i ^ 1].x;
    float half_width = 0.5f * suspension->wheel_width;
    // An axle probe runs on from the wheel to halfway across, where it meets its twin.
    float inner = suspension->probe == KW_PROBE_AXLE ? -kw_max(0.5f * fabsf(across), half_width)
                                                     : -half_width;
    // What sticks out of the chassis would reach over a low wall that it scrapes, and climb it.
    float flank =
        0.5f * def->chassis.size.x - wall_clearance - kw_sign(across) * suspension->mounts[i].x;
    float outer = flank > -0.5f * half_width ? kw_min(flank, half_width) : half_width;
    tuning->wheels.offsets[i] = 0.5f * (outer + inner) * kw_sign(across);
    tuning->wheels.half_lengths[i] = 0.5f * (outer - inner);
    tuning->wheels.shapes[i] = kw_shape_cylinder(suspension->wheel_radius, outer - inner);
}

static void derive_wheels(const kw_vehicle_def *def, kw_arcade_tuning *tuning,
                          kw_chassis *chassis) {
    // The chassis keeps the rest of its ride height even on the bump stops.
    static const float most_of_ride_height = 0.75f;

    const kw_suspension_def *suspension = &def->suspension;
    float half_height = 0.5f * def->chassis.size.y;
    tuning->rest_gap =
        kw_min(0.5f * suspension->travel, most_of_ride_height * suspension->ride_height);
    float stop_height = -half_height - suspension->ride_height + tuning->rest_gap;
    // A cylinder starts lower, or its top would stand above a low roof that the chassis fits under.
    tuning->cast_height = (suspension->probe == KW_PROBE_RAY ? 0.0f : -half_height) - stop_height;

    kw_vec3 center = def->chassis.center_of_mass;
    tuning->wheels.y = stop_height - center.y;
    kw_weight_shares(def, tuning->wheels.shares);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        kw_vec2 mount = suspension->mounts[i];
        tuning->wheels.x[i] = mount.x - center.x;
        tuning->wheels.z[i] = mount.y - center.z;
        shape_wheel(def, i, tuning);
        double top = (double)(stop_height + suspension->wheel_radius);
        kw_pose hub = {{(double)mount.x, top, (double)mount.y}, KW_NO_ROTATION};
        chassis->wheels[i] = (kw_visual_wheel){hub, hub, suspension->wheel_radius,
                                               i < KW_WHEEL_REAR_LEFT ? 1.0f : 0.0f};
        chassis->wheels[i].bottom.position.y -= (double)suspension->travel;
        chassis->wheels[i].radius = suspension->retracted ? 0.0f : suspension->wheel_radius;
    }
    const kw_vec2 *mounts = suspension->mounts;
    tuning->wheelbase = 0.5f * ((mounts[0].y - mounts[2].y) + (mounts[1].y - mounts[3].y));
}

static void derive_body(const kw_vehicle_def *def, const kw_arcade_tuning *tuning,
                        kw_chassis *chassis) {
    const kw_suspension_def *suspension = &def->suspension;
    chassis->body = kw_body_defaults();
    chassis->body.motion = KW_MOTION_DYNAMIC;
    chassis->body.shape = kw_shape_box(def->chassis.size);
    chassis->body.mass = def->mass;
    chassis->body.friction = def->chassis.friction;
    chassis->body.bounce = def->chassis.bounce;
    chassis->body.angular_drag = 0.0f;
    chassis->body.filter = def->filter;
    const char *afloat_type = def->boat.enabled ? "sea" : "land";
    chassis->type = def->aircraft.enabled ? "air" : afloat_type;
    chassis->floats = def->boat.enabled != 0;

    kw_vec3 half_size = kw_scale(def->chassis.size, 0.5f);
    kw_vec3 half_wheel = {0.5f * suspension->wheel_width, 0.0f, suspension->wheel_radius};
    chassis->outline = kw_bounds_around(KW_ZERO, half_size);
    for (int i = 0; i < KW_WHEEL_COUNT && !suspension->retracted; i++) {
        kw_vec3 foot = kw_v3(suspension->mounts[i].x,
                             def->chassis.center_of_mass.y + tuning->wheels.y - tuning->rest_gap,
                             suspension->mounts[i].y);
        chassis->outline = kw_bounds_join(chassis->outline, kw_bounds_around(foot, half_wheel));
    }

    // The inertia is that of the outline: by the chassis alone, a slim body on a wide track would
    // rock far faster than it bounces.
    kw_vec3 size = kw_sub(chassis->outline.upper, chassis->outline.lower);
    kw_vec3 squares = kw_mul(size, size);
    kw_build *build = &chassis->build;
    build->center = def->chassis.center_of_mass;
    build->inverse_inertia =
        kw_mat3_diagonal(kw_v3(12.0f / (squares.y + squares.z), 12.0f / (squares.x + squares.z),
                               12.0f / (squares.x + squares.y)));
    build->reach = chassis->outline;
    build->reach.lower.y -= suspension->retracted ? 0.0f : suspension->travel - tuning->rest_gap;
    // In metres: no vehicle is low enough to pass under this.
    static const float most_clearance = 0.3f;
    float stop_depth = -(def->chassis.center_of_mass.y + tuning->wheels.y);
    build->skirt = suspension->retracted
                       ? 0.0f
                       : kw_max(stop_depth - half_size.y, suspension->ride_height - most_clearance);
    build->radius = kw_length(kw_add(half_size, kw_abs3(build->center)));
    build->inner_radius = kw_min(half_size.x, kw_min(half_size.y, half_size.z));
}

static void derive_springs(const kw_vehicle_def *def, const kw_build *build,
                           kw_arcade_tuning *tuning) {
    // The hardest that a sharp step makes the springs push, and the dampers too.
    static const float step_push = 4.0f * KW_STANDARD_GRAVITY;

    const kw_suspension_def *suspension = &def->suspension;
    tuning->stiffness = kw_spring_stiffness(1.0f, suspension->frequency);
    tuning->damping = kw_spring_damping(1.0f, suspension->frequency, suspension->damping);
    tuning->rebound_damping =
        kw_spring_damping(1.0f, suspension->frequency, suspension->rebound_damping);
    tuning->step_gap = tuning->rest_gap - step_push / tuning->stiffness;
    tuning->step_speed = step_push / kw_max(tuning->damping, FLT_EPSILON);

    float pitch = 0.0f, roll = 0.0f, lever = 0.0f;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        kw_vec3 arm = kw_v3(tuning->wheels.x[i], 0.0f, tuning->wheels.z[i]);
        float share = tuning->wheels.shares[i];
        pitch += share * arm.z * arm.z * build->inverse_inertia.x.x;
        roll += share * arm.x * arm.x * build->inverse_inertia.z.z;
        lever += share * sqrtf(arm.x * arm.x + arm.z * arm.z);
    }
    tuning->rocking = kw_max(1.0f, kw_max(pitch, roll));
    tuning->yaw_grip = lever * build->inverse_inertia.y.y;
}

// Low gears are further apart.
static void derive_gears(int32_t gears, kw_arcade_tuning *tuning) {
    for (int32_t gear = 0; gear < gears; gear++) {
        float share = (float)(gear + 1) / (float)gears;
        tuning->gear_reaches[gear] = share * (1.5f - 0.5f * share);
    }
}

static kw_landing_tuning derive_landing(const kw_vehicle_def *def, const kw_build *build) {
    kw_landing_hull hull = {
        .lower = build->reach.lower, .upper = build->reach.upper, .center_of_mass = build->center};
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        hull.feet[i] = def->suspension.mounts[i];
    }
    return kw_landing_tune(&def->landing, &hull);
}

kw_status kw_arcade_derive(const void *def, const kw_allocator *allocator, void *tuning,
                           kw_chassis *chassis, kw_error *error) {
    (void)allocator;
    const kw_vehicle_def *vehicle = def;
    kw_arcade_tuning *derived = tuning;
    derive_wheels(vehicle, derived, chassis);
    derive_body(vehicle, derived, chassis);
    derive_springs(vehicle, &chassis->build, derived);
    derive_gears(vehicle->engine.gears, derived);
    chassis->susceptibility =
        (kw_susceptibility){vehicle->boost, vehicle->slipstream, vehicle->suspension.magnet > 0.0f};
    chassis->skips_substeps = !vehicle->tires.at_wheels;
    derived->landing = derive_landing(vehicle, &chassis->build);
    KW_TRY(kw_velocity_curve_make(&vehicle->drive.curve, &derived->drive_curve, error));
    return kw_velocity_curve_make(&vehicle->steering.curve, &derived->steering_curve, error);
}
