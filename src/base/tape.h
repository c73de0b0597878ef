// Recordings of either kind of world. docs/replays.md describes the bytes.
//
// A seat is a slot that may hold something to drive. Its controls are all that setting its input
// can change. A check is the hash of a world without its controls, so a check that has changed
// between two ticks means that the game did something else, and then a snapshot is kept.
#ifndef KW_BASE_TAPE_H
#define KW_BASE_TAPE_H

#include "base/compare.h"

#define KW_RECORDING_KIND KW_TAG('K', 'W', 'R', 'C')
#define KW_RECORDING_VERSION 1
#define KW_HEAD_SECTION KW_TAG('H', 'E', 'A', 'D')
#define KW_TICK_SECTION KW_TAG('T', 'I', 'C', 'K')

// The first word of a tick's entry: these bits, and above them how many seats changed.
enum {
    KW_SNAPSHOT_BEFORE = 1,
    KW_SNAPSHOT_AFTER = 2,
    KW_ENTRY_BITS = 2
};

// One for each bit of a mask.
#define KW_MAX_CONTROL_FIELDS 32

// Room for any world's controls, which start with its public input.
typedef struct kw_controls {
    uint32_t words[24];
} kw_controls;

typedef struct kw_world_kind {
    // Of its snapshots.
    uint32_t kind, version;
    // The input, and the rest of the controls.
    const kw_field_table *(*input_fields)(void);
    const kw_field_table *side_effects;
    kw_world_writer *write;
    // Ticks run.
    uint64_t (*tick)(const void *world);
    uint32_t (*seats)(const void *world);
    // False if the seat is empty.
    bool (*get)(const void *world, uint32_t seat, kw_controls *controls);
    void (*set)(void *world, uint32_t seat, const kw_controls *controls);
    kw_status (*restore)(void *world, const void *snapshot, size_t size, const kw_replay *replay,
                         kw_error *error);
    // One tick, without the game's callbacks.
    kw_status (*step)(void *world, kw_error *error);
} kw_world_kind;

// The fields of both tables in turn, then NULL.
const kw_field *kw_control_field(const kw_world_kind *kind, uint32_t index);
uint64_t kw_check_of(const kw_world_kind *kind, const void *world);

// What each world's public compare call comes to.
kw_status kw_compare_snapshot(const kw_world_kind *kind, const void *world, const void *snapshot,
                              size_t size, kw_difference *difference, kw_error *error);

typedef struct kw_tape kw_tape;

// Replaces `*tape`, unless it fails. `world` and `memory` must outlive it.
kw_status kw_tape_start(kw_tape **tape, const kw_world_kind *kind, const void *world,
                        kw_memory *memory, uint32_t snapshot_interval, kw_error *error);
// Sets `*tape` to NULL, which it may be already.
void kw_tape_stop(kw_tape **tape);

// On either side of a tick, with none of the game's calls in between. A tick that failed has no
// second call.
void kw_tape_before_tick(kw_tape *tape);
void kw_tape_after_tick(kw_tape *tape);

// `tape` may be NULL, which is refused.
kw_status kw_tape_save(const kw_tape *tape, void *buffer, size_t capacity, size_t *size,
                       kw_error *error);

// Plays up to the first whole tick from `tick` on, and says how many ticks past `tick` that is.
kw_status kw_play(const kw_world_kind *kind, void *world, kw_replay *replay, double tick,
                  float *lag, kw_error *error);

#endif
