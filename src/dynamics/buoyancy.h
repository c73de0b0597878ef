// What water does to a box, for one kilogram.
#ifndef KW_DYNAMICS_BUOYANCY_H
#define KW_DYNAMICS_BUOYANCY_H

#include "base/fields.h"
#include "dynamics/rigid.h"

#include "kartwheel/buoyancy.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
// The rows that a boat shares with kw_buoyancy_def. `AT(name)` gives the path of a member.
#define KW_FLOATING_ROWS(AT)                                                                    \
    KW_FLOAT(AT(rest_height), "", 0, 1,                                                         \
             "Share of the box under water at rest. Holds whatever the mass."),                 \
        KW_FLOAT(AT(frequency), "Hz", 0.05, 10, "Of the bob."),                                 \
        KW_FLOAT(AT(damping), "", 0, 2, "Of the bob. At 1 it is just gone."),                   \
        KW_FLOAT(AT(wave_push), "", 0, 1, "How much a wave's slope pushes it along."),          \
        KW_FLOAT(AT(tilt_frequency), "Hz", 0, 10, "Of the rocking. 0 lets it lie any way up."), \
        KW_FLOAT(AT(tilt_damping), "", 0, 2, "Of the rocking.")
// NOLINTEND(bugprone-macro-parentheses)

// A box at the start of a tick.
typedef struct kw_float_box {
    kw_point center;
    const kw_mat3 *axes;
    kw_vec3 size;
    // Of the body's centre of mass.
    kw_vec3 velocity, spin;
} kw_float_box;

// How a box lies in the water.
typedef struct kw_immersion {
    // Against gravity.
    kw_vec3 up;
    // Of the water as the box feels it: far under the surface, the waves have died away.
    kw_vec3 normal, velocity;
    // Of its lowest corner, along the normal. It is negative above the surface.
    float keel_depth;
    // From its lowest corner to its highest, along the normal.
    float height;
    // Share of its volume under the surface.
    float share;
} kw_immersion;

static inline kw_float_box kw_float_box_of(const kw_rigid *body, kw_vec3 center, kw_vec3 size) {
    return (kw_float_box){kw_move(body->state.center, kw_rigid_arm(body, center)), &body->axes,
                          size, body->state.velocity, body->state.spin};
}

// The share of a box that is under a plane. `spans` are the heights that its three edges climb, and
// `depth` is that of its lowest corner.
float kw_submerged_share(kw_vec3 spans, float depth);

kw_immersion kw_immerse(const kw_float_box *box, const kw_water_sample *water, kw_vec3 gravity);

// How firmly the water has hold of it: from 0 as it touches to 1 well before its rest height.
float kw_wetness(const kw_buoyancy_def *def, const kw_immersion *immersion);

// The acceleration along `immersion->up`, through the whole tick.
float kw_lift(const kw_buoyancy_def *def, const kw_float_box *box, const kw_immersion *immersion,
              const kw_tick *tick);

// The acceleration across it that comes with that lift.
kw_vec3 kw_wave_push(const kw_buoyancy_def *def, const kw_immersion *immersion, float lift);

// The change of spin, as the tick begins, that rocks the box's +Y toward the unit vector `goal`.
kw_vec3 kw_tilt_kick(const kw_buoyancy_def *def, const kw_float_box *box, kw_vec3 goal,
                     float seconds);

// The share of a speed that a drag of `rate` a second takes away in `seconds`.
static inline float kw_drag_share(float rate, float seconds) {
    float x = rate * seconds;
    return 1.0f - 1.0f / (1.0f + x + 0.5f * x * x);
}

// All of the above, and drag. The angular acceleration is to be given at once, as the tick begins.
kw_buoyancy_result kw_buoy(const kw_buoyancy_def *def, const kw_float_box *box,
                           const kw_immersion *immersion, const kw_tick *tick);

#endif
