// What a designer adds to a centre line: the way up through loops, places for the racing line to
// pass over, and checkpoints. Each is given in the world, and is carried over to the sections.
#include "race/track.h"

// The racing line is bent over this many metres each side of a place that stands alone.
#define BENDING_REACH 50.0
// The sine of the least angle between an up and the road: 10 degrees.
#define LEAST_UP 0.17f

// A given place, along the track.
typedef struct knot {
    double distance;
    // Among those given.
    uint32_t index;
    // How far it lies to the left of the racing line.
    float bend;
} knot;

// Distances rise, by at least half a piece each. On a closed track they may run past its length.
typedef struct chain {
    kw_track *track;
    KW_ARRAY(knot) knots;
} chain;

static kw_status refuse(const char *list, uint32_t index, const char *fault, kw_error *error) {
    return kw_fail(error, KW_ERROR_ARGUMENT, "track %s[%u] %s", list, (unsigned)index, fault);
}

// Passes over a place that repeats the one before or the first. False if it is out of order.
static bool add_knot(chain *c, knot next) {
    const kw_track *track = c->track;
    if (c->knots.count > 0) {
        double last = c->knots.items[c->knots.count - 1].distance;
        double gap = kw_track_gap(track, last, next.distance);
        if (fabs(gap) < 0.5 * track->step) {
            return true;
        }
        next.distance = last + (gap < 0.0 && track->info.closed ? gap + track->info.length : gap);
        double past_lap = next.distance - c->knots.items[0].distance - track->info.length;
        if (next.distance < last || (track->info.closed && past_lap > -0.5 * track->step)) {
            return fabs(past_lap) < 0.5 * track->step;
        }
    }
    *KW_PUSH(c->knots) = next;
    return true;
}

// The knot at any index: round a closed track, clamped to an open one.
static knot knot_at(const chain *c, int32_t index) {
    int32_t count = (int32_t)c->knots.count;
    if (!c->track->info.closed) {
        int32_t clamped = index < 0 ? 0 : index;
        return c->knots.items[clamped < count ? clamped : count - 1];
    }
    int32_t within = (index % count + count) % count;
    int32_t laps = (index - within) / count;
    knot found = c->knots.items[within];
    found.distance += laps * c->track->info.length;
    return found;
}

// Moves `index` on to the last knot at or before `distance`. Begin it at -(count + 1).
static int32_t find_span(const chain *c, int32_t index, double distance) {
    while (index + 1 < (int32_t)c->knots.count && knot_at(c, index + 1).distance <= distance) {
        index++;
    }
    return index;
}

static float share_between(knot from, knot to, double distance) {
    double span = to.distance - from.distance;
    return span > 0.0 ? kw_clamp((float)((distance - from.distance) / span), 0.0f, 1.0f) : 0.0f;
}

static kw_status face_sections(chain *c, const kw_track_def *def, kw_error *error) {
    kw_track *track = c->track;
    double distance = 0.0;
    for (uint32_t i = 0; i < def->point_count; i++) {
        kw_point point = def->points[i].position;
        if (i > 0) {
            distance += (double)kw_length(kw_offset(def->points[i - 1].position, point));
            distance = kw_track_fix(track, point, &distance).distance;
        }
        if (kw_check_vector(def->ups[i], 1e6, "up", error) != KW_OK || kw_is_zero(def->ups[i])) {
            return refuse("ups", i, "must be a direction, with no number beyond 1e6", error);
        }
        (void)add_knot(c, (knot){distance, i, 0.0f});
    }
    int32_t span = -(int32_t)c->knots.count - 1;
    for (uint32_t i = 0; i <= track->pieces; i++) {
        kw_section *section = &track->sections.items[i];
        span = find_span(c, span, i * track->step);
        knot from = knot_at(c, span), to = knot_at(c, span + 1);
        kw_vec3 up = kw_lerp3(kw_direction(def->ups[from.index], KW_ZERO),
                              kw_direction(def->ups[to.index], KW_ZERO),
                              share_between(from, to, i * track->step));
        if (kw_length(kw_cross(up, section->forward)) < LEAST_UP) {
            return refuse("ups", from.index, "lies along the road, or is opposite to the next",
                          error);
        }
        kw_section_face(section, up);
    }
    return KW_OK;
}

// A place near the one before stays on the same leg of a crossing. Its height is given some slack,
// as a bridge may have been raised since it was chosen.
static kw_status locate(const kw_track *track, const kw_point *places, uint32_t index,
                        const char *list, kw_fix *fix, kw_error *error) {
    if (kw_check_point(places[index], "position", error) != KW_OK) {
        kw_error_prefix(error, "track %s[%u]: ", list, (unsigned)index);
        return KW_ERROR_ARGUMENT;
    }
    float apart = index > 0 ? kw_length(kw_offset(places[index - 1], places[index])) : FLT_MAX;
    double before = fix->distance;
    *fix = kw_track_fix(track, places[index], (double)apart < BENDING_REACH ? &before : NULL);
    if (fix->outside > 0.0f) {
        *fix = kw_track_fix(track, places[index], NULL);
    }
    if (fix->outside > 0.0f) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "track %s[%u] is %g m off the road; it must be on it", list, (unsigned)index,
                       (double)fix->outside);
    }
    return KW_OK;
}

static bool are_linked(knot from, knot to) {
    return to.distance > from.distance && to.distance - from.distance < 2.0 * BENDING_REACH;
}

static float slope_at(const chain *c, int32_t index) {
    knot before = knot_at(c, index - 1), at = knot_at(c, index), after = knot_at(c, index + 1);
    return are_linked(before, at) && are_linked(at, after)
               ? (after.bend - before.bend) / (float)(after.distance - before.distance)
               : 0.0f;
}

static float ease(float t) {
    return t * t * (3.0f - 2.0f * t);
}

static float fading_bend(knot from, double distance) {
    return from.bend *
           ease(kw_max(1.0f - (float)(fabs(distance - from.distance) / BENDING_REACH), 0.0f));
}

// A Hermite cubic between near knots. Between far ones the line goes back to its own course.
static float bend_at(const chain *c, int32_t span, double distance) {
    knot from = knot_at(c, span), to = knot_at(c, span + 1);
    if (!are_linked(from, to)) {
        bool is_end = from.distance == to.distance;
        return fading_bend(from, distance) + (is_end ? 0.0f : fading_bend(to, distance));
    }
    float t = share_between(from, to, distance);
    float slopes = (1.0f - t) * slope_at(c, span) - t * slope_at(c, span + 1);
    return kw_lerp(from.bend, to.bend, ease(t)) +
           t * (1.0f - t) * slopes * (float)(to.distance - from.distance);
}

static kw_status bend_line(chain *c, const kw_track_def *def, kw_error *error) {
    kw_track *track = c->track;
    kw_fix fix = {0};
    for (uint32_t i = 0; i < def->line_count; i++) {
        KW_TRY(locate(track, def->line, i, "line", &fix, error));
        float bend = fix.offset - kw_track_blend(track, fix.station).line;
        if (!add_knot(c, (knot){fix.distance, i, bend})) {
            return refuse("line", i, "is out of order, or more than a lap from the first", error);
        }
    }
    int32_t span = -(int32_t)c->knots.count - 1;
    for (uint32_t i = 0; i <= track->pieces; i++) {
        kw_section *section = &track->sections.items[i];
        span = find_span(c, span, i * track->step);
        section->line =
            kw_keep_on_road(section, section->line + bend_at(c, span, i * track->step), 0.0f);
    }
    return KW_OK;
}

typedef kw_status chain_user(chain *c, const kw_track_def *def, kw_error *error);

static kw_status with_chain(kw_track *track, uint32_t count, chain_user *use,
                            const kw_track_def *def, kw_error *error) {
    chain c = {.track = track};
    KW_TRY(KW_RESERVE(&track->memory, c.knots, count, error));
    kw_status status = use(&c, def, error);
    KW_FREE(&track->memory, c.knots);
    return status;
}

kw_status kw_track_take_ups(kw_track *track, const kw_track_def *def, kw_error *error) {
    return def->ups != NULL ? with_chain(track, def->point_count, face_sections, def, error)
                            : KW_OK;
}

kw_status kw_track_take_line(kw_track *track, const kw_track_def *def, kw_error *error) {
    return def->line_count > 0 ? with_chain(track, def->line_count, bend_line, def, error) : KW_OK;
}

kw_status kw_track_take_checkpoints(kw_track *track, const kw_track_def *def, kw_error *error) {
    kw_track_info *info = &track->info;
    kw_fix fix = {.distance = info->start};
    for (uint32_t i = 0; i < def->checkpoint_count; i++) {
        double before = fix.distance;
        KW_TRY(locate(track, def->checkpoints, i, "checkpoints", &fix, error));
        if (fix.distance <= before || fix.distance >= info->finish) {
            return kw_fail(
                error, KW_ERROR_ARGUMENT,
                "track checkpoints[%u] is at %.1f m; it must be after %s, at %.1f m, and "
                "before the finish, at %.1f m",
                (unsigned)i, fix.distance, i > 0 ? "the one before" : "the start", before,
                info->finish);
        }
        info->checkpoints[info->checkpoint_count++] = fix.distance;
    }
    return KW_OK;
}
