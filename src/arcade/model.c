// The arcade model's tick, part by part.
#include "arcade/craft.h"

#include "base/fields.h"

#define KW_DEF kw_arcade_state
static const kw_field state_rows[] = {
    KW_STATE(gaps),
    KW_BITS(bridging, ""),
    KW_STATE(full_yaw_rate),
    KW_STATE(shown_steer),
    KW_STATE(energy_lost),
    KW_STATE(facet_loss),
    KW_STATE(speed),
    KW_STATE(side_speed),
    KW_STATE(gain),
    KW_STATE(lean),
    KW_STATE(lean_rate),
    KW_STATE(squat),
    KW_STATE(squat_rate),
    KW_STATE(lying_time),
    KW_FLAG(righting, ""),
    KW_INT(medium, KW_MEDIUM_LAND, KW_MEDIUM_AIR, ""),
    KW_FLOAT(dive_depth, "m", 0, 1e4, ""),
    KW_INT(gear, 0, KW_MOST_GEARS - 1, ""),
    KW_STATE(revs),
    KW_FLOAT(lock, "", -1, 1, ""),
    KW_INT(slide.side, -1, 1, ""),
    KW_FLOAT(slide.swing, "", -1, 1, ""),
    KW_STATE(slide.charge),
    KW_STATE(slide.hop_time),
    KW_STATE(slide.spun),
    KW_STATE(slide.rate),
    KW_FLAG(recovering, ""),
    KW_LANDING_ROWS(landing),
};

static const kw_field_table *state_fields(void) {
    static const kw_field_table table = KW_TABLE("vehicle state", state_rows, NULL);
    return &table;
}

static bool has_wheels(const kw_view *view) {
    return !((const kw_vehicle_def *)view->def)->suspension.retracted;
}

static void probe(const kw_view *view, const void *state, const kw_footing *footing,
                  kw_probes *probes) {
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_arcade_state *arcade = state;
    if (has_wheels(view)) {
        kw_probe_wheels(view, arcade, footing, probes);
    }
    kw_landing_add_probes(view, &tuning->landing, &arcade->landing, probes);
}

static void act(const kw_view *view, const kw_answers *answers, void *state, kw_footing *footing,
                kw_rows *rows) {
    const kw_vehicle_def *def = view->def;
    const kw_arcade_tuning *tuning = view->tuning;
    kw_arcade_state *arcade = state;
    int32_t wheels_down = kw_footing_count(footing);
    if (def->tires.at_wheels) {
        *(kw_wheel_drive *)view->notes = (kw_wheel_drive){0};
    }
    bool winged = def->aircraft.enabled && kw_takes_wing(view, arcade, footing);
    if (has_wheels(view)) {
        kw_stance stance;
        kw_make_wheel_rows(view, answers, state, footing, &stance, rows);
        kw_update_slide(view, &stance, winged ? 0 : wheels_down, &arcade->slide, rows);
        if (stance.found > 0 && !winged) {
            kw_make_tire_rows(view, &stance, footing, state, rows);
        }
    } else {
        kw_footing_lift(footing);
        arcade->slide = (kw_slide){0};
    }
    // A car that was a boat or a plane in the last tick has that to forget.
    bool borne = (kw_is_craft(def) || arcade->medium != KW_MEDIUM_LAND || footing->afloat) &&
                 kw_act_as_craft(view, answers->water, wheels_down, winged, arcade, footing, rows);
    if (!borne) {
        kw_right_itself(view, wheels_down, state, rows);
    }
    if (!kw_landing_is_aloft(&arcade->landing, wheels_down, view->tick->seconds) ||
        arcade->righting || borne || winged) {
        kw_landing_stand(&arcade->landing);
    } else {
        kw_landing_act(view, answers, has_wheels(view) ? KW_WHEEL_COUNT : 0, &tuning->landing,
                       &arcade->landing, rows);
    }
}

static kw_news settle(const kw_view *view, const kw_outcome *outcome, void *state,
                      kw_footing *footing) {
    kw_arcade_state *arcade = state;
    kw_settle_wheels(view, outcome->rows, arcade, footing);
    if (((const kw_vehicle_def *)view->def)->tires.at_wheels) {
        footing->traction = kw_snap3(kw_add_scaled(footing->traction,
                                                   ((const kw_wheel_drive *)view->notes)->traction,
                                                   1.0f / view->tick->seconds));
    }

    kw_vec3 slide = kw_sub(outcome->motion->velocity, footing->ground_velocity);
    arcade->speed = kw_snap(kw_dot(slide, view->body->axes.z));
    arcade->side_speed = kw_snap(kw_dot(slide, view->body->axes.x));
    bool animating = kw_animate(view, arcade, footing);
    bool driven = view->input->throttle != 0.0f && view->input->brake < 1.0f;
    return (kw_news){.busy = animating || driven || arcade->lying_time > 0.0f,
                     .boost = arcade->slide.boost};
}

static void annotate(const kw_view *view, const void *state, kw_event *event) {
    (void)view;
    if (event->type == KW_EVENT_LANDING) {
        event->turns = kw_landing_turns(&((const kw_arcade_state *)state)->landing);
    }
}

static void draw(const kw_view *view, const void *state, const kw_drawer *drawer) {
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_arcade_state *arcade = state;
    kw_landing_show(view, &tuning->landing, &arcade->landing, drawer);
    kw_draw_craft(view, arcade, drawer);
}

static void default_def(void *def) {
    *(kw_vehicle_def *)def = kw_vehicle_preset(KW_PRESET_KART);
}

const kw_model kw_arcade_model = {
    .name = "arcade",
    .def_fields = kw_vehicle_fields,
    .default_def = default_def,
    .state_fields = state_fields,
    .tuning_size = sizeof(kw_arcade_tuning),
    .user_data_offset = offsetof(kw_vehicle_def, user_data),
    .derive = kw_arcade_derive,
    .probe = probe,
    .act = act,
    .substep = kw_push_at_wheels,
    .settle = settle,
    .describe = kw_arcade_describe,
    .top_speed = kw_arcade_top_speed,
    .annotate = annotate,
    .draw = draw,
};
