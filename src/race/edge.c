#include "race/edge.h"

// A loop is looked for within this many of the edge's offsets, each way along the road. That finds
// the loop of a corner as sharp as 160 degrees.
#define LOOP_REACH 6.0f
// Bounds the search on a road that is hugely wide for its pieces.
#define MAX_LOOP_STEPS 128.0f
// An edge is on another road only when it is this far inside, in metres.
#define ON_ROAD 0.02f
#define CLIP_HALVINGS 10

static float width_on(const kw_section *section, float side) {
    return side > 0.0f ? section->point.left : section->point.right;
}

static kw_point between(kw_point from, kw_point to, float share) {
    return kw_move(from, kw_scale(kw_offset(from, to), share));
}

static bool runs_backward(const kw_track *track, const kw_point *edge, uint32_t piece) {
    kw_vec3 way = kw_offset(edge[piece], edge[kw_track_index(track, piece, 1)]);
    return kw_dot(way, track->sections.items[piece].forward) < 0.0f;
}

// If the edge's pieces `back` before and `on` after `piece` cross, moves all between to there.
static bool close_loop(const kw_track *track, kw_point *edge, uint32_t piece, int32_t back,
                       int32_t on) {
    kw_point in[2], out[2];
    for (int32_t end = 0; end < 2; end++) {
        in[end] = edge[kw_track_index(track, piece, end - back)];
        out[end] = edge[kw_track_index(track, piece, end + on)];
    }
    kw_vec2 shares;
    if (!kw_plan_crossing(in[0], in[1], out[0], out[1], &shares)) {
        return false;
    }
    // On a slope the two pass at different heights.
    kw_point apex =
        between(between(in[0], in[1], shares.x), between(out[0], out[1], shares.y), 0.5f);
    for (int32_t i = 1 - back; i <= on; i++) {
        edge[kw_track_index(track, piece, i)] = apex;
    }
    return true;
}

// Closes the smallest loop round a piece that runs backward.
static void untangle(const kw_track *track, float side, kw_point *edge, uint32_t piece) {
    float steps = LOOP_REACH * width_on(&track->sections.items[piece], side) / (float)track->step;
    int32_t reach = (int32_t)kw_min(kw_min(steps + 2.0f, MAX_LOOP_STEPS), (float)track->pieces / 4);
    for (int32_t span = 2; span <= 2 * reach; span++) {
        for (int32_t back = 1; back < span; back++) {
            if (close_loop(track, edge, piece, back, span - back)) {
                return;
            }
        }
    }
}

void kw_edge_trace(const kw_track *track, float side, kw_point *edge) {
    for (uint32_t i = 0; i <= track->pieces; i++) {
        const kw_section *section = &track->sections.items[i];
        edge[i] = kw_section_point(section, side * width_on(section, side));
    }
    for (uint32_t i = 0; i < track->pieces; i++) {
        if (runs_backward(track, edge, i)) {
            untangle(track, side, edge, i);
        }
    }
    if (track->info.closed) {
        edge[track->pieces] = edge[0];
    }
}

typedef struct cover {
    const kw_track *track;
    uint32_t own_piece;
    float height;
    kw_point point;
    bool found;
} cover;

static void look_for_cover(void *context, uint32_t piece) {
    cover *search = context;
    kw_fix fix;
    if (piece != search->own_piece && kw_track_fix_in(search->track, piece, search->point, &fix)) {
        search->found |= fix.outside < -ON_ROAD && fabsf(fix.height) < search->height;
    }
}

static bool is_covered(const kw_track *track, uint32_t piece, float height, kw_point point) {
    cover search = {track, piece, height, point, false};
    kw_track_visit(track, point, 0.0f, look_for_cover, &search);
    return search.found;
}

bool kw_edge_clip(const kw_track *track, uint32_t piece, float height, kw_point ends[2]) {
    bool first_covered = is_covered(track, piece, height, ends[0]);
    bool second_covered = is_covered(track, piece, height, ends[1]);
    if (first_covered == second_covered) {
        return !first_covered;
    }
    kw_point *covered = &ends[first_covered ? 0 : 1];
    kw_point clear = ends[first_covered ? 1 : 0];
    for (int i = 0; i < CLIP_HALVINGS; i++) {
        kw_point middle = between(clear, *covered, 0.5f);
        *(is_covered(track, piece, height, middle) ? covered : &clear) = middle;
    }
    *covered = clear;
    return true;
}
