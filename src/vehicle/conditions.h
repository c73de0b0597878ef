// What the game and the ground have done to a vehicle of any model, and what that comes to.
#ifndef KW_VEHICLE_CONDITIONS_H
#define KW_VEHICLE_CONDITIONS_H

#include "vehicle/footing.h"
#include "vehicle/surfaces.h"

#include "kartwheel/effects.h"

// The most that factors multiply to.
#define KW_MAX_FACTOR 10.0f

// All zero is a new vehicle. The world keeps these, and models only read them.
typedef struct kw_conditions {
    // The products of its modifiers, each less 1.
    struct {
        float top_speed, acceleration, grip;
    } modified;
    // Seconds left, and whether the game has been told that it began.
    float boost_time;
    int32_t boosting;
    // How much of the slipstream it has, 0 to 1.
    float draft;
    struct {
        // It is over when `left` is 0. Turns count to the right.
        float left, seconds;
        int32_t turns;
    } spin_out;
    int32_t has_own_gravity;
    kw_vec3 own_gravity;
    // Out of the magnetic surface that holds it, for this many seconds more.
    float magnet_time;
    kw_vec3 magnet_up;
    // How long it has been trying to move, and how far it has got.
    float stuck_time;
    kw_vec3 strayed;
    // Where it last stood safely, as a way from `safe_pose`, and how long ago.
    float safe_age;
    kw_vec3 safe_way, safe_turn;
    // The safe place before that, which is far enough back to respawn at. All zero is unset.
    kw_pose safe_pose;
} kw_conditions;

// The parts of a def that conditions depend on.
typedef struct kw_susceptibility {
    kw_boost_def boost;
    kw_slipstream_def slipstream;
    // Magnetic surfaces hold it.
    bool magnetic;
} kw_susceptibility;

#define KW_USUAL_BOOST ((kw_boost_def){.top_speed = 1.35f, .acceleration = 20.0f})
// It has no length, and wants only that.
#define KW_NO_SLIPSTREAM ((kw_slipstream_def){.width = 3.0f, .time = 1.0f, .top_speed = 1.12f})

// The rows of a def's `boost` and `slipstream` members.
#define KW_BOOST_FIELDS                                                                         \
    KW_FLOAT(boost.top_speed, "", 1, 10, "Factor on top speed during a boost."),                \
        KW_FLOAT(boost.acceleration, "m/s^2", 0, 1000,                                          \
                 "The least that a boost gains each second until then."),                       \
        KW_FLOAT(slipstream.length, "m", 0, 1000,                                               \
                 "How far behind another vehicle its tow is felt. 0 never feels it."),          \
        KW_FLOAT(slipstream.width, "m", 0.1, 100, "Of the lane behind that vehicle."),          \
        KW_FLOAT(slipstream.time, "s", 0.01, 60, "For the tow to build in full, and to fade."), \
        KW_FLOAT(slipstream.top_speed, "", 1, 10, "Factor on top speed in the full tow.")

// What modifiers, boost, slipstream and the surfaces under the wheels come to.
typedef struct kw_factors {
    float top_speed, acceleration, grip;
    // Both in m/s^2: of the surface, and of a boost.
    float drag, thrust;
    bool boosting;
} kw_factors;

const kw_field_table *kw_conditions_fields(void);

void kw_conditions_factors(const kw_conditions *conditions, const kw_susceptibility *def,
                           const kw_surfaces *surfaces, const kw_footing *footing,
                           kw_factors *factors);

static inline bool kw_has_special_gravity(const kw_conditions *conditions) {
    return conditions->has_own_gravity || conditions->magnet_time > 0.0f;
}

kw_vec3 kw_conditions_gravity(const kw_conditions *conditions, kw_vec3 world_gravity);

static inline void kw_conditions_boost(kw_conditions *conditions, float seconds) {
    conditions->boost_time = kw_max(conditions->boost_time, seconds);
}

// After a tick: takes boosts and the way down from the surfaces under the wheels.
void kw_conditions_feel_ground(kw_conditions *conditions, const kw_susceptibility *def,
                               const kw_surfaces *surfaces, const kw_footing *footing);

// After a tick, and before that: runs the timers down. Returns whether any is still running.
static inline bool kw_conditions_age(kw_conditions *conditions, float seconds) {
    if (conditions->boost_time + conditions->magnet_time + conditions->spin_out.left == 0.0f) {
        return false;
    }
    conditions->boost_time = kw_count_down(conditions->boost_time, seconds);
    conditions->magnet_time = kw_count_down(conditions->magnet_time, seconds);
    conditions->spin_out.left = kw_count_down(conditions->spin_out.left, seconds);
    return true;
}

#endif
