// The edges of a built road.
#ifndef KW_RACE_EDGE_H
#define KW_RACE_EDGE_H

#include "race/track.h"

// Writes a point for each section, along the left edge if `side` is 1 or the right if it is -1.
// Where a bend is tighter than the road is wide, the inner edge would loop over itself: all the
// points of the loop are then the one at which it crosses.
void kw_edge_trace(const kw_track *track, float side, kw_point *edge);

// Cuts the edge of `piece`, between `ends`, down to the part that no other road runs over within
// `height` above or below. False if nothing is left.
bool kw_edge_clip(const kw_track *track, uint32_t piece, float height, kw_point ends[2]);

#endif
