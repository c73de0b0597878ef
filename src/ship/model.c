// A ship's tick: behaviours, then animation, then reactions. Physics takes the sum.
#include "ship/ship.h"

_Static_assert(KW_SHIP_MAX_CUSTOM == 4, "each memory needs its row");

#define KW_DEF kw_ship
static const kw_field state_rows[] = {
    KW_UINT64(memories[0], ""),
    KW_UINT64(memories[1], ""),
    KW_UINT64(memories[2], ""),
    KW_UINT64(memories[3], ""),
    KW_UINT64(chosen, ""),
    KW_FLOAT(weights, "", 0, 1, ""),
    KW_BITS(tree, ""),
    KW_INT(engines, -1, 1, ""),
    KW_STATE(flow.shared.parameters),
    KW_STATE(flow.shared.aim),
    KW_STATE(flow.shared.up),
    KW_STATE(flow.shared.bank),
    KW_STATE(flow.shared.plane),
    KW_STATE(flow.shared.acceleration),
    KW_STATE(flow.shared.angular_acceleration),
    KW_STATE(flow.ground_velocity),
    KW_STATE(flow.dash_velocity),
    KW_STATE(flow.wanted_spin),
    KW_STATE(flow.hold),
    KW_STATE(flow.push),
    KW_STATE(flow.allowance),
    KW_STATE(flow.jump_pull),
    KW_STATE(flow.top_speed),
    KW_STATE(flow.yaw_rate),
    KW_STATE(flow.pitch_rate),
    KW_STATE(expected_spin),
    KW_STATE(dash.way),
    KW_STATE(dash.left),
    KW_STATE(dash.wait),
    KW_STATE(dash.duration),
    KW_FLAG(dash.rises, ""),
    KW_BITS(statuses.names, ""),
    KW_STATE(statuses.left),
    KW_FLOAT(statuses.shares, "", 0, 1, ""),
    KW_BITS(playing.names, ""),
    KW_STATE(playing.times),
    KW_STATE(playing.weights),
    KW_STATE(blows.push),
    KW_STATE(blows.twist),
    KW_STATE(blows.kick),
    KW_STATE(blows.angular_kick),
    KW_STATE(blows.strength),
    KW_STATE(hit_shift),
    KW_STATE(hit_turn),
    KW_STATE(flinch.shift.value),
    KW_STATE(flinch.shift.rate),
    KW_STATE(flinch.turn.value),
    KW_STATE(flinch.turn.rate),
    KW_STATE(offset.shift.value),
    KW_STATE(offset.shift.rate),
    KW_STATE(offset.turn.value),
    KW_STATE(offset.turn.rate),
    KW_STATE(flaps.pitch),
    KW_STATE(flaps.roll),
    KW_STATE(flaps.yaw),
    KW_STATE(flaps.thrust),
    KW_STATE(flap_rates.pitch),
    KW_STATE(flap_rates.roll),
    KW_STATE(flap_rates.yaw),
    KW_STATE(flap_rates.thrust),
    KW_STATE(senses.wanted.range),
    KW_STATE(senses.wanted.spread),
    KW_STATE(senses.wanted.look_time),
    KW_STATE(senses.wanted.look_height),
    KW_FLOAT(senses.normal, "", -2, 2, ""),
    KW_FLAG(senses.smooth, ""),
    KW_FLAG(senses.covered, ""),
    KW_STATE(senses.look_wait),
    KW_FLAG(senses.has_wall, ""),
    KW_FLAG(senses.has_ledge, ""),
    KW_PLACE(senses.wall),
    KW_PLACE(senses.ledge),
    KW_INT(recovery.phase, KW_SHIP_PHASE_IN_CONTROL, KW_SHIP_PHASE_RECOVERING, ""),
    KW_STATE(recovery.left),
    KW_STATE(recovery.plan_wait),
    KW_STATE(recovery.search_wait),
    KW_STATE(recovery.deadline),
    KW_STATE(recovery.normal),
    KW_STATE(recovery.aim),
    KW_STATE(recovery.up),
    KW_TURN_PLAN_ROWS(recovery.plan),
    KW_LANDING_SEARCH_ROWS(recovery.search),
};

static const kw_field_table *state_fields(void) {
    static const kw_field_table table = KW_TABLE("ship state", state_rows, NULL);
    return &table;
}

static void probe(const kw_view *view, const void *state, const kw_footing *footing,
                  kw_probes *probes) {
    (void)footing;
    kw_ship_probe(view, state, probes);
}

static kw_vec3 gravity_at(const kw_view *view, kw_vec3 zenith) {
    const kw_ship_planet_def *planet = &((const kw_ship_def *)view->def)->planet;
    if (planet->radius == 0.0f) {
        return view->tick->gravity;
    }
    float distance = kw_length(kw_offset(planet->center, view->body->state.center));
    float nearness = planet->radius / kw_max(distance, planet->radius);
    return kw_scale(zenith, -planet->gravity * nearness * nearness);
}

// A ship that has just been put somewhere means to be as it is.
static void start_afresh(const kw_rigid *body, kw_ship *ship) {
    ship->flow.shared.aim = body->axes.z;
    ship->flow.shared.up = body->axes.y;
    ship->flow.shared.bank = 0.0f;
    ship->flow.shared.plane = KW_ZERO;
    ship->offset = (kw_ship_offset){0};
    ship->expected_spin = KW_ZERO;
    ship->recovery = (kw_ship_recovery){0};
}

static kw_ship_tick begin(const kw_view *view, kw_ship *ship) {
    const kw_rigid *body = view->body;
    kw_attitude base = kw_ship_base(body, &ship->offset);
    kw_ship_tick tick = {.view = view,
                         .def = view->def,
                         .tuning = view->tuning,
                         .ship = ship,
                         .axes = kw_mat3_from_quat(base.rotation)};
    kw_vec3 from_origin =
        kw_add(ship->offset.shift.value, kw_mat3_apply(&tick.axes, body->build.center));
    kw_vec3 zenith = kw_ship_zenith(view);
    tick.now = (kw_ship_situation){
        .pose = {kw_move(body->state.center, kw_neg(from_origin)), base.rotation},
        .user_data = body->def.user_data,
        .input = *view->input,
        .presses = view->presses,
        .velocity =
            kw_sub(body->state.velocity, kw_add(ship->offset.shift.rate, ship->flow.dash_velocity)),
        .angular_velocity = base.angular_velocity,
        .gravity = gravity_at(view, zenith),
        .zenith = zenith,
        .seconds = view->tick->seconds};
    return tick;
}

static void take_buttons(kw_ship *ship, uint32_t presses) {
    if ((presses & (KW_SHIP_BUTTON_FLY | KW_SHIP_BUTTON_SKIM)) != 0) {
        ship->engines = (presses & KW_SHIP_BUTTON_FLY) != 0 ? 1 : -1;
    }
}

static void act(const kw_view *view, const kw_answers *answers, void *state, kw_footing *footing,
                kw_rows *rows) {
    kw_ship *ship = state;
    float seconds = view->tick->seconds;
    ship->events = 0;
    if (view->body->state.fresh) {
        start_afresh(view->body, ship);
    }
    kw_ship_tick tick = begin(view, ship);
    tick.factors = kw_factors_of(view, footing);
    take_buttons(ship, view->presses);
    kw_ship_age_statuses(ship, seconds);
    kw_ship_watch_attitude(&tick, answers, kw_ship_sense(&tick, answers));

    if (ship->recovery.phase != KW_SHIP_PHASE_TUMBLING) {
        kw_ship_behave(&tick);
    }
    if (ship->recovery.phase == KW_SHIP_PHASE_RECOVERING) {
        kw_ship_recover(&tick);
    }
    kw_ship_offset wanted = kw_ship_animate(&tick);
    kw_ship_react(&tick, &wanted, rows);

    // The world adds its own gravity.
    rows->acceleration =
        kw_add(ship->flow.shared.acceleration, kw_sub(tick.now.gravity, view->tick->gravity));
    rows->angular_acceleration = ship->flow.shared.angular_acceleration;
    if (ship->recovery.phase != KW_SHIP_PHASE_TUMBLING) {
        kw_ship_follow(&tick, &wanted, rows);
    }

    ship->expected_spin =
        kw_snap3(kw_add_scaled(view->body->state.spin, rows->angular_acceleration, seconds));
    ship->dash.left = kw_max(ship->dash.left - seconds, 0.0f);
    ship->dash.wait = kw_max(ship->dash.wait - seconds, 0.0f);
    kw_ship_move_flaps(&tick);
    kw_ship_stand(&tick, footing);
}

// A ship never sleeps: nothing but its own tick holds it up.
static kw_news settle(const kw_view *view, const kw_outcome *outcome, void *state,
                      kw_footing *footing) {
    (void)view;
    (void)outcome;
    (void)footing;
    return (kw_news){.events = ((const kw_ship *)state)->events, .busy = true};
}

static void default_def(void *def) {
    *(kw_ship_def *)def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
}

const kw_model kw_ship_model = {
    .name = "ship",
    .def_fields = kw_ship_fields,
    .default_def = default_def,
    .state_fields = state_fields,
    .tuning_size = sizeof(kw_ship_tuning),
    .user_data_offset = offsetof(kw_ship_def, user_data),
    .kit_size = sizeof(kw_ship_kit),
    .bind = kw_ship_bind,
    .derive = kw_ship_derive,
    .probe = probe,
    .act = act,
    .settle = settle,
    .struck = kw_ship_collide,
    .describe = kw_ship_describe,
    .draw = kw_ship_draw,
};
