// The public calls on ships.
#include "world/world.h"

#include "base/float_mode.h"
#include "ship/ship.h"

#include <string.h>

static kw_status check_name(const char *name, const char *what, kw_error *error) {
    KW_TRY(kw_require(name, what, error));
    if (name[0] == '\0' || strlen(name) >= KW_SHIP_NAME_SIZE) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "%s is \"%.64s\", but must have 1 to %d bytes",
                       what, name, KW_SHIP_NAME_SIZE - 1);
    }
    return KW_OK;
}

static kw_status add_binding(kw_ship_kit *kit, const kw_ship_custom *custom, kw_error *error) {
    KW_TRY(check_name(custom->name, "name", error));
    if (custom->update == NULL) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "update is NULL");
    }
    uint32_t index = kw_ship_find_binding(kit, custom->name);
    if (index == KW_SHIP_MAX_CUSTOM_KINDS) {
        return kw_fail(error, KW_ERROR_CAPACITY, "name is \"%s\", but a world knows at most %d",
                       custom->name, KW_SHIP_MAX_CUSTOM_KINDS);
    }
    kit->bindings[index] = (kw_ship_binding){.update = custom->update, .context = custom->context};
    memcpy(kit->bindings[index].name, custom->name, strlen(custom->name) + 1);
    kit->count = kw_max_u32(kit->count, index + 1);
    return KW_OK;
}

kw_status kw_ship_enable(kw_world *world, const kw_ship_custom *customs, uint32_t count,
                         kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(count > 0 ? kw_require(customs, "customs", error) : KW_OK);
    void **kept = &world->garage.kits[kw_garage_admit(&world->garage, &kw_ship_model)];
    if (count == 0) {
        return KW_OK;
    }
    kw_ship_kit kit = *kept != NULL ? *(const kw_ship_kit *)*kept : (kw_ship_kit){0};
    for (uint32_t i = 0; i < count; i++) {
        kw_status status = add_binding(&kit, &customs[i], error);
        if (status != KW_OK) {
            kw_error_prefix(error, "customs[%u].", (unsigned)i);
            return status;
        }
    }
    *kept = *kept != NULL ? *kept : kw_allocate(&world->memory, 1, sizeof kit, error);
    if (*kept == NULL) {
        return KW_ERROR_MEMORY;
    }
    memcpy(*kept, &kit, sizeof kit);
    return KW_OK;
}

kw_vehicle kw_ship_create(kw_world *world, const kw_ship_def *def, const kw_pose *pose,
                          kw_error *error) {
    return kw_world_add_vehicle(world, &kw_ship_model, def, pose, error);
}

kw_status kw_ship_get_def(const kw_world *world, kw_vehicle ship, kw_ship_def *def,
                          kw_error *error) {
    return kw_world_get_vehicle_def(world, ship, &kw_ship_model, def, error);
}

kw_status kw_ship_set_def(kw_world *world, kw_vehicle ship, const kw_ship_def *def,
                          kw_error *error) {
    return kw_world_set_vehicle_def(world, ship, &kw_ship_model, def, error);
}

// These three are for a handle that has been checked.

static kw_ship *state_of(const kw_world *world, kw_vehicle ship) {
    return kw_vehicle_model_state(&world->stage.vehicles, kw_world_vehicle(world, ship.index));
}

static const kw_rigid *body_of(const kw_world *world, kw_vehicle ship) {
    return kw_world_rigid(world, kw_world_vehicle(world, ship.index)->body);
}

static const kw_ship_def *def_of(const kw_world *world, kw_vehicle ship) {
    return kw_world_vehicle(world, ship.index)->tuning->def;
}

// The jab of a finger at the middle of a part, toward its mount if `sense` is 1.
static void jab(kw_world *world, kw_vehicle ship, const kw_ship_def *def, uint32_t part,
                float sense) {
    kw_float_mode mode = kw_float_mode_enter();
    const kw_rigid *body = body_of(world, ship);
    kw_vec3 arm = kw_rigid_arm(body, kw_ship_mount(def, part));
    kw_vec3 inward = kw_direction(kw_neg(arm), kw_neg(body->axes.y));
    // Partly from above: straight at the centre of mass it would not rock the ship at all.
    kw_vec3 way = kw_direction(kw_sub(inward, body->axes.y), inward);
    kw_ship_nudge(body, kw_scale(way, sense * def->reactions.part_speed), arm,
                  state_of(world, ship));
    kw_float_mode_leave(mode);
}

kw_status kw_ship_attach(kw_world *world, kw_vehicle ship, const kw_ship_part *part,
                         kw_error *error) {
    kw_ship_def def;
    KW_TRY(kw_ship_get_def(world, ship, &def, error));
    KW_TRY(kw_require(part, "part", error));
    uint32_t index =
        kw_min_u32(kw_ship_find_part(&def, def.part_count, part->name), def.part_count);
    if (index == KW_SHIP_MAX_PARTS) {
        return kw_fail(error, KW_ERROR_CAPACITY, "the ship has %d parts, and can take no more",
                       KW_SHIP_MAX_PARTS);
    }
    def.parts[index] = *part;
    def.part_count = kw_max_u32(def.part_count, index + 1);
    KW_TRY(kw_ship_set_def(world, ship, &def, error));
    jab(world, ship, &def, index, 1.0f);
    return KW_OK;
}

kw_status kw_ship_detach(kw_world *world, kw_vehicle ship, const char *name, kw_error *error) {
    kw_ship_def before;
    KW_TRY(kw_ship_get_def(world, ship, &before, error));
    KW_TRY(check_name(name, "name", error));
    uint32_t index = kw_ship_find_part(&before, before.part_count, name);
    if (index == KW_NONE) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "name is \"%s\", but the ship has no such part",
                       name);
    }
    kw_ship_def after = before;
    after.part_count = 0;
    memset(after.parts, 0, sizeof after.parts);
    for (uint32_t i = 0; i < before.part_count; i++) {
        const char *on = before.parts[i].on;
        if (i != index &&
            (on[0] == '\0' || kw_ship_find_part(&after, after.part_count, on) != KW_NONE)) {
            after.parts[after.part_count++] = before.parts[i];
        }
    }
    if (after.part_count == 0) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "name is \"%s\", but without that part there is no ship", name);
    }
    KW_TRY(kw_ship_set_def(world, ship, &after, error));
    jab(world, ship, &before, index, -1.0f);
    return KW_OK;
}

kw_status kw_ship_hit(kw_world *world, kw_vehicle ship, kw_vec3 impulse, const kw_point *at,
                      kw_error *error) {
    static const double largest_impulse = 1e12;
    KW_TRY(kw_check_model(world, ship, &kw_ship_model, error));
    KW_TRY(kw_check_vector(impulse, largest_impulse, "impulse", error));
    KW_TRY(at != NULL ? kw_check_point(*at, "at", error) : KW_OK);
    kw_float_mode mode = kw_float_mode_enter();
    const kw_rigid *body = body_of(world, ship);
    kw_vec3 arm = at != NULL ? kw_offset(body->state.center, *at) : KW_ZERO;
    kw_vec3 velocity = kw_limit(kw_scale(impulse, 1.0f / body->def.mass), KW_MAX_SPEED);
    kw_ship_strike(body, velocity, kw_limit(arm, body->build.radius), state_of(world, ship));
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_ship_set_status(kw_world *world, kw_vehicle ship, const char *set, float seconds,
                             kw_error *error) {
    KW_TRY(kw_check_model(world, ship, &kw_ship_model, error));
    KW_TRY(check_name(set, "set", error));
    KW_TRY(kw_ship_check_set(def_of(world, ship), set, "set", error));
    KW_TRY(kw_check_number((double)seconds, 0.0, 1e9, "seconds", error));
    if (!kw_ship_start_status(state_of(world, ship), set, kw_snap(seconds))) {
        return kw_fail(error, KW_ERROR_CAPACITY, "the ship has %d statuses, and can take no more",
                       KW_SHIP_MAX_STATUSES);
    }
    return KW_OK;
}

static int playing_slot(const kw_ship *state, uint32_t name) {
    int slot = 0;
    while (slot < KW_SHIP_MAX_PLAYING && state->playing.names[slot] != name) {
        slot++;
    }
    return slot;
}

kw_status kw_ship_play(kw_world *world, kw_vehicle ship, const char *clip, float weight,
                       kw_error *error) {
    KW_TRY(kw_check_model(world, ship, &kw_ship_model, error));
    KW_TRY(check_name(clip, "clip", error));
    KW_TRY(kw_check_number((double)weight, -10.0, 10.0, "weight", error));
    const kw_ship_def *def = def_of(world, ship);
    bool known = false;
    for (uint32_t i = 0; i < def->clip_count; i++) {
        known = known || strcmp(def->clips[i].name, clip) == 0;
    }
    if (!known) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "clip is \"%s\", but the ship has no such clip",
                       clip);
    }
    kw_ship *state = state_of(world, ship);
    uint32_t name = kw_ship_name(clip);
    bool stops = kw_snap(weight) == 0.0f;
    int slot = playing_slot(state, name);
    slot = slot < KW_SHIP_MAX_PLAYING ? slot : playing_slot(state, 0);
    if (slot == KW_SHIP_MAX_PLAYING) {
        return stops ? KW_OK
                     : kw_fail(error, KW_ERROR_CAPACITY,
                               "the ship is playing %d clips, and can take no more",
                               KW_SHIP_MAX_PLAYING);
    }
    state->playing.names[slot] = stops ? 0 : name;
    state->playing.times[slot] = 0.0f;
    state->playing.weights[slot] = kw_snap(weight);
    return KW_OK;
}

kw_status kw_ship_set_parameter(kw_world *world, kw_vehicle ship, int32_t parameter, float value,
                                kw_error *error) {
    KW_TRY(kw_check_model(world, ship, &kw_ship_model, error));
    KW_TRY(kw_check_number(parameter, KW_SHIP_PARAM_USER_0, KW_SHIP_PARAM_COUNT - 1, "parameter",
                           error));
    KW_TRY(
        kw_check_number((double)value, -(double)KW_SHIP_FAR, (double)KW_SHIP_FAR, "value", error));
    state_of(world, ship)->flow.shared.parameters[parameter] = kw_snap(value);
    return KW_OK;
}

static float at_stop(float flap) {
    return kw_clamp(flap, -1.0f, 1.0f);
}

kw_status kw_ship_read(const kw_world *world, kw_vehicle ship, kw_ship_state *state,
                       kw_error *error) {
    KW_TRY(kw_check_model(world, ship, &kw_ship_model, error));
    KW_TRY(kw_require(state, "state", error));
    const kw_ship *own = state_of(world, ship);
    const kw_rigid *body = body_of(world, ship);
    const kw_ship_tuning *tuning = kw_world_vehicle(world, ship.index)->tuning->derived;
    kw_mat3 inertia = kw_mat3_scale(&tuning->inertia, body->def.mass);
    *state = (kw_ship_state){
        .shared = own->flow.shared,
        .shift = own->offset.shift.value,
        .turn = own->offset.turn.value,
        .flaps = {at_stop(own->flaps.pitch), at_stop(own->flaps.roll), at_stop(own->flaps.yaw),
                  at_stop(own->flaps.thrust)},
        .phase = own->recovery.phase,
        .stall_time = own->statuses.left[0],
        .recovery_time =
            own->recovery.phase == KW_SHIP_PHASE_RECOVERING ? own->recovery.left : 0.0f,
        .mass = body->def.mass,
        .center_of_mass = body->build.center,
        .inertia = {inertia.x, inertia.y, inertia.z},
    };
    return KW_OK;
}
