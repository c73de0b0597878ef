// Making a recording.
#include "base/tape.h"

#include <string.h>

// The world after some tick: where that tick's entry ends, and its check.
typedef struct mark {
    uint32_t end;
    uint64_t check;
} mark;

struct kw_tape {
    const kw_world_kind *kind;
    const void *world;
    kw_memory *memory;
    uint32_t snapshot_interval;
    uint64_t first_tick;
    // The first snapshot, then the entries.
    KW_ARRAY(unsigned char) bytes;
    // From `first_tick` on.
    KW_ARRAY(mark) marks;
    // By seat, as of the last mark. It is emptied by a rollback.
    KW_ARRAY(kw_controls) controls;
    // Memory ran out.
    bool spoilt;
};

const kw_field *kw_control_field(const kw_world_kind *kind, uint32_t index) {
    const kw_field_table *input = kind->input_fields();
    if (index < input->count) {
        return &input->fields[index];
    }
    index -= input->count;
    return index < kind->side_effects->count ? &kind->side_effects->fields[index] : NULL;
}

uint64_t kw_check_of(const kw_world_kind *kind, const void *world) {
    kw_hasher hasher = {0};
    kind->write(&(kw_writer){.hasher = &hasher, .without_controls = true}, world);
    return kw_hash_value(&hasher);
}

kw_status kw_compare_snapshot(const kw_world_kind *kind, const void *world, const void *snapshot,
                              size_t size, kw_difference *difference, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    kw_reader sections;
    KW_TRY(kw_reader_start(&sections, snapshot, size, kind->kind, kind->version, error));
    return kw_compare(kind->write, world, kind->tick(world), &sections, difference, error);
}

// Room at the end of the tape, or NULL.
static unsigned char *extend(kw_tape *tape, size_t size) {
    size_t wanted = (size_t)tape->bytes.count + size;
    tape->spoilt = tape->spoilt || KW_RESERVE(tape->memory, tape->bytes, wanted, NULL) != KW_OK;
    if (tape->spoilt) {
        return NULL;
    }
    tape->bytes.count = (uint32_t)wanted;
    return tape->bytes.items + (wanted - size);
}

static void add_bytes(kw_tape *tape, const void *bytes, size_t size) {
    unsigned char *room = extend(tape, size);
    if (room != NULL) {
        memcpy(room, bytes, size);
    }
}

static void add_u32(kw_tape *tape, uint32_t value) {
    add_bytes(tape, &value, sizeof value);
}

static size_t write_snapshot(const kw_tape *tape, void *buffer, size_t capacity) {
    kw_writer writer = kw_writer_start(buffer, capacity, tape->kind->kind, tape->kind->version);
    tape->kind->write(&writer, tape->world);
    size_t size = 0;
    (void)kw_writer_finish(&writer, &size, NULL);
    return size;
}

static void add_snapshot(kw_tape *tape) {
    size_t size = write_snapshot(tape, NULL, 0);
    add_u32(tape, (uint32_t)size);
    (void)write_snapshot(tape, extend(tape, size), size);
}

static void add_mark(kw_tape *tape, uint64_t check) {
    uint32_t seats = tape->kind->seats(tape->world);
    tape->spoilt = tape->spoilt ||
                   KW_RESERVE(tape->memory, tape->marks, tape->marks.count + 1, NULL) != KW_OK ||
                   KW_RESERVE(tape->memory, tape->controls, seats, NULL) != KW_OK;
    if (tape->spoilt) {
        return;
    }
    *KW_PUSH(tape->marks) = (mark){tape->bytes.count, check};
    tape->controls.count = seats;
    for (uint32_t seat = 0; seat < seats; seat++) {
        (void)tape->kind->get(tape->world, seat, &tape->controls.items[seat]);
    }
}

static void begin(kw_tape *tape) {
    tape->first_tick = tape->kind->tick(tape->world);
    tape->bytes.count = tape->marks.count = 0;
    add_snapshot(tape);
    add_mark(tape, kw_check_of(tape->kind, tape->world));
}

void kw_tape_stop(kw_tape **tape) {
    kw_tape *old = *tape;
    if (old != NULL) {
        KW_FREE(old->memory, old->bytes);
        KW_FREE(old->memory, old->marks);
        KW_FREE(old->memory, old->controls);
        kw_release(old->memory, old, 1, sizeof *old);
    }
    *tape = NULL;
}

static kw_status ran_out(kw_error *error) {
    return kw_fail(error, KW_ERROR_MEMORY, "out of memory for the recording");
}

kw_status kw_tape_start(kw_tape **tape, const kw_world_kind *kind, const void *world,
                        kw_memory *memory, uint32_t snapshot_interval, kw_error *error) {
    kw_tape *fresh = kw_allocate(memory, 1, sizeof *fresh, error);
    if (fresh == NULL) {
        return KW_ERROR_MEMORY;
    }
    *fresh = (kw_tape){
        .kind = kind, .world = world, .memory = memory, .snapshot_interval = snapshot_interval};
    begin(fresh);
    if (fresh->spoilt) {
        kw_tape_stop(&fresh);
        return ran_out(error);
    }
    kw_tape_stop(tape);
    *tape = fresh;
    return KW_OK;
}

// Returns whether there was a change to add.
static bool add_change(kw_tape *tape, uint32_t seat) {
    kw_controls now;
    if (!tape->kind->get(tape->world, seat, &now)) {
        return false;
    }
    const char *is = (const char *)&now;
    const char *was = seat < tape->controls.count ? (char *)&tape->controls.items[seat] : NULL;
    uint32_t mask = 0;
    const kw_field *field = NULL;
    for (uint32_t i = 0; (field = kw_control_field(tape->kind, i)) != NULL; i++) {
        bool same = was != NULL &&
                    memcmp(is + field->offset, was + field->offset, kw_field_bytes(field)) == 0;
        mask |= same ? 0U : 1U << i;
    }
    if (mask == 0) {
        return false;
    }
    add_u32(tape, seat);
    add_u32(tape, mask);
    for (uint32_t i = 0; (field = kw_control_field(tape->kind, i)) != NULL; i++) {
        if ((mask >> i & 1U) != 0) {
            add_bytes(tape, is + field->offset, kw_field_bytes(field));
        }
    }
    return true;
}

static bool keeps_snapshot_after(const kw_tape *tape, uint32_t ticks_recorded) {
    return tape->snapshot_interval > 0 && ticks_recorded % tape->snapshot_interval == 0;
}

// Follows a world that has been restored to another tick.
static void wind(kw_tape *tape) {
    uint64_t tick = tape->kind->tick(tape->world);
    if (tick < tape->first_tick || tick - tape->first_tick >= tape->marks.count) {
        begin(tape);
    } else if (tick - tape->first_tick + 1 < tape->marks.count) {
        tape->marks.count = (uint32_t)(tick - tape->first_tick) + 1;
        tape->controls.count = 0;
    }
}

void kw_tape_before_tick(kw_tape *tape) {
    if (!tape->spoilt) {
        wind(tape);
    }
    if (tape->spoilt) {
        return;
    }
    mark last = tape->marks.items[tape->marks.count - 1];
    uint32_t head = keeps_snapshot_after(tape, tape->marks.count) ? KW_SNAPSHOT_AFTER : 0;
    tape->bytes.count = last.end;
    add_u32(tape, 0);
    if (kw_check_of(tape->kind, tape->world) != last.check) {
        head |= KW_SNAPSHOT_BEFORE;
        add_snapshot(tape);
    } else {
        for (uint32_t seat = 0; seat < tape->kind->seats(tape->world); seat++) {
            head += add_change(tape, seat) ? 1U << KW_ENTRY_BITS : 0U;
        }
    }
    if (!tape->spoilt) {
        memcpy(tape->bytes.items + last.end, &head, sizeof head);
    }
}

void kw_tape_after_tick(kw_tape *tape) {
    if (tape->spoilt) {
        return;
    }
    uint64_t check = kw_check_of(tape->kind, tape->world);
    add_u32(tape, (uint32_t)check);
    if (keeps_snapshot_after(tape, tape->marks.count)) {
        add_snapshot(tape);
    }
    add_mark(tape, check);
}

kw_status kw_tape_save(const kw_tape *tape, void *buffer, size_t capacity, size_t *size,
                       kw_error *error) {
    KW_TRY(kw_require(size, "size", error));
    if (tape == NULL) {
        return kw_fail(error, KW_ERROR_STATE, "the world is not being recorded");
    }
    if (tape->spoilt) {
        return ran_out(error);
    }
    kw_writer writer = kw_writer_start(buffer, capacity, KW_RECORDING_KIND, KW_RECORDING_VERSION);
    kw_write_section(&writer, KW_HEAD_SECTION);
    kw_write_u32(&writer, tape->kind->kind);
    kw_write_u64(&writer, tape->first_tick);
    kw_write_u32(&writer, tape->marks.count - 1);
    kw_write_layout(&writer, tape->kind->input_fields());
    kw_write_layout(&writer, tape->kind->side_effects);
    kw_write_section(&writer, KW_TICK_SECTION);
    kw_write_bytes(&writer, tape->bytes.items, tape->marks.items[tape->marks.count - 1].end);
    return kw_writer_finish(&writer, size, error);
}
