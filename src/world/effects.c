// The lists of surfaces and modifiers: their upkeep, and their section of a snapshot.
#include "world/world.h"

#define SECTION KW_TAG('E', 'F', 'F', 'X')

#define KW_DEF kw_modifier
static const kw_field fields[] = {
    KW_BITS(id, "One with the same id is replaced. 0 always stacks."),
    KW_FLOAT(seconds, "s", 0, 1e6, "How long it lasts."),
    KW_FLOAT(top_speed, "", 0, KW_MAX_FACTOR, "Factor on top speed."),
    KW_FLOAT(acceleration, "", 0, KW_MAX_FACTOR, "Factor on acceleration."),
    KW_FLOAT(grip, "", 0, KW_MAX_FACTOR, "Factor on the tyres' grip."),
};

const kw_field_table *kw_modifier_fields(void) {
    static const kw_field_table table = KW_TABLE("modifier", fields, NULL);
    return &table;
}

void kw_effects_free(kw_effects *effects, kw_memory *memory) {
    KW_FREE(memory, effects->surfaces);
    KW_FREE(memory, effects->modifiers);
}

void kw_effects_write(kw_writer *writer, const kw_effects *effects) {
    if (effects->surfaces.count + effects->modifiers.count == 0) {
        return;
    }
    kw_write_section(writer, SECTION);
    kw_write_layout(writer, kw_surface_fields());
    kw_write_u32(writer, effects->surfaces.count);
    for (uint32_t i = 0; i < effects->surfaces.count; i++) {
        kw_write_u32(writer, effects->surfaces.items[i].id);
        kw_write_record(writer, kw_surface_fields(), &effects->surfaces.items[i].def);
    }
    kw_write_layout(writer, kw_modifier_fields());
    kw_write_u32(writer, effects->modifiers.count);
    for (uint32_t i = 0; i < effects->modifiers.count; i++) {
        kw_write_u32(writer, effects->modifiers.items[i].vehicle);
        kw_write_record(writer, kw_modifier_fields(), &effects->modifiers.items[i].modifier);
    }
}

kw_status kw_effects_read(const kw_reader *sections, const kw_pool *vehicles, kw_memory *memory,
                          kw_effects *effects, kw_error *error) {
    kw_reader reader = kw_read_section(sections, SECTION);
    if (reader.failed) {
        return KW_OK;
    }
    kw_layout layout;
    kw_read_layout(&reader, kw_surface_fields(), &layout);
    for (uint32_t left = kw_read_count(&reader, sizeof(uint32_t)); left > 0; left--) {
        uint32_t id = kw_read_u32(&reader);
        kw_surface_def def = kw_surface_defaults();
        KW_TRY(kw_read_record(&reader, &layout, &def, error));
        KW_TRY(kw_surfaces_set(&effects->surfaces, memory, id, &def, error));
    }
    kw_read_layout(&reader, kw_modifier_fields(), &layout);
    uint32_t count = kw_read_count(&reader, sizeof(uint32_t));
    KW_TRY(KW_RESERVE(memory, effects->modifiers, count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_held_modifier *held = KW_PUSH(effects->modifiers);
        held->vehicle = kw_read_u32(&reader);
        reader.failed = reader.failed || !kw_pool_is_live(vehicles, held->vehicle);
        KW_TRY(kw_read_record(&reader, &layout, &held->modifier, error));
    }
    return kw_reader_status(&reader, "surface and modifier", error);
}

void kw_multiply_modifiers(kw_world *world, uint32_t vehicle) {
    const kw_effects *effects = &world->stage.effects;
    kw_vec3 product = kw_splat(1.0f);
    for (uint32_t i = 0; i < effects->modifiers.count; i++) {
        const kw_modifier *one = &effects->modifiers.items[i].modifier;
        if (effects->modifiers.items[i].vehicle == vehicle && one->seconds > 0.0f) {
            product = kw_min3(kw_mul(product, kw_v3(one->top_speed, one->acceleration, one->grip)),
                              kw_splat(KW_MAX_FACTOR));
        }
    }
    kw_vehicle_slot *slot = kw_world_vehicle(world, vehicle);
    slot->conditions.modified.top_speed = product.x - 1.0f;
    slot->conditions.modified.acceleration = product.y - 1.0f;
    slot->conditions.modified.grip = product.z - 1.0f;
    kw_rigid_wake(kw_world_rigid(world, slot->body));
}

static void drop_ended(kw_world *world) {
    kw_effects *effects = &world->stage.effects;
    kw_held_modifier *items = effects->modifiers.items;
    for (uint32_t i = 0; i < effects->modifiers.count; i++) {
        if (items[i].modifier.seconds == 0.0f) {
            kw_multiply_modifiers(world, items[i].vehicle);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < effects->modifiers.count; i++) {
        if (items[i].modifier.seconds > 0.0f) {
            items[kept++] = items[i];
        }
    }
    effects->modifiers.count = kept;
}

void kw_end_modifiers(kw_world *world, uint32_t vehicle, uint32_t id) {
    for (uint32_t i = 0; i < world->stage.effects.modifiers.count; i++) {
        kw_held_modifier *held = &world->stage.effects.modifiers.items[i];
        if (held->vehicle == vehicle && (id == 0 || held->modifier.id == id)) {
            held->modifier.seconds = 0.0f;
        }
    }
    drop_ended(world);
}

void kw_age_modifiers(kw_world *world) {
    for (uint32_t i = 0; i < world->stage.effects.modifiers.count; i++) {
        kw_modifier *modifier = &world->stage.effects.modifiers.items[i].modifier;
        modifier->seconds = kw_count_down(modifier->seconds, world->tick.seconds);
    }
    drop_ended(world);
}
