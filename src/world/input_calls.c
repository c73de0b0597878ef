// The public calls that set vehicles' controls.
#include "world/world.h"

#include "base/fields.h"

static kw_vec3 aim_within_range(kw_vec3 aim) {
    // Clamping each axis would change its direction.
    kw_vec3 size = kw_abs3(aim);
    float longest = kw_max(kw_max(size.x, size.y), kw_max(size.z, 1.0f));
    return kw_snap3(kw_v3(aim.x / longest, aim.y / longest, aim.z / longest));
}

// Throttle, steer, brake and pitch. They are read one by one, as the caller has just written them.
static inline kw_wide sticks_of(const kw_input *input) {
    return kw_wide_of4(input->throttle, input->steer, input->brake, input->pitch);
}

static bool is_finite(const kw_input *input) {
    kw_wide most = kw_wide_of(INFINITY);
    // The second four are the aim and the handbrake.
    kw_mask finite = kw_wboth(kw_wless(kw_wabs(sticks_of(input)), most),
                              kw_wless(kw_wabs(kw_axes_of(&input->aim)), most));
    return kw_wbits(finite) == (1U << KW_LANES) - 1U && fabsf(input->roll) <= FLT_MAX;
}

static inline kw_status check(const kw_world *world, kw_vehicle vehicle, const kw_input *input,
                              kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    return is_finite(input) ? KW_OK : kw_fields_check(kw_input_fields(), input, error);
}

// Snapping also turns -0 and subnormals into 0, so that equal controls have equal bits.
static inline void set(kw_world *world, kw_vehicle vehicle, const kw_input *input) {
    enum {
        AHEAD = 8
    };
    kw_vehicle_slot *slot = kw_world_vehicle(world, vehicle.index);
    kw_input *held = &slot->input;
    // A game with a crowd mostly sets its inputs in order.
    if (vehicle.index + AHEAD < world->stage.vehicles.pool.generations.count) {
        kw_prefetch(&slot[AHEAD], offsetof(kw_vehicle_slot, footing));
    }
    kw_wide lowest = kw_wide_of4(-1.0f, -1.0f, 0.0f, -1.0f);
    kw_wide sticks = kw_wsnap(kw_wclamp(sticks_of(input), lowest, kw_wide_of(1.0f)));
    float roll = kw_snap(kw_clamp(input->roll, -1.0f, 1.0f));
    float handbrake = kw_snap(kw_clamp(input->handbrake, 0.0f, 1.0f));
    kw_vec3 aim = kw_is_zero(input->aim) ? KW_ZERO : aim_within_range(input->aim);
    kw_wide change = kw_wabs(kw_wsub(sticks, kw_wide_load(held)));
    if (kw_wany(kw_wless(kw_wide_of(0.0f), change)) || roll != held->roll ||
        handbrake != held->handbrake || input->buttons != held->buttons ||
        !kw_is_zero(kw_sub(aim, held->aim))) {
        kw_rigid_wake(kw_world_rigid(world, slot->body));
    }
    slot->presses |= input->buttons & ~held->buttons;
    kw_wide_store(held, sticks);
    held->roll = roll;
    held->buttons = input->buttons;
    held->aim = aim;
    held->handbrake = handbrake;
}

kw_status kw_vehicle_set_input(kw_world *world, kw_vehicle vehicle, const kw_input *input,
                               kw_error *error) {
    KW_TRY(kw_require(input, "input", error));
    KW_TRY(check(world, vehicle, input, error));
    set(world, vehicle, input);
    return KW_OK;
}

kw_status kw_vehicle_set_inputs(kw_world *world, const kw_vehicle *vehicles, const kw_input *inputs,
                                uint32_t count, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    for (uint32_t i = 0; i < count; i++) {
        KW_TRY(kw_require(vehicles, "vehicles", error));
        KW_TRY(kw_require(inputs, "inputs", error));
        kw_status status = check(world, vehicles[i], &inputs[i], error);
        if (status != KW_OK) {
            kw_error_prefix(error, "item %u: ", (unsigned)i);
            return status;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        set(world, vehicles[i], &inputs[i]);
    }
    return KW_OK;
}
