// The arithmetic under everything else. If this scene differs between two builds, look here first.
#include "determinism/scene.h"

enum {
    STEPS = 20000
};

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    (void)host;
    (void)error;
    // A box tumbles under Euler's equations, so that any rounding feeds back into the next step.
    const kw_mat3 inertia = kw_mat3_diagonal(kw_v3(1.0f, 2.0f, 3.0f));
    kw_vec3 momentum = kw_v3(0.1f, 9.0f, 0.2f);
    kw_quat rotation = KW_NO_ROTATION;
    for (int i = 0; i < STEPS; i++) {
        kw_mat3 axes = kw_mat3_from_quat(rotation);
        kw_mat3 world_inertia = kw_mat3_rotate(&inertia, &axes);
        kw_mat3 inverse = kw_mat3_inverse(&world_inertia);
        float seconds = 0.1f * kw_exp(2.0f * kw_sin((float)i));
        kw_vec3 turn = kw_scale(kw_mat3_apply(&inverse, momentum), seconds);
        rotation = kw_quat_blend(rotation, kw_quat_turn(kw_quat_from_mat3(&axes), turn), 0.7f);
        kw_hash_add(hasher, &rotation, sizeof rotation);
    }
    return KW_OK;
}
