// What the contacts of a tick came to, and the second phase of the rules.
#include "world/tick.h"

#include <string.h>

void kw_report_contacts(kw_world *world) {
    const kw_pair_list *list = &world->scratch.near.list;
    world->touching_vehicle_pairs = 0;
    for (uint32_t i = 0; i < list->pairs.count; i++) {
        const kw_pair *pair = &list->pairs.items[i];
        if (pair->contact_count == 0) {
            continue;
        }
        kw_rigid *a = kw_world_rigid(world, pair->a);
        kw_rigid *b = kw_world_rigid(world, pair->b);
        bool pushed = false;
        for (uint32_t k = 0; k < pair->contact_count; k++) {
            kw_contact *contact = &list->contacts.items[pair->first_contact + k];
            if (contact->dropped || contact->ignored) {
                // What is kept for the next tick, and for the game to read, is what was solved.
                contact->manifold.point_count = 0;
            }
            float impulse = 0.0f;
            for (uint32_t point = 0; point < contact->manifold.point_count; point++) {
                impulse += contact->total_impulses[point];
            }
            if (impulse > FLT_MIN) {
                kw_vec3 push = kw_scale(contact->manifold.normal, impulse);
                a->state.pressed = kw_add_scaled(a->state.pressed, push,
                                                 kw_rigid_inverse_mass(a) * contact->give_a.linear);
                b->state.pressed = kw_add_scaled(
                    b->state.pressed, push, -kw_rigid_inverse_mass(b) * contact->give_b.linear);
                pushed = true;
            }
        }
        world->touching_vehicle_pairs += pushed && a->vehicle != KW_NONE && b->vehicle != KW_NONE;
    }
}

static const kw_pair *pair_of(const kw_world *world, const kw_hearing *hearing) {
    return &world->scratch.near.list.pairs.items[hearing->pair];
}

static uint32_t slot_of(const kw_world *world, const kw_hearing *hearing, int side) {
    return side == 0 ? pair_of(world, hearing)->a : pair_of(world, hearing)->b;
}

static kw_motion motion_of(const kw_rigid *body) {
    const kw_rigid_state *state = &body->state;
    return (kw_motion){state->velocity, state->spin, state->moved, state->turned};
}

// Time passes only for a pair that is awake: one that sleeps has no contacts, yet has not parted.
static void age_encounters(kw_world *world) {
    kw_referee *referee = &world->stage.referee;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < referee->encounters.count; i++) {
        kw_encounter encounter = referee->encounters.items[i];
        kw_acquaintance *acquaintance = &encounter.acquaintance;
        if (!kw_encounter_stands(world, &encounter)) {
            continue;
        }
        if (world->scratch.near.presences.items[encounter.a.index].active) {
            acquaintance->touch_time -= world->tick.seconds;
            acquaintance->ignoring = 0;
        }
        if (acquaintance->touch_time > 0.0f) {
            referee->encounters.items[kept++] = encounter;
        }
    }
    referee->encounters.count = kept;
}

static void remember(kw_world *world, const kw_pair *pair, const kw_acquaintance *acquaintance) {
    kw_referee *referee = &world->stage.referee;
    kw_encounter *encounters = referee->encounters.items;
    uint32_t place;
    if (!kw_find_encounter(referee, pair->a, pair->b, &place)) {
        memmove(&encounters[place + 1], &encounters[place],
                (referee->encounters.count++ - place) * sizeof *encounters);
    }
    encounters[place] =
        (kw_encounter){kw_bodies_handle(&world->stage.bodies, pair->a),
                       kw_bodies_handle(&world->stage.bodies, pair->b), *acquaintance};
}

// The place of a body's guide, or where it would go.
static bool find_guide(const kw_referee *referee, uint32_t slot, uint32_t *place) {
    const kw_guide *guides = referee->guides.items;
    *place = 0;
    for (uint32_t end = referee->guides.count; *place < end;) {
        uint32_t middle = *place + (end - *place) / 2;
        if (guides[middle].body.index < slot) {
            *place = middle + 1;
        } else {
            end = middle;
        }
    }
    return *place < referee->guides.count && guides[*place].body.index == slot;
}

// The next piece of a wall that a vehicle has just been turned along is no new crash.
static bool is_same_wall(const kw_world *world, const kw_hearing *hearing) {
    // The cosine of 10 degrees.
    static const float same_normal = 0.985f;
    const kw_referee *referee = &world->stage.referee;
    uint32_t place;
    return hearing->meeting.sides[1].mass == 0.0f &&
           !kw_has_consequences(hearing->blow.winner.rule) &&
           find_guide(referee, pair_of(world, hearing)->a, &place) &&
           kw_dot(referee->guides.items[place].normal, hearing->blow.normal) > same_normal;
}

// Reads the solver's results and changes no body, so that no pair sees what another one caused.
static void sum_up(kw_world *world, kw_hearing *hearing) {
    const kw_pair *pair = pair_of(world, hearing);
    const kw_contact *contacts = &world->scratch.near.list.contacts.items[pair->first_contact];
    kw_ruling *rulings = &world->scratch.docket.rulings.items[hearing->first_ruling];
    const kw_motion motions[2] = {motion_of(kw_world_rigid(world, pair->a)),
                                  motion_of(kw_world_rigid(world, pair->b))};
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        kw_close_ruling(&hearing->meeting, &contacts[k], motions, &rulings[k]);
    }
    kw_blow *blow = &hearing->blow;
    *blow = kw_sum_rulings(&hearing->meeting, rulings, contacts, pair->contact_count);
    kw_acquaintance acquaintance = hearing->acquaintance;
    hearing->reported =
        kw_acquaint(&acquaintance, &hearing->meeting, blow) && !is_same_wall(world, hearing);
    if ((blow->close || blow->held) && acquaintance.touch_time > 0.0f) {
        remember(world, pair, &acquaintance);
    }
    for (int side = 0; side < 2 && hearing->reported && blow->winner.rule != NULL; side++) {
        kw_motion kick = kw_kick_on(&hearing->meeting, blow, side, motions);
        hearing->kicks[side] = kick.velocity;
        hearing->angular_kicks[side] = kick.spin;
    }
}

static void report(kw_world *world, const kw_hearing *hearing) {
    const kw_blow *blow = &hearing->blow;
    const kw_rule *rule = blow->winner.rule;
    int source = blow->winner.source;
    kw_event event = {
        .tick = world->tick.number,
        .source = kw_party_of(world, slot_of(world, hearing, source)),
        .target = kw_party_of(world, slot_of(world, hearing, 1 - source)),
        .position = blow->position,
        .normal = source == 0 ? blow->normal : kw_neg(blow->normal),
        .type = KW_EVENT_COLLISION,
        .speed = blow->speed,
        .impulse = blow->impulse,
        .surface = blow->surfaces[1 - source],
        .on_source = kw_effect_on(&hearing->meeting, blow, source),
        .on_target = kw_effect_on(&hearing->meeting, blow, 1 - source),
    };
    if (rule != NULL) {
        memcpy(event.rule, rule->name, sizeof event.rule);
        memcpy(event.message, rule->then.message, sizeof event.message);
        if (rule->then.callback || event.on_source.removed || event.on_target.removed) {
            *KW_PUSH(world->scratch.docket.sentences) = (kw_sentence){event, rule->then.callback};
        }
    }
    kw_queue_add(&world->events, &event);
}

static void kick(kw_world *world, uint32_t slot, kw_vec3 velocity, kw_vec3 spin) {
    kw_rigid *body = kw_world_rigid(world, slot);
    if (kw_rigid_is_dynamic(body) && !(kw_is_zero(velocity) && kw_is_zero(spin))) {
        kw_rigid_state *state = &body->state;
        state->velocity = kw_snap3(kw_limit(kw_add(state->velocity, velocity), KW_MAX_SPEED));
        state->spin = kw_snap3(kw_limit(kw_add(state->spin, spin), KW_MAX_SPIN));
        kw_rigid_wake(body);
        kw_bodies_refresh(&world->stage.bodies, slot, &world->tick);
    }
}

static void tell_model(kw_world *world, const kw_hearing *hearing, int side) {
    const kw_rigid *body = kw_world_rigid(world, slot_of(world, hearing, side));
    if (body->vehicle == KW_NONE) {
        return;
    }
    kw_vehicle_slot *vehicle = kw_world_vehicle(world, body->vehicle);
    const kw_blow *blow = &hearing->blow;
    if (vehicle->tuning->model->struck != NULL) {
        kw_view view = kw_view_of(world, vehicle);
        float other_mass = hearing->meeting.sides[1 - side].mass;
        kw_strike strike = {
            .arm = kw_offset(hearing->meeting.sides[side].center, blow->position),
            .normal = side == 0 ? blow->normal : kw_neg(blow->normal),
            .speed = blow->speed,
            .impulse = blow->impulse,
            .share = other_mass > 0.0f ? other_mass / (other_mass + body->def.mass) : 1.0f,
            .flinch =
                blow->winner.rule != NULL ? kw_response_of(&blow->winner, side)->flinch : 1.0f,
        };
        world->scratch.near.presences.items[vehicle->body].has_news = true;
        vehicle->news.events |= vehicle->tuning->model->struck(
            &view, &strike, kw_vehicle_model_state(&world->stage.vehicles, vehicle));
    }
}

static void drop_lapsed_guides(kw_world *world) {
    kw_referee *referee = &world->stage.referee;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < referee->guides.count; i++) {
        const kw_guide *guide = &referee->guides.items[i];
        if (guide->time_left > 0.0f && kw_is_undisturbed(world, guide->body)) {
            referee->guides.items[kept++] = *guide;
        }
    }
    referee->guides.count = kept;
}

// A body follows one wall at a time.
static void offer_guide(kw_world *world, const kw_hearing *hearing, int side) {
    const kw_blow *blow = &hearing->blow;
    const kw_side *body = &hearing->meeting.sides[side];
    uint32_t slot = slot_of(world, hearing, side);
    float align_time = kw_response_of(&blow->winner, side)->align_time;
    kw_guide offer = {.body = kw_bodies_handle(&world->stage.bodies, slot), .claim = blow->impulse};
    if (align_time == 0.0f || body->mass == 0.0f ||
        !kw_aim_guide(&offer, kw_world_rigid(world, slot)->axes.z,
                      kw_sub(body->velocity, hearing->meeting.sides[1 - side].velocity),
                      side == 0 ? blow->normal : kw_neg(blow->normal), align_time)) {
        return;
    }
    kw_referee *referee = &world->stage.referee;
    kw_guide *guides = referee->guides.items;
    uint32_t place;
    if (!find_guide(referee, slot, &place)) {
        memmove(&guides[place + 1], &guides[place],
                (referee->guides.count++ - place) * sizeof *guides);
        guides[place] = offer;
    } else if (kw_displaces(&offer, &guides[place], kw_world_rigid(world, slot)->axes.z)) {
        offer.lent = guides[place].lent;
        guides[place] = offer;
    }
}

// First a hearing, and later what it leads to.
static void prefetch_later_hearings(const kw_world *world, uint32_t current) {
    const kw_docket *docket = &world->scratch.docket;
    if (current + 4 < docket->hearings.count) {
        kw_prefetch(&docket->hearings.items[current + 4], sizeof(kw_hearing));
        const kw_hearing *hearing = &docket->hearings.items[current + 2];
        const kw_pair *pair = pair_of(world, hearing);
        kw_prefetch(&docket->rulings.items[hearing->first_ruling], sizeof(kw_ruling));
        kw_prefetch(&world->scratch.near.list.contacts.items[pair->first_contact],
                    sizeof(kw_contact));
        kw_prefetch(&kw_world_rigid(world, pair->a)->state, sizeof(kw_rigid_state));
        kw_prefetch(&kw_world_rigid(world, pair->b)->state, sizeof(kw_rigid_state));
    }
}

void kw_react_to_rules(kw_world *world) {
    kw_docket *docket = &world->scratch.docket;
    age_encounters(world);
    drop_lapsed_guides(world);
    for (uint32_t i = 0; i < docket->hearings.count; i++) {
        if (kw_bodies_outgrow_cache(&world->stage.bodies)) {
            prefetch_later_hearings(world, i);
        }
        sum_up(world, &docket->hearings.items[i]);
    }
    for (uint32_t i = 0; i < docket->hearings.count; i++) {
        const kw_hearing *hearing = &docket->hearings.items[i];
        for (int side = 0; side < 2; side++) {
            if (hearing->blow.winner.rule != NULL) {
                offer_guide(world, hearing, side);
            }
            if (hearing->reported) {
                kick(world, slot_of(world, hearing, side), hearing->kicks[side],
                     hearing->angular_kicks[side]);
                tell_model(world, hearing, side);
            }
        }
        if (hearing->reported) {
            report(world, hearing);
        }
    }
    for (uint32_t i = 0; i < world->stage.referee.guides.count; i++) {
        kw_guide *guide = &world->stage.referee.guides.items[i];
        const kw_rigid *body = kw_world_rigid(world, guide->body.index);
        kick(world, guide->body.index, KW_ZERO, kw_follow_guide(guide, body, &world->tick));
    }
    kw_trace_rules(world);
}

static void remove_if(kw_world *world, const kw_party *party, const kw_rule_effect *effect) {
    // Two collisions of one tick may both remove it.
    if (effect->removed &&
        kw_pool_holds(&world->stage.bodies.pool, party->body.index, party->body.generation)) {
        kw_world_remove_body(world, party->body.index);
    }
}

void kw_remove_the_sentenced(kw_world *world) {
    for (uint32_t i = 0; i < world->scratch.docket.sentences.count; i++) {
        const kw_event *event = &world->scratch.docket.sentences.items[i].event;
        remove_if(world, &event->source, &event->on_source);
        remove_if(world, &event->target, &event->on_target);
    }
}

void kw_call_on_impact(kw_world *world) {
    for (uint32_t i = 0; i < world->scratch.docket.sentences.count; i++) {
        // A copy, because the callback may make the world reserve more room and move the list.
        kw_sentence sentence = world->scratch.docket.sentences.items[i];
        if (sentence.callback && world->hooks.on_impact != NULL) {
            world->hooks.on_impact(world->hooks.impact_context, world, &sentence.event);
        }
    }
}
