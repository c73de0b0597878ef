// Monotone cubic interpolation, after Fritsch and Butland (1984): a cubic stays between its two
// keys if the slopes at both have the chord's sign and are at most three times as steep.
#include "motion/cubic.h"

typedef struct chord {
    float width, slope;
} chord;

static chord chord_from(const kw_curve *curve, uint32_t first) {
    float width = curve->keys[first + 1].x - curve->keys[first].x;
    return (chord){width, (curve->keys[first + 1].y - curve->keys[first].y) / width};
}

// A weighted harmonic mean, which is never above three times the gentler slope.
static float slope_between(chord near, chord far) {
    if (near.slope * far.slope <= 0.0f) {
        return 0.0f;
    }
    float near_weight = near.width + 2.0f * far.width;
    float far_weight = far.width + 2.0f * near.width;
    return (near_weight + far_weight) / (near_weight / near.slope + far_weight / far.slope);
}

// The slope of the parabola through the three outermost keys, held within the monotone range.
static float slope_at_end(chord near, chord far) {
    float slope = near.slope + (near.slope - far.slope) * near.width / (near.width + far.width);
    float steepest = 3.0f * near.slope;
    return kw_clamp(slope, kw_min(steepest, 0.0f), kw_max(steepest, 0.0f));
}

kw_cubic kw_curve_cubic(const kw_curve *curve, uint32_t first) {
    kw_cubic cubic = {curve->keys[first].y, curve->keys[first + 1].y, 0.0f, 0.0f};
    bool opens = first == 0;
    bool closes = first + 2 == curve->count;
    if (opens && closes) {
        return cubic;
    }
    chord own = chord_from(curve, first);
    chord before = chord_from(curve, opens ? first + 1 : first - 1);
    chord after = chord_from(curve, closes ? first - 1 : first + 1);
    float start = opens ? slope_at_end(own, after) : slope_between(own, before);
    float end = closes ? slope_at_end(own, before) : slope_between(own, after);
    cubic.lead = (start - own.slope) * own.width;
    cubic.trail = (end - own.slope) * own.width;
    return cubic;
}

kw_curve kw_curve_constant(float value) {
    return (kw_curve){1, {{0.0f, value}}};
}

float kw_curve_evaluate(const kw_curve *curve, float x) {
    if (curve == NULL || curve->count == 0 || curve->count > KW_MAX_CURVE_KEYS) {
        return 0.0f;
    }
    const kw_vec2 *keys = curve->keys;
    if (!(x > keys[0].x)) {
        return keys[0].y;
    }
    for (uint32_t next = 1; next < curve->count; next++) {
        if (x < keys[next].x) {
            float share = (x - keys[next - 1].x) / (keys[next].x - keys[next - 1].x);
            return kw_cubic_at(kw_curve_cubic(curve, next - 1), share);
        }
    }
    return keys[curve->count - 1].y;
}
