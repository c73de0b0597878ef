// Turns a def's frequencies into gains for one substep.
//
// All of a body's springs are worked out from the same state and then applied together. Solving
// them one after another would be stable at any setting, but gives the body a handedness: a stiff
// ball then rolls off by itself, the way that its points are numbered.
//
// Springs applied together are stable while K + 2 C < 4 for every mode, where K = (w h)^2 and
// C = 2 zeta w h. A mode's K and C are at most the sums over one point's springs, with those that
// join two points counted twice. Past the budget, all the body's frequencies are lowered alike.
#include "jelly/world.h"

// The rest of the 4 is for the gas.
static const float spring_budget = 2.6f;
static const float gas_budget = 0.6f;
static const float most_viscosity = 0.15f;

// Gas pushes no harder for being squeezed below this share of its area. The plain gas law would
// reach infinity at a flat body, and suck at one that is inside out.
static const float lowest_knee = 0.2f;

typedef struct load {
    float stiffness, damping;
} load;

static kw_spring_gains gains_of(kw_jelly_stiffness spring, float share, float h) {
    float frequency = spring.frequency * share;
    return (kw_spring_gains){h * kw_spring_stiffness(1.0f, frequency),
                             h * kw_spring_damping(1.0f, frequency, spring.damping)};
}

static load load_of(kw_jelly_stiffness spring, float share, uint32_t count, float h) {
    kw_spring_gains gains = gains_of(spring, share, h);
    return (load){(float)count * h * gains.per_stretch, (float)count * gains.per_speed};
}

// The largest s, up to 1, for which s^2 K + 2 s C is within the budget.
static float share_that_fits(load total) {
    if (total.stiffness + 2.0f * total.damping <= spring_budget) {
        return 1.0f;
    }
    float root = sqrtf(total.damping * total.damping + total.stiffness * spring_budget);
    return spring_budget / (total.damping + root);
}

// Each kind is first made to fit alone, so that an absurd frequency for one leaves the others
// their part.
static void tune_springs(kw_jelly_blob *body, float h) {
    const kw_jelly_stiffness kinds[] = {body->def.edges, body->def.springs, body->def.matching};
    const uint32_t counts[] = {2 * 2, 2 * body->most_springs, body->most_frames};
    kw_spring_gains *gains[] = {&body->tuning.edges, &body->tuning.springs, &body->tuning.matching};
    float alone[KW_COUNT_OF(kinds)];
    load total = {0.0f, 0.0f};
    for (size_t i = 0; i < KW_COUNT_OF(kinds); i++) {
        alone[i] = share_that_fits(load_of(kinds[i], 1.0f, counts[i], h));
        load own = load_of(kinds[i], alone[i], counts[i], h);
        total = (load){total.stiffness + own.stiffness, total.damping + own.damping};
    }
    float together = share_that_fits(total);
    for (size_t i = 0; i < KW_COUNT_OF(kinds); i++) {
        *gains[i] = gains_of(kinds[i], alone[i] * together, h);
        body->tuning.firmness = kw_min(body->tuning.firmness, alone[i] * together);
    }
}

// A pressure of p (full - area) / area pushes each point along the area's gradient G, so the body
// breathes at w^2 = p |G|^2 / rest area. Squeezed to a share s of its area it is 1 / s^2 times as
// stiff, which sets how low the knee may be.
static void tune_gas(kw_jelly_blob *body, float h) {
    float asked = h * h * kw_spring_stiffness(1.0f, body->def.gas.frequency);
    float stiffness = kw_min(asked, gas_budget);
    body->tuning.pressure = stiffness / h * body->rest_area / body->area_gradient;
    body->tuning.knee = kw_max(sqrtf(stiffness / gas_budget), lowest_knee);
    body->tuning.viscosity =
        kw_min(2.0f * body->def.gas.damping * sqrtf(stiffness), most_viscosity);
    if (asked > stiffness) {
        body->tuning.firmness = kw_min(body->tuning.firmness, sqrtf(stiffness / asked));
    }
}

void kw_jelly_tune(kw_jelly_store *store, kw_jelly_blob *body, float h) {
    body->tuning = (kw_jelly_tuning){.firmness = 1.0f};
    if (!kw_jelly_is_dynamic(body)) {
        return;
    }
    tune_springs(body, h);
    tune_gas(body, h);
    float give = (float)body->count / body->def.mass;
    for (uint32_t i = body->first; i < body->first + body->count; i++) {
        store->masses.items[i].give = store->rests.items[i].point.pinned != 0 ? 0.0f : give;
    }
}
