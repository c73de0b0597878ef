// The section of a snapshot that holds water and buoyancy.
#include "world/waters.h"

#define WATER_SECTION KW_TAG('W', 'A', 'T', 'R')

static bool is_worth_keeping(const kw_bather *bather) {
    return bather->buoyancy.size != 0 || bather->water.generation != 0;
}

static void write_seas(kw_writer *writer, const kw_waters *waters) {
    const kw_index_array *generations = &waters->pool.generations;
    kw_write_u32(writer, generations->count);
    kw_write_layout(writer, kw_water_fields());
    for (uint32_t i = 0; i < generations->count; i++) {
        kw_write_u32(writer, generations->items[i]);
        if (kw_pool_is_live(&waters->pool, i)) {
            kw_write_record(writer, kw_water_fields(), &waters->seas.items[i].def);
            kw_write_u32(writer, waters->seas.items[i].def.heights != NULL);
        }
    }
}

void kw_waters_write(kw_writer *writer, const kw_waters *waters) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < waters->bathers.capacity; i++) {
        count += is_worth_keeping(&waters->bathers.items[i]);
    }
    if (count == 0 && !kw_waters_exist(waters)) {
        return;
    }
    kw_write_section(writer, WATER_SECTION);
    write_seas(writer, waters);
    kw_write_u32(writer, count);
    kw_write_layout(writer, kw_buoyancy_fields());
    for (uint32_t i = 0; i < waters->bathers.capacity; i++) {
        const kw_bather *bather = &waters->bathers.items[i];
        if (!is_worth_keeping(bather)) {
            continue;
        }
        kw_write_u32(writer, i);
        kw_write_u32(writer, bather->water.index);
        kw_write_u32(writer, bather->water.generation);
        kw_write_u64(writer, bather->user_data);
        kw_write_u32(writer, bather->buoyancy.size != 0);
        if (bather->buoyancy.size != 0) {
            kw_write_record(writer, kw_buoyancy_fields(), &bather->buoyancy);
        }
    }
}

// A slot keeps its last callback after its water is destroyed, so a rollback past that finds it.
static kw_status find_callback(const kw_waters *present, uint32_t index, kw_water_def *def,
                               kw_error *error) {
    if (index >= present->pool.generations.count ||
        present->seas.items[index].def.heights == NULL) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "water %u of the snapshot has a `heights` callback, but this world's has "
                       "none: create the same waters first",
                       (unsigned)index);
    }
    def->heights = present->seas.items[index].def.heights;
    def->heights_context = present->seas.items[index].def.heights_context;
    return KW_OK;
}

static kw_status read_seas(kw_reader *reader, const kw_waters *present, kw_memory *memory,
                           kw_waters *waters, kw_error *error) {
    uint32_t count = kw_read_count(reader, sizeof(uint32_t));
    KW_TRY(KW_RESERVE(memory, waters->pool.generations, count, error));
    KW_TRY(KW_RESERVE(memory, waters->seas, count, error));
    kw_layout layout;
    kw_read_layout(reader, kw_water_fields(), &layout);
    for (uint32_t i = 0; i < count; i++) {
        *KW_PUSH(waters->pool.generations) = kw_read_u32(reader);
        if (!kw_pool_is_live(&waters->pool, i)) {
            continue;
        }
        kw_water_def def = kw_water_defaults();
        KW_TRY(kw_read_record(reader, &layout, &def, error));
        if (kw_read_u32(reader) != 0) {
            KW_TRY(find_callback(present, i, &def, error));
        }
        waters->seas.items[i] = kw_sea_of(&def);
    }
    kw_pool_recount(&waters->pool);
    return KW_OK;
}

kw_status kw_waters_read(const kw_reader *sections, const kw_waters *present, const kw_pool *bodies,
                         kw_memory *memory, kw_waters *waters, kw_error *error) {
    kw_reader reader = kw_read_section(sections, WATER_SECTION);
    if (reader.failed) {
        return KW_OK;
    }
    KW_TRY(read_seas(&reader, present, memory, waters, error));
    KW_TRY(kw_waters_reserve(waters, memory,
                             kw_max_u32(bodies->generations.count, present->bathers.capacity),
                             present->samples.capacity, error));
    uint32_t count = kw_read_count(&reader, sizeof(uint32_t));
    kw_layout layout;
    kw_read_layout(&reader, kw_buoyancy_fields(), &layout);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = kw_read_u32(&reader);
        if (reader.failed || !kw_pool_is_live(bodies, slot)) {
            reader.failed = true;
            break;
        }
        kw_bather *bather = &waters->bathers.items[slot];
        bather->water.index = kw_read_u32(&reader);
        bather->water.generation = kw_read_u32(&reader);
        bather->user_data = kw_read_u64(&reader);
        if (kw_read_u32(&reader) != 0) {
            bather->buoyancy = kw_buoyancy_defaults();
            KW_TRY(kw_read_record(&reader, &layout, &bather->buoyancy, error));
        }
    }
    return kw_reader_status(&reader, "water", error);
}
