#include "world/vehicles.h"

#include <string.h>

void kw_vehicles_free(kw_vehicles *vehicles, kw_garage *garage, kw_memory *memory) {
    for (uint32_t i = 0; i < vehicles->slots.capacity; i++) {
        kw_garage_release(garage, memory, vehicles->slots.items[i].tuning);
    }
    KW_FREE(memory, vehicles->pool.generations);
    KW_FREE(memory, vehicles->slots);
    for (int i = 0; i < KW_MAX_MODELS; i++) {
        KW_FREE(memory, vehicles->fleets[i].berths.generations);
        KW_FREE(memory, vehicles->fleets[i].words);
    }
}

kw_status kw_vehicles_reserve(kw_vehicles *vehicles, kw_memory *memory, uint32_t slots,
                              kw_error *error) {
    KW_TRY(KW_RESERVE(memory, vehicles->pool.generations, slots, error));
    return KW_RESERVE(memory, vehicles->slots, slots, error);
}

kw_status kw_fleet_reserve(kw_vehicles *vehicles, kw_memory *memory, const kw_tuning *tuning,
                           kw_error *error) {
    kw_fleet *fleet = &vehicles->fleets[tuning->model_index];
    size_t berths = (size_t)kw_pool_next(&fleet->berths) + 1;
    // Most vehicles are of the first model, so it takes all the room that was made for them.
    if (tuning->model_index == 0 && berths < vehicles->slots.capacity) {
        berths = vehicles->slots.capacity;
    }
    uint32_t state_size = tuning->model->state_fields()->def_size;
    fleet->words_each = (uint32_t)((state_size + sizeof(uint64_t) - 1) / sizeof(uint64_t));
    KW_TRY(KW_RESERVE(memory, fleet->berths.generations, berths, error));
    return KW_RESERVE(memory, fleet->words, berths * fleet->words_each, error);
}

void kw_vehicles_forget(kw_vehicles *vehicles, uint32_t index) {
    kw_vehicle_slot *vehicle = &vehicles->slots.items[index];
    *vehicle = (kw_vehicle_slot){
        .tuning = vehicle->tuning, .body = vehicle->body, .berth = vehicle->berth};
    memset(kw_vehicle_model_state(vehicles, vehicle), 0,
           vehicle->tuning->model->state_fields()->def_size);
}

void kw_vehicles_fill(kw_vehicles *vehicles, uint32_t index, kw_tuning *tuning, uint32_t body) {
    kw_vehicle_slot *vehicle = &vehicles->slots.items[index];
    vehicle->tuning = tuning;
    vehicle->body = body;
    vehicle->berth = kw_pool_take(&vehicles->fleets[tuning->model_index].berths);
    kw_vehicles_forget(vehicles, index);
}

void kw_vehicles_remove(kw_vehicles *vehicles, kw_garage *garage, kw_memory *memory,
                        uint32_t index) {
    kw_vehicle_slot *vehicle = &vehicles->slots.items[index];
    kw_pool_free(&vehicles->fleets[vehicle->tuning->model_index].berths, vehicle->berth);
    kw_garage_release(garage, memory, vehicle->tuning);
    vehicle->tuning = NULL;
    kw_pool_free(&vehicles->pool, index);
}
