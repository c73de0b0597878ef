// Writing a snapshot, or hashing what one would hold.
#include "world/snapshot.h"

#include "dynamics/body_def.h"

#include "kartwheel/snapshot.h"

#include <string.h>

// Numbers that are written through a table only so that a comparison can name them.
typedef struct loose_values {
    uint64_t next_tick;
    uint32_t shares_def_with, presses;
} loose_values;

#define KW_DEF loose_values
static const kw_field tick_row[] = {KW_UINT64(next_tick, "The first is 1.")};
static const kw_field twin_row[] = {KW_BITS(shares_def_with, "The first vehicle with its def.")};
static const kw_field presses_row[] = {KW_BITS(presses, "Buttons that wait for a tick.")};
static const kw_field_table tick_table = KW_TABLE("world", tick_row, NULL);
static const kw_field_table twin_table = KW_TABLE("vehicle", twin_row, NULL);
static const kw_field_table presses_table = KW_TABLE("vehicle", presses_row, NULL);

static void write_motion(kw_writer *writer, const kw_rigid *body) {
    if (!writer->without_controls || body->vehicle == KW_NONE) {
        kw_write_record(writer, kw_rigid_state_fields(), &body->state);
        return;
    }
    kw_rigid_state woken = body->state;
    woken.asleep = 0;
    woken.still_time = 0.0f;
    kw_write_record(writer, kw_rigid_state_fields(), &woken);
}

static void write_bodies(kw_writer *writer, const kw_bodies *bodies) {
    kw_write_section(writer, KW_BODY_SECTION);
    kw_write_pool(writer, &bodies->pool, "body");
    kw_write_layout(writer, kw_rigid_state_fields());
    kw_write_layout(writer, kw_body_plain_fields());
    for (uint32_t i = 0; i < kw_bodies_slots(bodies); i++) {
        const kw_rigid *body = &bodies->rigids.items[i];
        if (!kw_pool_is_live(&bodies->pool, i)) {
            continue;
        }
        bool driven = body->vehicle != KW_NONE;
        kw_write_topic(writer, driven ? "vehicle" : "body", driven ? body->vehicle : i,
                       body->def.user_data);
        write_motion(writer, body);
        kw_write_u32(writer, body->vehicle);
        if (driven) {
            // The rest of its def follows from the vehicle's.
            kw_write_u64(writer, body->def.user_data);
        } else {
            kw_write_record(writer, kw_body_plain_fields(), &body->def);
            kw_write_u64(writer, kw_geometry_hash(body->def.shape.geometry));
        }
    }
}

// The first vehicle with the same tuning, among the last few that had a tuning of their own. Only
// the vehicles' order decides it, never the garage's history, and it takes no memory.
enum {
    RECENT_TUNINGS = 16
};

typedef struct recent_tunings {
    uint32_t count;
    uint32_t vehicles[RECENT_TUNINGS];
} recent_tunings;

static uint32_t first_with_tuning(recent_tunings *recent, const kw_vehicles *vehicles,
                                  uint32_t index) {
    const kw_vehicle_slot *slots = vehicles->slots.items;
    for (uint32_t i = 0; i < kw_min_u32(recent->count, RECENT_TUNINGS); i++) {
        if (slots[recent->vehicles[i]].tuning == slots[index].tuning) {
            return recent->vehicles[i];
        }
    }
    recent->vehicles[recent->count++ % RECENT_TUNINGS] = index;
    return index;
}

// One run for each model: its name and layouts, then its vehicles.
static void write_fleet(kw_writer *writer, const kw_world *world, const kw_model *model,
                        uint32_t count) {
    const kw_vehicles *vehicles = &world->stage.vehicles;
    char name[KW_MODEL_NAME_SIZE] = {0};
    memcpy(name, model->name, strlen(model->name) + 1);
    kw_write_u32(writer, count);
    kw_write_bytes(writer, name, sizeof name);
    kw_write_layout(writer, model->def_fields());
    kw_write_layout(writer, model->state_fields());
    recent_tunings recent = {0};
    for (uint32_t i = 0; i < vehicles->pool.generations.count; i++) {
        const kw_vehicle_slot *vehicle = &vehicles->slots.items[i];
        if (vehicle->tuning == NULL || vehicle->tuning->model != model) {
            continue;
        }
        loose_values loose = {.shares_def_with = first_with_tuning(&recent, vehicles, i),
                              .presses = vehicle->presses};
        kw_write_topic(writer, "vehicle", i, kw_world_rigid(world, vehicle->body)->def.user_data);
        kw_write_u32(writer, i);
        kw_write_u32(writer, vehicle->body);
        kw_write_record(writer, &twin_table, &loose);
        if (loose.shares_def_with == i) {
            kw_write_record(writer, model->def_fields(), vehicle->tuning->def);
        }
        if (!writer->without_controls) {
            kw_write_record(writer, kw_input_fields(), &vehicle->input);
            kw_write_record(writer, &presses_table, &loose);
        }
        kw_write_record(writer, kw_footing_fields(), &vehicle->footing);
        kw_write_record(writer, kw_conditions_fields(), &vehicle->conditions);
        kw_write_record(writer, model->state_fields(), kw_vehicle_model_state(vehicles, vehicle));
    }
}

static void write_vehicles(kw_writer *writer, const kw_world *world) {
    const kw_vehicles *vehicles = &world->stage.vehicles;
    kw_write_section(writer, KW_VEHICLE_SECTION);
    kw_write_pool(writer, &vehicles->pool, "vehicle");
    kw_write_layout(writer, kw_input_fields());
    kw_write_layout(writer, kw_footing_fields());
    kw_write_layout(writer, kw_conditions_fields());
    // Models go in the order of their first vehicles, which two equal worlds agree on.
    bool written[KW_MAX_MODELS] = {false};
    for (uint32_t i = 0; i < vehicles->pool.generations.count; i++) {
        const kw_tuning *tuning = vehicles->slots.items[i].tuning;
        if (tuning != NULL && !written[tuning->model_index]) {
            written[tuning->model_index] = true;
            kw_write_topic(writer, "vehicle", i, 0);
            write_fleet(writer, world, tuning->model,
                        vehicles->fleets[tuning->model_index].berths.live);
        }
    }
    kw_write_u32(writer, 0);
}

static bool is_worth_keeping(const kw_pair *pair) {
    return pair->contact_count > 0;
}

static void write_pairs(kw_writer *writer, const kw_pair_list *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->pairs.count; i++) {
        count += is_worth_keeping(&list->pairs.items[i]);
    }
    kw_write_section(writer, KW_PAIR_SECTION);
    kw_write_topic(writer, "contacts", KW_NONE, 0);
    kw_write_layout(writer, kw_pair_fields());
    kw_write_layout(writer, kw_contact_fields());
    kw_write_u32(writer, count);
    for (uint32_t i = 0; i < list->pairs.count; i++) {
        const kw_pair *pair = &list->pairs.items[i];
        if (is_worth_keeping(pair)) {
            kw_write_topic(writer, "body", pair->a, 0);
            kw_write_record(writer, kw_pair_fields(), pair);
        }
        for (uint32_t k = 0; k < pair->contact_count; k++) {
            kw_write_record(writer, kw_contact_fields(),
                            &list->contacts.items[pair->first_contact + k]);
        }
    }
}

static void write_visits(kw_writer *writer, const kw_visit_array *visits) {
    kw_write_section(writer, KW_VISIT_SECTION);
    kw_write_topic(writer, "triggers", KW_NONE, 0);
    kw_write_layout(writer, kw_visit_fields());
    kw_write_u32(writer, visits->count);
    for (uint32_t i = 0; i < visits->count; i++) {
        kw_write_record(writer, kw_visit_fields(), &visits->items[i]);
    }
}

void kw_write_world(kw_writer *writer, const void *context) {
    const kw_world *world = context;
    writer->codebook = &world->garage.codebook;
    kw_write_section(writer, KW_WORLD_SECTION);
    kw_write_record(writer, &tick_table, &(loose_values){.next_tick = world->tick.number});
    kw_write_layout(writer, kw_world_physics_fields());
    kw_write_record(writer, kw_world_physics_fields(), &world->def);
    write_bodies(writer, &world->stage.bodies);
    write_vehicles(writer, world);
    write_pairs(writer, &world->stage.pairs);
    write_visits(writer, &world->stage.visits);
    kw_write_topic(writer, "rules", KW_NONE, 0);
    kw_referee_write(&world->stage.referee, writer);
    kw_write_topic(writer, "effects", KW_NONE, 0);
    kw_effects_write(writer, &world->stage.effects);
    kw_write_topic(writer, "items", KW_NONE, 0);
    kw_items_write(writer, &world->stage.items);
    kw_write_topic(writer, "water", KW_NONE, 0);
    kw_waters_write(writer, &world->stage.waters);
}

typedef struct lesson {
    kw_world *world;
    kw_status status;
    kw_error *error;
} lesson;

static void learn_table(void *context, const kw_field_table *table) {
    lesson *taken = context;
    if (taken->status == KW_OK) {
        taken->status = kw_codebook_learn(&taken->world->garage.codebook, &taken->world->memory,
                                          table, taken->error);
    }
}

kw_status kw_learn_tables(kw_world *world, kw_error *error) {
    lesson taken = {world, KW_OK, error};
    kw_write_world(&(kw_writer){.on_table = learn_table, .table_context = &taken}, world);
    return taken.status;
}

kw_status kw_world_save(const kw_world *world, void *buffer, size_t capacity, size_t *size,
                        kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(size, "size", error));
    kw_writer writer = kw_writer_start(buffer, capacity, KW_SNAPSHOT_KIND, KW_SNAPSHOT_VERSION);
    kw_write_world(&writer, world);
    return kw_writer_finish(&writer, size, error);
}

uint64_t kw_world_hash(const kw_world *world) {
    if (world == NULL) {
        return 0;
    }
    kw_hasher hasher = {0};
    kw_writer writer = {.hasher = &hasher};
    kw_write_world(&writer, world);
    return kw_hash_value(&hasher);
}
