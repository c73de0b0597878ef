// The tree of boxes over a track's pieces. Pieces that follow each other lie near each other, so
// halving their range makes a good tree with no sorting.
#include "race/track.h"

// Deeper than the tree of KW_MAX_TRACK_POINTS pieces.
#define STACK_SIZE 32

static kw_bounds group_bounds(const kw_track *track, uint32_t group) {
    kw_bounds bounds = KW_NO_BOUNDS;
    uint32_t first = group * KW_PIECE_GROUP;
    for (uint32_t i = first; first < track->pieces && i <= first + KW_PIECE_GROUP; i++) {
        const kw_section *section = &track->sections.items[i];
        kw_point left = kw_section_point(section, section->point.left);
        kw_point right = kw_section_point(section, -section->point.right);
        bounds = kw_bounds_include(bounds, kw_offset(track->origin, left));
        bounds = kw_bounds_include(bounds, kw_offset(track->origin, right));
    }
    return bounds;
}

kw_status kw_track_build_tree(kw_track *track, kw_error *error) {
    uint32_t leaves = 1;
    while (leaves * KW_PIECE_GROUP < track->pieces) {
        leaves *= 2;
    }
    KW_TRY(KW_RESERVE(&track->memory, track->tree, 2 * leaves, error));
    track->tree.count = 2 * leaves;
    kw_bounds *nodes = track->tree.items;
    for (uint32_t node = 2 * leaves - 1; node > 0; node--) {
        nodes[node] = node >= leaves ? group_bounds(track, node - leaves)
                                     : kw_bounds_join(nodes[2 * node], nodes[2 * node + 1]);
    }
    track->info.lower = kw_move(track->origin, nodes[1].lower);
    track->info.upper = kw_move(track->origin, nodes[1].upper);
    return KW_OK;
}

// From `point` to the box, on each axis. Leaves past the last piece are out of any reach.
static kw_vec3 gap_to(const kw_bounds *box, kw_vec3 point) {
    kw_vec3 gap = kw_max3(kw_sub(box->lower, point), kw_sub(point, box->upper));
    return kw_min3(kw_max3(gap, KW_ZERO), kw_splat(1e12f));
}

static float squared_distance_to_piece(const kw_track *track, uint32_t piece, kw_point point) {
    kw_point from = track->sections.items[piece].point.position;
    kw_vec3 chord = kw_offset(from, track->sections.items[piece + 1].point.position);
    kw_vec3 offset = kw_offset(from, point);
    float share = kw_clamp(kw_dot(offset, chord) / kw_length_squared(chord), 0.0f, 1.0f);
    return kw_length_squared(kw_add_scaled(offset, chord, -share));
}

uint32_t kw_track_nearest_piece(const kw_track *track, kw_point point) {
    const kw_bounds *nodes = track->tree.items;
    uint32_t leaves = track->tree.count / 2;
    kw_vec3 local = kw_offset(track->origin, point);
    uint32_t stack[STACK_SIZE] = {1};
    uint32_t nearest = 0;
    float least = squared_distance_to_piece(track, 0, point);
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t node = stack[--depth];
        if (kw_length_squared(gap_to(&nodes[node], local)) >= least) {
            continue;
        }
        if (node < leaves) {
            bool second_is_nearer = kw_length_squared(gap_to(&nodes[2 * node + 1], local)) <
                                    kw_length_squared(gap_to(&nodes[2 * node], local));
            stack[depth++] = 2 * node + !second_is_nearer;
            stack[depth++] = 2 * node + second_is_nearer;
            continue;
        }
        uint32_t first = (node - leaves) * KW_PIECE_GROUP;
        for (uint32_t piece = first; piece < first + KW_PIECE_GROUP; piece++) {
            float squared = squared_distance_to_piece(track, piece, point);
            if (squared < least) {
                least = squared;
                nearest = piece;
            }
        }
    }
    return nearest;
}

void kw_track_visit(const kw_track *track, kw_point point, float reach, kw_piece_visitor *visit,
                    void *context) {
    uint32_t leaves = track->tree.count / 2;
    kw_vec3 local = kw_offset(track->origin, point);
    uint32_t stack[STACK_SIZE] = {1};
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t node = stack[--depth];
        kw_vec3 gap = gap_to(&track->tree.items[node], local);
        if (gap.x > reach || gap.z > reach) {
            continue;
        }
        if (node < leaves) {
            stack[depth++] = 2 * node + 1;
            stack[depth++] = 2 * node;
            continue;
        }
        for (uint32_t i = 0; i < KW_PIECE_GROUP; i++) {
            visit(context, (node - leaves) * KW_PIECE_GROUP + i);
        }
    }
}
