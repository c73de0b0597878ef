// Contacts are chosen by the velocities that a substep starts with. A blow within the substep can
// send a point at a wall that it has no contact with, so a fast body that has been struck has its
// points' last steps checked against every static and kinematic edge in reach.
#include "jelly/collide.h"

static float top_speed(const kw_jelly_blob *body, const kw_jelly_mass *masses) {
    float fastest = 0.0f;
    for (uint32_t i = 0; i < body->count; i++) {
        fastest = kw_max(fastest, kw_dot2(masses[i].velocity, masses[i].velocity));
    }
    return sqrtf(fastest);
}

// A step that would cross the edge is cut to half the way there. It keeps its direction, so it
// crosses nothing that it did not before.
static void stop_short(const kw_jelly *world, kw_jelly_mass *point, const kw_jelly_blob *wall,
                       const kw_jelly_mass *from, const kw_jelly_mass *to) {
    kw_jelly_bearing now =
        kw_jelly_bearing_of(wall, from, kw_offset2(from->position, point->position));
    if (now.height <= 0.0f || point->give == 0.0f) {
        return;
    }
    kw_vec2 carried = kw_lerp2(from->velocity, to->velocity, kw_jelly_share(from, now.along));
    kw_jelly_bearing step =
        kw_jelly_bearing_of(wall, from, kw_scale2(kw_sub2(point->velocity, carried), world->h));
    if (now.height + step.height <= 0.0f) {
        float when = -now.height / step.height;
        if (kw_jelly_overhang(from, now.along + when * step.along) == 0.0f) {
            point->velocity = kw_lerp2(carried, point->velocity, 0.5f * when);
        }
    }
}

static void keep_out(kw_jelly *world, uint32_t index, uint32_t wall_index, float speed) {
    const kw_jelly_store *store = &world->store;
    const kw_jelly_blob *body = &store->bodies.items[index];
    const kw_jelly_blob *wall = &store->bodies.items[wall_index];
    kw_box2 swept = kw_box2_around(body->box, kw_offset2(wall->origin, body->origin),
                                   (speed + wall->speed) * world->h);
    // One that is being moved out of this wall may have to cross an edge on its way.
    if (!kw_box2_meets(swept, wall->box) || !kw_jelly_may_meet(store, index, wall_index) ||
        kw_jelly_are_parting(store, index, wall_index)) {
        return;
    }
    const kw_jelly_mass *edges = kw_jelly_masses(store, wall);
    for (uint32_t edge = 0; edge < wall->count; edge++) {
        const kw_jelly_mass *to = &edges[kw_jelly_next(wall, edge)];
        if (kw_box2_meets(swept, kw_box2_between(edges[edge].local, to->local))) {
            for (uint32_t i = 0; i < body->count; i++) {
                stop_short(world, &kw_jelly_masses(store, body)[i], wall, &edges[edge], to);
            }
        }
    }
}

void kw_jelly_guard(kw_jelly *world) {
    const kw_jelly_store *store = &world->store;
    for (uint32_t index = 0; index < store->body_pool.generations.count; index++) {
        const kw_jelly_blob *body = &store->bodies.items[index];
        if (body->free_points == 0) {
            continue;
        }
        float speed = top_speed(body, kw_jelly_masses(store, body));
        float safe_speed = body->allowance / world->h;
        bool struck = body->touched + 1 >= store->tick || speed > body->speed + safe_speed;
        for (uint32_t i = 0; struck && speed > safe_speed && i < store->walls.count; i++) {
            keep_out(world, index, store->walls.items[i], speed);
        }
    }
}
