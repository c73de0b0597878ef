// The problem uses nothing above src/base, so its answer outlasts every change to the physics.
#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/lanes.h"

#include "kartwheel/self_check.h"

#include <inttypes.h>

#define EXPECTED UINT64_C(0x4284bf6a638d470c)

enum {
    STEPS = 256
};

// Keeps the compiler from working out at build time what the processor is to be tested on.
static float unforeseen(float value) {
    volatile float hidden = value;
    return hidden;
}

// A box tumbles along a curve, so that each rounding in float or double feeds the next step.
static void hash_tumble(kw_hasher *hasher) {
    const kw_mat3 inertia = kw_mat3_diagonal(kw_v3(1.0f, 2.0f, unforeseen(3.0f)));
    const kw_vec3 momentum = kw_v3(0.1f, unforeseen(9.0f), 0.2f);
    kw_pose pose = {{1e5, 0.1, -1e5}, KW_NO_ROTATION};
    for (int step = 0; step < STEPS; step++) {
        kw_mat3 axes = kw_mat3_from_quat(pose.rotation);
        kw_mat3 world_inertia = kw_mat3_rotate(&inertia, &axes);
        kw_mat3 inverse = kw_mat3_inverse(&world_inertia);
        kw_vec3 spin = kw_mat3_apply(&inverse, momentum);
        float seconds = 0.1f * kw_exp(kw_sin((float)step + kw_atan2(spin.x, spin.z)));
        pose.rotation = kw_quat_turn(pose.rotation, kw_scale(spin, seconds));
        pose.position = kw_move(pose.position, kw_rotate(pose.rotation, spin));
        kw_hash_add(hasher, &pose, sizeof pose);
    }
}

// A stiff orbit in each lane.
static void hash_orbits(kw_hasher *hasher) {
    const kw_wide seconds = kw_wide_of4(0.11f, 0.13f, 0.17f, unforeseen(0.19f));
    kw_wide3 place = kw_wide3_of(kw_v3(unforeseen(1.0f), 0.3f, 0.0f));
    kw_wide3 velocity = kw_wide3_of(kw_v3(0.0f, 0.7f, unforeseen(0.4f)));
    for (int step = 0; step < STEPS; step++) {
        kw_wide pull = kw_wdiv(seconds, kw_wsqrt(kw_wdot(place, place)));
        velocity = kw_wadd_scaled3(velocity, place, kw_wneg(pull));
        place = kw_wadd_scaled3(place, velocity, seconds);
        kw_wide3 momentum = kw_wcross(place, velocity);
        kw_hash_add(hasher, &momentum, sizeof momentum);
    }
}

// What a loose compiler simplifies, and what a processor may flush or order in its own way.
static void hash_corner_cases(kw_hasher *hasher) {
    const float zero = unforeseen(0.0f), minus_zero = unforeseen(-0.0f);
    const float large = unforeseen(1.0f / FLT_EPSILON);
    const float results[] = {
        unforeseen(FLT_MIN) / 3.0f,
        minus_zero + 0.0f,
        (unforeseen(0.3f) + large) - large,
        unforeseen(5.0f) / 3.0f,
        kw_min(zero, minus_zero),
        kw_max(minus_zero, zero),
        kw_is_finite((double)unforeseen(INFINITY)) ? 1.0f : 0.0f,
    };
    const kw_wide lanes[] = {kw_wmin(kw_wide_of(zero), kw_wide_of(minus_zero)),
                             kw_wmax(kw_wide_of(zero), kw_wide_of(minus_zero))};
    kw_hash_add(hasher, results, sizeof results);
    kw_hash_add(hasher, lanes, sizeof lanes);
}

kw_status kw_self_check(kw_error *error) {
    kw_hasher hasher = {0};
    kw_float_mode earlier = kw_float_mode_enter();
    hash_tumble(&hasher);
    hash_orbits(&hasher);
    hash_corner_cases(&hasher);
    kw_float_mode_leave(earlier);

    uint64_t found = kw_hash_value(&hasher);
    if (found != EXPECTED) {
        return kw_fail(error, KW_ERROR_STATE,
                       "this build's arithmetic gives %016" PRIx64 ", but must give %016" PRIx64
                       ": compile Kartwheel with no flag that loosens floating point, such as "
                       "-ffp-contract=fast",
                       found, EXPECTED);
    }
    return KW_OK;
}
