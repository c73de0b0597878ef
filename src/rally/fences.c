// The wheels stand out from the proxy, and a tilted car meets a wall with one of them first. So a
// ray runs from inside the chassis to where each point is going, and what it finds fences that
// point in. Fences act after the proxy's contacts: a wall that the chassis meets is left to the
// rules.
#include "rally/parts.h"

// The cosine of the tilt up to which a car is driving, and not tumbling.
#define DRIVING_COSINE 0.7f

static kw_vec3 sky_of(const kw_view *view) {
    return kw_direction(kw_neg(view->tick->gravity), view->body->axes.y);
}

static bool is_tumbling(const kw_view *view) {
    return kw_dot(view->body->axes.y, sky_of(view)) < DRIVING_COSINE;
}

void kw_rally_probe_fences(const kw_view *view, const kw_rally_car *car, kw_probes *probes) {
    const car_tuning *tuning = view->tuning;
    const kw_rigid *body = view->body;
    bool tumbling = is_tumbling(view);
    // While it drives the rays keep to the sills' height, over any kerb that a wheel can mount.
    vecs sky = vecs_of(tumbling ? KW_ZERO : sky_of(view));
    vecs turn = vecs_of(kw_scale(body->state.spin, view->tick->seconds));
    for (int32_t face = 0; face < (tumbling ? POINTS : WHEELS); face += UPPER) {
        vecs starts = kw_rally_chassis_corners(view, face, SKIN);
        vecs arms =
            kw_wide3_transform(&body->axes, vecs_add(kw_rally_corners(tuning->half_size, face),
                                                     vecs_load(car->lattice.position + face)));
        vecs ends = vecs_add(vecs_add(arms, kw_wcross(turn, arms)), vecs_of(body->travel));
        vecs ways = vecs_sub(ends, starts), directions;
        ways = vecs_sub_scaled(ways, sky, vecs_dot(ways, sky));
        (void)vecs_measure(ways, &directions);
        kw_rally_aim_rays(&probes->casts[probes->count], starts,
                          vecs_add_scaled(ways, directions, quad_of(SKIN)), KW_ZERO, 0.0f);
        probes->count += WHEELS;
    }
}

void kw_rally_find_fences(const kw_view *view, const kw_answers *answers, int32_t first,
                          kw_rally_car *car) {
    // A point may flex this far past a corner of the proxy that rests on something, in metres.
    static const float slack = 0.005f;
    kw_rally_scratch *scratch = &car->scratch;
    int32_t count = is_tumbling(view) ? POINTS : WHEELS;
    scratch->fence_count = 0;
    for (int32_t i = 0; i < count; i++) {
        const kw_cast_hit *hit = &answers->hits[first + i];
        const kw_ground_motion *motion = &answers->motions[first + i];
        if (answers->bodies[first + i].generation != 0 && motion->loose == 0.0f) {
            kw_vec3 velocity = kw_add(motion->velocity, kw_cross(motion->spin, hit->point));
            scratch->fences[scratch->fence_count++] =
                (kw_rally_fence){i, hit->normal, kw_dot(hit->point, hit->normal) - slack,
                                 kw_dot(velocity, hit->normal)};
        }
    }
}

void kw_rally_keep_within_fences(kw_rally_car *car, float elapsed) {
    for (int32_t i = 0; i < car->scratch.fence_count; i++) {
        const kw_rally_fence *fence = &car->scratch.fences[i];
        kw_vec3 *position = &car->lattice.position[fence->point];
        kw_vec3 *velocity = &car->lattice.velocity[fence->point];
        float depth = fence->level + fence->speed * elapsed - kw_dot(*position, fence->normal);
        if (depth > 0.0f) {
            float closing = kw_max(fence->speed - kw_dot(*velocity, fence->normal), 0.0f);
            *position = kw_add_scaled(*position, fence->normal, depth);
            *velocity = kw_add_scaled(*velocity, fence->normal, closing);
        }
    }
}
