// A body's contacts, for a host that answers only casts.
//
// A ray goes from the body's middle to where each corner, each edge's middle and each face's middle
// of its box will be as the tick ends. What it hits is taken as a plane that the point must not
// cross.
#include "world/host.h"

enum {
    FEELERS = 26
};

// A step or an overlap below this, in metres, is a flaw of the ground.
static const float shallow = 0.02f;

// Opposites are neighbours, so that a mirrored body is solved alike. Corners come first, because
// the first points of a plane make its first manifold.
static const int8_t sides[FEELERS][3] = {
    {1, 1, 1},  {-1, -1, -1}, {-1, 1, 1},  {1, -1, -1}, {1, -1, 1}, {-1, 1, -1}, {-1, -1, 1},
    {1, 1, -1}, {1, 1, 0},    {-1, -1, 0}, {-1, 1, 0},  {1, -1, 0}, {1, 0, 1},   {-1, 0, -1},
    {-1, 0, 1}, {1, 0, -1},   {0, 1, 1},   {0, -1, -1}, {0, -1, 1}, {0, 1, -1},  {1, 0, 0},
    {-1, 0, 0}, {0, 1, 0},    {0, -1, 0},  {0, 0, 1},   {0, 0, -1}};

static bool is_round(const kw_shape *shape) {
    return shape->type == KW_SHAPE_SPHERE || shape->type == KW_SHAPE_CAPSULE;
}

// From the centre of mass to the point that the feeler through `local` guards against a plane.
static kw_vec3 guarded_point(const kw_rigid *body, kw_vec3 local, kw_vec3 normal) {
    const kw_shape *shape = &body->def.shape;
    if (!is_round(shape)) {
        return kw_rigid_arm(body, local);
    }
    float end = shape->type == KW_SHAPE_CAPSULE ? 0.5f * shape->length : 0.0f;
    kw_vec3 on_axis = kw_scale(KW_UP, kw_clamp(local.y, -end, end));
    return kw_add_scaled(kw_rigid_arm(body, on_axis), normal, -shape->radius);
}

static kw_vec3 travel_of(const kw_world *world, const kw_rigid *body, kw_vec3 arm) {
    return kw_add_scaled(body->travel, kw_cross(body->state.spin, arm), world->tick.seconds);
}

static bool may_touch(const kw_rigid *body, const kw_rigid *other) {
    return kw_is_stand_in(other) && !other->def.trigger &&
           (body->def.filter.mask & other->def.filter.category) != 0;
}

// Several feelers of a round body guard the same point.
static kw_status add_contact(kw_world *world, uint32_t first, const kw_host_contact *contact,
                             kw_error *error) {
    static const float same_place = 0.001f;
    static const float same_normal = 0.999f;

    kw_host *host = world->host;
    for (uint32_t i = first; i < host->contacts.count; i++) {
        const kw_host_contact *other = &host->contacts.items[i];
        if (other->b.index == contact->b.index &&
            kw_length(kw_offset(other->point, contact->point)) < same_place &&
            kw_dot(other->normal, contact->normal) > same_normal) {
            return KW_OK;
        }
    }
    KW_TRY(KW_RESERVE(&world->memory, host->contacts, host->contacts.count + 1, error));
    *KW_PUSH(host->contacts) = *contact;
    return KW_OK;
}

static void put_nearest_first(kw_host_hit *hits, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t k = i; k > 0 && hits[k].fraction < hits[k - 1].fraction; k--) {
            KW_SWAP(kw_host_hit, hits[k], hits[k - 1]);
        }
    }
}

static kw_status feel(kw_world *world, kw_body caster, kw_vec3 middle, kw_vec3 local,
                      uint32_t first, kw_error *error) {
    const kw_rigid *body = kw_world_rigid(world, caster.index);
    float margin = kw_contact_margin(&world->tick);
    kw_vec3 start = kw_rigid_arm(body, middle);
    kw_vec3 tip = kw_rigid_arm(body, local);
    kw_vec3 outward = kw_direction(kw_sub(tip, start), KW_UP);
    kw_vec3 end = kw_add_scaled(kw_add(tip, travel_of(world, body, tip)), outward, margin);
    kw_host_cast ray = {.start = {kw_move(body->state.center, start), KW_NO_ROTATION},
                        .caster = caster,
                        .travel = kw_sub(end, start),
                        .is_ray = 1};
    kw_host_hit hits[KW_MAX_HOST_ANSWERS];
    uint32_t count;
    KW_TRY(kw_ask_host(world, &ray, hits, &count, error));
    put_nearest_first(hits, count);
    for (const kw_host_hit *hit = hits; hit < hits + count; hit++) {
        kw_vec3 normal = kw_direction(hit->normal, KW_UP);
        if (!may_touch(body, kw_world_rigid(world, hit->body.index)) ||
            kw_dot(normal, ray.travel) >= 0.0f) {
            continue;
        }
        kw_vec3 point = guarded_point(body, local, normal);
        kw_vec3 on_plane = kw_add_scaled(start, ray.travel, hit->fraction);
        kw_host_contact contact = {.point = kw_move(body->state.center, point),
                                   .a = caster,
                                   .b = hit->body,
                                   .normal = normal,
                                   .separation = kw_dot(normal, kw_sub(point, on_plane)),
                                   .surface = hit->surface};
        KW_TRY(add_contact(world, first, &contact, error));
        // A face that holds the point hides what is behind it, such as the side of the next tile.
        // One that the point is through may be a face that a rule ignores.
        if (contact.separation > -shallow) {
            break;
        }
    }
    return KW_OK;
}

// Whether the feelers found the hit's plane, or one that hides it.
static bool was_felt(const kw_host *host, uint32_t first, const kw_host_hit *hit) {
    // The cosine of 8 degrees.
    static const float same_plane = 0.99f;
    for (uint32_t i = first; i < host->contacts.count; i++) {
        const kw_host_contact *contact = &host->contacts.items[i];
        float height =
            kw_dot(contact->normal, kw_offset(contact->point, hit->point)) + contact->separation;
        bool hidden = contact->separation > -shallow && height < shallow;
        if (hidden || (contact->b.index == hit->body.index &&
                       kw_dot(contact->normal, kw_direction(hit->normal, KW_UP)) > same_plane)) {
            return true;
        }
    }
    return false;
}

// Finds what is thin enough to pass between the feelers.
static kw_status sweep_for_the_rest(kw_world *world, const kw_host_cast *sweep, uint32_t first,
                                    kw_error *error) {
    const kw_rigid *body = kw_world_rigid(world, sweep->caster.index);
    kw_host_hit hits[KW_MAX_HOST_ANSWERS];
    uint32_t count;
    KW_TRY(kw_ask_host(world, sweep, hits, &count, error));
    for (const kw_host_hit *hit = hits; hit < hits + count; hit++) {
        if (!may_touch(body, kw_world_rigid(world, hit->body.index)) ||
            was_felt(world->host, first, hit)) {
            continue;
        }
        kw_vec3 normal = kw_direction(hit->normal, KW_UP);
        kw_vec3 back = kw_scale(sweep->travel, -hit->fraction);
        kw_host_contact contact = {.point = kw_move(hit->point, back),
                                   .a = sweep->caster,
                                   .b = hit->body,
                                   .normal = normal,
                                   .separation = kw_dot(normal, back),
                                   .surface = hit->surface};
        KW_TRY(add_contact(world, first, &contact, error));
    }
    return KW_OK;
}

kw_status kw_feel_for_contacts(kw_world *world, const kw_host_cast *sweep, kw_error *error) {
    uint32_t first = world->host->contacts.count;
    kw_bounds box = kw_shape_bounds(&sweep->shape);
    kw_vec3 middle = kw_bounds_center(box);
    for (uint32_t i = 0; i < FEELERS; i++) {
        kw_vec3 side = {(float)sides[i][0], (float)sides[i][1], (float)sides[i][2]};
        kw_vec3 local = kw_add(middle, kw_mul(side, kw_bounds_half_size(box)));
        KW_TRY(feel(world, sweep->caster, middle, local, first, error));
    }
    return !world->host->def.rays_only && !kw_shape_uses_geometry(&sweep->shape)
               ? sweep_for_the_rest(world, sweep, first, error)
               : KW_OK;
}
