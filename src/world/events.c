#include "world/world.h"

kw_party kw_party_of(const kw_world *world, uint32_t body) {
    const kw_rigid *rigid = kw_world_rigid(world, body);
    kw_party party = {.user_data = rigid->def.user_data,
                      .body = kw_bodies_handle(&world->stage.bodies, body)};
    if (rigid->vehicle != KW_NONE) {
        party.vehicle = (kw_vehicle){rigid->vehicle,
                                     world->stage.vehicles.pool.generations.items[rigid->vehicle]};
    }
    return party;
}

uint32_t kw_world_poll_events(kw_world *world, kw_event *events, uint32_t capacity) {
    return world != NULL && events != NULL ? kw_queue_take(&world->events, events, capacity) : 0;
}

const char *kw_event_name(int32_t type) {
    static const char *const names[] = {
        [KW_EVENT_COLLISION] = "collision",
        [KW_EVENT_ENTER] = "enter",
        [KW_EVENT_EXIT] = "exit",
        [KW_EVENT_TAKEOFF] = "takeoff",
        [KW_EVENT_LANDING] = "landing",
        [KW_EVENT_WATER_ENTER] = "water_enter",
        [KW_EVENT_WATER_EXIT] = "water_exit",
        [KW_EVENT_BOOST] = "boost",
        [KW_EVENT_STALL] = "stall",
        [KW_EVENT_TUMBLE] = "tumble",
        [KW_EVENT_RECOVERY] = "recovery",
    };
    return type >= 0 && (size_t)type < KW_COUNT_OF(names) ? names[type] : "unknown";
}
