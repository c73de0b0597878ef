// The smooth line through a track's points, cut into pieces of one length.
//
// It is a centripetal Catmull-Rom spline: its parameter advances by the square root of each chord.
// That is the one choice that makes no cusp or loop within a span, however uneven the points.
#include "race/track.h"

// A span is measured in chords of about half a piece, and in no fewer than this.
#define MIN_CHORDS 4U
// A short track still gets enough pieces to be round.
#define MIN_PIECES 32.0

// The spline from one point to the next, as a Hermite cubic over 0 to 1.
typedef struct span {
    const kw_track_point *from, *to;
    kw_vec3 chord, tangents[2];
    float banking_rates[2];
    uint32_t chord_count;
} span;

typedef struct spline {
    const kw_track_point *points;
    uint32_t count, spans;
    bool closed;
    float spacing;
} spline;

// The rate of change at `near`, per unit of the span between `near` and `far`, of the parabola
// through those two and `beyond`, which lies on the other side. It points toward `far`.
static kw_vec3 tangent(const kw_track_point *beyond, const kw_track_point *near,
                       const kw_track_point *far, float *banking_rate) {
    kw_vec3 inside = kw_offset(near->position, far->position);
    *banking_rate = far->banking - near->banking;
    if (beyond == NULL) {
        return inside;
    }
    kw_vec3 outside = kw_offset(beyond->position, near->position);
    float own = sqrtf(kw_length(inside));
    float other = sqrtf(kw_length(outside));
    float inside_weight = other / (own + other);
    float outside_weight = own * own / (other * (own + other));
    *banking_rate =
        *banking_rate * inside_weight + (near->banking - beyond->banking) * outside_weight;
    return kw_add_scaled(kw_scale(inside, inside_weight), outside, outside_weight);
}

static span span_of(const spline *line, uint32_t index) {
    const kw_track_point *points = line->points;
    uint32_t count = line->count;
    span s = {.from = &points[index], .to = &points[(index + 1) % count]};
    const kw_track_point *before =
        line->closed || index > 0 ? &points[(index + count - 1) % count] : NULL;
    const kw_track_point *after =
        line->closed || index + 2 < count ? &points[(index + 2) % count] : NULL;
    s.chord = kw_offset(s.from->position, s.to->position);
    s.tangents[0] = tangent(before, s.from, s.to, &s.banking_rates[0]);
    s.tangents[1] = kw_neg(tangent(after, s.to, s.from, &s.banking_rates[1]));
    s.banking_rates[1] = -s.banking_rates[1];
    s.chord_count = MIN_CHORDS + (uint32_t)(2.0f * kw_length(s.chord) / line->spacing);
    return s;
}

// Widths run straight from point to point, since a cubic could overshoot below zero.
static kw_track_point span_at(const span *s, float t) {
    float arrive = t * t * (3.0f - 2.0f * t);
    float leave = t * (1.0f - t) * (1.0f - t);
    float enter = t * t * (t - 1.0f);
    kw_vec3 bend = kw_add_scaled(kw_scale(s->tangents[0], leave), s->tangents[1], enter);
    return (kw_track_point){
        .position = kw_move(s->from->position, kw_add_scaled(bend, s->chord, arrive)),
        .left = kw_lerp(s->from->left, s->to->left, t),
        .right = kw_lerp(s->from->right, s->to->right, t),
        .banking = kw_lerp(s->from->banking, s->to->banking, arrive) +
                   (s->banking_rates[0] * leave + s->banking_rates[1] * enter),
    };
}

// Walks the line and returns its length. On the way it sets `count` sections, `step` apart.
static double walk(const spline *line, kw_section *sections, uint32_t count, double step) {
    double walked = 0.0;
    uint32_t next = 0;
    for (uint32_t i = 0; i < line->spans; i++) {
        span s = span_of(line, i);
        kw_point from = s.from->position;
        for (uint32_t k = 0; k < s.chord_count; k++) {
            kw_point to = span_at(&s, (float)(k + 1) / (float)s.chord_count).position;
            double length = (double)kw_length(kw_offset(from, to));
            for (; next < count && next * step < walked + length; next++) {
                double share = (next * step - walked) / length;
                sections[next].point = span_at(&s, (float)((k + share) / s.chord_count));
            }
            walked += length;
            from = to;
        }
    }
    return walked;
}

static double chord_length(const spline *line) {
    double length = 0.0;
    for (uint32_t i = 0; i < line->spans; i++) {
        kw_point next = line->points[(i + 1) % line->count].position;
        length += (double)kw_length(kw_offset(line->points[i].position, next));
    }
    return length;
}

static kw_status check_fits(double length, float spacing, kw_error *error) {
    if (length / (double)spacing > KW_MAX_TRACK_POINTS) {
        return kw_fail(error, KW_ERROR_CAPACITY,
                       "the track is %.0f km long, which is more than %d pieces: shorten it, or "
                       "raise its spacing",
                       length / 1000.0, KW_MAX_TRACK_POINTS);
    }
    return KW_OK;
}

kw_status kw_track_cut(kw_track *track, const kw_track_point *points, uint32_t count, float spacing,
                       kw_error *error) {
    bool closed = track->info.closed != 0;
    spline line = {points, count, closed ? count : count - 1, closed, spacing};
    // The chords are shorter than the line, and refuse a huge one before it is walked.
    KW_TRY(check_fits(chord_length(&line), spacing, error));
    double length = walk(&line, NULL, 0, 0.0);
    KW_TRY(check_fits(length, spacing, error));

    double wanted = length / (double)spacing;
    double groups = ceil((wanted > MIN_PIECES ? wanted : MIN_PIECES) / KW_PIECE_GROUP);
    uint32_t pieces = (uint32_t)groups * KW_PIECE_GROUP;
    KW_TRY(KW_RESERVE(&track->memory, track->sections, pieces + 1, error));
    track->sections.count = pieces + 1;
    track->pieces = pieces;
    track->step = length / pieces;
    track->info.length = length;
    walk(&line, track->sections.items, pieces, track->step);
    track->sections.items[pieces].point = points[closed ? 0 : count - 1];
    return KW_OK;
}
