#include "dynamics/buoyancy.h"

// A shallower draft, in metres, would be crossed within a tick, and chatter.
static const float least_draft = 0.005f;

// For a rectangle whose edges climb `long_span` and `short_span`: the mean depth of its wet part,
// times that part's share. `depth` is that of its lowest corner.
static float mean_depth(float long_span, float short_span, float depth) {
    // The dry part of a rectangle is the wet part of the same one upside down.
    float height = long_span + short_span;
    float beyond_middle = kw_max(depth - 0.5f * height, 0.0f);
    float x = kw_min(depth, height - depth);
    if (x <= 0.0f) {
        return beyond_middle;
    }
    float volume = x < short_span ? x * x * (x / short_span)
                                  : 3.0f * x * (x - short_span) + short_span * short_span;
    return beyond_middle + volume / (6.0f * long_span);
}

// The box is a stack of rectangles along the edge that climbs most. Dividing only by that one keeps
// the sum exact as the other two lie flat.
float kw_submerged_share(kw_vec3 spans, float depth) {
    float low = kw_min(spans.x, spans.y), high = kw_max(spans.x, spans.y);
    float longest = kw_max(high, spans.z);
    float middle = kw_clamp(spans.z, low, high);
    float shortest = kw_min(low, spans.z);
    if (depth >= longest + middle + shortest) {
        return 1.0f;
    }
    return (mean_depth(middle, shortest, depth) - mean_depth(middle, shortest, depth - longest)) /
           longest;
}

kw_immersion kw_immerse(const kw_float_box *box, const kw_water_sample *water, kw_vec3 gravity) {
    // With this much water over it, in metres, a box feels half of the waves.
    static const float half_calm_depth = 2.0f;

    kw_vec3 spans = kw_mul(kw_abs3(kw_mat3_unapply(box->axes, water->normal)), box->size);
    kw_immersion in = {.up = kw_direction(kw_neg(gravity), water->normal),
                       .normal = water->normal,
                       .velocity = water->velocity,
                       .height = spans.x + spans.y + spans.z};
    in.keel_depth = kw_dot(kw_offset(box->center, water->point), water->normal) + 0.5f * in.height;
    in.share = kw_submerged_share(spans, in.keel_depth);
    if (in.keel_depth > in.height) {
        float cover = (in.keel_depth - in.height) / half_calm_depth;
        float felt = 1.0f / (1.0f + cover * cover);
        in.normal = kw_direction(kw_lerp3(in.up, water->normal, felt), in.up);
        in.velocity = kw_lerp3(water->current, water->velocity, felt);
    }
    return in;
}

static float draft_of(const kw_buoyancy_def *def, const kw_immersion *immersion) {
    return kw_max(def->rest_height * immersion->height, least_draft);
}

float kw_wetness(const kw_buoyancy_def *def, const kw_immersion *immersion) {
    static const float share_of_draft = 0.25f;
    float depth = immersion->share * immersion->height;
    return kw_min(depth / (share_of_draft * draft_of(def, immersion)), 1.0f);
}

// An acceleration of -(stiffness x + damping v), held through a step.
typedef struct held_spring {
    float stiffness, damping;
} held_spring;

// The gains that give the stepped motion the true spring's poles, by the bilinear map, so frequency
// and damping are as asked at any step. In a step of T the acceleration adds `carry` a T^2 to x:
// the step's matrix then has a determinant of 1 - c T + (1 - carry) k T^2, and 1 - trace +
// determinant = k T^2.
static held_spring hold_spring(float frequency, float damping_ratio, float seconds, float carry) {
    // In radians: about six steps to a swing.
    static const float fastest = 1.0f;

    float angle = kw_min(KW_TAU * frequency * seconds, fastest);
    // 2 tan(angle / 2), which undoes the map's warp.
    float turn = angle + angle * angle * angle / 12.0f;
    float scale = 1.0f / ((1.0f + damping_ratio * turn + 0.25f * turn * turn) * seconds);
    return (held_spring){turn * turn * scale / seconds,
                         (2.0f * damping_ratio * turn + (1.0f - carry) * turn * turn) * scale};
}

// The cosine of the surface's slope, kept clear of zero for water that gravity runs along.
static float levelness(const kw_immersion *immersion) {
    static const float steepest = 0.3f;
    return kw_max(kw_dot(immersion->normal, immersion->up), steepest);
}

float kw_lift(const kw_buoyancy_def *def, const kw_float_box *box, const kw_immersion *immersion,
              const kw_tick *tick) {
    float g = kw_length(tick->gravity);
    float seconds = tick->seconds;
    float carry = 0.5f + 0.5f / (float)tick->substeps;
    held_spring spring = hold_spring(def->frequency, def->damping, seconds, carry);
    float draft = draft_of(def, immersion);
    float cover = kw_max(immersion->keel_depth - immersion->height, 0.0f);
    float sunk = immersion->share * immersion->height - draft;
    float rise = kw_dot(kw_sub(box->velocity, immersion->velocity), immersion->normal) /
                 levelness(immersion);

    // Past full cover the pull goes on growing up to 1 g, so that a low floater surfaces promptly.
    float pull = kw_min(spring.stiffness * (sunk + cover), kw_max(spring.stiffness * sunk, g));
    float push = pull - spring.damping * rise;

    // It must pass its rest height no faster than a bob that just stays wet, and may be faster only
    // by what half of gravity can take away before then.
    float bob_speed = kw_min(sqrtf(spring.stiffness) * draft, sqrtf(g * draft));
    float room = kw_max(sunk + cover - rise * seconds, 0.0f);
    float fastest = sqrtf(bob_speed * bob_speed + g * room);
    push = kw_min(push, (fastest - rise) / seconds);

    // Water never pulls down on what has broken its surface, so a boat can jump off a crest.
    float least = cover > 0.0f ? -spring.damping * kw_max(rise, 0.0f) : 0.0f;
    return kw_max(g + push, least) * kw_wetness(def, immersion);
}

kw_vec3 kw_wave_push(const kw_buoyancy_def *def, const kw_immersion *immersion, float lift) {
    return kw_scale(kw_flatten(immersion->normal, immersion->up),
                    def->wave_push * lift / levelness(immersion));
}

kw_vec3 kw_tilt_kick(const kw_buoyancy_def *def, const kw_float_box *box, kw_vec3 goal,
                     float seconds) {
    // The cosine of the tilt past which every way up is about as short, and it rolls.
    static const float capsized = -0.9f;

    held_spring spring = hold_spring(def->tilt_frequency, def->tilt_damping, seconds, 1.0f);
    float cosine = kw_dot(box->axes->y, goal);
    kw_vec3 axis = kw_cross(box->axes->y, goal);
    // Its length is the chord, 2 sin(tilt / 2).
    kw_vec3 error = cosine > capsized
                        ? kw_scale(axis, sqrtf(2.0f / (1.0f + cosine)))
                        : kw_scale(box->axes->z, 2.0f * kw_sign(kw_dot(axis, box->axes->z)));
    return kw_add_scaled(kw_scale(error, spring.stiffness * seconds), kw_flatten(box->spin, goal),
                         -spring.damping * seconds);
}

kw_buoyancy_result kw_buoy(const kw_buoyancy_def *def, const kw_float_box *box,
                           const kw_immersion *immersion, const kw_tick *tick) {
    if (immersion->share <= 0.0f) {
        return (kw_buoyancy_result){0};
    }
    kw_vec3 up = immersion->up;
    float rate = kw_wetness(def, immersion) / tick->seconds;
    float drag = kw_drag_share(def->drag, tick->seconds);
    float lift = kw_lift(def, box, immersion, tick);
    kw_vec3 drift = kw_flatten(kw_sub(immersion->velocity, box->velocity), up);
    kw_vec3 push = kw_add_scaled(kw_wave_push(def, immersion, lift), up, lift);

    // With no spring to damp the rocking, drag does.
    kw_vec3 turning = def->tilt_frequency > 0.0f
                          ? kw_scale(immersion->normal, kw_dot(box->spin, immersion->normal))
                          : box->spin;
    kw_vec3 kick = kw_tilt_kick(def, box, immersion->normal, tick->seconds);
    return (kw_buoyancy_result){kw_add_scaled(push, drift, drag * rate),
                                kw_scale(kw_add_scaled(kick, turning, -drag), rate),
                                immersion->share};
}
