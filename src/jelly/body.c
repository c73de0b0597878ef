// The calls that a game makes on a body.
#include "jelly/world.h"

#include "base/float_mode.h"

#include <inttypes.h>

static kw_status check_creation(kw_jelly *world, const kw_jelly_body_def *def,
                                const kw_jelly_shape *shape, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_def_validate(kw_jelly_body_fields(), def, error));
    KW_TRY(kw_jelly_check_shape(shape, error));
    kw_jelly_room room = {.bodies = 1, .points = shape->point_count, .links = shape->spring_count};
    return kw_jelly_reserve(&world->store, &world->memory, room, error);
}

kw_jelly_body kw_jelly_body_create(kw_jelly *world, const kw_jelly_body_def *def,
                                   const kw_jelly_shape *shape, const kw_jelly_pose *pose,
                                   kw_error *error) {
    kw_jelly_pose start;
    if (kw_jelly_accept_pose(pose, &start, error) != KW_OK ||
        check_creation(world, def, shape, error) != KW_OK) {
        return (kw_jelly_body){0};
    }
    kw_float_mode mode = kw_float_mode_enter();
    uint32_t index = kw_jelly_add_body(world, def, shape, start);
    kw_float_mode_leave(mode);
    return kw_jelly_handle(&world->store, index);
}

static kw_status check_own_body(const kw_jelly *world, kw_jelly_body body, const char *remedy,
                                kw_error *error) {
    KW_TRY(kw_jelly_check_body(world, body, error));
    return world->store.bodies.items[body.index].car == KW_NONE
               ? KW_OK
               : kw_fail(error, KW_ERROR_HANDLE, "the body is part of a car: use %s", remedy);
}

static kw_status check_dynamic(const kw_jelly *world, kw_jelly_body body, kw_error *error) {
    KW_TRY(kw_jelly_check_body(world, body, error));
    return kw_jelly_is_dynamic(&world->store.bodies.items[body.index])
               ? KW_OK
               : kw_fail(error, KW_ERROR_STATE, "the body's motion must be dynamic for this call");
}

static kw_status check_vector(kw_vec2 v, float most, const char *name, kw_error *error) {
    KW_TRY(kw_check_number((double)v.x, (double)-most, (double)most, name, error));
    return kw_check_number((double)v.y, (double)-most, (double)most, name, error);
}

kw_status kw_jelly_body_destroy(kw_jelly *world, kw_jelly_body body, kw_error *error) {
    KW_TRY(check_own_body(world, body, "kw_jelly_car_destroy", error));
    kw_jelly_remove_body(world, body.index);
    return KW_OK;
}

kw_status kw_jelly_body_get_def(const kw_jelly *world, kw_jelly_body body, kw_jelly_body_def *def,
                                kw_error *error) {
    KW_TRY(kw_jelly_check_body(world, body, error));
    KW_TRY(kw_require(def, "def", error));
    *def = world->store.bodies.items[body.index].def;
    return KW_OK;
}

void kw_jelly_retune(kw_jelly *world, uint32_t index, const kw_jelly_body_def *def) {
    kw_jelly_blob *body = &world->store.bodies.items[index];
    // The impulses that contacts remember would be the wrong size for another mass.
    if (def->filter.category != body->def.filter.category ||
        def->filter.mask != body->def.filter.mask || def->mass != body->def.mass) {
        kw_jelly_forget_contacts(&world->store, index);
    }
    if (def->mass != body->def.mass) {
        kw_jelly_relax_joints(&world->store, index);
    }
    body->def = *def;
    kw_jelly_tune(&world->store, body, world->h);
}

kw_status kw_jelly_body_set_def(kw_jelly *world, kw_jelly_body body, const kw_jelly_body_def *def,
                                kw_error *error) {
    KW_TRY(check_own_body(world, body, "kw_jelly_car_set_def", error));
    KW_TRY(kw_def_validate(kw_jelly_body_fields(), def, error));
    if (def->motion != world->store.bodies.items[body.index].def.motion) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "motion cannot change once a jelly body is made");
    }
    kw_float_mode mode = kw_float_mode_enter();
    kw_jelly_retune(world, body.index, def);
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_jelly_body_read(const kw_jelly *world, kw_jelly_body body, kw_jelly_body_state *state,
                             kw_error *error) {
    KW_TRY(kw_jelly_check_body(world, body, error));
    KW_TRY(kw_require(state, "state", error));
    const kw_jelly_store *store = &world->store;
    const kw_jelly_blob *blob = &store->bodies.items[body.index];
    kw_float_mode mode = kw_float_mode_enter();
    kw_jelly_bulk bulk = kw_jelly_bulk_of(store, blob);
    bool dynamic = kw_jelly_is_dynamic(blob);
    *state = (kw_jelly_body_state){.pose = kw_jelly_fit_pose(store, blob),
                                   .center = kw_move2(blob->origin, bulk.center),
                                   .user_data = blob->def.user_data,
                                   .velocity = dynamic ? bulk.velocity : blob->velocity,
                                   .angular_velocity = dynamic ? bulk.spin : blob->spin,
                                   .scale = blob->scale,
                                   .area = blob->area,
                                   .rest_area = blob->rest_area * blob->scale * blob->scale,
                                   .firmness = blob->tuning.firmness,
                                   .point_count = blob->count,
                                   .touching = store->tick > 0 && blob->touched == store->tick};
    kw_float_mode_leave(mode);
    return KW_OK;
}

static void add_velocity(kw_jelly_store *store, kw_jelly_blob *body, kw_vec2 velocity, float spin) {
    kw_jelly_kick(store, body, kw_jelly_bulk_of(store, body).center, velocity, spin);
    kw_jelly_mass *masses = kw_jelly_masses(store, body);
    for (uint32_t i = 0; i < body->count; i++) {
        masses[i].velocity = kw_limit2(masses[i].velocity, KW_JELLY_MAX_SPEED);
    }
    kw_jelly_measure(store, body);
}

kw_status kw_jelly_body_teleport(kw_jelly *world, kw_jelly_body body, const kw_jelly_pose *pose,
                                 kw_error *error) {
    kw_jelly_pose place;
    KW_TRY(check_own_body(world, body, "kw_jelly_car_reset", error));
    KW_TRY(kw_require(pose, "pose", error));
    KW_TRY(kw_jelly_accept_pose(pose, &place, error));
    kw_jelly_store *store = &world->store;
    kw_jelly_blob *blob = &store->bodies.items[body.index];
    kw_float_mode mode = kw_float_mode_enter();
    kw_jelly_bulk bulk = kw_jelly_bulk_of(store, blob);
    kw_jelly_place(store, blob, place);
    add_velocity(store, blob, bulk.velocity, bulk.spin);
    kw_jelly_forget_contacts(store, body.index);
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_jelly_body_set_velocity(kw_jelly *world, kw_jelly_body body, kw_vec2 velocity,
                                     float angular_velocity, kw_error *error) {
    KW_TRY(kw_jelly_check_body(world, body, error));
    KW_TRY(check_vector(velocity, KW_JELLY_MAX_SPEED, "velocity", error));
    KW_TRY(kw_check_number((double)angular_velocity, (double)-KW_MAX_SPIN, (double)KW_MAX_SPIN,
                           "angular_velocity", error));
    kw_jelly_blob *blob = &world->store.bodies.items[body.index];
    if (blob->def.motion == KW_MOTION_STATIC) {
        return kw_fail(error, KW_ERROR_STATE, "a static body cannot be given a velocity");
    }
    if (blob->def.motion == KW_MOTION_KINEMATIC) {
        blob->velocity = velocity;
        blob->spin = angular_velocity;
        return KW_OK;
    }
    for (uint32_t i = 0; i < blob->count; i++) {
        kw_jelly_masses(&world->store, blob)[i].velocity = KW_ZERO2;
    }
    kw_float_mode mode = kw_float_mode_enter();
    add_velocity(&world->store, blob, velocity, angular_velocity);
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_jelly_body_add_impulse(kw_jelly *world, kw_jelly_body body, kw_vec2 impulse,
                                    float angular_impulse, kw_error *error) {
    static const float strongest = 1e9f;
    KW_TRY(check_dynamic(world, body, error));
    KW_TRY(check_vector(impulse, strongest, "impulse", error));
    KW_TRY(check_vector(kw_v2(angular_impulse, 0.0f), strongest, "angular_impulse", error));
    kw_jelly_blob *blob = &world->store.bodies.items[body.index];
    kw_float_mode mode = kw_float_mode_enter();
    float inertia = kw_jelly_bulk_of(&world->store, blob).inertia / (float)blob->count;
    float spin = kw_clamp(angular_impulse / blob->def.mass / inertia, -KW_MAX_SPIN, KW_MAX_SPIN);
    add_velocity(&world->store, blob, kw_scale2(impulse, 1.0f / blob->def.mass), spin);
    kw_float_mode_leave(mode);
    return KW_OK;
}

static kw_status check_count(const kw_jelly_blob *body, uint32_t count, kw_error *error) {
    return count == body->count
               ? KW_OK
               : kw_fail(error, KW_ERROR_ARGUMENT,
                         "count is %" PRIu32 ", but the body has %" PRIu32 " points", count,
                         body->count);
}

kw_status kw_jelly_body_get_points(const kw_jelly *world, kw_jelly_body body, kw_point2 *positions,
                                   kw_vec2 *velocities, uint32_t count, kw_error *error) {
    KW_TRY(kw_jelly_check_body(world, body, error));
    const kw_jelly_blob *blob = &world->store.bodies.items[body.index];
    KW_TRY(check_count(blob, count, error));
    const kw_jelly_mass *masses = kw_jelly_masses(&world->store, blob);
    for (uint32_t i = 0; positions != NULL && i < count; i++) {
        positions[i] = masses[i].position;
    }
    for (uint32_t i = 0; velocities != NULL && i < count; i++) {
        velocities[i] = masses[i].velocity;
    }
    return KW_OK;
}

static kw_status check_points(const kw_point2 *positions, const kw_vec2 *velocities, uint32_t count,
                              kw_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if ((positions != NULL && kw_jelly_check_point(positions[i], "position", error) != KW_OK) ||
            (velocities != NULL &&
             check_vector(velocities[i], KW_JELLY_MAX_SPEED, "velocity", error) != KW_OK)) {
            kw_error_prefix(error, "point %" PRIu32 ": ", i);
            return KW_ERROR_ARGUMENT;
        }
    }
    return KW_OK;
}

kw_status kw_jelly_body_set_points(kw_jelly *world, kw_jelly_body body, const kw_point2 *positions,
                                   const kw_vec2 *velocities, uint32_t count, kw_error *error) {
    KW_TRY(check_dynamic(world, body, error));
    kw_jelly_store *store = &world->store;
    kw_jelly_blob *blob = &store->bodies.items[body.index];
    KW_TRY(check_count(blob, count, error));
    KW_TRY(check_points(positions, velocities, count, error));
    kw_jelly_mass *masses = kw_jelly_masses(store, blob);
    for (uint32_t i = 0; velocities != NULL && i < count; i++) {
        masses[i].velocity = masses[i].give > 0.0f ? velocities[i] : KW_ZERO2;
    }
    if (positions != NULL) {
        for (uint32_t i = 0; i < count; i++) {
            masses[i].position = store->rests.items[blob->first + i].previous = positions[i];
        }
        kw_jelly_forget_contacts(store, body.index);
    }
    kw_float_mode mode = kw_float_mode_enter();
    kw_jelly_measure(store, blob);
    kw_float_mode_leave(mode);
    return KW_OK;
}
