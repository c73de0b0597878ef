// Who entered and left each trigger in a tick.
#include "world/tick.h"

static uint64_t key_of(const kw_visit *visit) {
    return kw_pair_key(visit->visitor.body.index, visit->trigger.body.index);
}

static bool same_body(kw_body a, kw_body b) {
    return a.index == b.index && a.generation == b.generation;
}

static void report(kw_world *world, int32_t type, const kw_visit *visit) {
    kw_event event = {.tick = world->tick.number,
                      .source = visit->visitor,
                      .target = visit->trigger,
                      .position = visit->position,
                      .type = type};
    kw_queue_add(&world->events, &event);
}

bool kw_visitor_touches(const kw_world *world, const kw_pair *pair, kw_vec3 way) {
    const kw_rigid *visitor = kw_world_rigid(world, pair->a);
    kw_placed trigger = kw_rigid_placed(kw_world_rigid(world, pair->b));
    kw_placed placed = kw_rigid_placed(visitor);
    kw_shape box;
    if (visitor->vehicle != KW_NONE) {
        // Down to the wheels' feet, so that a pad which the chassis passes over still counts.
        kw_bounds outline = kw_world_vehicle(world, visitor->vehicle)->tuning->chassis.outline;
        box = kw_shape_box(kw_sub(outline.upper, outline.lower));
        placed.shape = &box;
        placed.origin =
            kw_move(visitor->state.center, kw_rigid_arm(visitor, kw_bounds_center(outline)));
    }
    return kw_sweep_touches(&placed, way, &trigger);
}

static void follow_pair(kw_world *world, const kw_pair *pair, const kw_visit *earlier) {
    const kw_rigid *visitor = kw_world_rigid(world, pair->a);
    const kw_rigid *trigger = kw_world_rigid(world, pair->b);
    kw_visit visit = {kw_party_of(world, pair->a), kw_party_of(world, pair->b),
                      kw_rigid_origin(visitor)};
    bool was_inside = earlier != NULL && same_body(earlier->visitor.body, visit.visitor.body) &&
                      same_body(earlier->trigger.body, visit.trigger.body);
    if (earlier != NULL && !was_inside) {
        report(world, KW_EVENT_EXIT, earlier);
    }
    bool inside = kw_visitor_touches(world, pair, KW_ZERO);
    // A fast vehicle can be through a thin gate within the tick.
    kw_vec3 way_back = kw_sub(trigger->state.moved, visitor->state.moved);
    bool entered = !was_inside &&
                   (inside || (!kw_is_zero(way_back) && kw_visitor_touches(world, pair, way_back)));
    if (entered) {
        report(world, KW_EVENT_ENTER, &visit);
    }
    if (entered && visitor->vehicle != KW_NONE) {
        kw_conditions_boost(
            &kw_world_vehicle(world, visitor->vehicle)->conditions,
            kw_surface_of(&world->stage.effects.surfaces, trigger->def.shape.surface)->boost);
    }
    if (inside) {
        *KW_PUSH(world->scratch.visits) = visit;
    } else if (was_inside || entered) {
        report(world, KW_EVENT_EXIT, &visit);
    }
}

void kw_report_triggers(kw_world *world) {
    const kw_visit_array *last = &world->stage.visits;
    const kw_nearness *near = &world->scratch.near;
    world->scratch.visits.count = 0;
    uint32_t next = 0;
    for (uint32_t i = 0; i < near->trigger_pairs.count; i++) {
        const kw_pair *pair = &near->trigger_pairs.items[i];
        uint64_t key = kw_pair_key(pair->a, pair->b);
        for (; next < last->count && key_of(&last->items[next]) < key; next++) {
            report(world, KW_EVENT_EXIT, &last->items[next]);
        }
        bool known = next < last->count && key_of(&last->items[next]) == key;
        follow_pair(world, pair, known ? &last->items[next++] : NULL);
    }
    for (; next < last->count; next++) {
        report(world, KW_EVENT_EXIT, &last->items[next]);
    }
    KW_SWAP(kw_visit_array, world->stage.visits, world->scratch.visits);
}
