// Checking a recording, and playing it.
#include "base/tape.h"

#include "base/scalar.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct heading {
    uint32_t kind;
    uint64_t first_tick;
    uint32_t ticks;
    // The stored fields of the controls.
    uint32_t field_count;
    uint32_t hashes[KW_MAX_CONTROL_FIELDS], sizes[KW_MAX_CONTROL_FIELDS];
} heading;

typedef struct span {
    const unsigned char *bytes;
    size_t size;
} span;

typedef struct entry {
    // Each snapshot's bytes are NULL if there is none.
    span before, after;
    uint32_t change_count;
    kw_reader changes;
    uint32_t check;
} entry;

static kw_status damaged(const char *where, kw_error *error) {
    return kw_fail(error, KW_ERROR_FORMAT, "the recording is damaged in its %s", where);
}

static bool read_heading(const kw_reader *sections, heading *head) {
    kw_reader reader = kw_read_section(sections, KW_HEAD_SECTION);
    head->kind = kw_read_u32(&reader);
    head->first_tick = kw_read_u64(&reader);
    head->ticks = kw_read_u32(&reader);
    head->field_count = 0;
    for (int table = 0; table < 2; table++) {
        uint32_t count = kw_read_u32(&reader);
        if (count > KW_MAX_CONTROL_FIELDS - head->field_count) {
            return false;
        }
        for (; count > 0; count--, head->field_count++) {
            head->hashes[head->field_count] = kw_read_u32(&reader);
            head->sizes[head->field_count] = kw_read_u32(&reader);
        }
    }
    // Ticks are asked for as doubles, which must hold them exactly.
    return !reader.failed && head->first_tick < UINT64_C(1) << 52U;
}

static span read_snapshot(kw_reader *reader) {
    uint32_t size = kw_read_u32(reader);
    return (span){kw_read_span(reader, size), size};
}

static entry read_entry(kw_reader *reader, const heading *head) {
    uint32_t first = kw_read_u32(reader);
    entry one = {.change_count = first >> KW_ENTRY_BITS};
    if ((first & KW_SNAPSHOT_BEFORE) != 0) {
        one.before = read_snapshot(reader);
    }
    one.changes = *reader;
    for (uint32_t change = 0; change < one.change_count && !reader->failed; change++) {
        (void)kw_read_u32(reader);
        uint32_t mask = kw_read_u32(reader);
        for (uint32_t i = 0; i < head->field_count; i++) {
            (void)kw_read_span(reader, (mask >> i & 1U) != 0 ? head->sizes[i] : 0);
        }
    }
    one.check = kw_read_u32(reader);
    if ((first & KW_SNAPSHOT_AFTER) != 0) {
        one.after = read_snapshot(reader);
    }
    return one;
}

kw_status kw_replay_open(kw_replay *replay, const void *recording, size_t size, kw_error *error) {
    KW_TRY(kw_require(replay, "replay", error));
    kw_reader sections;
    KW_TRY(kw_reader_open(&sections, recording, size, KW_RECORDING_KIND, KW_RECORDING_VERSION,
                          "recording", error));
    heading head;
    if (!read_heading(&sections, &head)) {
        return damaged("heading", error);
    }
    kw_reader reader = kw_read_section(&sections, KW_TICK_SECTION);
    (void)read_snapshot(&reader);
    for (uint32_t i = 0; i < head.ticks && !reader.failed; i++) {
        (void)read_entry(&reader, &head);
    }
    if (reader.failed || reader.left > 0) {
        return damaged("ticks", error);
    }
    *replay = (kw_replay){.first_tick = head.first_tick,
                          .last_tick = head.first_tick + head.ticks,
                          .cursor = {.sections = sections.next, .size = sections.left}};
    return KW_OK;
}

typedef struct player {
    const kw_world_kind *kind;
    void *world;
    kw_replay *replay;
    heading head;
    // For each stored field, this version's or NULL.
    const kw_field *fields[KW_MAX_CONTROL_FIELDS];
    // The whole section.
    kw_reader ticks;
} player;

static kw_status match_fields(player *play, kw_error *error) {
    const kw_field *field = NULL;
    for (uint32_t own = 0; (field = kw_control_field(play->kind, own)) != NULL; own++) {
        uint32_t hash = kw_path_hash(field);
        for (uint32_t i = 0; i < play->head.field_count; i++) {
            if (play->head.hashes[i] != hash) {
                continue;
            }
            if (!kw_field_accepts(field, play->head.sizes[i])) {
                return damaged("heading", error);
            }
            play->fields[i] = field;
        }
    }
    return KW_OK;
}

static kw_status restore(const player *play, span snapshot, uint64_t tick, kw_error *error) {
    KW_TRY(play->kind->restore(play->world, snapshot.bytes, snapshot.size, play->replay, error));
    return play->kind->tick(play->world) == tick ? KW_OK : damaged("snapshots", error);
}

// To the last snapshot that is no later than `target`.
static kw_status wind_back(const player *play, uint64_t target, kw_error *error) {
    kw_replay *replay = play->replay;
    kw_reader reader = play->ticks;
    span snapshot = read_snapshot(&reader);
    uint64_t found = play->head.first_tick;
    size_t left = reader.left;
    for (uint64_t tick = found + 1; tick <= target; tick++) {
        entry one = read_entry(&reader, &play->head);
        if (one.after.bytes != NULL) {
            snapshot = one.after;
            found = tick;
            left = reader.left;
        }
    }
    KW_TRY(restore(play, snapshot, found, error));
    replay->cursor.tick = found;
    replay->cursor.next = play->ticks.left - left;
    replay->cursor.started = 1;
    return KW_OK;
}

static kw_status apply_change(const player *play, kw_reader *reader, kw_error *error) {
    uint32_t seat = kw_read_u32(reader);
    uint32_t mask = kw_read_u32(reader);
    kw_controls controls = {0};
    // A run that has parted from the recording may have lost the vehicle.
    bool seated =
        seat < play->kind->seats(play->world) && play->kind->get(play->world, seat, &controls);
    for (uint32_t i = 0; i < play->head.field_count; i++) {
        size_t size = (mask >> i & 1U) != 0 ? play->head.sizes[i] : 0;
        const unsigned char *stored = kw_read_span(reader, size);
        if (stored != NULL && play->fields[i] != NULL) {
            memcpy((char *)&controls + play->fields[i]->offset, stored, size);
        }
    }
    if (!seated) {
        return KW_OK;
    }
    if (kw_fields_check(play->kind->input_fields(), &controls, NULL) != KW_OK ||
        kw_fields_check(play->kind->side_effects, &controls, NULL) != KW_OK) {
        return damaged("inputs", error);
    }
    play->kind->set(play->world, seat, &controls);
    return KW_OK;
}

static void check_tick(const player *play, const entry *one, uint64_t tick) {
    kw_difference *difference = &play->replay->difference;
    if (difference->object[0] != '\0' ||
        (uint32_t)kw_check_of(play->kind, play->world) == one->check) {
        return;
    }
    if (!difference->found) {
        *difference = (kw_difference){.tick = tick, .found = 1, .index = KW_NONE};
        (void)snprintf(difference->text, sizeof difference->text,
                       "tick %" PRIu64 " is not as it was recorded", tick);
    }
    kw_difference seen;
    if (one->after.bytes == NULL ||
        kw_compare_snapshot(play->kind, play->world, one->after.bytes, one->after.size, &seen,
                            NULL) != KW_OK ||
        !seen.found) {
        return;
    }
    uint64_t first = difference->tick;
    *difference = seen;
    difference->tick = first;
    if (first != tick) {
        (void)snprintf(difference->text, sizeof difference->text,
                       "tick %" PRIu64 " is not as it was recorded; by %.440s", first, seen.text);
    }
}

static kw_status play_tick(const player *play, kw_error *error) {
    kw_replay *replay = play->replay;
    kw_reader reader = play->ticks;
    (void)kw_read_span(&reader, replay->cursor.next);
    entry one = read_entry(&reader, &play->head);
    if (reader.failed) {
        return damaged("ticks", error);
    }
    if (one.before.bytes != NULL) {
        KW_TRY(restore(play, one.before, replay->cursor.tick, error));
    }
    for (uint32_t i = 0; i < one.change_count; i++) {
        KW_TRY(apply_change(play, &one.changes, error));
    }
    KW_TRY(play->kind->step(play->world, error));
    replay->cursor.next = play->ticks.left - reader.left;
    check_tick(play, &one, ++replay->cursor.tick);
    return KW_OK;
}

kw_status kw_play(const kw_world_kind *kind, void *world, kw_replay *replay, double tick,
                  float *lag, kw_error *error) {
    KW_TRY(kw_require(replay, "replay", error));
    KW_TRY(kw_check_number(tick, -DBL_MAX, DBL_MAX, "tick", error));
    kw_reader sections = {.next = replay->cursor.sections, .left = replay->cursor.size};
    player play = {.kind = kind, .world = world, .replay = replay};
    if (sections.next == NULL || !read_heading(&sections, &play.head)) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "replay is not open: call kw_replay_open");
    }
    if (play.head.kind != kind->kind) {
        return kw_fail(error, KW_ERROR_FORMAT, "the recording is of another kind of world");
    }
    KW_TRY(match_fields(&play, error));
    play.ticks = kw_read_section(&sections, KW_TICK_SECTION);

    double first = (double)play.head.first_tick;
    double last = first + (double)play.head.ticks;
    tick = tick < first ? first : tick;
    tick = tick > last ? last : tick;
    uint64_t target = (uint64_t)ceil(tick);
    // The first call starts from the start, so that every tick up to the target is checked.
    if (!replay->cursor.started) {
        KW_TRY(wind_back(&play, play.head.first_tick, error));
    } else if (target < replay->cursor.tick || kind->tick(world) != replay->cursor.tick) {
        KW_TRY(wind_back(&play, target, error));
    }
    while (replay->cursor.tick < target) {
        KW_TRY(play_tick(&play, error));
    }
    *lag = (float)((double)target - tick);
    return KW_OK;
}
