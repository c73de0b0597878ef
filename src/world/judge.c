// The first phase of the rules: between finding contacts and solving them.
#include "world/tick.h"

static void describe_vehicle(const kw_world *world, const kw_vehicle_slot *vehicle, kw_side *side) {
    const kw_model *model = vehicle->tuning->model;
    const char *type = vehicle->tuning->chassis.type;
    side->vehicle_type = type != NULL ? type : model->name;

    kw_view view = kw_view_of(world, vehicle);
    kw_vehicle_state state = {0};
    model->describe(&view, kw_vehicle_model_state(&world->stage.vehicles, vehicle),
                    &vehicle->footing, &state);
    side->gravity = view.tick->gravity;
    side->top_speed = state.limits.top_speed;

    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        if (kw_footing_touches(&vehicle->footing, i)) {
            side->ground_normal = kw_add(side->ground_normal, vehicle->footing.normals[i]);
            side->ground_velocity = vehicle->footing.ground_velocity;
        }
    }
}

static kw_side side_of(const kw_world *world, uint32_t slot) {
    const kw_rigid *body = kw_world_rigid(world, slot);
    kw_side side = {
        .entity = kw_entity_of(&world->stage.referee.book, slot),
        .center = body->state.center,
        .to_origin = kw_rigid_arm(body, KW_ZERO),
        .axes = body->axes,
        .inverse_inertia = body->build.inverse_inertia,
        .velocity = body->state.velocity,
        .spin = body->state.spin,
        .gravity = world->tick.gravity,
        .hollow = !kw_shape_is_solid(&body->def.shape),
        .mass = kw_rigid_is_dynamic(body) ? body->def.mass : 0.0f,
    };
    if (body->vehicle != KW_NONE) {
        describe_vehicle(world, kw_world_vehicle(world, body->vehicle), &side);
    }
    return side;
}

kw_meeting kw_meeting_of(const kw_world *world, const kw_pair *pair) {
    kw_meeting meeting = {.sides = {side_of(world, pair->a), side_of(world, pair->b)}};
    kw_find_up(&meeting);
    return meeting;
}

static kw_acquaintance acquaintance_of(const kw_world *world, const kw_pair *pair) {
    const kw_referee *referee = &world->stage.referee;
    uint32_t place;
    if (!kw_find_encounter(referee, pair->a, pair->b, &place)) {
        return (kw_acquaintance){0};
    }
    const kw_encounter *encounter = &referee->encounters.items[place];
    return encounter->a.index == pair->a && kw_encounter_stands(world, encounter)
               ? encounter->acquaintance
               : (kw_acquaintance){0};
}

// Rules are for pairs with a vehicle in them.
static bool is_judged(const kw_world *world, const kw_pair *pair) {
    return kw_world_rigid(world, pair->a)->vehicle != KW_NONE ||
           kw_world_rigid(world, pair->b)->vehicle != KW_NONE;
}

static bool needs_screening(const kw_world *world, const kw_pair *pair) {
    if (!is_judged(world, pair) || !world->scratch.near.presences.items[pair->a].active) {
        return false;
    }
    kw_meeting meeting = kw_meeting_of(world, pair);
    return kw_could_ignore(&world->stage.referee.book, &meeting);
}

// Returns whether it ignored a contact.
static bool hear(kw_world *world, uint32_t index) {
    kw_docket *docket = &world->scratch.docket;
    kw_pair_list *list = &world->scratch.near.list;
    kw_pair *pair = &list->pairs.items[index];
    kw_hearing *hearing = KW_PUSH(docket->hearings);
    *hearing = (kw_hearing){.pair = index,
                            .first_ruling = docket->rulings.count,
                            .meeting = kw_meeting_of(world, pair),
                            .acquaintance = acquaintance_of(world, pair)};
    hearing->passing = hearing->acquaintance;
    bool ignored = false;
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        kw_contact *contact = &list->contacts.items[pair->first_contact + k];
        kw_ruling *ruling = KW_PUSH(docket->rulings);
        *ruling = kw_open_ruling(&hearing->meeting, &contact->manifold, world->tick.seconds);
        ruling->held = kw_holds(&hearing->acquaintance, &ruling->facts);
        if (!ruling->held) {
            ruling->winner =
                kw_choose_rule(&world->stage.referee.book, &hearing->meeting, &ruling->facts);
        }
        if (kw_ignores(&ruling->winner)) {
            kw_begin_ignoring(&hearing->passing, &hearing->meeting, &ruling->winner);
        }
        contact->ignored = ruling->held || kw_ignores(&ruling->winner);
        ignored = ignored || contact->ignored;
    }
    pair->screened = pair->screened || ignored;
    return ignored;
}

static void apply_rulings(kw_world *world) {
    const kw_docket *docket = &world->scratch.docket;
    kw_pair_list *list = &world->scratch.near.list;
    for (uint32_t i = 0; i < docket->hearings.count; i++) {
        const kw_hearing *hearing = &docket->hearings.items[i];
        const kw_pair *pair = &list->pairs.items[hearing->pair];
        for (uint32_t k = 0; k < pair->contact_count; k++) {
            kw_apply_ruling(&hearing->meeting, &docket->rulings.items[hearing->first_ruling + k],
                            &list->contacts.items[pair->first_contact + k]);
        }
    }
}

// So that the second phase has room for whatever the hearings come to.
static kw_status reserve_for_reacting(kw_world *world, kw_error *error) {
    kw_referee *referee = &world->stage.referee;
    kw_docket *docket = &world->scratch.docket;
    size_t hearings = docket->hearings.count;
    KW_TRY(KW_RESERVE(&world->memory, docket->sentences, hearings, error));
    KW_TRY(KW_RESERVE(&world->memory, referee->encounters, referee->encounters.count + hearings,
                      error));
    size_t guides = referee->guides.count + 2 * hearings;
    return KW_RESERVE(&world->memory, referee->guides, guides, error);
}

kw_status kw_judge(kw_world *world, kw_error *error) {
    kw_docket *docket = &world->scratch.docket;
    kw_nearness *near = &world->scratch.near;
    const kw_rulebook *book = &world->stage.referee.book;
    docket->hearings.count = docket->rulings.count = docket->sentences.count = 0;
    bool ignored = false;
    for (uint32_t i = 0; i < near->list.pairs.count; i++) {
        kw_pair *pair = &near->list.pairs.items[i];
        pair->screened = kw_may_ignore(book, pair->a, pair->b) && needs_screening(world, pair);
        if (pair->contact_count > 0 && is_judged(world, pair)) {
            KW_TRY(KW_RESERVE(&world->memory, docket->hearings, docket->hearings.count + 1, error));
            KW_TRY(KW_RESERVE(&world->memory, docket->rulings,
                              docket->rulings.count + pair->contact_count, error));
            ignored = hear(world, i) || ignored;
        }
    }
    // A face that is ignored holds nothing, so what it hid must be looked at again.
    if (ignored) {
        kw_drop_ghosts(near, &world->stage.bodies);
    }
    apply_rulings(world);
    return reserve_for_reacting(world, error);
}
