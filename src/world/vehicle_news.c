// What vehicles did in a tick to the world around them: events, and their weight on loose ground.
#include "world/tick.h"

static void describe_landing(const kw_world *world, const kw_vehicle_slot *vehicle,
                             kw_event *event) {
    const kw_footing *footing = &vehicle->footing;
    int wheel = 0;
    while (wheel + 1 < KW_WHEEL_COUNT && !kw_footing_touches(footing, wheel)) {
        wheel++;
    }
    kw_body ground = footing->grounds[wheel];
    if (kw_pool_holds(&world->stage.bodies.pool, ground.index, ground.generation)) {
        event->target = kw_party_of(world, ground.index);
    }
    event->normal = footing->normals[wheel];
    event->surface = footing->surfaces[wheel];
    event->speed = kw_max(-kw_dot(vehicle->approach, event->normal), 0.0f);
    event->air_time = footing->last_air_time;
}

static void report(kw_world *world, const kw_vehicle_slot *vehicle, int32_t type) {
    kw_view view = kw_view_of(world, vehicle);
    kw_event event = {.tick = world->tick.number,
                      .source = kw_party_of(world, vehicle->body),
                      .position = kw_rigid_origin(view.body),
                      .type = type};
    if (type == KW_EVENT_LANDING) {
        describe_landing(world, vehicle, &event);
    }
    const kw_model *model = vehicle->tuning->model;
    if (model->annotate != NULL) {
        model->annotate(&view, kw_vehicle_model_state(&world->stage.vehicles, vehicle), &event);
    }
    kw_queue_add(&world->events, &event);
}

// As a force through the next tick: a steady load, which the ground's own contacts can hold.
static void press_on_ground(kw_world *world, const kw_vehicle_slot *vehicle, int wheel) {
    const kw_footing *footing = &vehicle->footing;
    kw_bodies *bodies = &world->stage.bodies;
    kw_body handle = footing->grounds[wheel];
    if (!kw_pool_holds(&bodies->pool, handle.index, handle.generation) ||
        !kw_rigid_is_dynamic(&bodies->rigids.items[handle.index])) {
        return;
    }
    kw_rigid *ground = &bodies->rigids.items[handle.index];
    const kw_rigid *body = kw_world_rigid(world, vehicle->body);
    kw_vec3 foot = kw_footing_contact(footing, vehicle->tuning->chassis.wheels, wheel);
    kw_vec3 arm =
        kw_offset(ground->state.center, kw_move(body->state.center, kw_rigid_arm(body, foot)));
    kw_vec3 push = kw_add_scaled(kw_scale(footing->normals[wheel], footing->loads[wheel]),
                                 footing->traction, 1.0f / (float)kw_footing_count(footing));
    kw_vec3 force = kw_scale(push, -body->def.mass * kw_firmness(ground, arm, body->def.mass));
    ground->state.force = kw_add(ground->state.force, force);
    ground->state.torque = kw_add(ground->state.torque, kw_cross(arm, force));
    kw_bodies_refresh(bodies, handle.index, &world->tick);
}

void kw_report_vehicles(kw_world *world) {
    const kw_index_array *active = &world->scratch.near.active;
    for (uint32_t i = 0; i < active->count; i++) {
        if (!world->scratch.near.presences.items[active->items[i]].has_news) {
            continue;
        }
        const kw_rigid *body = kw_world_rigid(world, active->items[i]);
        const kw_vehicle_slot *vehicle = kw_world_vehicle(world, body->vehicle);
        uint32_t events = vehicle->news.events;
        for (int32_t type = 0; events != 0; type++, events >>= 1U) {
            if ((events & 1U) != 0) {
                report(world, vehicle, type);
            }
        }
        for (int wheel = 0; wheel < KW_WHEEL_COUNT; wheel++) {
            press_on_ground(world, vehicle, wheel);
        }
    }
}
