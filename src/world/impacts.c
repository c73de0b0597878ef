// What the contacts of a tick came to.
#include "world/tick.h"

// A pair's contacts, weighted by the impulses that they really gave.
typedef struct blow {
    float impulse;
    // Out of b, and from a's origin.
    kw_vec3 push, place;
    float speed;
    uint32_t surface_a, surface_b;
} blow;

static blow sum_contacts(const kw_pair_list *list, const kw_pair *pair) {
    blow sum = {0};
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        const kw_contact *contact = &list->contacts.items[pair->first_contact + k];
        for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
            float impulse = contact->total_impulses[i];
            sum.impulse += impulse;
            sum.push = kw_add_scaled(sum.push, contact->manifold.normal, impulse);
            sum.place = kw_add_scaled(sum.place, contact->manifold.points[i].on_a, impulse);
            if (impulse > 0.0f && contact->closing_speeds[i] > sum.speed) {
                sum.speed = contact->closing_speeds[i];
                sum.surface_a = contact->manifold.surface_a;
                sum.surface_b = contact->manifold.surface_b;
            }
        }
    }
    return sum;
}

static void report(kw_world *world, const kw_pair *pair, const blow *sum) {
    const kw_rigid *a = kw_world_rigid(world, pair->a);
    bool from_a = a->vehicle != KW_NONE;
    kw_event event = {
        .tick = world->tick.number,
        .source = kw_party_of(world, from_a ? pair->a : pair->b),
        .target = kw_party_of(world, from_a ? pair->b : pair->a),
        .position = kw_move(kw_rigid_origin(a), kw_scale(sum->place, 1.0f / sum->impulse)),
        .normal = kw_direction(from_a ? sum->push : kw_neg(sum->push), KW_UP),
        .type = KW_EVENT_COLLISION,
        .speed = sum->speed,
        .impulse = sum->impulse,
        .surface = from_a ? sum->surface_b : sum->surface_a,
    };
    kw_queue_add(&world->events, &event);
}

void kw_report_contacts(kw_world *world) {
    // Slower than this, in m/s, is a touch and not a collision.
    static const float least_speed = 1.0f;
    // A pair that meets again within this long is still in the same collision.
    static const float touch_time = 0.5f;

    kw_pair_list *list = &world->scratch.near.list;
    world->touching_vehicle_pairs = 0;
    for (uint32_t i = 0; i < list->pairs.count; i++) {
        kw_pair *pair = &list->pairs.items[i];
        bool was_touching = pair->memory.touch_time > 0.0f;
        pair->memory.touch_time = kw_max(pair->memory.touch_time - world->tick.seconds, 0.0f);
        blow sum = sum_contacts(list, pair);
        if (!(sum.impulse > FLT_MIN)) {
            continue;
        }
        kw_rigid *a = kw_world_rigid(world, pair->a);
        kw_rigid *b = kw_world_rigid(world, pair->b);
        a->state.pressed = kw_add_scaled(a->state.pressed, sum.push, kw_rigid_inverse_mass(a));
        b->state.pressed = kw_add_scaled(b->state.pressed, sum.push, -kw_rigid_inverse_mass(b));
        world->touching_vehicle_pairs += a->vehicle != KW_NONE && b->vehicle != KW_NONE;
        if (a->vehicle != KW_NONE || b->vehicle != KW_NONE) {
            pair->memory.touch_time = touch_time;
            if (!was_touching && sum.speed > least_speed) {
                report(world, pair, &sum);
            }
        }
    }
}
