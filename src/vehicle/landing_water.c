// Water is not a body, so the search's casts are met with its level here, in closed form.
#include "vehicle/landing.h"

// How far the cast's shape reaches from its centre, against `normal`.
static float reach_of(const kw_cast *cast, kw_vec3 normal) {
    if (cast->shape == NULL) {
        return 0.0f;
    }
    if (cast->shape->type == KW_SHAPE_SPHERE) {
        return cast->shape->radius;
    }
    kw_vec3 spans = kw_mul(cast->shape->box, kw_unrotate(cast->rotation, normal));
    return 0.5f * (fabsf(spans.x) + fabsf(spans.y) + fabsf(spans.z));
}

static void meet(const kw_cast *cast, kw_point origin, const kw_landing_water *water,
                 kw_landing_hit *hit) {
    kw_vec3 up = water->normal;
    float height = kw_dot(kw_add(kw_offset(water->point, origin), cast->start), up);
    float gap = height - reach_of(cast, up), sinking = -kw_dot(cast->travel, up);
    if (gap > kw_max(sinking, 0.0f) || kw_dot(up, cast->facing) < cast->min_facing) {
        return;
    }
    float fraction = gap > 0.0f ? gap / sinking : 0.0f;
    if (fraction < hit->cast.fraction) {
        kw_vec3 center = kw_add_scaled(cast->start, cast->travel, fraction);
        kw_vec3 below = kw_add_scaled(center, up, sinking * fraction - height);
        *hit = (kw_landing_hit){.cast = {fraction, below, up, water->surface}};
    }
}

void kw_landing_meet_water(const kw_landing_tuning *tuning, const kw_landing *landing,
                           kw_point origin, const kw_landing_water *water, kw_landing_hit *hits) {
    kw_cast casts[KW_LANDING_MAX_CASTS];
    uint32_t count = kw_landing_probe(tuning, landing, origin, casts);
    for (uint32_t i = 0; i < count; i++) {
        meet(&casts[i], origin, water, &hits[i]);
    }
}
