// Writing a snapshot, or hashing what one would hold.
#include "world/snapshot.h"

#include "dynamics/body_def.h"

#include "kartwheel/snapshot.h"

#include <string.h>

static void write_pool(kw_writer *writer, const kw_pool *pool) {
    kw_write_u32(writer, pool->generations.count);
    kw_write_bytes(writer, pool->generations.items, pool->generations.count * sizeof(uint32_t));
}

static void write_bodies(kw_writer *writer, const kw_bodies *bodies) {
    kw_write_section(writer, KW_BODY_SECTION);
    write_pool(writer, &bodies->pool);
    kw_write_layout(writer, kw_rigid_state_fields());
    kw_write_layout(writer, kw_body_plain_fields());
    for (uint32_t i = 0; i < kw_bodies_slots(bodies); i++) {
        const kw_rigid *body = &bodies->rigids.items[i];
        if (!kw_pool_is_live(&bodies->pool, i)) {
            continue;
        }
        kw_write_record(writer, kw_rigid_state_fields(), &body->state);
        kw_write_u32(writer, body->vehicle);
        if (body->vehicle != KW_NONE) {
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
static void write_fleet(kw_writer *writer, const kw_vehicles *vehicles, const kw_model *model,
                        uint32_t count) {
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
        uint32_t twin = first_with_tuning(&recent, vehicles, i);
        kw_write_u32(writer, i);
        kw_write_u32(writer, vehicle->body);
        kw_write_u32(writer, twin);
        if (twin == i) {
            kw_write_record(writer, model->def_fields(), vehicle->tuning->def);
        }
        kw_write_record(writer, kw_input_fields(), &vehicle->input);
        kw_write_u32(writer, vehicle->presses);
        kw_write_record(writer, kw_footing_fields(), &vehicle->footing);
        kw_write_record(writer, kw_conditions_fields(), &vehicle->conditions);
        kw_write_record(writer, model->state_fields(), kw_vehicle_model_state(vehicles, vehicle));
    }
}

static void write_vehicles(kw_writer *writer, const kw_vehicles *vehicles) {
    kw_write_section(writer, KW_VEHICLE_SECTION);
    write_pool(writer, &vehicles->pool);
    kw_write_layout(writer, kw_input_fields());
    kw_write_layout(writer, kw_footing_fields());
    kw_write_layout(writer, kw_conditions_fields());
    // Models go in the order of their first vehicles, which two equal worlds agree on.
    bool written[KW_MAX_MODELS] = {false};
    for (uint32_t i = 0; i < vehicles->pool.generations.count; i++) {
        const kw_tuning *tuning = vehicles->slots.items[i].tuning;
        if (tuning != NULL && !written[tuning->model_index]) {
            written[tuning->model_index] = true;
            write_fleet(writer, vehicles, tuning->model,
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
    kw_write_layout(writer, kw_pair_fields());
    kw_write_layout(writer, kw_contact_fields());
    kw_write_u32(writer, count);
    for (uint32_t i = 0; i < list->pairs.count; i++) {
        const kw_pair *pair = &list->pairs.items[i];
        if (is_worth_keeping(pair)) {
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
    kw_write_layout(writer, kw_visit_fields());
    kw_write_u32(writer, visits->count);
    for (uint32_t i = 0; i < visits->count; i++) {
        kw_write_record(writer, kw_visit_fields(), &visits->items[i]);
    }
}

static void write_world(kw_writer *writer, const kw_world *world) {
    kw_write_section(writer, KW_WORLD_SECTION);
    kw_write_u64(writer, world->tick.number);
    kw_write_layout(writer, kw_world_physics_fields());
    kw_write_record(writer, kw_world_physics_fields(), &world->def);
    write_bodies(writer, &world->stage.bodies);
    write_vehicles(writer, &world->stage.vehicles);
    write_pairs(writer, &world->stage.pairs);
    write_visits(writer, &world->stage.visits);
    kw_referee_write(&world->stage.referee, writer);
    kw_effects_write(writer, &world->stage.effects);
    kw_items_write(writer, &world->stage.items);
    kw_waters_write(writer, &world->stage.waters);
}

kw_status kw_world_save(const kw_world *world, void *buffer, size_t capacity, size_t *size,
                        kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(size, "size", error));
    kw_writer writer = kw_writer_start(buffer, capacity, KW_SNAPSHOT_KIND, KW_SNAPSHOT_VERSION);
    write_world(&writer, world);
    return kw_writer_finish(&writer, size, error);
}

uint64_t kw_world_hash(const kw_world *world) {
    if (world == NULL) {
        return 0;
    }
    kw_hasher hasher = {0};
    kw_writer writer = {.hasher = &hasher};
    write_world(&writer, world);
    return kw_hash_value(&hasher);
}
