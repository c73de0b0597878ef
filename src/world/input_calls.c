// The public calls that set vehicles' controls.
#include "world/world.h"

#include "base/fields.h"

#include <string.h>

// Also turns -0 and subnormals into 0, so that equal controls have equal bits.
static inline kw_input within_range(const kw_input *input) {
    kw_input clean = *input;
    kw_wide lowest = kw_wide_of4(-1.0f, -1.0f, 0.0f, -1.0f);
    // Throttle, steer, brake and pitch.
    kw_wide_store(&clean, kw_wsnap(kw_wclamp(kw_wide_load(input), lowest, kw_wide_of(1.0f))));
    clean.roll = kw_snap(kw_clamp(input->roll, -1.0f, 1.0f));
    clean.handbrake = kw_snap(kw_clamp(input->handbrake, 0.0f, 1.0f));
    clean.aim = KW_ZERO;
    if (!kw_is_zero(input->aim)) {
        // Clamping each axis would change its direction.
        kw_vec3 size = kw_abs3(input->aim);
        float longest = kw_max(kw_max(size.x, size.y), kw_max(size.z, 1.0f));
        clean.aim =
            kw_snap3(kw_v3(input->aim.x / longest, input->aim.y / longest, input->aim.z / longest));
    }
    return clean;
}

static bool is_finite(const kw_input *input) {
    kw_wide most = kw_wide_of(INFINITY);
    // The second four are the aim and the handbrake.
    kw_mask finite = kw_wboth(kw_wless(kw_wabs(kw_wide_load(input)), most),
                              kw_wless(kw_wabs(kw_axes_of(&input->aim)), most));
    return kw_wbits(finite) == (1U << KW_LANES) - 1U && fabsf(input->roll) <= FLT_MAX;
}

static inline kw_status check(const kw_world *world, kw_vehicle vehicle, const kw_input *input,
                              kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    return is_finite(input) ? KW_OK : kw_fields_check(kw_input_fields(), input, error);
}

static inline void set(kw_world *world, kw_vehicle vehicle, const kw_input *input) {
    kw_input clean = within_range(input);
    kw_vehicle_slot *slot = kw_world_vehicle(world, vehicle.index);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): see
    // within_range
    if (memcmp(&clean, &slot->input, sizeof clean) != 0) {
        kw_rigid_wake(kw_world_rigid(world, slot->body));
    }
    slot->presses |= clean.buttons & ~slot->input.buttons;
    slot->input = clean;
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
