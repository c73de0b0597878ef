#include "vehicle/landing_model.h"

static int32_t pressed_way(uint32_t presses, uint32_t positive, uint32_t negative) {
    return ((presses & positive) != 0) - ((presses & negative) != 0);
}

static kw_turns pressed_tricks(uint32_t presses) {
    return (kw_turns){.flips = pressed_way(presses, KW_BUTTON_BACK_FLIP, KW_BUTTON_FRONT_FLIP),
                      .rolls = pressed_way(presses, KW_BUTTON_ROLL_RIGHT, KW_BUTTON_ROLL_LEFT),
                      .spins = pressed_way(presses, KW_BUTTON_SPIN_RIGHT, KW_BUTTON_SPIN_LEFT)};
}

static kw_landing_hit hit_of(const kw_answers *answers, uint32_t i) {
    if (answers->bodies[i].generation == 0) {
        return (kw_landing_hit){.cast.fraction = KW_CAST_MISS};
    }
    const kw_ground_motion *ground = &answers->motions[i];
    kw_vec3 velocity = kw_add(ground->velocity, kw_cross(ground->spin, answers->hits[i].point));
    return (kw_landing_hit){answers->hits[i], velocity};
}

void kw_landing_act(const kw_view *view, const kw_answers *answers, uint32_t first,
                    const kw_landing_tuning *tuning, kw_landing *landing, kw_rows *rows) {
    const kw_rigid_state *body = &view->body->state;
    if (body->fresh) {
        // The game has moved it, so all that it knew of its flight is void.
        kw_landing_end(landing);
    }
    if (view->presses != 0) {
        kw_landing_request(landing, pressed_tricks(view->presses));
    }
    kw_landing_hit hits[KW_LANDING_MAX_CASTS];
    uint32_t count = landing->flight != KW_FLIGHT_NONE ? kw_search_cast_count(&landing->search) : 0;
    for (uint32_t i = 0; i < count; i++) {
        hits[i] = hit_of(answers, first + i);
    }
    kw_airborne now = {.position = body->center,
                       .velocity = body->velocity,
                       .attitude = {body->rotation, body->spin},
                       .gravity = view->tick->gravity,
                       .tick = view->tick->seconds,
                       .substep = view->tick->substep,
                       .sticks = {view->input->pitch, view->input->roll, view->input->steer}};
    rows->angular_acceleration =
        kw_add(rows->angular_acceleration, kw_landing_fly(tuning, landing, &now, hits));
}

void kw_landing_show(const kw_view *view, const kw_landing_tuning *tuning,
                     const kw_landing *landing, const kw_drawer *drawer) {
    const kw_rigid_state *body = &view->body->state;
    kw_arc arc =
        kw_arc_stepped(body->center, body->velocity, view->tick->gravity, view->tick->substep);
    kw_landing_draw(tuning, landing, &arc, drawer);
}
