#include "rules/blow.h"

static bool was_hit(const kw_ruling *ruling) {
    return ruling->touched && !ruling->held;
}

// With no rule, a vehicle is the source.
static int source_without_rule(const kw_meeting *meeting, const kw_facts *facts) {
    return meeting->sides[facts->leader].vehicle_type != NULL ? facts->leader : 1 - facts->leader;
}

// The contact that speaks for the pair: of those with the best rule, the one that closed fastest.
static const kw_ruling *find_foremost(const kw_ruling *rulings, uint32_t count) {
    const kw_ruling *best = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const kw_ruling *ruling = &rulings[i];
        if (!was_hit(ruling)) {
            continue;
        }
        kw_ranking ranking = {.order = 1};
        if (best != NULL) {
            ranking = kw_rank(&ruling->winner, &best->winner, ruling->facts.leader);
        }
        bool level = best != NULL && (ranking.order == 0 || ranking.ground >= KW_ON_LEADER);
        if (level ? ruling->facts.speed > best->facts.speed : ranking.order > 0) {
            best = ruling;
        }
    }
    return best;
}

kw_blow kw_sum_rulings(const kw_meeting *meeting, const kw_ruling *rulings,
                       const kw_contact *contacts, uint32_t count) {
    kw_blow blow = {0};
    for (uint32_t i = 0; i < count; i++) {
        blow.close = blow.close || rulings[i].close;
        blow.held = blow.held || rulings[i].held;
    }
    const kw_ruling *best = find_foremost(rulings, count);
    if (best == NULL) {
        return blow;
    }
    blow.landed = true;
    blow.winner = best->winner;
    if (blow.winner.rule == NULL) {
        blow.winner.source = source_without_rule(meeting, &best->facts);
    }
    blow.surfaces[0] = best->facts.surfaces[0];
    blow.surfaces[1] = best->facts.surfaces[1];

    // Each contact counts as much as it pushed. Ignored ones did not push, and count alike.
    int target = 1 - blow.winner.source;
    kw_vec3 arm = KW_ZERO;
    float total = 0.0f;
    for (uint32_t i = 0; i < count; i++) {
        const kw_ruling *ruling = &rulings[i];
        if (was_hit(ruling) && ruling->winner.rule == best->winner.rule &&
            ruling->winner.source == best->winner.source) {
            float weight = contacts[i].ignored ? 1.0f : ruling->impulse;
            total += weight;
            blow.normal = kw_lerp3(blow.normal, contacts[i].manifold.normal, weight / total);
            blow.speed = kw_lerp(blow.speed, ruling->facts.speed, weight / total);
            arm = kw_lerp3(arm, ruling->arms[target], weight / total);
            blow.impulse += ruling->impulse;
        }
    }
    blow.normal = kw_direction(blow.normal, best->facts.normal);
    blow.position = kw_move(meeting->sides[target].center, arm);
    return blow;
}

void kw_begin_ignoring(kw_acquaintance *acquaintance, const kw_meeting *meeting,
                       const kw_candidate *winner) {
    const kw_rule_criteria *when = &winner->rule->when;
    // Deep inside a solid, a contact's normal says nothing of the face that was entered.
    bool hollow = meeting->sides[0].hollow || meeting->sides[1].hollow;
    acquaintance->ignoring = 1;
    acquaintance->source = winner->source;
    acquaintance->surface = when->surface;
    acquaintance->slope = hollow ? kw_range_of(when, KW_BY_SLOPE) : (kw_range){0.0f, KW_PI};
}

bool kw_holds(const kw_acquaintance *acquaintance, const kw_facts *facts) {
    float slope = facts->slopes[acquaintance->source];
    uint32_t surface = facts->surfaces[1 - acquaintance->source];
    return acquaintance->ignoring &&
           (acquaintance->surface < 0 || (uint32_t)acquaintance->surface == surface) &&
           slope >= acquaintance->slope.min && slope <= acquaintance->slope.max;
}

static bool is_eventful(const kw_rule_response *response) {
    return response->damage != 0.0f || response->damage_per_speed != 0.0f ||
           response->rebound > 0.0f || response->knock_speed > 0.0f ||
           response->knock_height > 0.0f || response->knock_spin > 0.0f || response->remove;
}

bool kw_has_consequences(const kw_rule *rule) {
    return rule != NULL &&
           (rule->then.ignore || rule->then.callback || rule->then.message[0] != '\0' ||
            is_eventful(&rule->then.source) || is_eventful(&rule->then.target));
}

bool kw_acquaint(kw_acquaintance *acquaintance, const kw_meeting *meeting, const kw_blow *blow) {
    // A pair that meets again within this long is still in the same collision.
    static const float touch_time = 0.5f;

    bool in_touch = acquaintance->touch_time > 0.0f;
    acquaintance->ignoring = blow->held;
    if (blow->landed || (in_touch && blow->close)) {
        acquaintance->touch_time = touch_time;
    }
    if (!blow->landed) {
        return false;
    }
    const kw_rule *rule = blow->winner.rule;
    if (!kw_has_consequences(rule)) {
        return !in_touch && blow->speed > KW_LEAST_COLLISION_SPEED;
    }
    if (rule->then.ignore) {
        kw_begin_ignoring(acquaintance, meeting, &blow->winner);
    }
    // A crate that is grazed and then smashed must still break, so a higher rule has its say.
    if (acquaintance->answered && rule->priority <= acquaintance->priority) {
        return false;
    }
    acquaintance->answered = 1;
    acquaintance->priority = rule->priority;
    return true;
}

kw_rule_effect kw_effect_on(const kw_meeting *meeting, const kw_blow *blow, int side) {
    if (blow->winner.rule == NULL) {
        return (kw_rule_effect){0};
    }
    const kw_rule_response *response = kw_response_of(&blow->winner, side);
    float top_speed = kw_top_speed_of(meeting, side);
    return (kw_rule_effect){.damage = response->damage + response->damage_per_speed * blow->speed,
                            .jiggle = response->jiggle * kw_min(blow->speed / top_speed, 1.0f),
                            .removed = response->remove};
}

// Adds to `kick` what `present` and it together lack of `least` along `direction`.
static kw_vec3 top_up(kw_vec3 kick, kw_vec3 present, kw_vec3 direction, float least) {
    float lack = least - kw_dot(kw_add(present, kick), direction);
    return least > 0.0f && lack > 0.0f ? kw_add_scaled(kick, direction, lack) : kick;
}

kw_motion kw_kick_on(const kw_meeting *meeting, const kw_blow *blow, int side,
                     const kw_motion motions[2]) {
    const kw_rule_response *response = kw_response_of(&blow->winner, side);
    const kw_motion *own = &motions[side];
    kw_vec3 outward = side == 0 ? blow->normal : kw_neg(blow->normal);
    kw_vec3 other_arm = kw_offset(meeting->sides[1 - side].center, blow->position);
    kw_vec3 other = kw_add(motions[1 - side].velocity, kw_cross(motions[1 - side].spin, other_arm));

    kw_vec3 gravity = meeting->sides[side].gravity;
    kw_vec3 up = kw_direction(kw_neg(gravity), meeting->up);
    kw_vec3 apart = kw_offset(meeting->sides[1 - side].center, meeting->sides[side].center);
    kw_vec3 away =
        kw_direction(kw_flatten(outward, up), kw_direction(kw_flatten(apart, up), KW_ZERO));
    float launch = sqrtf(2.0f * kw_length(gravity) * response->knock_height);

    kw_motion kick = {0};
    kick.velocity = top_up(kick.velocity, kw_sub(own->velocity, other), outward, response->rebound);
    kick.velocity = top_up(kick.velocity, own->velocity, away, response->knock_speed);
    kick.velocity = top_up(kick.velocity, own->velocity, up, launch);
    kick.spin = top_up(kick.spin, own->spin, kw_cross(up, away), response->knock_spin);
    return kick;
}
