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
    const kw_rally_def *def = view->def;
    const car_tuning *tuning = view->tuning;
    const kw_rigid *body = view->body;
    kw_vec3 sky = sky_of(view);
    kw_vec3 inner = kw_sub(kw_scale(def->chassis.size, 0.5f), kw_splat(SKIN));
    bool tumbling = is_tumbling(view);
    for (int32_t i = 0; i < (tumbling ? POINTS : WHEELS); i++) {
        kw_vec3 start = kw_rigid_arm(body, corner_of(inner, i));
        kw_vec3 arm = kw_mat3_apply(
            &body->axes, kw_add(corner_of(tuning->half_size, i), car->lattice.position[i]));
        kw_vec3 swing = kw_scale(kw_cross(body->state.spin, arm), view->tick->seconds);
        kw_vec3 way = kw_sub(kw_add(kw_add(arm, swing), body->travel), start);
        // While it drives the ray keeps to the sill's height, over any kerb that a wheel can mount.
        way = tumbling ? way : kw_flatten(way, sky);
        probes->casts[probes->count++] = (kw_cast){
            .start = start, .travel = kw_add_scaled(way, kw_direction(way, KW_ZERO), SKIN)};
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
