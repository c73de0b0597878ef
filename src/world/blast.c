// Blasts.
#include "world/tick.h"

#include "base/float_mode.h"

#define KW_DEF kw_blast_def
static const kw_field fields[] = {
    KW_POSITIVE(radius, "m", 10000, "It is felt this far away, by the nearest point of a body."),
    KW_FLOAT(core, "", 0, 1, "Share of the radius within which it has full strength."),
    KW_FLOAT(speed, "m/s", -KW_MAX_SPEED, KW_MAX_SPEED, "Added away from its centre."),
    KW_FLOAT(height, "m", 0, 1000, "How high it throws a body at rest."),
    KW_FLOAT(spin, "rad/s", 0, KW_MAX_SPIN, "The tumble that it adds, top away from its centre."),
    KW_FLAG(cover, "Spares a body that is hidden behind a static or kinematic one."),
    KW_BITS(mask, "It moves bodies whose category has one of these bits."),
};

const kw_field_table *kw_blast_fields(void) {
    static const kw_field_table table = KW_TABLE("blast", fields, NULL);
    return &table;
}

kw_blast_def kw_blast_defaults(void) {
    return (kw_blast_def){.size = sizeof(kw_blast_def),
                          .radius = 8.0f,
                          .core = 0.25f,
                          .speed = 8.0f,
                          .height = 2.0f,
                          .mask = UINT32_MAX};
}

static float strength_at(const kw_rigid *body, const kw_blast_def *def, kw_point center) {
    kw_bounds box = kw_shape_bounds(&body->def.shape);
    kw_vec3 local = kw_mat3_unapply(&body->axes, kw_offset(kw_rigid_origin(body), center));
    float distance = kw_length(kw_sub(local, kw_min3(kw_max3(local, box.lower), box.upper)));
    float core = def->core * def->radius;
    if (distance <= core) {
        return 1.0f;
    }
    return distance < def->radius ? (def->radius - distance) / (def->radius - core) : 0.0f;
}

static bool is_cover_for(const void *context, const kw_rigid *body, uint32_t index) {
    (void)index;
    const kw_rigid *hider = context;
    return !kw_rigid_is_dynamic(body) && !body->def.trigger &&
           kw_filters_meet(hider->def.filter, body->def.filter);
}

static bool is_covered(const kw_world *world, const kw_rigid *body, kw_point center) {
    // A blast on a surface, where a hit puts it, is not hidden by that surface. In metres.
    static const float clearance = 0.1f;

    kw_vec3 way = kw_offset(body->state.center, center);
    kw_cast ray = {.travel = kw_limit(way, kw_max(kw_length(way) - clearance, 0.0f))};
    kw_cast_hit hit;
    return !kw_is_zero(ray.travel) && kw_cast_through_world(world, body->state.center, &ray,
                                                            is_cover_for, body, &hit) != KW_NONE;
}

static void throw_body(kw_world *world, uint32_t index, const kw_blast_def *def, kw_point center,
                       float strength) {
    kw_rigid *body = kw_world_rigid(world, index);
    kw_vec3 gravity = world->tick.gravity;
    if (body->vehicle != KW_NONE) {
        gravity =
            kw_conditions_gravity(&kw_world_vehicle(world, body->vehicle)->conditions, gravity);
    }
    kw_vec3 up = kw_direction(kw_neg(gravity), body->axes.y);
    kw_vec3 away = kw_direction(kw_offset(center, body->state.center), up);
    float lift = sqrtf(2.0f * kw_length(gravity) * def->height * strength);
    kw_vec3 push = kw_add_scaled(kw_scale(away, def->speed * strength), up, lift);
    kw_vec3 tumble = kw_scale(kw_direction(kw_cross(up, away), body->axes.x), def->spin * strength);
    kw_rigid_state *state = &body->state;
    state->velocity = kw_snap3(kw_limit(kw_add(state->velocity, push), KW_MAX_SPEED));
    state->spin = kw_snap3(kw_limit(kw_add(state->spin, tumble), KW_MAX_SPIN));
    kw_rigid_wake(body);
    kw_bodies_refresh(&world->stage.bodies, index, &world->tick);
}

static bool can_feel(const kw_world *world, uint32_t index, const kw_blast_def *def) {
    const kw_bodies *bodies = &world->stage.bodies;
    const kw_rigid *body = kw_world_rigid(world, index);
    // The proxies are asked first, so that a large level is passed over quickly.
    return bodies->broad.proxies.items[index].tree == KW_MOVING_TREE &&
           kw_pool_is_live(&bodies->pool, index) && kw_rigid_is_dynamic(body) &&
           (def->mask == UINT32_MAX || (def->mask & body->def.filter.category) != 0) &&
           !(def->ignore.index == index &&
             kw_pool_holds(&bodies->pool, index, def->ignore.generation));
}

kw_status kw_world_blast(kw_world *world, const kw_blast_def *def, kw_point center,
                         kw_blast_hit *hits, uint32_t capacity, uint32_t *count, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_def_validate(kw_blast_fields(), def, error));
    KW_TRY(kw_check_point(center, "center", error));
    if (capacity > 0) {
        KW_TRY(kw_require(hits, "hits", error));
    }
    kw_float_mode mode = kw_float_mode_enter();
    uint32_t found = 0;
    for (uint32_t i = 0; i < kw_bodies_slots(&world->stage.bodies); i++) {
        const kw_rigid *body = kw_world_rigid(world, i);
        float strength = can_feel(world, i, def) ? strength_at(body, def, center) : 0.0f;
        if (strength == 0.0f || (def->cover && is_covered(world, body, center))) {
            continue;
        }
        throw_body(world, i, def, center, strength);
        if (found < capacity) {
            kw_party party = kw_party_of(world, i);
            hits[found] = (kw_blast_hit){party.user_data, party.body, party.vehicle, strength};
        }
        found++;
    }
    kw_float_mode_leave(mode);
    if (count != NULL) {
        *count = found;
    }
    return KW_OK;
}
