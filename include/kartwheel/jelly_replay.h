/// @file
/// The calls of replay.h, for a jelly world. They record the inputs of its cars.
#ifndef KARTWHEEL_JELLY_REPLAY_H
#define KARTWHEEL_JELLY_REPLAY_H

#include "kartwheel/jelly_world.h"
#include "kartwheel/replay.h"

KW_API kw_status kw_jelly_compare(const kw_jelly *world, const void *snapshot, size_t size,
                                  kw_difference *difference, kw_error *error);

KW_API kw_status kw_jelly_start_recording(kw_jelly *world, uint32_t snapshot_interval,
                                          kw_error *error);
KW_API kw_status kw_jelly_stop_recording(kw_jelly *world, kw_error *error);
KW_API kw_status kw_jelly_save_recording(const kw_jelly *world, void *buffer, size_t capacity,
                                         size_t *size, kw_error *error);

KW_API kw_status kw_jelly_play(kw_jelly *world, kw_replay *replay, double tick, kw_error *error);

#endif
