// What items meet in a tick, and what they report.
#include "world/tick.h"

static bool overlap(const kw_world *world, uint32_t a, uint32_t b) {
    // The first must be a solid, and is seen down to its wheels if it has any.
    if (kw_world_rigid(world, b)->vehicle != KW_NONE ||
        !kw_rigid_is_dynamic(kw_world_rigid(world, a))) {
        KW_SWAP(uint32_t, a, b);
    }
    return kw_rigid_is_dynamic(kw_world_rigid(world, a)) &&
           kw_visitor_touches(world, &(kw_pair){.a = a, .b = b}, KW_ZERO);
}

static bool spares_owner(const kw_world *world, const kw_held_item *item) {
    kw_body owner = item->def.owner;
    return kw_pool_holds(&world->stage.bodies.pool, owner.index, owner.generation) &&
           (item->def.owner_time > 0.0f || overlap(world, owner.index, item->body));
}

static bool spares(const kw_world *world, uint32_t body, uint32_t other) {
    const kw_held_item *item = kw_item_of(&world->stage.items, body);
    return item != NULL && item->def.owner.index == other && spares_owner(world, item);
}

static bool is_spared(const kw_world *world, const kw_pair *pair) {
    return spares(world, pair->a, pair->b) || spares(world, pair->b, pair->a);
}

static bool is_trigger_to(const kw_world *world, uint32_t body, uint32_t visitor) {
    if (kw_world_rigid(world, visitor)->vehicle == KW_NONE) {
        return false;
    }
    const kw_held_item *item = kw_item_of(&world->stage.items, body);
    return item != NULL && item->def.trigger;
}

static kw_status add_trigger_pair(kw_world *world, uint32_t visitor, uint32_t trigger,
                                  kw_error *error) {
    kw_nearness *near = &world->scratch.near;
    KW_TRY(KW_RESERVE(&world->memory, near->trigger_pairs, near->trigger_pairs.count + 1, error));
    kw_pair *pairs = near->trigger_pairs.items;
    uint64_t key = kw_pair_key(visitor, trigger);
    uint32_t place = near->trigger_pairs.count++;
    for (; place > 0 && kw_pair_key(pairs[place - 1].a, pairs[place - 1].b) > key; place--) {
        pairs[place] = pairs[place - 1];
    }
    pairs[place] = (kw_pair){.a = visitor, .b = trigger};
    return KW_OK;
}

kw_status kw_sift_item_pairs(kw_world *world, kw_error *error) {
    kw_nearness *near = &world->scratch.near;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < near->trigger_pairs.count; i++) {
        if (!is_spared(world, &near->trigger_pairs.items[i])) {
            near->trigger_pairs.items[kept++] = near->trigger_pairs.items[i];
        }
    }
    near->trigger_pairs.count = kept;

    kept = 0;
    for (uint32_t i = 0; i < near->list.pairs.count; i++) {
        kw_pair pair = near->list.pairs.items[i];
        if (is_spared(world, &pair)) {
            continue;
        }
        if (is_trigger_to(world, pair.b, pair.a)) {
            KW_TRY(add_trigger_pair(world, pair.a, pair.b, error));
        } else if (is_trigger_to(world, pair.a, pair.b)) {
            KW_TRY(add_trigger_pair(world, pair.b, pair.a, error));
        } else {
            near->list.pairs.items[kept++] = pair;
        }
    }
    near->list.pairs.count = kept;
    return KW_OK;
}

// The item that reports this pair's hits, or NULL.
static const kw_held_item *reporter_of(const kw_world *world, const kw_pair *pair) {
    if (pair->contact_count == 0 || kw_world_rigid(world, pair->a)->vehicle != KW_NONE ||
        kw_world_rigid(world, pair->b)->vehicle != KW_NONE) {
        return NULL;
    }
    const kw_held_item *item = kw_item_of(&world->stage.items, pair->a);
    if (item == NULL || !item->def.report_hits) {
        item = kw_item_of(&world->stage.items, pair->b);
    }
    return item != NULL && item->def.report_hits ? item : NULL;
}

void kw_drive_items(kw_world *world) {
    for (uint32_t i = 0; i < world->stage.items.count; i++) {
        kw_held_item *item = &world->stage.items.items[i];
        // No body has moved since the pairs were sifted, so this agrees with what was done there.
        if (!spares_owner(world, item)) {
            item->def.owner = (kw_body){0};
        }
        item->def.owner_time = kw_count_down(item->def.owner_time, world->tick.seconds);
        if (item->def.hug.height > 0.0f && kw_rigid_is_dynamic(kw_world_rigid(world, item->body)) &&
            world->scratch.near.presences.items[item->body].active) {
            kw_hug_ground(world, item);
        } else {
            item->up = KW_ZERO;
        }
    }
    // A blow that ran on into the next tick would be reported twice.
    const kw_pair_list *list = &world->scratch.near.list;
    for (uint32_t i = 0; i < list->pairs.count; i++) {
        const kw_pair *pair = &list->pairs.items[i];
        uint32_t count = reporter_of(world, pair) != NULL ? pair->contact_count : 0;
        for (uint32_t k = 0; k < count; k++) {
            list->contacts.items[pair->first_contact + k].decisive = true;
        }
    }
}

// The event of a pair's fastest point that pushed. Its normal is toward `a`.
static kw_event hit_of(const kw_world *world, const kw_pair *pair) {
    const kw_rigid *a = kw_world_rigid(world, pair->a);
    kw_event event = {.tick = world->tick.number, .type = KW_EVENT_COLLISION};
    for (uint32_t k = 0; k < pair->contact_count; k++) {
        const kw_contact *contact =
            &world->scratch.near.list.contacts.items[pair->first_contact + k];
        const kw_manifold *manifold = &contact->manifold;
        for (uint32_t i = 0; i < manifold->point_count; i++) {
            event.impulse += contact->total_impulses[i];
            if (contact->total_impulses[i] > 0.0f && contact->closing_speeds[i] > event.speed) {
                event.speed = contact->closing_speeds[i];
                float wait = kw_clamp(manifold->points[i].separation / event.speed, 0.0f,
                                      world->tick.seconds);
                event.position =
                    kw_move(kw_rigid_origin(a),
                            kw_add_scaled(manifold->points[i].on_a, a->state.velocity, wait));
                event.normal = manifold->normal;
                event.surface = reporter_of(world, pair)->body == pair->a ? manifold->surface_b
                                                                          : manifold->surface_a;
            }
        }
    }
    return event;
}

void kw_report_item_hits(kw_world *world) {
    const kw_pair_list *list = &world->scratch.near.list;
    for (uint32_t i = 0; i < list->pairs.count; i++) {
        const kw_pair *pair = &list->pairs.items[i];
        const kw_held_item *item = reporter_of(world, pair);
        if (item == NULL) {
            continue;
        }
        kw_event event = hit_of(world, pair);
        if (event.speed >= item->def.min_hit_speed) {
            event.source = kw_party_of(world, item->body);
            event.target = kw_party_of(world, kw_pair_other(pair, item->body));
            event.normal = item->body == pair->a ? event.normal : kw_neg(event.normal);
            kw_queue_add(&world->events, &event);
        }
    }
}

enum {
    HUG_COLOR = 0x40ffa0,
    OWNER_COLOR = 0xc080ff,
    TARGET_COLOR = 0xff6060
};

static void draw_link(const kw_world *world, kw_point from, kw_body to, uint32_t color,
                      const kw_drawer *drawer) {
    if (kw_pool_holds(&world->stage.bodies.pool, to.index, to.generation)) {
        drawer->line(drawer->context, from, kw_world_rigid(world, to.index)->state.center, color);
    }
}

void kw_draw_items(const kw_world *world, const kw_drawer *drawer) {
    for (uint32_t i = 0; i < world->stage.items.count; i++) {
        const kw_held_item *item = &world->stage.items.items[i];
        kw_point center = kw_world_rigid(world, item->body)->state.center;
        if (!kw_is_zero(item->up)) {
            drawer->line(drawer->context, center,
                         kw_move(center, kw_scale(item->up, -item->def.hug.height)), HUG_COLOR);
        }
        draw_link(world, center, item->def.owner, OWNER_COLOR, drawer);
        draw_link(world, center, item->def.target, TARGET_COLOR, drawer);
    }
}
