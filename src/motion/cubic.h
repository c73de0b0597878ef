// The cubic that joins two neighbouring keys of a curve.
#ifndef KW_MOTION_CUBIC_H
#define KW_MOTION_CUBIC_H

#include "base/scalar.h"

#include "kartwheel/curve.h"

// The chord from `from` to `to`, plus a bulge of s (1 - s) lerp(lead, -trail, s) at share s. `lead`
// and `trail` are how far the slopes at the two ends exceed the chord's, so both are 0 for a line.
typedef struct kw_cubic {
    float from, to;
    float lead, trail;
} kw_cubic;

// From key `first` to the next.
kw_cubic kw_curve_cubic(const kw_curve *curve, uint32_t first);

static inline float kw_cubic_at(kw_cubic cubic, float share) {
    float bulge = share * (1.0f - share) * kw_lerp(cubic.lead, -cubic.trail, share);
    return kw_clamp(kw_lerp(cubic.from, cubic.to, share) + bulge, kw_min(cubic.from, cubic.to),
                    kw_max(cubic.from, cubic.to));
}

#endif
