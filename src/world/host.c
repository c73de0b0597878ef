// Giving a world a host, and what both ways of hosting share: stand-ins, states and impulses.
#include "world/host.h"

#include "base/fields.h"
#include "base/float_mode.h"

#define KW_DEF kw_host_def
static const kw_field fields[] = {
    KW_FLAG(rays_only, "The host cannot cast shapes, so each is felt with a bundle of rays."),
    KW_FLAG(solves_all, "Its solver takes every contact, and can scale mass for one."),
};

static kw_status check(const void *record, kw_error *error) {
    const kw_host_def *def = record;
    if (def->cast == NULL && (def->collide != NULL || def->push != NULL)) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "cast is NULL, but %s is called only with it",
                       def->collide != NULL ? "collide" : "push");
    }
    return KW_OK;
}

const kw_field_table *kw_host_fields(void) {
    static const kw_field_table table = KW_TABLE("host", fields, check);
    return &table;
}

kw_host_def kw_host_defaults(void) {
    return (kw_host_def){.size = sizeof(kw_host_def)};
}

kw_body_def kw_host_body_defaults(void) {
    static const float smallest_radius = 0.001f;
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_sphere(smallest_radius);
    def.angular_drag = 0.0f;
    def.filter.mask = 0;
    return def;
}

static void destroy(kw_world *world) {
    kw_host *host = world->host;
    kw_memory *memory = &world->memory;
    KW_FREE(memory, host->questions);
    KW_FREE(memory, host->askers);
    KW_FREE(memory, host->casts);
    KW_FREE(memory, host->served);
    KW_FREE(memory, host->hits);
    KW_FREE(memory, host->contacts);
    KW_FREE(memory, host->seats);
    KW_FREE(memory, host->keys);
    KW_FREE(memory, host->order);
    KW_FREE(memory, host->paces);
    KW_FREE(memory, host->impulses);
    kw_release(memory, host, 1, sizeof *host);
    world->host = NULL;
}

kw_status kw_world_set_host(kw_world *world, const kw_host_def *def, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    if (world->stepping) {
        return kw_fail(error, KW_ERROR_STATE, "the host cannot be changed from a callback");
    }
    if (def == NULL) {
        if (world->host != NULL) {
            destroy(world);
        }
        return KW_OK;
    }
    KW_TRY(kw_def_validate(kw_host_fields(), def, error));
    if (world->host == NULL) {
        world->host = kw_allocate(&world->memory, 1, sizeof *world->host, error);
        if (world->host == NULL) {
            return KW_ERROR_MEMORY;
        }
    }
    world->host->run_tick = kw_run_tick_on_host_geometry;
    world->host->answer = kw_answer_from_host;
    world->host->destroy = destroy;
    world->host->def = *def;
    world->host->phase = KW_BETWEEN_STEPS;
    return KW_OK;
}

kw_status kw_blame_item(kw_status status, const char *list, uint32_t index, kw_error *error) {
    if (status != KW_OK) {
        kw_error_prefix(error, "%s[%u]: ", list, (unsigned)index);
    }
    return status;
}

kw_status kw_check_normal(kw_vec3 normal, kw_error *error) {
    KW_TRY(kw_check_vector(normal, 2.0, "normal", error));
    return kw_check_number((double)kw_length(normal), 0.5, 2.0, "the length of normal", error);
}

static kw_status check_state(const kw_world *world, const kw_host_state *state, kw_error *error) {
    KW_TRY(kw_check_body(world, state->body, error));
    if (kw_world_rigid(world, state->body.index)->def.motion == KW_MOTION_STATIC) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "the body's motion is static, but must be kinematic or dynamic to move");
    }
    KW_TRY(kw_check_point(state->pose.position, "pose.position", error));
    KW_TRY(kw_check_rotation(state->pose.rotation, "pose.rotation", error));
    KW_TRY(kw_check_vector(state->velocity, (double)KW_MAX_SPEED, "velocity", error));
    return kw_check_vector(state->angular_velocity, (double)KW_MAX_SPIN, "angular_velocity", error);
}

kw_status kw_check_states(const kw_world *world, const kw_host_state *states, uint32_t count,
                          kw_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        KW_TRY(kw_require(states, "states", error));
        KW_TRY(kw_blame_item(check_state(world, &states[i], error), "states", i, error));
    }
    return KW_OK;
}

void kw_mirror_states(kw_world *world, const kw_host_state *states, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const kw_host_state *given = &states[i];
        kw_rigid_state *state = &kw_world_rigid(world, given->body.index)->state;
        kw_pose pose;
        (void)kw_accept_pose(&given->pose, &pose, NULL);
        state->center = pose.position;
        state->rotation = pose.rotation;
        state->velocity = kw_snap3(given->velocity);
        state->spin = kw_snap3(given->angular_velocity);
        kw_bodies_refresh(&world->stage.bodies, given->body.index, &world->tick);
    }
}

kw_status kw_host_mirror(kw_world *world, const kw_host_state *states, uint32_t count,
                         kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = kw_check_states(world, states, count, error);
    if (status == KW_OK) {
        kw_mirror_states(world, states, count);
    }
    kw_float_mode_leave(mode);
    return status;
}

static kw_mat3 inertia_of(const kw_rigid *body) {
    kw_mat3 for_one_kilogram = kw_mat3_inverse(&body->build.inverse_inertia);
    return kw_mat3_scale(&for_one_kilogram, body->def.mass);
}

kw_status kw_host_read_build(const kw_world *world, kw_body body, kw_host_build *build,
                             kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_require(build, "build", error));
    const kw_rigid *rigid = kw_world_rigid(world, body.index);
    if (!kw_rigid_is_dynamic(rigid)) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "the body's motion must be dynamic to have mass");
    }
    kw_float_mode mode = kw_float_mode_enter();
    kw_bounds box = kw_shape_bounds(&rigid->def.shape);
    kw_mat3 inertia = inertia_of(rigid);
    *build = (kw_host_build){.shape = rigid->def.shape,
                             .lower = box.lower,
                             .upper = box.upper,
                             .center_of_mass = rigid->build.center,
                             .inertia = {inertia.x, inertia.y, inertia.z},
                             .mass = rigid->def.mass};
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_reserve_paces(kw_world *world, kw_error *error) {
    uint32_t slots = kw_bodies_slots(&world->stage.bodies);
    KW_TRY(KW_RESERVE(&world->memory, world->host->paces, slots, error));
    return KW_RESERVE(&world->memory, world->host->impulses, slots, error);
}

void kw_note_paces(kw_world *world) {
    kw_host *host = world->host;
    const kw_bodies *bodies = &world->stage.bodies;
    host->paces.count = kw_bodies_slots(bodies);
    for (uint32_t i = 0; i < host->paces.count; i++) {
        kw_rigid *body = kw_world_rigid(world, i);
        host->paces.items[i] = (kw_pace){0};
        if (kw_rigid_is_dynamic(body)) {
            kw_rigid_wake(body);
            host->paces.items[i] = (kw_pace){.velocity = body->state.velocity,
                                             .spin = body->state.spin,
                                             .body = kw_bodies_handle(bodies, i)};
        }
    }
}

void kw_list_impulse(kw_world *world, uint32_t body, kw_vec3 velocity, kw_vec3 spin, kw_vec3 fall) {
    // A smaller change, in m/s or rad/s, is rounding, and must not wake a prop of the host's.
    static const float least_change = 1e-6f;

    kw_host *host = world->host;
    const kw_pace *pace = &host->paces.items[body];
    const kw_rigid *rigid = kw_world_rigid(world, body);
    if (body >= host->paces.count ||
        !kw_pool_holds(&world->stage.bodies.pool, body, pace->body.generation) ||
        !kw_rigid_is_dynamic(rigid)) {
        return;
    }
    kw_vec3 gain = kw_sub(kw_sub(kw_limit(velocity, KW_MAX_SPEED), pace->velocity), fall);
    kw_vec3 turn = kw_sub(kw_limit(spin, KW_MAX_SPIN), pace->spin);
    if (kw_length(gain) < least_change && kw_length(turn) < least_change) {
        return;
    }
    kw_mat3 inertia = inertia_of(rigid);
    kw_vec3 moment = kw_mat3_apply(&inertia, kw_mat3_unapply(&rigid->axes, turn));
    *KW_PUSH(host->impulses) = (kw_host_impulse){.user_data = rigid->def.user_data,
                                                 .body = pace->body,
                                                 .linear = kw_scale(gain, rigid->def.mass),
                                                 .angular = kw_mat3_apply(&rigid->axes, moment),
                                                 .velocity_change = gain,
                                                 .spin_change = turn};
}

void kw_hold_stand_ins_up(kw_world *world) {
    const kw_index_array *active = &world->scratch.near.active;
    for (uint32_t i = 0; i < active->count; i++) {
        kw_rigid *body = kw_world_rigid(world, active->items[i]);
        if (kw_is_stand_in(body) && kw_rigid_is_dynamic(body)) {
            body->state.force =
                kw_add_scaled(body->state.force, world->tick.gravity, -body->def.mass);
        }
    }
}
