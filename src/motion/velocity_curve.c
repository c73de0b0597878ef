// A velocity curve is baked into straight lines. A line inverts exactly, where a cubic would need
// a search of some 24 halvings on every tick.
#include "motion/cubic.h"

#include "base/fields.h"
#include "base/float_mode.h"
#include "base/lanes.h"

// The share of a straight line that is mixed in. Much less, and a tick's step along a plateau is
// lost to rounding.
static const float tilt = 0.02f;

// Lines that keep this close to the cubic, in shares of top speed, are not split further.
static const float close_enough = 1e-5f;

// The part of one cubic from share `begin` to share `end`, to be drawn as `lines` lines.
typedef struct piece {
    kw_cubic cubic;
    uint32_t key;
    float begin, end;
    uint32_t lines;
} piece;

typedef struct outline {
    // One for each pair of keys, and one more where rest falls between two.
    piece pieces[KW_MAX_CURVE_KEYS];
    uint32_t count;
    // The first piece at or after rest.
    uint32_t rest;
} outline;

// The share, strictly between 0 and 1, at which a cubic from below 0 to above 0 crosses.
static float crossing(kw_cubic cubic) {
    float below = 0.0f;
    float above = 1.0f;
    for (int i = 0; i < FLT_MANT_DIG - 1; i++) {
        float middle = 0.5f * (below + above);
        *(kw_cubic_at(cubic, middle) < 0.0f ? &below : &above) = middle;
    }
    return above < 1.0f ? above : below;
}

static void cut_into_pieces(const kw_curve *keys, outline *shape) {
    shape->count = shape->rest = 0;
    for (uint32_t key = 0; key + 1 < keys->count; key++) {
        piece whole = {kw_curve_cubic(keys, key), key, 0.0f, 1.0f, 1};
        if (whole.cubic.from < 0.0f && whole.cubic.to > 0.0f) {
            piece before = whole;
            before.end = whole.begin = crossing(whole.cubic);
            shape->pieces[shape->count++] = before;
            shape->rest = shape->count;
        } else if (whole.cubic.from < 0.0f) {
            shape->rest = shape->count + 1;
        }
        shape->pieces[shape->count++] = whole;
    }
}

// A line of width w strays from a curve by at most w^2 / 8 of its second derivative, which for a
// cubic is greatest at an end.
static float stray(const piece *part) {
    kw_cubic cubic = part->cubic;
    float bend = 2.0f * kw_max(fabsf(2.0f * cubic.lead + cubic.trail),
                               fabsf(cubic.lead + 2.0f * cubic.trail));
    float width = (part->end - part->begin) / (float)part->lines;
    return bend * width * width / 8.0f;
}

static void share_out_lines(outline *shape) {
    for (uint32_t lines = shape->count; lines + 1 < KW_VELOCITY_CURVE_POINTS; lines++) {
        piece *worst = NULL;
        float most = close_enough;
        for (uint32_t i = 0; i < shape->count; i++) {
            if (stray(&shape->pieces[i]) > most) {
                worst = &shape->pieces[i];
                most = stray(worst);
            }
        }
        if (worst == NULL) {
            return;
        }
        worst->lines++;
    }
}

// In double, since rest may lie a hair before the last key.
static double key_time(const kw_curve *keys, const piece *part, float share) {
    double from = (double)keys->keys[part->key].x;
    return from + ((double)keys->keys[part->key + 1].x - from) * (double)share;
}

// Earlier points that rounding has made level with this one give way to it.
static void append(kw_velocity_curve *curve, float time, float speed) {
    while (curve->count > 0 &&
           !(time > curve->times[curve->count - 1] && speed > curve->speeds[curve->count - 1])) {
        curve->count--;
    }
    curve->times[curve->count] = time;
    curve->speeds[curve->count++] = speed;
}

static void bake(const kw_curve *keys, kw_velocity_curve *curve) {
    outline shape = {0};
    cut_into_pieces(keys, &shape);
    share_out_lines(&shape);
    double start = (double)keys->keys[0].x;
    double rest = key_time(keys, &shape.pieces[shape.rest], shape.pieces[shape.rest].begin);
    *curve = (kw_velocity_curve){0};
    for (uint32_t i = 0; i < shape.count; i++) {
        const piece *part = &shape.pieces[i];
        for (uint32_t line = 0; line < part->lines; line++) {
            float share = kw_lerp(part->begin, part->end, (float)line / (float)part->lines);
            double since_rest = key_time(keys, part, share) - rest;
            float time = (float)(since_rest / (1.0 - rest));
            // Each side of rest is tilted toward its own chord, so that the ends stay put.
            float straight =
                i < shape.rest ? keys->keys[0].y * (float)(since_rest / (start - rest)) : time;
            float speed = kw_cubic_at(part->cubic, share);
            speed = i < shape.rest ? kw_min(speed, 0.0f) : kw_max(speed, 0.0f);
            append(curve, time, time == 0.0f ? 0.0f : kw_lerp(speed, straight, tilt));
        }
    }
    append(curve, 1.0f, 1.0f);
}

kw_status kw_velocity_curve_make(const kw_curve *keys, kw_velocity_curve *curve, kw_error *error) {
    KW_TRY(kw_require(keys, "keys", error));
    KW_TRY(kw_require(curve, "curve", error));
    KW_TRY(kw_check_curve(keys, true, "the velocity curve", error));
    kw_float_mode mode = kw_float_mode_enter();
    bake(keys, curve);
    kw_float_mode_leave(mode);
    return KW_OK;
}

static inline bool is_made(const kw_velocity_curve *curve) {
    return curve != NULL && curve->count >= 2 && curve->count <= KW_VELOCITY_CURVE_POINTS;
}

// A bit for each of four points that lies beyond `x`.
static inline uint32_t beyond(kw_wide points, kw_wide x) {
    return kw_wbits(kw_wless(x, points));
}

// The line that holds `x`, or the nearer end's: first its block of lines, then its place in that.
// A car's whole tick waits for this, so each step is a few tests side by side, with no branch.
static inline uint32_t find_line(const float *xs, uint32_t count, float x) {
    enum {
        BLOCK = 2 * KW_LANES,
        BLOCKS = 3 * KW_LANES
    };
    _Static_assert(BLOCK * BLOCKS + 1 == KW_VELOCITY_CURVE_POINTS, "the blocks hold every line");
    if (count == 2) {
        return 0;
    }
    uint32_t last = count - 2, ends = 1U << last / BLOCK;
    kw_wide place = kw_wide_of(x);
    for (uint32_t block = 0; block < BLOCKS; block += KW_LANES) {
        const float *from = &xs[(size_t)block * BLOCK];
        ends |= beyond(kw_wide_of4(from[BLOCK], from[2 * BLOCK], from[3 * BLOCK], from[4 * BLOCK]),
                       place)
                << block;
    }
    uint32_t first = BLOCK * kw_lowest_bit(ends);
    ends = beyond(kw_wide_load(&xs[first + 1]), place) |
           beyond(kw_wide_load(&xs[first + 1 + KW_LANES]), place) << KW_LANES | 1U << BLOCK;
    return kw_min_u32(first + kw_lowest_bit(ends), last);
}

// The same, where it is likely to be `line` or one of the next few.
static inline uint32_t find_line_from(uint32_t line, const float *xs, uint32_t count, float x) {
    uint32_t first = kw_min_u32(line, KW_VELOCITY_CURVE_POINTS - 1 - KW_LANES);
    uint32_t ends = beyond(kw_wide_load(&xs[first + 1]), kw_wide_of(x));
    return ends != 0 && x >= xs[first] ? kw_min_u32(first + kw_lowest_bit(ends), count - 2)
                                       : find_line(xs, count, x);
}

static inline float along_line(const float *xs, const float *ys, uint32_t line, float x) {
    if (x >= xs[line + 1]) {
        return ys[line + 1];
    }
    float share = kw_max((x - xs[line]) / (xs[line + 1] - xs[line]), 0.0f);
    return kw_min(kw_lerp(ys[line], ys[line + 1], share), ys[line + 1]);
}

float kw_velocity_curve_speed(const kw_velocity_curve *curve, float time) {
    if (!is_made(curve)) {
        return 0.0f;
    }
    uint32_t line = find_line(curve->times, curve->count, time);
    return along_line(curve->times, curve->speeds, line, time);
}

float kw_velocity_curve_time(const kw_velocity_curve *curve, float speed) {
    if (!is_made(curve)) {
        return 0.0f;
    }
    uint32_t line = find_line(curve->speeds, curve->count, speed);
    return along_line(curve->speeds, curve->times, line, speed);
}

float kw_velocity_curve_step(const kw_velocity_curve *curve, float speed, float time) {
    if (!is_made(curve)) {
        return 0.0f;
    }
    uint32_t line = find_line(curve->speeds, curve->count, speed);
    float then = along_line(curve->speeds, curve->times, line, speed) + time;
    line = find_line_from(line, curve->times, curve->count, then);
    return along_line(curve->times, curve->speeds, line, then);
}
