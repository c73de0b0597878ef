// The rally car's tick in a world.
#include "rally/parts.h"

#include "base/fields.h"

// Far past what a tick can leave, and small enough that no square overflows.
#define MOST 1e6

#define KW_DEF kw_rally_car
static const kw_field state_rows[] = {
    KW_FLOAT(lattice.position, "", -MOST, MOST, ""),
    KW_FLOAT(lattice.velocity, "", -MOST, MOST, ""),
    KW_FLOAT(lattice.tread, "", -MOST, MOST, ""),
    KW_FLOAT(lattice.turns, "", 0, 1, ""),
    KW_FLOAT(lattice.load, "", 0, MOST, ""),
    KW_INT(lattice.sliding, 0, 1, ""),
    KW_INT(lattice.footholds, 0, WHEELS, ""),
    KW_FLOAT(lattice.steer, "", -2, 2, ""),
    KW_INT(lattice.gear, 0, KW_RALLY_MAX_GEARS, ""),
    KW_FLAG(lattice.reversing, ""),
    KW_FLOAT(lattice.shifting, "", 0, MOST, ""),
    KW_FLOAT(lattice.upset, "", 0, MOST, ""),
    KW_BITS(lattice.shape_repairs, ""),
    KW_INT(wanted_gear, 0, KW_RALLY_MAX_GEARS, ""),
    KW_STATE(gain),
};

static const kw_field_table *state_fields(void) {
    static const kw_field_table table = KW_TABLE("rally state", state_rows, NULL);
    return &table;
}

// Cuts the world's substep into steps that are short enough for these springs.
static void choose_pace(const kw_view *view, kw_rally_scratch *scratch) {
    // With longer steps the tyres and the ground's spring no longer do what the def says.
    static const float least_hz = 200.0f;
    const kw_tick *tick = view->tick;
    for (int32_t steps = 1 + (int32_t)(tick->substep * least_hz);; steps += 1 + steps / 4) {
        scratch->steps = steps;
        scratch->pace = pace_car(view->tuning, tick->substep / (float)steps, tick->gravity);
        if (is_stable(view->tuning, &scratch->pace)) {
            return;
        }
    }
}

static void choose_gear(const kw_view *view, const kw_footing *footing, kw_rally_car *car) {
    const car_tuning *tuning = view->tuning;
    car_state *lattice = &car->lattice;
    if (lattice->gear == 0) {
        kw_vec3 slide = kw_sub(view->body->state.velocity, footing->ground_velocity);
        start_rolling(tuning, lattice, cap(kw_dot(slide, view->body->axes.z), SPEED_LIMIT));
    }
    // It may have been retuned to fewer gears.
    lattice->gear = lattice->gear < tuning->gears ? lattice->gear : tuning->gears;
    int32_t gear = tuning->automatic || car->wanted_gear == 0 ? lattice->gear : car->wanted_gear;
    gear += (view->presses & KW_BUTTON_GEAR_UP) != 0 ? 1 : 0;
    gear -= (view->presses & KW_BUTTON_GEAR_DOWN) != 0 && gear > 1 ? 1 : 0;
    car->wanted_gear = gear < tuning->gears ? gear : tuning->gears;
}

// A boost pushes harder than tyres could, so it acts on the whole car, while that is on the ground.
static kw_vec3 thrust_of(const kw_view *view, const kw_footing *footing, kw_factors factors) {
    const car_tuning *tuning = view->tuning;
    if (!factors.boosting || kw_footing_count(footing) == 0) {
        return KW_ZERO;
    }
    kw_vec3 forward = view->body->axes.z;
    float speed = kw_dot(kw_sub(view->body->state.velocity, footing->ground_velocity), forward);
    float room = (tuning->top_speed * factors.top_speed - speed) / view->tick->seconds;
    return kw_scale(forward, kw_clamp(room, 0.0f, factors.thrust) * (1.0f - view->input->brake));
}

static void act(const kw_view *view, const kw_answers *answers, void *state, kw_footing *footing,
                kw_rows *rows) {
    kw_rally_car *car = state;
    choose_pace(view, &car->scratch);
    kw_rally_find_paths(view, answers, footing, car);
    choose_gear(view, footing, car);
    kw_rally_unpack(view, car);
    const kw_input *input = view->input;
    kw_factors factors = car->scratch.factors = kw_factors_of(view, footing);
    car->scratch.input = (car_input){factors.boosting ? 1.0f : input->throttle, input->steer,
                                     input->brake, car->wanted_gear, input->handbrake};
    // The kernel gives the points their own weight.
    rows->acceleration = kw_sub(thrust_of(view, footing, factors), view->tick->gravity);
}

static void substep(const kw_view *view, void *state, kw_motion *motion, int32_t number) {
    kw_rally_car *car = state;
    kw_rally_follow_proxy(car, motion);
    kw_rally_keep_within_fences(car, (float)number * view->tick->substep);
    float speed =
        kw_dot(kw_sub(motion->velocity, car->scratch.pace.ground_velocity), view->body->axes.z);
    car_tuning tuning = kw_rally_tuning_now(view, car->scratch.factors, speed);
    for (int32_t step = 0; step < car->scratch.steps; step++) {
        kw_rally_step_over_ground(view, &tuning, car, number * car->scratch.steps + step);
    }
    kw_rally_fit_proxy(view, car, motion);
}

// The proxy may be still while the wheels, or the springs, are not.
static bool is_busy(const kw_view *view, const car_state *lattice) {
    static const float still_speed = 0.005f;
    const kw_input *input = view->input;
    bool busy = (input->throttle != 0.0f && input->brake < 1.0f) || lattice->upset > 0.0f ||
                lattice->shifting > 0.0f || fabsf(lattice->steer - input->steer) > FLT_EPSILON;
    for (int32_t i = 0; i < POINTS; i++) {
        busy = busy || kw_length_squared(lattice->velocity[i]) > still_speed * still_speed;
    }
    return busy;
}

static kw_news settle(const kw_view *view, const kw_outcome *outcome, void *state,
                      kw_footing *footing) {
    const car_tuning *tuning = view->tuning;
    kw_rally_car *car = state;
    car_state *lattice = &car->lattice;
    kw_rally_follow_proxy(car, outcome->motion);
    kw_rally_keep_within_fences(car, view->tick->seconds);
    kw_rally_settle_wheels(view, car, footing);

    axes frame = top_axes(lattice);
    float speed = forward_speed(&car->scratch.pace, lattice, &frame);
    footing->steer_slope = 2.0f * tuning->half_size.z * steered_curvature(tuning, lattice, speed);
    kw_vec3 change = kw_sub(outcome->motion->velocity, view->body->state.velocity);
    car->gain = kw_snap(kw_dot(change, frame.forward) / view->tick->seconds);

    kw_rally_pack(view, car, outcome->motion);
    return (kw_news){.busy = is_busy(view, lattice)};
}

static void default_def(void *def) {
    *(kw_rally_def *)def = kw_rally_defaults();
}

const kw_model kw_rally_model = {
    .name = "rally",
    .def_fields = kw_rally_fields,
    .default_def = default_def,
    .state_fields = state_fields,
    .tuning_size = sizeof(car_tuning),
    .user_data_offset = offsetof(kw_rally_def, user_data),
    .derive = kw_rally_derive,
    .probe = kw_rally_probe,
    .act = act,
    .substep = substep,
    .settle = settle,
    .describe = kw_rally_describe,
    .draw = kw_rally_draw,
};
