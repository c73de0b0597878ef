/// @file
/// Recording a run and playing it again, for ghosts and bug reports, and finding where two runs
/// part. jelly_replay.h has the same calls for a jelly world. See docs/replays.md.
#ifndef KARTWHEEL_REPLAY_H
#define KARTWHEEL_REPLAY_H

#include "kartwheel/geometry.h"

/// Where two runs differ. All zero if they do not.
typedef struct kw_difference {
    /// Ticks run.
    uint64_t tick;
    /// Of the object, if it is a body or a vehicle of this world.
    uint64_t user_data;
    /// 1 if they differ.
    int32_t found;
    /// Of the object's handle, or UINT32_MAX if it has none.
    uint32_t index;
    /// "vehicle", "body", "rules" and so on, and the path of a field. Each is empty if unknown.
    char object[KW_NAME_SIZE], field[KW_NAME_SIZE];
    /// For people: "tick 212: vehicle 3: steer of its input is 0.5 here, but 0.25 there".
    char text[KW_MESSAGE_SIZE];
} kw_difference;

/// Compares the world with a snapshot that this version of the library wrote, such as another
/// peer's of the same tick. It names an input or a def if one differs, as that is the likely cause,
/// and else the first thing that does.
KW_API kw_status kw_world_compare(const kw_world *world, const void *snapshot, size_t size,
                                  kw_difference *difference, kw_error *error);

/// Starts a recording here, in place of any other. It keeps each change of a vehicle's input and a
/// check of each tick. A tick before which the game changed anything else costs a snapshot.
///
/// It also keeps a snapshot every `snapshot_interval` ticks, unless that is 0: to wind back to, and
/// to name what differs. A restore takes the recording back too, or starts it again if it lies
/// outside. Memory comes from the world's allocator; running out spoils the recording and no tick.
KW_API kw_status kw_world_start_recording(kw_world *world, uint32_t snapshot_interval,
                                          kw_error *error);
/// Frees it. Does nothing if there is none.
KW_API kw_status kw_world_stop_recording(kw_world *world, kw_error *error);
/// Writes what has been recorded so far, as kw_world_save does a snapshot.
KW_API kw_status kw_world_save_recording(const kw_world *world, void *buffer, size_t capacity,
                                         size_t *size, kw_error *error);

/// A recording that is being played. It holds nothing that must be freed.
typedef struct kw_replay {
    /// Ticks run as the recording starts, and as it ends.
    uint64_t first_tick, last_tick;
    /// The first tick that came out otherwise than it was recorded. The object and the field are
    /// filled in at the first snapshot from there on.
    kw_difference difference;
    /// The game may set these, as for kw_world_restore.
    const kw_geometry *const *geometry;
    uint32_t geometry_count;
    /// The library's own.
    struct {
        const void *sections;
        size_t size, next;
        uint64_t tick;
        int32_t started;
    } cursor;
} kw_replay;

/// Checks a recording of either kind of world. Its bytes must outlive the replay.
KW_API kw_status kw_replay_open(kw_replay *replay, const void *recording, size_t size,
                                kw_error *error);

/// Makes `world` the recorded one as it was after `tick` ticks, held to the recording's ends.
/// Display poses show a fraction of a tick. The first call, and any that goes back, replaces all in
/// the world, so give a ghost a world of its own. The world's `on_tick` and `on_impact` are not
/// called: what they did is in the recording. If it fails the world is at some earlier tick.
KW_API kw_status kw_world_play(kw_world *world, kw_replay *replay, double tick, kw_error *error);

#endif
