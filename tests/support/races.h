// A whole race: a built road, and AI drivers that run in the world's tick.
#ifndef KW_TESTS_RACES_H
#define KW_TESTS_RACES_H

#include "support/tracks.h"

#include "kartwheel/kartwheel.h"

enum {
    MAX_RACERS = 8
};

// What a game copies beside a snapshot.
typedef struct racers {
    kw_driver drivers[MAX_RACERS];
    kw_progress progress[MAX_RACERS];
} racers;

typedef struct race {
    kw_track *track;
    kw_world *world;
    kw_vehicle vehicles[MAX_RACERS];
    uint32_t count;
    racers racers;
    // Collisions and boosts so far, and the longest that any driver has gone without gaining
    // ground.
    uint32_t wall_hits, rival_hits, boosts;
    float longest_lost;
    // The world's hash as the tick `watched_tick` ended.
    uint64_t watched_tick, watched_hash;
} race;

// Whether KARTWHEEL_LONG is set in the environment, which asks for more and longer races.
bool races_run_long(void);

// A static body of road and walls.
void add_road(kw_world *world, const kw_track *track);

// Takes over `track`. `r` must stay where it is until the race ends.
void race_begin(race *r, kw_track *track, int32_t preset, uint32_t count);
// Gives a racer a new def, where it stands, and a new driver to suit.
void race_retune(race *r, uint32_t racer, const kw_vehicle_def *def);
void race_end(race *r);

// Runs until all have done a lap, and returns the slowest lap's time. Nobody is helped: it fails
// if one gains no ground for 20 s.
double race_one_lap(race *r);

#endif
