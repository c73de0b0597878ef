// The trace. A tick keeps each contact's facts anyway, so the rules are simply tried on them again.
#include "world/tick.h"

#include "rules/explain.h"

typedef struct retrial {
    const kw_world *world;
    const kw_hearing *hearing;
    const kw_ruling *ruling;
    uint32_t contact;
} retrial;

static kw_rule_trial start_trial(const retrial *r, int source) {
    const kw_pair *pair = &r->world->scratch.near.list.pairs.items[r->hearing->pair];
    kw_vec3 normal = r->ruling->facts.normal;
    return (kw_rule_trial){
        .tick = r->world->tick.number,
        .source = kw_party_of(r->world, source == 0 ? pair->a : pair->b),
        .target = kw_party_of(r->world, source == 0 ? pair->b : pair->a),
        .position =
            kw_move(r->hearing->meeting.sides[1 - source].center, r->ruling->arms[1 - source]),
        .normal = source == 0 ? normal : kw_neg(normal),
        .contact = r->contact,
        .reported = r->hearing->reported,
    };
}

static void hand_over(const retrial *r, const kw_rule_trial *trial) {
    r->world->hooks.on_trial(r->world->hooks.trial_context, trial);
}

static void retry(void *context, const kw_candidate *candidate) {
    const retrial *r = context;
    kw_rule_trial trial = start_trial(r, candidate->source);
    kw_explain(&r->hearing->meeting, &r->ruling->facts, candidate, &r->ruling->winner, &trial);
    hand_over(r, &trial);
}

static void trace_contact(retrial *r) {
    if (r->ruling->held) {
        kw_rule_trial trial = start_trial(r, r->hearing->acquaintance.source);
        kw_explain_held(&trial);
        hand_over(r, &trial);
    } else {
        kw_visit_candidates(&r->world->stage.referee.book, &r->hearing->meeting, retry, r);
    }
}

void kw_trace_rules(const kw_world *world) {
    const kw_docket *docket = &world->scratch.docket;
    retrial r = {.world = world};
    for (uint32_t i = 0; world->hooks.on_trial != NULL && i < docket->hearings.count; i++) {
        r.hearing = &docket->hearings.items[i];
        uint32_t count = world->scratch.near.list.pairs.items[r.hearing->pair].contact_count;
        for (uint32_t k = 0; k < count; k++) {
            r.ruling = &docket->rulings.items[r.hearing->first_ruling + k];
            if (r.ruling->touched) {
                trace_contact(&r);
                r.contact++;
            }
        }
    }
}
