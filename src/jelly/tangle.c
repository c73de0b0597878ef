// Whether a body has been turned inside out, or through itself.
#include "jelly/world.h"

// Repair goes on for this many substeps more, until the body is in shape and still. Cut off as soon
// as the outline is clear, it would fling the points through to the other side.
static const uint32_t repair_substeps = 24;

// An outline that goes once round a point, and never turns back as seen from there, cannot cross
// itself. That clears most bodies in one pass.
static bool is_star(const kw_jelly_blob *body, const kw_jelly_mass *masses) {
    kw_vec2 middle = kw_lerp2(body->box.low, body->box.high, 0.5f);
    kw_vec2 before = kw_sub2(masses[body->count - 1].local, middle);
    uint32_t laps = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        kw_vec2 arm = kw_sub2(masses[i].local, middle);
        if (kw_cross2(before, arm) * body->winding <= 0.0f) {
            return false;
        }
        laps += before.y < 0.0f && arm.y >= 0.0f;
        before = arm;
    }
    return laps == 1;
}

// The outline cannot come back to an edge in fewer steps than its distance from it over the longest
// edge, so far edges are passed over in strides.
static bool crosses_itself(const kw_jelly_blob *body, const kw_jelly_mass *masses) {
    float longest = FLT_MIN;
    for (uint32_t i = 0; i < body->count; i++) {
        longest = kw_max(longest, masses[i].length);
    }
    for (uint32_t i = 0; i + 2 < body->count; i++) {
        const kw_jelly_mass *a = &masses[i];
        for (uint32_t j = i + 2; j < body->count - (i == 0);) {
            const kw_jelly_mass *b = &masses[j];
            if (kw_crosses2(a->local, masses[i + 1].local, b->local,
                            masses[kw_jelly_next(body, j)].local)) {
                return true;
            }
            float distance = kw_length2(kw_sub2(b->local, a->local)) - a->length;
            j += (uint32_t)kw_clamp(distance / longest, 1.0f, (float)body->count);
        }
    }
    return false;
}

bool kw_jelly_is_tangled(const kw_jelly_store *store, const kw_jelly_blob *body) {
    const kw_jelly_mass *masses = kw_jelly_masses(store, body);
    return body->area <= 0.0f || (!is_star(body, masses) && crosses_itself(body, masses));
}

void kw_jelly_inspect(const kw_jelly *world, kw_jelly_blob *body) {
    if (body->free_points > 0 && kw_jelly_is_tangled(&world->store, body)) {
        body->mending = 1 + repair_substeps / (uint32_t)world->def.substeps;
    } else if (body->mending > 0) {
        body->mending--;
    }
}
