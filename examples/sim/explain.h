// --explain: why each collision went as it did.
#ifndef KARTWHEEL_SIM_EXPLAIN_H
#define KARTWHEEL_SIM_EXPLAIN_H

#include "sim.h"

typedef struct explainer {
    FILE *file;
    const kw_scene *scene;
    double tick_hz;
    // A long frame may run past it.
    uint64_t last_tick;
    // The contact in hand, how many have been written, and whether this one is.
    uint64_t tick, written;
    uint32_t contact;
    bool writing;
    // The winner on the last contact of each of some recent pairs, and when that was.
    struct {
        uint64_t pair, tick;
        const kw_rule *winner;
    } recent[1024];
} explainer;

// Writes what the check finds, and has the world's trace written from now on. False if memory ran
// out.
bool explain_start(explainer *state, FILE *file, const kw_scene *scene);
void explain_finish(const explainer *state);

#endif
