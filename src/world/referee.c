// The room that rules need in a world, their place in snapshots, and their drawing.
#include "world/snapshot.h"

#define RULE_SECTION KW_TAG('R', 'U', 'L', 'E')

// Only a vehicle's pairs are heard, and only while they have contacts.
static uint32_t most_hearings(const kw_world_def *def) {
    return def->reserve.vehicles > 0 ? kw_min_u32(def->reserve.pairs, def->reserve.contacts) : 0;
}

kw_status kw_referee_reserve(kw_referee *referee, const kw_world_def *def, kw_memory *memory,
                             kw_error *error) {
    // Those that are remembered, and as many that may begin.
    KW_TRY(KW_RESERVE(memory, referee->encounters, 2 * (size_t)most_hearings(def), error));
    return KW_RESERVE(memory, referee->guides, 2 * (size_t)most_hearings(def), error);
}

kw_status kw_docket_reserve(kw_docket *docket, const kw_world_def *def, kw_memory *memory,
                            kw_error *error) {
    uint32_t hearings = most_hearings(def);
    KW_TRY(KW_RESERVE(memory, docket->hearings, hearings, error));
    KW_TRY(KW_RESERVE(memory, docket->sentences, hearings, error));
    return KW_RESERVE(memory, docket->rulings, hearings > 0 ? def->reserve.contacts : 0, error);
}

void kw_referee_free(kw_referee *referee, kw_memory *memory) {
    kw_rulebook_free(&referee->book, memory);
    KW_FREE(memory, referee->encounters);
    KW_FREE(memory, referee->guides);
}

void kw_docket_free(kw_docket *docket, kw_memory *memory) {
    KW_FREE(memory, docket->hearings);
    KW_FREE(memory, docket->rulings);
    KW_FREE(memory, docket->sentences);
}

static uint64_t key_of(const kw_encounter *encounter) {
    return kw_pair_key(encounter->a.index, encounter->b.index);
}

bool kw_find_encounter(const kw_referee *referee, uint32_t a, uint32_t b, uint32_t *place) {
    uint64_t key = kw_pair_key(a, b);
    uint32_t low = 0;
    for (uint32_t span = referee->encounters.count; span > 0; span /= 2) {
        bool after = key_of(&referee->encounters.items[low + span / 2]) < key;
        low += after ? span - span / 2 : 0;
    }
    *place = low;
    return low < referee->encounters.count && key_of(&referee->encounters.items[low]) == key;
}

bool kw_is_undisturbed(const kw_world *world, kw_body body) {
    return kw_pool_holds(&world->stage.bodies.pool, body.index, body.generation) &&
           !(world->stage.bodies.has_fresh && kw_world_rigid(world, body.index)->state.fresh);
}

bool kw_encounter_stands(const kw_world *world, const kw_encounter *encounter) {
    return kw_is_undisturbed(world, encounter->a) && kw_is_undisturbed(world, encounter->b);
}

#define KW_DEF kw_encounter
static const kw_field encounter_rows[] = {
    KW_BITS(a, ""),
    KW_BITS(b, ""),
    KW_STATE(acquaintance.touch_time),
    KW_FLAG(acquaintance.answered, ""),
    KW_INT(acquaintance.priority, INT32_MIN, INT32_MAX, ""),
    KW_FLAG(acquaintance.ignoring, ""),
    KW_INT(acquaintance.surface, -1, INT32_MAX, ""),
    KW_FLAG(acquaintance.source, ""),
    KW_STATE(acquaintance.slope.min),
    KW_STATE(acquaintance.slope.max),
};
static const kw_field_table encounter_table = KW_TABLE("encounter", encounter_rows, NULL);
#undef KW_DEF

#define KW_DEF kw_guide
static const kw_field guide_rows[] = {
    KW_BITS(body, ""),
    KW_FLOAT(normal, "", -2, 2, ""),
    KW_FLOAT(end, "", -1, 1, ""),
    KW_POSITIVE(align_time, "s", 10, ""),
    KW_STATE(time_left),
    KW_STATE(lent),
};
static const kw_field_table guide_table = KW_TABLE("guide", guide_rows, NULL);

void kw_referee_write(const kw_referee *referee, kw_writer *writer) {
    kw_write_section(writer, RULE_SECTION);
    kw_rulebook_write(&referee->book, writer);
    kw_write_layout(writer, &encounter_table);
    kw_write_u32(writer, referee->encounters.count);
    for (uint32_t i = 0; i < referee->encounters.count; i++) {
        kw_write_record(writer, &encounter_table, &referee->encounters.items[i]);
    }
    kw_write_layout(writer, &guide_table);
    kw_write_u32(writer, referee->guides.count);
    for (uint32_t i = 0; i < referee->guides.count; i++) {
        kw_write_record(writer, &guide_table, &referee->guides.items[i]);
    }
}

// Their handles need no checking: a tick drops whatever names a body that is not there.
static kw_status read_memories(kw_referee *referee, kw_memory *memory, kw_reader *reader,
                               kw_error *error) {
    kw_layout layout;
    kw_read_layout(reader, &encounter_table, &layout);
    uint32_t count = kw_read_count(reader, 2 * sizeof(kw_body));
    KW_TRY(KW_RESERVE(memory, referee->encounters, count, error));
    for (uint32_t i = 0; i < count; i++) {
        KW_TRY(kw_read_record(reader, &layout, KW_PUSH(referee->encounters), error));
    }
    kw_read_layout(reader, &guide_table, &layout);
    count = kw_read_count(reader, sizeof(kw_body));
    KW_TRY(KW_RESERVE(memory, referee->guides, count, error));
    for (uint32_t i = 0; i < count; i++) {
        KW_TRY(kw_read_record(reader, &layout, KW_PUSH(referee->guides), error));
    }
    return kw_reader_status(reader, "rule", error);
}

kw_status kw_referee_read(kw_referee *referee, kw_world *world, const kw_reader *sections,
                          const kw_pool *bodies, kw_error *error) {
    kw_reader reader = kw_read_section(sections, RULE_SECTION);
    KW_TRY(kw_rulebook_read(&referee->book, &world->memory, &reader, &world->stage.referee.book,
                            bodies, error));
    return read_memories(referee, &world->memory, &reader, error);
}

enum {
    IN_TOUCH_COLOR = 0xff8040,
    IGNORING_COLOR = 0xc080ff,
    GUIDE_COLOR = 0xffff60
};

// From the first body's centre to the nearest place in the second's box, which for a level is far
// more telling than its centre.
static void draw_encounter(const kw_world *world, const kw_encounter *encounter,
                           const kw_drawer *drawer) {
    kw_point from = kw_world_rigid(world, encounter->a.index)->state.center;
    const kw_rigid *other = kw_world_rigid(world, encounter->b.index);
    kw_vec3 local = kw_mat3_unapply(&other->axes, kw_offset(kw_rigid_origin(other), from));
    kw_vec3 nearest = kw_min3(kw_max3(local, other->build.reach.lower), other->build.reach.upper);
    drawer->line(drawer->context, from, kw_move(other->state.center, kw_rigid_arm(other, nearest)),
                 encounter->acquaintance.ignoring ? IGNORING_COLOR : IN_TOUCH_COLOR);
}

// The way that the body is being turned to point.
static void draw_guide(const kw_world *world, const kw_guide *guide, const kw_drawer *drawer) {
    const kw_rigid *body = kw_world_rigid(world, guide->body.index);
    kw_vec3 along = kw_direction(kw_flatten(body->axes.z, guide->normal), KW_ZERO);
    kw_point tip =
        kw_move(body->state.center, kw_scale(along, 2.0f * guide->end * body->build.radius));
    drawer->line(drawer->context, body->state.center, tip, GUIDE_COLOR);
}

void kw_draw_rules(const kw_world *world, const kw_drawer *drawer) {
    const kw_referee *referee = &world->stage.referee;
    for (uint32_t i = 0; i < referee->encounters.count; i++) {
        if (kw_encounter_stands(world, &referee->encounters.items[i])) {
            draw_encounter(world, &referee->encounters.items[i], drawer);
        }
    }
    for (uint32_t i = 0; i < referee->guides.count; i++) {
        if (kw_is_undisturbed(world, referee->guides.items[i].body)) {
            draw_guide(world, &referee->guides.items[i], drawer);
        }
    }
}
