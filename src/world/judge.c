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
        .mass = kw_rigid_is_dynamic(body) ? body->def.mass : 0.0f,
    };
    if (body->vehicle != KW_NONE) {
        describe_vehicle(world, kw_world_vehicle(world, body->vehicle), &side);
    }
    return side;
}

static kw_meeting meeting_of(const kw_world *world, const kw_pair *pair) {
    kw_meeting meeting = {.sides = {side_of(world, pair->a), side_of(world, pair->b)}};
    kw_find_up(&meeting, world->tick.gravity);
    return meeting;
}

static const kw_encounter *encounter_of(const kw_world *world, uint32_t a, uint32_t b) {
    const kw_referee *referee = &world->stage.referee;
    uint32_t place;
    return kw_find_encounter(referee, a, b, &place) &&
                   kw_encounter_stands(world, &referee->encounters.items[place])
               ? &referee->encounters.items[place]
               : NULL;
}

static kw_acquaintance acquaintance_of(const kw_world *world, const kw_pair *pair) {
    const kw_encounter *encounter = encounter_of(world, pair->a, pair->b);
    return encounter != NULL && encounter->a.index == pair->a ? encounter->acquaintance
                                                              : (kw_acquaintance){0};
}

static bool has_ignored_contact(const kw_pair_list *list, const kw_pair *pair) {
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        if (list->contacts.items[pair->first_contact + k].ignored) {
            return true;
        }
    }
    return false;
}

bool kw_passes_through(const kw_world *world, uint32_t mover, uint32_t other) {
    const kw_nearness *near = &world->scratch.near;
    const kw_presence *presence = &near->presences.items[mover];
    for (uint32_t i = 0; i < presence->neighbour_count; i++) {
        const kw_pair *pair =
            &near->list.pairs.items[near->neighbours.items[presence->first_neighbour + i]];
        if (kw_pair_other(pair, mover) == other) {
            return has_ignored_contact(&near->list, pair);
        }
    }
    return false;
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
    kw_meeting meeting = meeting_of(world, pair);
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
                            .meeting = meeting_of(world, pair),
                            .acquaintance = acquaintance_of(world, pair)};
    bool ignored = false;
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        kw_contact *contact = &list->contacts.items[pair->first_contact + k];
        kw_ruling *ruling = KW_PUSH(docket->rulings);
        *ruling = kw_open_ruling(&hearing->meeting, &contact->manifold, world->tick.seconds);
        ruling->held = kw_holds(&hearing->acquaintance, ruling->facts.surfaces);
        if (!ruling->held) {
            ruling->winner =
                kw_choose_rule(&world->stage.referee.book, &hearing->meeting, &ruling->facts);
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

// A wheel's hit is judged as a contact would be, but only to learn whether it is ignored.
static bool ignores_hit(const kw_world *world, const kw_pair *pair, const kw_meeting *meeting,
                        int caster, const kw_cast_hit *hit) {
    kw_point point = kw_move(meeting->sides[caster].center, hit->point);
    const kw_vec3 arms[2] = {kw_offset(meeting->sides[0].center, point),
                             kw_offset(meeting->sides[1].center, point)};
    uint32_t surfaces[2];
    surfaces[caster] = kw_world_rigid(world, caster == 0 ? pair->a : pair->b)->def.shape.surface;
    surfaces[1 - caster] = hit->surface;
    kw_acquaintance acquaintance = acquaintance_of(world, pair);
    if (kw_holds(&acquaintance, surfaces)) {
        return true;
    }
    kw_vec3 normal = caster == 0 ? hit->normal : kw_neg(hit->normal);
    kw_facts facts = kw_measure(meeting, normal, arms, surfaces);
    kw_candidate winner = kw_choose_rule(&world->stage.referee.book, meeting, &facts);
    return kw_ignores(&winner);
}

// Whether the chassis begins to pass through that surface in this very tick.
static bool is_being_ignored(const kw_world *world, const kw_pair *pair, int side,
                             uint32_t surface) {
    const kw_contact *contacts = world->scratch.near.list.contacts.items;
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        const kw_contact *contact = &contacts[pair->first_contact + k];
        uint32_t touched = side == 0 ? contact->manifold.surface_a : contact->manifold.surface_b;
        if (contact->ignored && touched == surface) {
            return true;
        }
    }
    return false;
}

bool kw_is_hit_ignored(const kw_world *world, const kw_pair *pair, uint32_t caster,
                       const kw_cast_hit *hit) {
    int side = pair->a == caster ? 0 : 1;
    kw_meeting meeting = meeting_of(world, pair);
    return is_being_ignored(world, pair, 1 - side, hit->surface) ||
           ignores_hit(world, pair, &meeting, side, hit);
}

uint32_t kw_cast_past_ignored(const kw_world *world, const kw_pair *pair, uint32_t caster,
                              const kw_cast *casts, uint32_t count, kw_cast_hit *hits) {
    kw_cast_hit found[KW_MAX_CASTS];
    for (uint32_t i = 0; i < count; i++) {
        found[i].fraction = hits[i].fraction;
    }
    kw_placed placed = kw_rigid_placed(kw_world_rigid(world, kw_pair_other(pair, caster)));
    uint32_t replaced =
        kw_cast_against(&placed, kw_world_rigid(world, caster)->state.center, casts, count, found);
    if (replaced == 0) {
        return 0;
    }
    int side = pair->a == caster ? 0 : 1;
    kw_meeting meeting = meeting_of(world, pair);
    for (uint32_t i = 0; i < count; i++) {
        if ((replaced >> i & 1U) == 0) {
            continue;
        }
        if (is_being_ignored(world, pair, 1 - side, found[i].surface) ||
            ignores_hit(world, pair, &meeting, side, &found[i])) {
            replaced &= ~(1U << i);
        } else {
            hits[i] = found[i];
        }
    }
    return replaced;
}
