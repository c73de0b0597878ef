// Which bodies are in touch, and the events that say so.
#include "jelly/world.h"

#include <string.h>

// A wobbling jelly lifts off and lands many times in what a player sees as one touch.
static const float linger_seconds = 0.1f;

static kw_jelly_event event_for(const kw_jelly_store *store, kw_jelly_touch touch, int32_t type) {
    kw_jelly_event event = {.tick = store->tick, .type = type};
    for (int side = 0; side < 2; side++) {
        event.bodies[side] = kw_jelly_handle(store, touch.bodies[side]);
        event.user_data[side] = store->bodies.items[touch.bodies[side]].def.user_data;
    }
    return event;
}

// The place of the first touch that does not come before `wanted`.
static uint32_t find_touch(const kw_jelly_store *store, const kw_jelly_touch *wanted) {
    uint64_t key = kw_jelly_touch_key(wanted);
    uint32_t low = 0;
    for (uint32_t left = store->touches.count; left > 0; left /= 2) {
        uint32_t before = kw_jelly_touch_key(&store->touches.items[low + left / 2]) < key;
        low += before * (left - left / 2);
    }
    return low;
}

static bool is_at(const kw_jelly_store *store, uint32_t place, const kw_jelly_touch *wanted) {
    return place < store->touches.count &&
           kw_jelly_touch_key(&store->touches.items[place]) == kw_jelly_touch_key(wanted);
}

kw_jelly_touch *kw_jelly_touch_between(const kw_jelly_store *store, uint32_t a, uint32_t b) {
    kw_jelly_touch wanted = {.bodies = {kw_min_u32(a, b), kw_max_u32(a, b)}};
    uint32_t place = find_touch(store, &wanted);
    return is_at(store, place, &wanted) ? &store->touches.items[place] : NULL;
}

void kw_jelly_note_touch(kw_jelly *world, uint32_t a, uint32_t b, kw_point2 position,
                         kw_vec2 normal, float speed) {
    kw_jelly_store *store = &world->store;
    store->bodies.items[a].touched = store->bodies.items[b].touched = store->tick;
    kw_jelly_touch touch = {.bodies = {kw_min_u32(a, b), kw_max_u32(a, b)}, .tick = store->tick};
    uint32_t place = find_touch(store, &touch);
    kw_jelly_touch *found = &store->touches.items[place];
    if (is_at(store, place, &touch)) {
        found->tick = store->tick;
        return;
    }
    if (store->touches.count >= store->masses.count * KW_JELLY_TOUCHES) {
        world->events.dropped++;
        return;
    }
    memmove(found + 1, found, (store->touches.count++ - place) * sizeof touch);
    *found = touch;
    kw_jelly_event event = event_for(store, touch, KW_JELLY_EVENT_TOUCH);
    event.position = position;
    event.normal = kw_scale2(normal, a < b ? 1.0f : -1.0f);
    event.speed = kw_max(speed, 0.0f);
    kw_queue_add(&world->events, &event);
}

void kw_jelly_end_touches(kw_jelly *world, uint32_t doomed) {
    kw_jelly_store *store = &world->store;
    uint64_t linger = (uint64_t)(linger_seconds * world->def.tick_hz + 0.5f);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < store->touches.count; i++) {
        kw_jelly_touch touch = store->touches.items[i];
        if (touch.bodies[0] == doomed || touch.bodies[1] == doomed ||
            store->tick - touch.tick >= linger) {
            kw_jelly_event event = event_for(store, touch, KW_JELLY_EVENT_PART);
            kw_queue_add(&world->events, &event);
        } else {
            store->touches.items[kept++] = touch;
        }
    }
    store->touches.count = kept;
}

uint32_t kw_jelly_poll_events(kw_jelly *world, kw_jelly_event *events, uint32_t capacity) {
    return world != NULL && events != NULL ? kw_queue_take(&world->events, events, capacity) : 0;
}
