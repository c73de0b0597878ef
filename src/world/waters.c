// Water's part in a tick.
#include "world/world.h"

#include "dynamics/buoyancy.h"

#include <string.h>

// A body has left the water once it is this far clear of it, in metres, so a bob is no exit.
static const float exit_clearance = 0.05f;

void kw_waters_free(kw_waters *waters, kw_memory *memory) {
    KW_FREE(memory, waters->pool.generations);
    KW_FREE(memory, waters->seas);
    KW_FREE(memory, waters->bathers);
    KW_FREE(memory, waters->samples);
}

kw_status kw_waters_reserve(kw_waters *waters, kw_memory *memory, uint32_t bodies,
                            uint32_t vehicles, kw_error *error) {
    KW_TRY(KW_RESERVE(memory, waters->bathers, bodies, error));
    return KW_RESERVE(memory, waters->samples, vehicles, error);
}

void kw_waters_sample(const kw_waters *waters, double time, const kw_point *points,
                      const float *reaches, uint32_t count, kw_water_sample *samples) {
    memset(samples, 0, count * sizeof *samples);
    for (uint32_t i = 0; i < waters->pool.generations.count; i++) {
        if (kw_pool_is_live(&waters->pool, i)) {
            kw_water handle = {i, waters->pool.generations.items[i]};
            kw_sea_sample(&waters->seas.items[i], handle, time, points, reaches, count, samples);
        }
    }
}

const kw_buoyancy_def *kw_buoyancy_of(const kw_world *world, uint32_t body) {
    const kw_waters *waters = &world->stage.waters;
    return body < waters->bathers.capacity && waters->bathers.items[body].buoyancy.size != 0
               ? &waters->bathers.items[body].buoyancy
               : NULL;
}

static const kw_chassis *chassis_of(const kw_world *world, const kw_rigid *body) {
    return body->vehicle != KW_NONE ? &kw_world_vehicle(world, body->vehicle)->tuning->chassis
                                    : NULL;
}

kw_bounds kw_wet_box(const kw_world *world, uint32_t body) {
    const kw_rigid *rigid = kw_world_rigid(world, body);
    const kw_buoyancy_def *def = kw_buoyancy_of(world, body);
    if (def != NULL && !kw_is_zero(def->box)) {
        return kw_bounds_around(def->center, kw_scale(def->box, 0.5f));
    }
    // A vehicle's reach takes in its wheels.
    return rigid->vehicle != KW_NONE ? kw_shape_bounds(&rigid->def.shape) : rigid->build.reach;
}

// Twice the box's own radius: a boat still steers a little above the surface.
static float reach_of(const kw_rigid *body, kw_bounds box) {
    kw_vec3 farthest = kw_max3(kw_abs3(kw_sub(box.lower, body->build.center)),
                               kw_abs3(kw_sub(box.upper, body->build.center)));
    return 2.0f * kw_length(farthest) + exit_clearance;
}

float kw_water_reach(const kw_world *world, uint32_t body) {
    return reach_of(kw_world_rigid(world, body), kw_wet_box(world, body));
}

// As the tick begins.
static double time_of(const kw_world *world) {
    return (double)(world->tick.number - 1) / (double)world->def.tick_hz;
}

static void report(kw_world *world, uint32_t index, int32_t type, const kw_water_sample *water) {
    const kw_rigid *body = kw_world_rigid(world, index);
    const kw_waters *waters = &world->stage.waters;
    kw_vec3 slide = kw_sub(body->state.velocity, water->velocity);
    kw_event event = {.tick = world->tick.number,
                      .source = kw_party_of(world, index),
                      .target.user_data = waters->bathers.items[index].user_data,
                      .position = water->found ? water->point : body->state.center,
                      .normal = water->normal,
                      .type = type,
                      .speed = fabsf(kw_dot(slide, water->normal)),
                      .surface = water->surface};
    kw_queue_add(&world->events, &event);
}

// Passing from one water straight into another is no exit, so a river can be made of stretches.
static void note_crossing(kw_world *world, uint32_t index, const kw_water_sample *water,
                          float keel_depth) {
    kw_waters *waters = &world->stage.waters;
    kw_bather *bather = &waters->bathers.items[index];
    bool was_wet = bather->water.generation != 0;
    if (water->found && keel_depth > (was_wet ? -exit_clearance : 0.0f)) {
        bather->water = water->water;
        bather->user_data = waters->seas.items[water->water.index].def.user_data;
        if (!was_wet) {
            report(world, index, KW_EVENT_WATER_ENTER, water);
        }
    } else if (was_wet) {
        report(world, index, KW_EVENT_WATER_EXIT, water);
        bather->water = (kw_water){0};
        bather->user_data = 0;
    }
}

static void bathe(kw_world *world, uint32_t index, kw_bounds bounds, const kw_water_sample *water) {
    // A bob is slow at both ends, so only one whose swing is slower than this, in m/s, may sleep.
    static const float settled_speed = 5e-4f;

    kw_waters *waters = &world->stage.waters;
    kw_rigid *body = kw_world_rigid(world, index);
    const kw_chassis *chassis = chassis_of(world, body);
    if (chassis != NULL) {
        waters->samples.items[body->vehicle] = *water;
    }
    if (!water->found) {
        note_crossing(world, index, water, 0.0f);
        return;
    }
    kw_float_box box =
        kw_float_box_of(body, kw_bounds_center(bounds), kw_sub(bounds.upper, bounds.lower));
    kw_immersion immersion = kw_immerse(&box, water, world->tick.gravity);
    note_crossing(world, index, water, immersion.keel_depth);

    const kw_buoyancy_def *def = kw_buoyancy_of(world, index);
    bool is_boat = chassis != NULL && chassis->floats;
    bool bobs = immersion.share > 0.0f &&
                kw_length_squared(body->state.velocity) > settled_speed * settled_speed;
    if ((def != NULL || is_boat) && (bobs || !waters->seas.items[water->water.index].still)) {
        body->state.still_time = 0.0f;
    }
    if (def != NULL && !is_boat) {
        kw_buoyancy_result push = kw_buoy(def, &box, &immersion, &world->tick);
        kw_motion *motion = &world->scratch.movers.items[index].motion;
        body->state.force = kw_add_scaled(body->state.force, push.acceleration, body->def.mass);
        motion->spin = kw_add_scaled(motion->spin, push.angular_acceleration, world->tick.seconds);
    }
}

void kw_bathe_bodies(kw_world *world) {
    const kw_index_array *active = &world->scratch.near.active;
    for (uint32_t next = 0; next < active->count;) {
        uint32_t slots[KW_SEA_BATCH], count = 0;
        kw_bounds boxes[KW_SEA_BATCH];
        kw_point points[KW_SEA_BATCH];
        float reaches[KW_SEA_BATCH];
        for (; next < active->count && count < KW_SEA_BATCH; next++) {
            const kw_rigid *body = kw_world_rigid(world, active->items[next]);
            if (kw_rigid_is_dynamic(body)) {
                slots[count] = active->items[next];
                boxes[count] = kw_wet_box(world, slots[count]);
                reaches[count] = reach_of(body, boxes[count]);
                points[count++] = body->state.center;
            }
        }
        kw_water_sample samples[KW_SEA_BATCH];
        if (count > 0) {
            kw_waters_sample(&world->stage.waters, time_of(world), points, reaches, count, samples);
        }
        for (uint32_t i = 0; i < count; i++) {
            bathe(world, slots[i], boxes[i], &samples[i]);
        }
    }
}

// Until the body's underside falls to the still level.
static float fall_time(const kw_sea *sea, const kw_rigid *body, kw_vec3 gravity) {
    kw_vec3 up = sea->axes.y;
    float height = (float)kw_sea_local(sea, body->state.center).y + body->build.reach.lower.y -
                   body->build.center.y;
    float rise = kw_dot(body->state.velocity, up);
    float pull = -kw_dot(gravity, up);
    float arrival = sqrtf(kw_max(rise * rise + 2.0f * pull * height, 0.0f));
    return pull > FLT_EPSILON ? kw_max((rise + arrival) / pull, 0.0f) : 0.0f;
}

bool kw_cast_at_water(const kw_world *world, uint32_t body, const kw_cast *cast, kw_cast_hit *hit) {
    const kw_waters *waters = &world->stage.waters;
    const kw_rigid *rigid = kw_world_rigid(world, body);
    if (!kw_waters_exist(waters) || !chassis_of(world, rigid)->floats) {
        return false;
    }
    bool met = false;
    for (uint32_t i = 0; i < waters->pool.generations.count; i++) {
        if (kw_pool_is_live(&waters->pool, i)) {
            const kw_sea *sea = &waters->seas.items[i];
            double time = time_of(world) + (double)fall_time(sea, rigid, world->tick.gravity);
            met = kw_sea_cast(sea, time, rigid->state.center, cast, hit) || met;
        }
    }
    return met;
}
