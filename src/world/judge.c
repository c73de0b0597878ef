// The first phase of the rules: between finding contacts and solving them.
#include "world/tick.h"

// Sets only who it is: `entity`, `vehicle_type` and `mass`.
static void identify(const kw_world *world, uint32_t slot, kw_side *side) {
    const kw_rigid *body = kw_world_rigid(world, slot);
    side->entity = kw_entity_of(&world->stage.referee.book, slot);
    side->mass = kw_rigid_is_dynamic(body) ? body->def.mass : 0.0f;
    side->vehicle_type = NULL;
    if (body->vehicle != KW_NONE) {
        const kw_vehicle_slot *vehicle = kw_world_vehicle(world, body->vehicle);
        const char *type = vehicle->tuning->chassis.type;
        side->vehicle_type = type != NULL ? type : vehicle->tuning->model->name;
    }
}

static void describe_vehicle(const kw_world *world, const kw_vehicle_slot *vehicle, kw_side *side) {
    const kw_model *model = vehicle->tuning->model;
    kw_view view = kw_view_of(world, vehicle);
    const void *state = kw_vehicle_model_state(&world->stage.vehicles, vehicle);
    side->gravity = view.tick->gravity;
    if (model->top_speed != NULL) {
        side->top_speed = model->top_speed(&view, state, &vehicle->footing);
    } else {
        kw_vehicle_state described = {0};
        model->describe(&view, state, &vehicle->footing, &described);
        side->top_speed = described.limits.top_speed;
    }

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
        .center = body->state.center,
        .to_origin = kw_rigid_arm(body, KW_ZERO),
        .axes = body->axes,
        .inverse_inertia = &body->build.inverse_inertia,
        .velocity = body->state.velocity,
        .spin = body->state.spin,
        .gravity = world->tick.gravity,
        .hollow = !kw_shape_is_solid(&body->def.shape),
    };
    identify(world, slot, &side);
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

uint64_t kw_surfaces_screened(const kw_world *world, const kw_pair *pair, int side) {
    kw_meeting who;
    for (int i = 0; i < 2; i++) {
        identify(world, i == 0 ? pair->a : pair->b, &who.sides[i]);
    }
    uint32_t own = kw_world_rigid(world, side == 0 ? pair->a : pair->b)->def.shape.surface;
    return kw_ignorable_surfaces(&world->stage.referee.book, &who, side, own);
}

static bool needs_screening(const kw_world *world, const kw_pair *pair) {
    if (!is_judged(world, pair) || !world->scratch.near.presences.items[pair->a].active) {
        return false;
    }
    return (kw_world_rigid(world, pair->a)->vehicle != KW_NONE &&
            kw_surfaces_screened(world, pair, 0) != 0) ||
           (kw_world_rigid(world, pair->b)->vehicle != KW_NONE &&
            kw_surfaces_screened(world, pair, 1) != 0);
}

static void hear(const kw_world *world, kw_hearing *hearing) {
    const kw_docket *docket = &world->scratch.docket;
    const kw_pair_list *list = &world->scratch.near.list;
    kw_pair *pair = &list->pairs.items[hearing->pair];
    *hearing = (kw_hearing){.pair = hearing->pair,
                            .first_ruling = hearing->first_ruling,
                            .meeting = kw_meeting_of(world, pair),
                            .acquaintance = acquaintance_of(world, pair)};
    hearing->passing = hearing->acquaintance;
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        kw_contact *contact = &list->contacts.items[pair->first_contact + k];
        kw_ruling *ruling = &docket->rulings.items[hearing->first_ruling + k];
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
        pair->screened = pair->screened || contact->ignored;
        hearing->ignores = hearing->ignores || contact->ignored;
        hearing->matters = hearing->matters || kw_has_consequences(ruling->winner.rule);
    }
}

static void apply_rulings(const kw_world *world, const kw_hearing *hearing) {
    const kw_pair_list *list = &world->scratch.near.list;
    const kw_pair *pair = &list->pairs.items[hearing->pair];
    const kw_ruling *rulings = &world->scratch.docket.rulings.items[hearing->first_ruling];
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        kw_apply_ruling(&hearing->meeting, &rulings[k],
                        &list->contacts.items[pair->first_contact + k]);
    }
}

// Ghosts are only ever contacts with the level, so a crash of two dynamic bodies need not wait.
static bool must_wait_for_ghosts(const kw_hearing *hearing) {
    return hearing->meeting.sides[1].mass == 0.0f;
}

// First the bodies, and later the vehicles that they lead to.
static void prefetch_parties(const kw_world *world, const kw_hearing *hearing, bool vehicles) {
    const kw_pair *pair = &world->scratch.near.list.pairs.items[hearing->pair];
    const uint32_t bodies[2] = {pair->a, pair->b};
    for (int side = 0; side < 2; side++) {
        if (!vehicles) {
            kw_prefetch_body(&world->stage.bodies, bodies[side]);
        } else if (kw_world_rigid(world, bodies[side])->vehicle != KW_NONE) {
            kw_prefetch(kw_world_vehicle(world, kw_world_rigid(world, bodies[side])->vehicle),
                        sizeof(kw_vehicle_slot));
        }
    }
}

static void hear_some(void *job, uint32_t begin, uint32_t end) {
    const kw_world *world = job;
    uint32_t last_early = kw_bodies_outgrow_cache(&world->stage.bodies) ? end : 0;
    for (uint32_t i = begin; i < end; i++) {
        kw_hearing *hearing = &world->scratch.docket.hearings.items[i];
        for (uint32_t ahead = 1; ahead <= 2 && i + ahead < last_early; ahead++) {
            prefetch_parties(world, &hearing[ahead], ahead == 1);
        }
        hear(world, hearing);
        if (!must_wait_for_ghosts(hearing)) {
            apply_rulings(world, hearing);
        }
    }
}

static kw_status list_hearings(kw_world *world, kw_error *error) {
    kw_docket *docket = &world->scratch.docket;
    const kw_pair_list *list = &world->scratch.near.list;
    const kw_rulebook *book = &world->stage.referee.book;
    docket->hearings.count = docket->rulings.count = docket->sentences.count = 0;
    uint32_t rulings = 0;
    for (uint32_t i = 0; i < list->pairs.count; i++) {
        kw_pair *pair = &list->pairs.items[i];
        pair->screened = kw_may_ignore(book, pair->a, pair->b) && needs_screening(world, pair);
        if (pair->contact_count > 0 && is_judged(world, pair)) {
            KW_TRY(KW_RESERVE(&world->memory, docket->hearings, docket->hearings.count + 1, error));
            kw_hearing *hearing = KW_PUSH(docket->hearings);
            hearing->pair = i;
            hearing->first_ruling = rulings;
            rulings += pair->contact_count;
        }
    }
    KW_TRY(KW_RESERVE(&world->memory, docket->rulings, rulings, error));
    docket->rulings.count = rulings;
    return KW_OK;
}

static void mark_glancing(const kw_world *world, const kw_hearing *hearing) {
    const kw_nearness *near = &world->scratch.near;
    const kw_pair *pair = &near->list.pairs.items[hearing->pair];
    const kw_ruling *rulings = &world->scratch.docket.rulings.items[hearing->first_ruling];
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        if (kw_will_glance(&rulings[k], &near->list.contacts.items[pair->first_contact + k], 0)) {
            near->presences.items[pair->a].glancing = true;
        }
    }
}

static void mark_the_guided(const kw_world *world) {
    const kw_referee *referee = &world->stage.referee;
    for (uint32_t i = 0; i < referee->guides.count; i++) {
        const kw_guide *guide = &referee->guides.items[i];
        if (kw_is_undisturbed(world, guide->body) &&
            kw_guide_slides(guide, kw_world_rigid(world, guide->body.index)->axes.z)) {
            world->scratch.near.presences.items[guide->body.index].glancing = true;
        }
    }
}

// So that the second phase has room for whatever the hearings come to.
static kw_status reserve_for_reacting(kw_world *world, uint32_t that_matter, kw_error *error) {
    kw_referee *referee = &world->stage.referee;
    kw_docket *docket = &world->scratch.docket;
    size_t hearings = docket->hearings.count;
    KW_TRY(KW_RESERVE(&world->memory, docket->sentences, that_matter, error));
    KW_TRY(KW_RESERVE(&world->memory, referee->encounters, referee->encounters.count + hearings,
                      error));
    size_t guides = referee->guides.count + 2 * hearings;
    return KW_RESERVE(&world->memory, referee->guides, guides, error);
}

kw_status kw_judge(kw_world *world, kw_error *error) {
    enum {
        HEARINGS_IN_A_GRAIN = 16
    };
    KW_TRY(list_hearings(world, error));
    const kw_hearing *hearings = world->scratch.docket.hearings.items;
    uint32_t count = world->scratch.docket.hearings.count;
    kw_workers workers = kw_world_workers(world);
    kw_run_job(&workers, hear_some, world, count, HEARINGS_IN_A_GRAIN);

    bool ignored = false;
    uint32_t that_matter = 0;
    for (uint32_t i = 0; i < count; i++) {
        ignored = ignored || hearings[i].ignores;
        that_matter += hearings[i].matters;
    }
    // A face that is ignored holds nothing, so what it hid must be looked at again.
    if (ignored) {
        kw_drop_ghosts(&world->scratch.near, &world->stage.bodies);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (must_wait_for_ghosts(&hearings[i])) {
            apply_rulings(world, &hearings[i]);
            mark_glancing(world, &hearings[i]);
        }
    }
    mark_the_guided(world);
    return reserve_for_reacting(world, that_matter, error);
}
