// --record and --replay. Each function returns an exit status.
#ifndef KARTWHEEL_SIM_RECORDING_H
#define KARTWHEEL_SIM_RECORDING_H

#include "sim.h"

// Both do nothing unless --record was given.
int start_recording(const options *given, kw_world *world);
int write_recording(kw_world *world, FILE *file);

typedef struct playback {
    // The caller frees them.
    unsigned char *bytes;
    kw_replay replay;
} playback;

// Reads the file, and takes the world to where it starts.
int start_playback(playback *played, const char *path, kw_world *world);

#endif
