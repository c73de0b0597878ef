// Boost pads, item boxes and three items, as a game would build them: each is a trigger, and acts
// through kartwheel/effects.h. All of it is plain data that runs in the tick, so it rolls back.
#ifndef KARTWHEEL_EXAMPLES_RACE_ITEMS_H
#define KARTWHEEL_EXAMPLES_RACE_ITEMS_H

#include <kartwheel/kartwheel.h>
#include <kartwheel/race.h>

#include <math.h>
#include <stdbool.h>

enum {
    ITEM_NONE,
    ITEM_PAD,
    ITEM_BOX,
    ITEM_TURBO,
    ITEM_OIL,
    ITEM_ROCKET
};

enum {
    ITEM_RACERS = 8,
    // Stretches of the track, of which each has a pad and every other has a row of boxes.
    ITEM_MAX_STRETCHES = 40,
    ITEM_BOXES_IN_A_ROW = 4,
    // Oil and rockets, which come first among the things.
    ITEM_MAX_LOOSE = 16,
    ITEM_MAX_THINGS = ITEM_MAX_LOOSE + ITEM_MAX_STRETCHES * (1 + ITEM_BOXES_IN_A_ROW),
    ITEM_PAD_SURFACE = 2
};

// Something on the track. Its body's user data is its index.
typedef struct item_thing {
    int kind;
    kw_body body;
    double distance;
    float offset;
    // Seconds until a box is back, or oil or a rocket is gone.
    float timer;
    // Of a rocket: who fired it, and at whom.
    uint32_t owner, target;
} item_thing;

typedef struct item_racer {
    int held;
    float held_for;
    unsigned used, struck;
} item_racer;

typedef struct items {
    kw_world *world;
    const kw_track *track;
    double length;
    // Of the vehicles: everything is made to suit them.
    kw_vec3 size;
    float top_speed;
    uint32_t dice, count;
    item_thing things[ITEM_MAX_THINGS];
    item_racer racers[ITEM_RACERS];
} items;

static inline kw_pose item_pose(const items *all, const item_thing *thing) {
    kw_pose pose = {0};
    (void)kw_track_pose(all->track, thing->distance, thing->offset, 0.0f, &pose, NULL);
    return pose;
}

// From one distance forward to another, round the lap.
static inline double item_gap(const items *all, double from, double to) {
    return to - from - all->length * floor((to - from) / all->length);
}

static inline void item_place(items *all, uint32_t index, item_thing thing, kw_error *error) {
    float width = (thing.kind == ITEM_PAD ? 2.5f : 1.0f) * all->size.x;
    kw_body_def def = kw_body_defaults();
    def.trigger = 1;
    def.motion = thing.kind == ITEM_ROCKET ? KW_MOTION_KINEMATIC : KW_MOTION_STATIC;
    def.shape = kw_shape_box((kw_vec3){width, 2.0f, width});
    def.shape.surface = thing.kind == ITEM_PAD ? ITEM_PAD_SURFACE : 0;
    def.user_data = index;
    kw_pose pose = item_pose(all, &thing);
    thing.body = kw_body_create(all->world, &def, &pose, error);
    all->things[index] = thing;
}

static inline void item_remove(items *all, item_thing *thing, kw_error *error) {
    kw_body_destroy(all->world, thing->body, error);
    thing->kind = ITEM_NONE;
}

// The place in a stretch that has the straightest run after it.
static inline kw_track_place item_straightest(const items *all, double from, double length) {
    kw_track_place best = {0}, place;
    float least = INFINITY;
    for (int i = 0; i < 16; i++) {
        double distance = from + length * i / 16.0;
        float bend = 0.0f;
        for (int k = 8; k >= 0; k--) {
            (void)kw_track_at(all->track, distance + 0.25 * k * all->top_speed, &place, NULL);
            bend += fabsf(place.curvature);
        }
        best = bend < least ? place : best;
        least = fminf(bend, least);
    }
    return best;
}

static inline void items_lay_out(items *all, kw_world *world, const kw_track *track,
                                 const kw_vehicle_def *vehicle, kw_error *error) {
    kw_track_info info;
    (void)kw_track_read(track, &info, NULL);
    *all = (items){.world = world,
                   .track = track,
                   .length = info.length,
                   .size = vehicle->chassis.size,
                   .top_speed = vehicle->drive.top_speed,
                   .count = ITEM_MAX_LOOSE};
    kw_surface_def pad = kw_surface_defaults();
    pad.boost = 1.0f;
    kw_world_set_surface(world, ITEM_PAD_SURFACE, &pad, error);

    double lap = info.finish - info.start;
    int stretches = (int)fmin(lap / (10.0 * all->top_speed), ITEM_MAX_STRETCHES);
    for (int i = 0; i < stretches; i++) {
        double length = lap / stretches, from = info.start + i * length;
        kw_track_place place = item_straightest(all, from + 0.1 * length, 0.7 * length);
        float offset = i % 2 == 0 ? 0.4f * place.left : -0.4f * place.right;
        item_place(all, all->count++,
                   (item_thing){.kind = ITEM_PAD, .distance = place.distance, .offset = offset},
                   error);
        (void)kw_track_at(track, from + 0.9 * length, &place, NULL);
        for (int k = 0; k < ITEM_BOXES_IN_A_ROW && i % 2 == 0; k++) {
            offset =
                (place.left + place.right) * ((float)k + 0.5f) / ITEM_BOXES_IN_A_ROW - place.right;
            item_place(all, all->count++,
                       (item_thing){.kind = ITEM_BOX, .distance = place.distance, .offset = offset},
                       error);
        }
    }
}

// The leaders get oil, and those behind get what helps them to catch up.
static inline int item_draw(items *all, uint32_t place) {
    all->dice = all->dice * 1664525U + 1013904223U;
    uint32_t luck = place + (all->dice >> 16U) % ITEM_RACERS;
    if (luck < 5) {
        return ITEM_OIL;
    }
    return luck < 9 ? ITEM_ROCKET : ITEM_TURBO;
}

// For a KW_EVENT_ENTER, of a racer who is in `place`. A pad needs no code.
static inline void items_touch(items *all, const kw_event *event, uint32_t place, kw_error *error) {
    item_thing *thing = &all->things[event->target.user_data];
    item_racer *racer = &all->racers[event->source.user_data];
    bool is_rocket = thing->kind == ITEM_ROCKET && thing->owner != event->source.user_data;
    if (thing->kind == ITEM_BOX && thing->timer <= 0.0f && racer->held == ITEM_NONE) {
        racer->held = item_draw(all, place);
        racer->held_for = 0.0f;
        thing->timer = 1.0f;
    } else if (thing->kind == ITEM_OIL || is_rocket) {
        kw_vehicle_spin_out(all->world, event->source.vehicle, 1.0f, 1, error);
        kw_vehicle_knock_up(all->world, event->source.vehicle, is_rocket ? 0.5f : 0.0f, error);
        racer->struck++;
        item_remove(all, thing, error);
    }
}

// Rockets fly along the track, and close in on their targets across it.
static inline void items_move(items *all, const kw_track_place *racers, float seconds,
                              kw_error *error) {
    for (item_thing *thing = all->things; thing < all->things + all->count; thing++) {
        thing->timer = fmaxf(thing->timer - seconds, 0.0f);
        if ((thing->kind == ITEM_OIL || thing->kind == ITEM_ROCKET) && thing->timer <= 0.0f) {
            item_remove(all, thing, error);
        } else if (thing->kind == ITEM_ROCKET) {
            thing->distance += 1.8f * all->top_speed * seconds;
            thing->offset += (racers[thing->target].offset - thing->offset) * 3.0f * seconds;
            kw_pose pose = item_pose(all, thing);
            kw_body_teleport(all->world, thing->body, &pose, error);
        }
    }
}

// Adds the oil to a driver's field, as hazards. Returns how many it added.
static inline uint32_t items_hazards(const items *all, kw_vehicle_state hazards[ITEM_MAX_LOOSE]) {
    uint32_t count = 0;
    for (const item_thing *thing = all->things; thing < all->things + ITEM_MAX_LOOSE; thing++) {
        if (thing->kind == ITEM_OIL) {
            hazards[count++] = (kw_vehicle_state){.pose = item_pose(all, thing)};
        }
    }
    return count;
}

// Makes the next pad the driver's goal. A second of boost is worth about a third of a second.
static inline void items_aim(const items *all, kw_driver *driver, double distance) {
    double nearest = INFINITY;
    for (const item_thing *thing = all->things; thing < all->things + all->count; thing++) {
        if (thing->kind == ITEM_PAD && item_gap(all, distance, thing->distance) < nearest) {
            nearest = item_gap(all, distance, thing->distance);
            driver->goal.distance = thing->distance;
            driver->goal.offset = thing->offset;
            driver->goal.worth = 0.3f * all->top_speed;
        }
    }
}

static inline bool item_let_loose(items *all, item_thing thing, kw_error *error) {
    for (uint32_t i = 0; i < ITEM_MAX_LOOSE; i++) {
        if (all->things[i].kind == ITEM_NONE) {
            item_place(all, i, thing, error);
            return true;
        }
    }
    return false;
}

// The nearest racer within `range` metres ahead, or behind if that is negative, or else `self`.
static inline uint32_t item_nearest(const items *all, const kw_track_place *racers, uint32_t self,
                                    double range) {
    uint32_t nearest = self;
    double least = fabs(range), here = racers[self].distance;
    for (uint32_t i = 0; i < ITEM_RACERS; i++) {
        double gap = range > 0.0 ? item_gap(all, here, racers[i].distance)
                                 : item_gap(all, racers[i].distance, here);
        if (gap > 2.0 * all->size.z && gap < least) {
            nearest = i;
            least = gap;
        }
    }
    return nearest;
}

// An AI's use of what it holds: a turbo on a straight, and the rest when a rival is in range
// or it has waited long enough.
static inline void items_use(items *all, const kw_track_place *racers, uint32_t self,
                             kw_vehicle vehicle, const kw_input *input, float seconds,
                             kw_error *error) {
    item_racer *racer = &all->racers[self];
    racer->held_for += seconds;
    if (racer->held == ITEM_NONE || racer->held_for < 1.0f) {
        return;
    }
    item_thing thing = {.kind = racer->held,
                        .distance = racers[self].distance,
                        .offset = racers[self].offset,
                        .owner = self};
    bool is_used = false, is_bored = racer->held_for > 10.0f;
    if (racer->held == ITEM_TURBO) {
        is_used = input->brake == 0.0f && fabsf(input->steer) < 0.2f &&
                  kw_vehicle_boost(all->world, vehicle, 2.0f, error) == KW_OK;
    } else if (racer->held == ITEM_OIL) {
        thing.distance -= 1.5f * all->size.z;
        thing.timer = 20.0f;
        is_used = (is_bored || item_nearest(all, racers, self, -all->top_speed) != self) &&
                  item_let_loose(all, thing, error);
    } else {
        thing.timer = 4.0f;
        thing.target = item_nearest(all, racers, self, 2.0 * all->top_speed);
        is_used = (is_bored || thing.target != self) && item_let_loose(all, thing, error);
    }
    racer->used += is_used;
    racer->held = is_used ? ITEM_NONE : racer->held;
}

#endif
