// What progress and the standings share.
#ifndef KW_RACE_PROGRESS_H
#define KW_RACE_PROGRESS_H

#include "race/track.h"

static inline double kw_lap_length(const kw_track *track) {
    return track->info.finish - track->info.start;
}

// The game holds a progress between updates, and may have changed it or read it from a file.
kw_status kw_check_progress(const kw_progress *progress, const kw_track *track, kw_error *error);

#endif
