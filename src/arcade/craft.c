// Passing between land, water and air.
#include "arcade/craft.h"

static int32_t medium_of(const kw_vehicle_def *def, int32_t wheels_down, bool winged,
                         const kw_arcade_state *state, const kw_footing *footing) {
    if (winged) {
        return KW_MEDIUM_AIR;
    }
    if (footing->afloat && wheels_down < 2) {
        float freeboard = (1.0f - def->boat.rest_height) * def->chassis.size.y;
        return state->dive_depth > freeboard ? KW_MEDIUM_UNDERWATER : KW_MEDIUM_WATER;
    }
    bool jumping = def->boat.enabled && wheels_down == 0 && state->medium != KW_MEDIUM_LAND;
    return jumping ? KW_MEDIUM_WATER : KW_MEDIUM_LAND;
}

bool kw_act_as_craft(const kw_view *view, const kw_water_sample *water, int32_t wheels_down,
                     bool winged, kw_arcade_state *state, kw_footing *footing, kw_rows *rows) {
    // With less of its weight on its wings than this, an aircraft may be lying on its back.
    static const float least_lift = 0.5f;

    const kw_vehicle_def *def = view->def;
    if (!footing->afloat || view->body->state.fresh) {
        state->dive_depth = 0.0f;
    }
    if (def->boat.enabled && water != NULL) {
        kw_sail(view, water, wheels_down, winged, state, footing, rows);
    } else {
        footing->afloat = 0;
    }
    if (def->boat.enabled && def->suspension.retracted && !footing->afloat && !winged) {
        kw_drag_dry_hull(view, footing, rows);
    }
    float lift = 0.0f;
    state->recovering = state->recovering && winged && !view->body->state.fresh;
    if (winged) {
        lift = kw_fly(view, footing, state, rows);
        if (kw_footing_count(footing) == 0) {
            footing->ground_velocity = KW_ZERO;
        }
    }
    state->medium = medium_of(def, wheels_down, winged, state, footing);

    bool borne = lift > least_lift || (footing->afloat && wheels_down == 0);
    if (borne) {
        state->righting = 0;
        state->lying_time = 0.0f;
    }
    return borne;
}
