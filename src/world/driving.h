// Takes vehicles through their models and the wheel kernel, KW_LANES at a time.
#ifndef KW_WORLD_DRIVING_H
#define KW_WORLD_DRIVING_H

#include "vehicle/kernel.h"
#include "world/world.h"

// The vehicles of one batch. Lanes past `count` run on empty rows and a spare motion.
typedef struct kw_crew {
    kw_row_batch batch;
    uint32_t count;
    kw_vehicle_slot *vehicles[KW_LANES];
    kw_motion *motions[KW_LANES];
    kw_motion spare;
    kw_view views[KW_LANES];
    void *states[KW_LANES];
    // Room for the views.
    kw_tick ticks[KW_LANES];
    float notes[KW_LANES][KW_NOTES_SIZE / sizeof(float)];
} kw_crew;

// The slots of `count` vehicles' bodies. They begin a list of `known`, whose later ones come next.
typedef struct kw_roster {
    const uint32_t *bodies;
    uint32_t count, known;
} kw_roster;

static inline kw_roster kw_roster_from(kw_roster roster, uint32_t first) {
    return (kw_roster){&roster.bodies[first], roster.count - first, roster.known - first};
}

// Probes and acts for the first KW_LANES, or fewer. Their casts, hits and rows live only on the
// stack.
void kw_crew_start(const kw_world *world, kw_crew *crew, kw_roster roster);

// One substep, which leaves moving on to the caller.
void kw_crew_substep(const kw_world *world, kw_crew *crew, int32_t number);

void kw_crew_finish(const kw_world *world, kw_crew *crew);

// Two crews, which fill the lanes of AVX.
#define KW_CONVOY (2 * KW_LANES)

// All of that, for up to KW_CONVOY vehicles that nothing touches. A vehicle gets the same bits
// either way, and whichever others it goes with.
void kw_drive_convoy(const kw_world *world, kw_roster roster);

#endif
