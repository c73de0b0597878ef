// Moving a body's points, and measuring where that has left them.
#include "jelly/world.h"

static const float ln_2 = 0.69314718f;

kw_jelly_bulk kw_jelly_bulk_of(const kw_jelly_store *store, const kw_jelly_blob *body) {
    const kw_jelly_mass *masses = kw_jelly_masses(store, body);
    kw_jelly_bulk bulk = {.inertia = FLT_MIN};
    for (uint32_t i = 0; i < body->count; i++) {
        bulk.center = kw_add2(bulk.center, masses[i].local);
        bulk.velocity = kw_add2(bulk.velocity, masses[i].velocity);
    }
    bulk.center = kw_scale2(bulk.center, 1.0f / (float)body->count);
    bulk.velocity = kw_scale2(bulk.velocity, 1.0f / (float)body->count);
    for (uint32_t i = 0; i < body->count; i++) {
        kw_vec2 arm = kw_sub2(masses[i].local, bulk.center);
        bulk.spin += kw_cross2(arm, kw_sub2(masses[i].velocity, bulk.velocity));
        bulk.inertia += kw_dot2(arm, arm);
    }
    bulk.spin /= bulk.inertia;
    return bulk;
}

void kw_jelly_kick(kw_jelly_store *store, const kw_jelly_blob *body, kw_vec2 center,
                   kw_vec2 velocity, float spin) {
    kw_jelly_mass *masses = kw_jelly_masses(store, body);
    for (uint32_t i = 0; i < body->count; i++) {
        if (masses[i].give > 0.0f) {
            kw_vec2 round = kw_left2(kw_sub2(masses[i].local, center));
            masses[i].velocity = kw_add2(masses[i].velocity, kw_add_scaled2(velocity, round, spin));
        }
    }
}

void kw_jelly_place(kw_jelly_store *store, kw_jelly_blob *body, kw_jelly_pose pose) {
    kw_jelly_mass *masses = kw_jelly_masses(store, body);
    kw_jelly_rest *rests = store->rests.items + body->first;
    kw_vec2 sized_turn = kw_scale2(kw_turn2(pose.angle), body->scale);
    for (uint32_t i = 0; i < body->count; i++) {
        masses[i].position =
            kw_move2(pose.position, kw_rotate2(sized_turn, rests[i].point.position));
        masses[i].velocity = KW_ZERO2;
        rests[i].previous = masses[i].position;
    }
    body->pose = pose;
    body->travel = KW_JELLY_DUE;
    kw_jelly_measure(store, body);
}

void kw_jelly_measure(kw_jelly_store *store, kw_jelly_blob *body) {
    kw_jelly_mass *masses = kw_jelly_masses(store, body);
    kw_point2 origin = masses[0].position;
    kw_box2 box = {KW_ZERO2, KW_ZERO2};
    kw_vec2 next = KW_ZERO2;
    float twice_area = 0.0f;
    float fastest = 0.0f;
    for (uint32_t i = body->count; i-- > 0;) {
        kw_jelly_mass *mass = &masses[i];
        kw_vec2 local = kw_offset2(origin, mass->position);
        kw_vec2 edge = kw_sub2(next, local);
        mass->local = local;
        mass->length = kw_length2(edge);
        mass->along = mass->length > 1e-9f ? kw_scale2(edge, 1.0f / mass->length) : kw_v2(1, 0);
        box = kw_box2_with(box, local);
        twice_area += kw_cross2(local, edge);
        fastest = kw_max(fastest, kw_dot2(mass->velocity, mass->velocity));
        next = local;
    }
    body->origin = origin;
    body->box = box;
    body->area = 0.5f * twice_area * body->winding;
    body->speed = sqrtf(fastest);
}

// Each point is given the velocity that lands it on the next pose, so the body stays rigid.
static void aim(kw_jelly_store *store, kw_jelly_blob *body, float h) {
    kw_jelly_mass *masses = kw_jelly_masses(store, body);
    const kw_jelly_rest *rests = store->rests.items + body->first;
    float angle = body->pose.angle + body->spin * h;
    body->pose.angle = angle - KW_TAU * floorf(angle / KW_TAU + 0.5f);
    body->pose.position = kw_move2(body->pose.position, kw_scale2(body->velocity, h));
    kw_vec2 sized_turn = kw_scale2(kw_turn2(body->pose.angle), body->scale);
    for (uint32_t i = 0; i < body->count; i++) {
        kw_point2 place =
            kw_move2(body->pose.position, kw_rotate2(sized_turn, rests[i].point.position));
        masses[i].velocity = kw_scale2(kw_offset2(masses[i].position, place), 1.0f / h);
        body->speed = kw_max(body->speed, kw_length2(masses[i].velocity));
    }
}

void kw_jelly_guide(kw_jelly_store *store, kw_jelly_blob *body, float h) {
    bool growing = body->scale != body->def.scale;
    if (growing) {
        float factor = kw_exp(ln_2 * h / body->def.growth_time);
        body->scale = kw_clamp(body->def.scale, body->scale / factor, body->scale * factor);
    }
    if (body->def.motion == KW_MOTION_KINEMATIC ||
        (body->def.motion == KW_MOTION_STATIC && (growing || body->speed > 0.0f))) {
        aim(store, body, h);
    }
}

void kw_jelly_integrate(kw_jelly_store *store, kw_jelly_blob *body, float h) {
    if (!kw_jelly_is_dynamic(body) && body->speed == 0.0f) {
        return;
    }
    kw_jelly_mass *masses = kw_jelly_masses(store, body);
    for (uint32_t i = 0; i < body->count; i++) {
        kw_vec2 velocity = kw_snap2(kw_limit2(masses[i].velocity, KW_JELLY_MAX_SPEED));
        masses[i].velocity = velocity;
        masses[i].position = kw_move2(masses[i].position, kw_scale2(velocity, h));
    }
    kw_jelly_measure(store, body);
    body->travel += body->speed * h;
}
