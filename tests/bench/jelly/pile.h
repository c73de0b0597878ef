// The scene that both engines play: rings of 1 m and 1 kg fall into a bin, ten rows deep, and
// settle. More rings make the bin wider, so that each ring has the same work to do.
#ifndef KW_BENCH_JELLY_PILE_H
#define KW_BENCH_JELLY_PILE_H

#include "bench/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PILE_POINTS = 16,
    PILE_ROWS = 10
};

#define PILE_RADIUS 0.5f
#define PILE_WALL_HEIGHT 40.0f

// An engine's set-up is a pointer to the number of rings, as a uint32_t.
float pile_half_width(uint32_t rings);
kw_vec2 pile_start(uint32_t rings, uint32_t ring);

// The facts are means over the rings, as they are at the end.
enum {
    PILE_HEIGHT,
    PILE_SPEED,
    PILE_AREA
};

extern const bench_engine pile_box2d;

#ifdef __cplusplus
}
#endif

#endif
