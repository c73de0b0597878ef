// Takes vehicles through their models and the wheel kernel, KW_LANES at a time.
#ifndef KW_WORLD_DRIVING_H
#define KW_WORLD_DRIVING_H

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

// Asks for what the vehicles of these body slots will need, in three steps. Each finds its
// addresses in what the one before asked for, so leave a crew's work between them.
void kw_prefetch_vehicles(const kw_world *world, const uint32_t *bodies, uint32_t count, int step);

// Probes and acts for the vehicles of up to KW_LANES of these body slots. Their casts, hits and
// rows live only on the stack.
void kw_crew_start(const kw_world *world, kw_crew *crew, const uint32_t *bodies, uint32_t count);

// One substep, which leaves moving on to the caller; or all of them, for vehicles that nothing else
// touches. Either way gives a lane the same bits.
void kw_crew_substep(const kw_world *world, kw_crew *crew, int32_t number);
void kw_crew_run(const kw_world *world, kw_crew *crew);

void kw_crew_settle(const kw_world *world, kw_crew *crew);

#endif
