// The option of tyres that push at the wheels: each steers to its own angle and grips by its own
// load, so the chassis dives, squats and leans for real, and a light wheel lets go first.
#include "arcade/arcade.h"

// Each wheel rolls round the same centre, abreast of the pivot.
float kw_wheel_slope(const kw_vehicle_def *def, float curvature, int wheel) {
    // An inner wheel near that centre would have to stand across the chassis.
    static const float least_share_of_radius = 0.2f;
    kw_vec2 mount = def->suspension.mounts[wheel];
    return curvature * (mount.y - def->steering.pivot) /
           kw_max(1.0f - curvature * mount.x, least_share_of_radius);
}

typedef struct tire {
    kw_vec3 arm, forward, left;
    // The impulse that it can give in a substep, and its share of the load.
    float most, share;
    // Impulses given so far in this substep.
    float along, across;
} tire;

static void push(const kw_rigid *body, const tire *t, kw_vec3 direction, float impulse,
                 kw_motion *motion) {
    motion->velocity = kw_add_scaled(motion->velocity, direction, impulse);
    motion->spin =
        kw_add_scaled(motion->spin, kw_rigid_spin_from(body, kw_cross(t->arm, direction)), impulse);
}

// The impulse along `direction` that would bring the tread's speed along it to `speed`.
static float impulse_toward(const kw_rigid *body, const kw_wheel_drive *drive, const tire *t,
                            kw_vec3 direction, float speed, const kw_motion *motion) {
    kw_vec3 slide = kw_add(kw_sub(motion->velocity, drive->ground_velocity),
                           kw_cross(kw_sub(motion->spin, drive->ground_spin), t->arm));
    kw_vec3 lever = kw_cross(t->arm, direction);
    return (speed - kw_dot(slide, direction)) /
           (1.0f + kw_dot(lever, kw_rigid_spin_from(body, lever)));
}

// Cornering has the first call on a tyre's grip, so that power never spins the vehicle.
static void solve_tire(const kw_view *view, const kw_wheel_drive *drive, tire *t,
                       kw_motion *motion) {
    const kw_rigid *body = view->body;
    float across = kw_clamp(t->across + impulse_toward(body, drive, t, t->left, 0.0f, motion),
                            -t->most, t->most);
    push(body, t, t->left, across - t->across, motion);
    t->across = across;

    // Even a sliding tyre keeps this share of its grip for driving and braking.
    static const float least_share = 0.5f;
    float most = kw_max(sqrtf(t->most * t->most - across * across), least_share * t->most);
    float driven = drive->acceleration * t->share * view->tick->substep;
    float braked = drive->resistance * t->share * view->tick->substep;
    float wanted =
        t->along + impulse_toward(body, drive, t, t->forward, drive->resting_speed, motion);
    float along = kw_clamp(kw_clamp(wanted, driven - braked, driven + braked), -most, most);
    push(body, t, t->forward, along - t->along, motion);
    t->along = along;
}

static tire make_tire(const kw_view *view, const kw_arcade_state *state, int wheel, float total,
                      kw_vec3 turned) {
    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_wheel_drive *drive = view->notes;
    const kw_rigid *body = view->body;
    kw_vec3 arm = {tuning->wheels.x[wheel],
                   def->tires.lurch * (tuning->wheels.y - state->gaps[wheel]),
                   tuning->wheels.z[wheel]};

    kw_vec3 nose = kw_add(drive->forward, kw_cross(turned, drive->forward));
    kw_vec3 side = kw_cross(drive->up, nose);
    kw_vec3 rolling = kw_add_scaled(nose, side, kw_wheel_slope(def, drive->curvature, wheel));
    kw_vec3 forward = kw_direction(kw_flatten(rolling, drive->up), drive->forward);
    float load = drive->loads[wheel];
    return (tire){.arm = kw_mat3_apply(&body->axes, arm),
                  .forward = forward,
                  .left = kw_cross(drive->up, forward),
                  .most = drive->grip * load * view->tick->substep,
                  .share = load / total};
}

void kw_push_at_wheels(const kw_view *view, void *state, kw_motion *motion, int32_t number) {
    enum {
        SWEEPS = 4
    };
    kw_wheel_drive *drive = view->notes;
    const float *loads = drive->loads;
    float total = (loads[0] + loads[1]) + (loads[2] + loads[3]);
    if (total <= 0.0f) {
        return;
    }
    tire tires[KW_WHEEL_COUNT];
    kw_vec3 turned = kw_add_scaled(motion->turned, motion->spin, view->tick->substep);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        tires[i] = make_tire(view, state, i, total, turned);
    }
    kw_vec3 before = motion->velocity;
    // To and fro, so that no wheel always has the last word.
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int i = 0; i < KW_WHEEL_COUNT; i++) {
            solve_tire(view, drive, &tires[(sweep + number) % 2 == 0 ? i : KW_WHEEL_COUNT - 1 - i],
                       motion);
        }
    }
    drive->traction = kw_add(drive->traction, kw_sub(motion->velocity, before));
}
