// When a box that moves in a straight line is between two planes. A ray is a box of no size.
#ifndef KW_GEOMETRY_PASSAGE_H
#define KW_GEOMETRY_PASSAGE_H

#include "geometry/precise.h"

// Shares of a travel. It is empty if `from` is above `to`.
typedef struct kw_period {
    double from, to;
} kw_period;

// The box along one axis.
typedef struct kw_stride {
    double lower, upper;
    double travel;
    // 1 / travel, kept finite.
    double pace;
} kw_stride;

typedef struct kw_passage {
    kw_stride axes[3];
} kw_passage;

// It is widened by far more than the rounding of a double and far less than that of a float, so
// that whatever it touches it also overlaps.
static inline kw_stride kw_stride_of(double lower, double upper, double travel) {
    const double share = 1e-12, tiny = 1e-100;
    double slack = share * (1.0 + fabs(lower) + fabs(upper) + fabs(travel));
    return (kw_stride){lower - slack, upper + slack, travel,
                       1.0 / (fabs(travel) > tiny ? travel : tiny)};
}

static inline kw_passage kw_passage_of(kw_point lower, kw_point upper, kw_point travel) {
    return (kw_passage){{kw_stride_of(lower.x, upper.x, travel.x),
                         kw_stride_of(lower.y, upper.y, travel.y),
                         kw_stride_of(lower.z, upper.z, travel.z)}};
}

// The part of `period` in which the box overlaps the range from `low` to `high`.
static inline kw_period kw_period_within(kw_period period, const kw_stride *stride, double low,
                                         double high) {
    double at_low = (low - stride->upper) * stride->pace;
    double at_high = (high - stride->lower) * stride->pace;
    return (kw_period){kw_dmax(period.from, kw_dmin(at_low, at_high)),
                       kw_dmin(period.to, kw_dmax(at_low, at_high))};
}

// The least and the greatest coordinate that the box covers during `period`.
static inline double kw_stride_low(const kw_stride *stride, kw_period period) {
    return stride->lower + kw_dmin(stride->travel * period.from, stride->travel * period.to);
}

static inline double kw_stride_high(const kw_stride *stride, kw_period period) {
    return stride->upper + kw_dmax(stride->travel * period.from, stride->travel * period.to);
}

#endif
