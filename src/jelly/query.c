// Outlines for display, and what is at a point or along a ray.
#include "jelly/world.h"

#include "base/float_mode.h"

#include <inttypes.h>

static bool is_seen(const kw_jelly_blob *body, uint32_t mask) {
    return body->count > 0 && body->stowed == 0 && (body->def.filter.category & mask) != 0;
}

static kw_vec2 display_point(const kw_jelly *world, uint32_t point, kw_point2 origin) {
    const kw_jelly_mass *mass = &world->store.masses.items[point];
    kw_vec2 now = kw_offset2(origin, mass->position);
    float remainder = (float)world->clock.remainder;
    if (!world->blending) {
        return now;
    }
    if (world->def.clock_mode == KW_CLOCK_NEAREST_TICK && remainder > 0.0f) {
        return kw_add_scaled2(now, mass->velocity, remainder / world->def.tick_hz);
    }
    float ticks_back =
        world->def.clock_mode == KW_CLOCK_NEAREST_TICK ? -remainder : 1.0f - remainder;
    kw_vec2 back = kw_offset2(mass->position, world->store.rests.items[point].previous);
    return kw_add_scaled2(now, back, ticks_back);
}

kw_status kw_jelly_display_outlines(const kw_jelly *world, kw_jelly_picture *picture,
                                    kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(picture, "picture", error));
    KW_TRY(kw_jelly_check_point(picture->origin, "origin", error));
    const kw_jelly_store *store = &world->store;
    if (picture->outline_capacity < store->body_pool.live ||
        picture->point_capacity < store->masses.count) {
        return kw_fail(error, KW_ERROR_CAPACITY,
                       "the picture has room for %" PRIu32 " outlines and %" PRIu32
                       " points, but needs %" PRIu32 " and %" PRIu32,
                       picture->outline_capacity, picture->point_capacity, store->body_pool.live,
                       store->masses.count);
    }
    if (store->body_pool.live > 0) {
        KW_TRY(kw_require(picture->outlines, "outlines", error));
        KW_TRY(kw_require(picture->points, "points", error));
    }
    uint32_t written = 0;
    picture->outline_count = 0;
    for (uint32_t index = 0; index < store->body_pool.generations.count; index++) {
        const kw_jelly_blob *body = &store->bodies.items[index];
        if (body->count == 0 || body->stowed != 0) {
            continue;
        }
        picture->outlines[picture->outline_count++] = (kw_jelly_outline){
            kw_jelly_handle(store, index), body->def.user_data, written, body->count};
        for (uint32_t i = 0; i < body->count; i++) {
            picture->points[written++] = display_point(world, body->first + i, picture->origin);
        }
    }
    return KW_OK;
}

static bool holds_point(const kw_jelly_store *store, const kw_jelly_blob *body, kw_point2 point) {
    kw_vec2 at = kw_offset2(body->origin, point);
    if (!kw_box2_meets(body->box, (kw_box2){at, at})) {
        return false;
    }
    const kw_jelly_mass *masses = kw_jelly_masses(store, body);
    int winding = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        winding += kw_winding2(masses[i].local, masses[kw_jelly_next(body, i)].local, at);
    }
    return winding != 0;
}

kw_status kw_jelly_overlap_point(const kw_jelly *world, kw_point2 point, uint32_t mask,
                                 kw_jelly_body *bodies, uint32_t capacity, uint32_t *count,
                                 kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(count, "count", error));
    KW_TRY(capacity > 0 ? kw_require(bodies, "bodies", error) : KW_OK);
    KW_TRY(kw_jelly_check_point(point, "point", error));
    const kw_jelly_store *store = &world->store;
    kw_float_mode mode = kw_float_mode_enter();
    *count = 0;
    for (uint32_t i = 0; i < store->body_pool.generations.count; i++) {
        const kw_jelly_blob *body = &store->bodies.items[i];
        if (is_seen(body, mask) && holds_point(store, body, point) && (*count)++ < capacity) {
            bodies[*count - 1] = kw_jelly_handle(store, i);
        }
    }
    kw_float_mode_leave(mode);
    return KW_OK;
}

// In double, since a ray may be far longer than the body that it hits.
typedef struct ray {
    kw_point2 from, span;
    double fraction;
} ray;

static double side_of_ray(const ray *cast, kw_point2 point) {
    return cast->span.x * (point.y - cast->from.y) - cast->span.y * (point.x - cast->from.x);
}

// An edge is entered if its ends are on the two sides of the ray, in the order that the winding
// gives. Neighbouring edges agree about their shared end, so no ray slips between them.
static uint32_t first_edge_entered(const kw_jelly_store *store, const kw_jelly_blob *body,
                                   ray *cast) {
    const kw_jelly_mass *masses = kw_jelly_masses(store, body);
    uint32_t found = KW_NONE;
    for (uint32_t i = 0; i < body->count; i++) {
        kw_point2 a = masses[i].position;
        kw_point2 b = masses[kw_jelly_next(body, i)].position;
        double side_a = side_of_ray(cast, a) * (double)body->winding;
        double side_b = side_of_ray(cast, b) * (double)body->winding;
        if (side_a >= 0.0 && side_b <= 0.0 && side_a > side_b) {
            double reach = (a.x - cast->from.x) * (b.y - a.y) - (a.y - cast->from.y) * (b.x - a.x);
            double fraction = reach * (double)body->winding / (side_b - side_a);
            if (fraction >= 0.0 && fraction <= cast->fraction) {
                cast->fraction = fraction;
                found = i;
            }
        }
    }
    return found;
}

static bool ray_nears(const ray *cast, const kw_jelly_blob *body) {
    static const float rounding = 0.01f;
    kw_point2 to = {cast->from.x + cast->span.x, cast->from.y + cast->span.y};
    kw_box2 swept =
        kw_box2_between(kw_offset2(body->origin, cast->from), kw_offset2(body->origin, to));
    return kw_box2_meets(kw_box2_around(body->box, KW_ZERO2, rounding), swept);
}

kw_status kw_jelly_cast_ray(const kw_jelly *world, kw_point2 origin, kw_vec2 travel, uint32_t mask,
                            kw_jelly_hit *hit, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(hit, "hit", error));
    KW_TRY(kw_jelly_check_point(origin, "origin", error));
    kw_point2 span = {(double)travel.x, (double)travel.y};
    KW_TRY(kw_jelly_check_point(span, "travel", error));
    const kw_jelly_store *store = &world->store;
    kw_float_mode mode = kw_float_mode_enter();
    ray cast = {origin, span, 1.0};
    *hit = (kw_jelly_hit){0};
    for (uint32_t i = 0; i < store->body_pool.generations.count; i++) {
        const kw_jelly_blob *body = &store->bodies.items[i];
        uint32_t edge = is_seen(body, mask) && ray_nears(&cast, body)
                            ? first_edge_entered(store, body, &cast)
                            : KW_NONE;
        if (edge != KW_NONE) {
            hit->body = kw_jelly_handle(store, i);
            hit->user_data = body->def.user_data;
            hit->normal = kw_jelly_normal(body, &kw_jelly_masses(store, body)[edge]);
            hit->edge = edge;
        }
    }
    hit->fraction = (float)cast.fraction;
    hit->point = (kw_point2){origin.x + span.x * cast.fraction, origin.y + span.y * cast.fraction};
    kw_float_mode_leave(mode);
    return KW_OK;
}
