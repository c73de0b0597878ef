// The smooth line: the way round that changes its curvature least, and so opens out the corners.
//
// Each point slides across the road until its curvature is the mean of its neighbours'. That
// spreads a bend by only a few points in many passes, so it is done on every eighth section first,
// then on every fourth, and so on.
#include "race/track.h"

#define PASSES 48

static kw_point line_point(const kw_track *track, uint32_t index, int32_t steps) {
    const kw_section *section = kw_track_section(track, index, steps);
    return kw_section_point(section, section->line);
}

float kw_keep_on_road(const kw_section *section, float offset, float margin) {
    float middle = 0.5f * (section->point.left - section->point.right);
    float room = kw_max(0.5f * (section->point.left + section->point.right) - margin, 0.0f);
    if (-offset * section->curvature > KW_INSIDE_LIMIT) {
        offset = -KW_INSIDE_LIMIT / section->curvature;
    }
    return kw_clamp(offset, middle - room, middle + room);
}

// Slides a point, between its neighbours `stride` away, toward the mean of the curvature at those
// two, each measured with the point `reach` beyond.
static void relax(kw_track *track, uint32_t index, int32_t stride, int32_t reach, float margin) {
    kw_section *section = &track->sections.items[index];
    kw_vec3 up = kw_section_up(section);
    kw_point before = line_point(track, index, -stride);
    kw_point at = line_point(track, index, 0);
    kw_point after = line_point(track, index, stride);
    bool is_new = reach > stride;
    float behind = kw_curvature_through(line_point(track, index, -stride - reach), before,
                                        is_new ? after : at, up);
    float ahead = kw_curvature_through(is_new ? before : at, after,
                                       line_point(track, index, stride + reach), up);
    float excess = kw_curvature_through(before, at, after, up) - 0.5f * (behind + ahead);
    // A move of d to the left adds 2 d / (a b) to the curvature between chords a and b, and takes
    // half as much from each neighbour's, unless those were measured without this point.
    float chords = kw_length(kw_offset(before, at)) * kw_length(kw_offset(at, after));
    float move = -excess * chords / (is_new ? 2.0f : 3.0f);
    section->line = kw_keep_on_road(section, section->line + move, margin);
}

// Relaxes every `every`th section from `first`. The ends of an open track stay where they are.
static void sweep(kw_track *track, uint32_t first, uint32_t every, uint32_t stride, float margin) {
    for (uint32_t i = first; i < track->pieces; i += every) {
        if (i > 0 || track->info.closed) {
            relax(track, i, (int32_t)stride, (int32_t)every, margin);
        }
    }
}

void kw_track_smooth_line(kw_track *track, float margin) {
    kw_section *sections = track->sections.items;
    for (uint32_t i = 0; i <= track->pieces; i++) {
        sections[i].line = kw_keep_on_road(&sections[i], 0.0f, margin);
    }
    for (uint32_t stride = KW_PIECE_GROUP; stride > 0; stride /= 2) {
        for (int pass = 0; pass < PASSES; pass++) {
            sweep(track, 0, stride, stride, margin);
        }
        // The points half way between are placed in a few moves, as each is only nearly right.
        for (int pass = 0; stride > 1 && pass < 3; pass++) {
            sweep(track, stride / 2, stride, stride / 2, margin);
        }
    }

    if (track->info.closed) {
        sections[track->pieces].line = sections[0].line;
    }
}
