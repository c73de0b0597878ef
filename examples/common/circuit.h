// Pretzel Park, the examples' own circuit: a banked sweeper, a hairpin, esses and a flyover.
#ifndef KARTWHEEL_EXAMPLES_CIRCUIT_H
#define KARTWHEEL_EXAMPLES_CIRCUIT_H

#include <kartwheel/race.h>

#define CIRCUIT_NAME "Pretzel Park"

static inline kw_track_def circuit_def(void) {
    // {x, height, z}, width to the left and to the right, banking
    static const kw_track_point points[] = {
        {{0, 0, 0}, 7, 7, 0},           // The start,
        {{50, 0, 0}, 7, 7, 0},          //
        {{100, 0, 0}, 7, 7, -0.05f},    // the sweeper,
        {{135, 1, -14}, 7, 7, -0.2f},   //
        {{149, 2, -47}, 7, 7, -0.2f},   //
        {{135, 3, -80}, 7, 7, -0.2f},   //
        {{100, 5, -94}, 6, 6, -0.03f},  //
        {{60, 7, -94}, 6, 6, 0},        // the flyover,
        {{20, 7, -97}, 6, 6, 0},        //
        {{-20, 5, -110}, 6, 6, 0},      //
        {{-48, 3, -135}, 6, 6, 0},      //
        {{-62, 2, -160}, 7, 7, 0.03f},  // the hairpin,
        {{-60, 2, -175}, 7, 7, 0.08f},  //
        {{-46, 2, -179}, 7, 7, 0.08f},  //
        {{-30, 2, -168}, 7, 7, 0},      //
        {{-8, 1.5, -155}, 6, 6, 0},     //
        {{20, 1, -160}, 6, 6, 0},       //
        {{43, 0.5, -152}, 6, 6, 0.05f}, //
        {{48, 0, -125}, 6, 6, 0},       // under the flyover,
        {{42, 0, -92}, 6, 6, 0},        //
        {{35, 0, -62}, 6, 6, 0},        //
        {{16, 0, -45}, 6, 6, 0},        // the esses,
        {{-12, 0, -52}, 6, 6, 0},       //
        {{-36, 0, -64}, 6, 6, 0},       //
        {{-60, 0, -56}, 6, 6, 0},       //
        {{-84, 0, -66}, 6, 6, 0},       //
        {{-104, 0, -88}, 6, 6, 0},      //
        {{-130, 0, -90}, 7, 7, 0},      // and the last two corners.
        {{-141, 0, -66}, 7, 7, 0},      //
        {{-139, 0, -25}, 7, 7, 0},      //
        {{-130, 0, -6}, 7, 7, 0},       //
        {{-108, 0, 0}, 7, 7, 0},        //
        {{-55, 0, 0}, 7, 7, 0},
    };
    kw_track_def def = kw_track_defaults();
    def.points = points;
    def.point_count = (uint32_t)(sizeof points / sizeof points[0]);
    return def;
}

#endif
