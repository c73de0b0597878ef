// Plane geometry that the track's builders share.
#include "race/track.h"

// Lets lines that meet exactly at their ends cross, whichever way rounding falls.
#define END_SLACK 1e-3f

bool kw_plan_crossing(kw_point a, kw_point a_end, kw_point b, kw_point b_end, kw_vec2 *shares) {
    kw_vec3 along_a = kw_offset(a, a_end);
    kw_vec3 along_b = kw_offset(b, b_end);
    kw_vec3 between = kw_offset(a, b);
    float area = kw_plan_cross(along_a, along_b);
    if (fabsf(area) <= 1e-4f * kw_length(along_a) * kw_length(along_b)) {
        return false;
    }
    shares->x = kw_plan_cross(between, along_b) / area;
    shares->y = kw_plan_cross(between, along_a) / area;
    return fabsf(shares->x - 0.5f) <= 0.5f + END_SLACK &&
           fabsf(shares->y - 0.5f) <= 0.5f + END_SLACK;
}

// A circle's curvature is twice the sine of the turn at a point on it, over the opposite chord.
float kw_curvature_through(kw_point before, kw_point at, kw_point after, kw_vec3 up) {
    kw_vec3 in = kw_offset(before, at);
    kw_vec3 out = kw_offset(at, after);
    float sides =
        sqrtf(kw_length_squared(in) * kw_length_squared(out) * kw_length_squared(kw_add(in, out)));
    return sides > 1e-12f ? 2.0f * kw_dot(kw_cross(out, in), up) / sides : 0.0f;
}
