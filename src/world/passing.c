// What a rule that ignores means to wheels, and to the guard against tunnelling.
#include "world/tick.h"

static bool has_ignored_contact(const kw_pair_list *list, const kw_pair *pair) {
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        if (list->contacts.items[pair->first_contact + k].ignored) {
            return true;
        }
    }
    return false;
}

// NULL if the two are not near.
static const kw_pair *find_pair(const kw_nearness *near, uint32_t mover, uint32_t other) {
    const kw_presence *presence = &near->presences.items[mover];
    for (uint32_t i = 0; i < presence->neighbour_count; i++) {
        const kw_pair *pair =
            &near->list.pairs.items[near->neighbours.items[presence->first_neighbour + i]];
        if (kw_pair_other(pair, mover) == other) {
            return pair;
        }
    }
    return NULL;
}

bool kw_passes_through(const kw_world *world, uint32_t mover, uint32_t other) {
    const kw_pair *pair = find_pair(&world->scratch.near, mover, other);
    return pair != NULL && has_ignored_contact(&world->scratch.near.list, pair);
}

// What the chassis is passing through, or begins to in this tick.
static kw_acquaintance passing_of(const kw_world *world, const kw_pair *pair) {
    const kw_docket *docket = &world->scratch.docket;
    uint64_t key = kw_pair_key(pair->a, pair->b);
    uint32_t low = 0;
    uint32_t high = docket->hearings.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const kw_hearing *hearing = &docket->hearings.items[middle];
        const kw_pair *heard = &world->scratch.near.list.pairs.items[hearing->pair];
        if (kw_pair_key(heard->a, heard->b) == key) {
            return hearing->passing;
        }
        if (kw_pair_key(heard->a, heard->b) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (kw_acquaintance){0};
}

// A wheel's hit is measured as a contact would be. `side` is the wheel's.
static kw_facts measure_hit(const kw_meeting *meeting, int side, uint32_t own_surface,
                            const kw_cast_hit *hit) {
    kw_point point = kw_move(meeting->sides[side].center, hit->point);
    const kw_vec3 arms[2] = {kw_offset(meeting->sides[0].center, point),
                             kw_offset(meeting->sides[1].center, point)};
    uint32_t surfaces[2] = {own_surface, own_surface};
    surfaces[1 - side] = hit->surface;
    return kw_measure(meeting, side == 0 ? hit->normal : kw_neg(hit->normal), arms, surfaces);
}

static bool is_ignored(const kw_world *world, const kw_meeting *meeting,
                       const kw_acquaintance *passing, const kw_facts *facts) {
    if (kw_holds(passing, facts)) {
        return true;
    }
    kw_candidate winner = kw_choose_rule(&world->stage.referee.book, meeting, facts);
    return kw_ignores(&winner);
}

bool kw_is_hit_ignored(const kw_world *world, const kw_pair *pair, uint32_t caster,
                       const kw_cast_hit *hit) {
    kw_meeting meeting = kw_meeting_of(world, pair);
    kw_acquaintance passing = passing_of(world, pair);
    uint32_t surface = kw_world_rigid(world, caster)->def.shape.surface;
    kw_facts facts = measure_hit(&meeting, pair->a == caster ? 0 : 1, surface, hit);
    return is_ignored(world, &meeting, &passing, &facts);
}

uint32_t kw_cast_past_ignored(const kw_world *world, const kw_pair *pair, uint32_t caster,
                              const kw_cast *casts, uint32_t count, kw_cast_hit *hits) {
    kw_cast_hit found[KW_MAX_CASTS];
    for (uint32_t i = 0; i < count; i++) {
        found[i].fraction = hits[i].fraction;
    }
    const kw_rigid *body = kw_world_rigid(world, caster);
    kw_placed placed = kw_rigid_placed(kw_world_rigid(world, kw_pair_other(pair, caster)));
    uint32_t replaced = kw_cast_against(&placed, body->state.center, casts, count, found);
    if (replaced == 0) {
        return 0;
    }
    kw_meeting meeting = kw_meeting_of(world, pair);
    kw_acquaintance passing = passing_of(world, pair);
    for (uint32_t i = 0; i < count; i++) {
        if ((replaced >> i & 1U) == 0) {
            continue;
        }
        kw_facts facts =
            measure_hit(&meeting, pair->a == caster ? 0 : 1, body->def.shape.surface, &found[i]);
        if (is_ignored(world, &meeting, &passing, &facts)) {
            replaced &= ~(1U << i);
        } else {
            hits[i] = found[i];
        }
    }
    return replaced;
}

static bool ignores_far_hit(const kw_world *world, uint32_t caster, uint32_t ground,
                            const kw_cast_hit *hit) {
    const kw_pair *pair = find_pair(&world->scratch.near, caster, ground);
    if (pair != NULL) {
        return pair->screened && kw_is_hit_ignored(world, pair, caster, hit);
    }
    return kw_may_ignore(&world->stage.referee.book, caster, ground) &&
           kw_is_hit_ignored(world, &(kw_pair){.a = caster, .b = ground}, caster, hit);
}

enum {
    MOST_PASSED = 8
};

typedef struct sieve {
    kw_body_test *wanted;
    const void *context;
    uint32_t passed[MOST_PASSED];
    uint32_t count;
} sieve;

static bool is_not_passed(const void *context, const kw_rigid *body, uint32_t index) {
    const sieve *s = context;
    for (uint32_t i = 0; i < s->count; i++) {
        if (s->passed[i] == index) {
            return false;
        }
    }
    return s->wanted(s->context, body, index);
}

void kw_cast_far(const kw_world *world, uint32_t caster, const kw_cast *casts, uint32_t count,
                 kw_body_test *wanted, const void *context, kw_cast_hit *hits, uint32_t *nearest) {
    kw_point origin = kw_world_rigid(world, caster)->state.center;
    kw_cast_bundle(world, origin, casts, count, wanted, context, hits, nearest);
    for (uint32_t i = 0; i < count; i++) {
        sieve s = {.wanted = wanted, .context = context};
        while (nearest[i] != KW_NONE && ignores_far_hit(world, caster, nearest[i], &hits[i])) {
            s.passed[s.count++] = nearest[i];
            hits[i] = (kw_cast_hit){.fraction = KW_CAST_MISS};
            nearest[i] = s.count < MOST_PASSED ? kw_cast_through_world(world, origin, &casts[i],
                                                                       is_not_passed, &s, &hits[i])
                                               : KW_NONE;
        }
    }
}
