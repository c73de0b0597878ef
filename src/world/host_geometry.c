// A tick of a world that moves its own bodies, and meets the host's geometry through callbacks.
// Every callback but `push` runs before the tick has changed anything, so a bad answer refuses it.
#include "world/host.h"

static kw_status check_count(uint32_t count, const char *callback, kw_error *error) {
    return count <= KW_MAX_HOST_ANSWERS
               ? KW_OK
               : kw_fail(error, KW_ERROR_ARGUMENT, "the host's %s returned %u, but must be 0 to %d",
                         callback, (unsigned)count, KW_MAX_HOST_ANSWERS);
}

kw_status kw_ask_host(const kw_world *world, const kw_host_cast *cast,
                      kw_host_hit hits[KW_MAX_HOST_ANSWERS], uint32_t *count, kw_error *error) {
    const kw_host_def *def = &world->host->def;
    *count = def->cast(def->context, cast, hits);
    KW_TRY(check_count(*count, "cast", error));
    for (uint32_t i = 0; i < *count; i++) {
        KW_TRY(kw_blame_item(kw_check_hit(world, &hits[i], cast->is_ray != 0, error),
                             "the host's hits", i, error));
    }
    return KW_OK;
}

static kw_status gather_hits(kw_world *world, kw_error *error) {
    kw_host *host = world->host;
    KW_TRY(kw_list_casts(world, error));
    host->hits.count = 0;
    for (uint32_t i = 0; i < host->casts.count; i++) {
        KW_TRY(
            KW_RESERVE(&world->memory, host->hits, host->hits.count + KW_MAX_HOST_ANSWERS, error));
        uint32_t count;
        KW_TRY(kw_ask_host(world, &host->casts.items[i], &host->hits.items[host->hits.count],
                           &count, error));
        for (uint32_t k = 0; k < count; k++) {
            KW_PUSH(host->hits)->cast = i;
        }
    }
    return KW_OK;
}

static kw_status check_answer(const kw_world *world, const kw_host_cast *sweep,
                              const kw_host_contact *contact, kw_error *error) {
    KW_TRY(kw_check_contact(world, contact, error));
    if (contact->a.index != sweep->caster.index) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "a is another body, but must be the caster");
    }
    return kw_is_stand_in(kw_world_rigid(world, contact->b.index))
               ? KW_OK
               : kw_fail(error, KW_ERROR_ARGUMENT,
                         "b must be a stand-in: not a vehicle, and with a filter.mask of 0");
}

static kw_status ask_for_contacts(kw_world *world, const kw_host_cast *sweep, kw_error *error) {
    kw_host *host = world->host;
    KW_TRY(KW_RESERVE(&world->memory, host->contacts, host->contacts.count + KW_MAX_HOST_ANSWERS,
                      error));
    const kw_host_contact *found = &host->contacts.items[host->contacts.count];
    uint32_t count =
        host->def.collide(host->def.context, sweep, &host->contacts.items[host->contacts.count]);
    KW_TRY(check_count(count, "collide", error));
    uint32_t mask = kw_world_rigid(world, sweep->caster.index)->def.filter.mask;
    for (uint32_t i = 0; i < count; i++) {
        kw_host_contact contact = found[i];
        KW_TRY(kw_blame_item(check_answer(world, sweep, &contact, error), "the host's contacts", i,
                             error));
        if ((mask & kw_world_rigid(world, contact.b.index)->def.filter.category) != 0) {
            *KW_PUSH(host->contacts) = contact;
        }
    }
    return KW_OK;
}

static kw_status gather_contacts(kw_world *world, kw_error *error) {
    kw_host *host = world->host;
    const kw_index_array *active = &world->scratch.near.active;
    host->contacts.count = 0;
    for (uint32_t i = 0; i < active->count; i++) {
        const kw_rigid *body = kw_world_rigid(world, active->items[i]);
        if (!kw_rigid_is_dynamic(body) || kw_is_stand_in(body)) {
            continue;
        }
        kw_host_cast sweep = {.start = kw_rigid_pose(body),
                              .shape = body->def.shape,
                              .caster = kw_bodies_handle(&world->stage.bodies, active->items[i]),
                              .travel = body->travel};
        KW_TRY(host->def.collide != NULL ? ask_for_contacts(world, &sweep, error)
                                         : kw_feel_for_contacts(world, &sweep, error));
    }
    return kw_seat_contacts(world, host->contacts.items, host->contacts.count, error);
}

static bool is_the_hosts(const kw_pair_list *list, const kw_pair *pair) {
    return pair->contact_count > 0 &&
           list->contacts.items[pair->first_contact].manifold.piece_a == KW_NONE;
}

// In both ticks the host's pairs follow the world's own, in order of key.
static void warm_start(kw_world *world) {
    kw_nearness *near = &world->scratch.near;
    const kw_pair_list *last = &world->stage.pairs;
    uint32_t next = 0;
    for (uint32_t i = world->host->first_pair; i < near->list.pairs.count; i++) {
        kw_pair *pair = &near->list.pairs.items[i];
        uint64_t key = kw_pair_key(pair->a, pair->b);
        for (; next < last->pairs.count; next++) {
            const kw_pair *old = &last->pairs.items[next];
            if (is_the_hosts(last, old) && kw_pair_key(old->a, old->b) >= key) {
                if (kw_pair_key(old->a, old->b) == key) {
                    kw_remember_pair(near, &world->stage.bodies, pair, last, old);
                }
                break;
            }
        }
    }
}

static void list_pushes(kw_world *world) {
    kw_host *host = world->host;
    host->impulses.count = 0;
    for (uint32_t i = 0; i < host->paces.count; i++) {
        const kw_rigid *body = kw_world_rigid(world, i);
        if (kw_is_stand_in(body)) {
            kw_list_impulse(world, i, body->state.velocity, body->state.spin, KW_ZERO);
        }
    }
}

kw_status kw_run_tick_on_host_geometry(kw_world *world, kw_error *error) {
    kw_host *host = world->host;
    if (host->def.cast == NULL) {
        return kw_fail(error, KW_ERROR_STATE,
                       "the host has no cast callback: step the world with kw_host_begin, "
                       "kw_host_act and kw_host_end");
    }
    if (host->phase != KW_BETWEEN_STEPS) {
        return kw_fail(error, KW_ERROR_STATE, "the host's step must end before another begins");
    }
    KW_TRY(kw_reserve_paces(world, error));
    kw_note_paces(world);
    KW_TRY(kw_sense(world, error));
    KW_TRY(gather_hits(world, error));
    KW_TRY(gather_contacts(world, error));
    warm_start(world);
    KW_TRY(kw_judge(world, error));
    KW_TRY(kw_prepare(world, error));
    kw_take_hits(world, host->hits.items, host->hits.count);
    kw_hold_stand_ins_up(world);
    kw_act(world);
    kw_conclude(world);

    list_pushes(world);
    for (uint32_t i = 0; host->def.push != NULL && i < host->impulses.count; i++) {
        host->def.push(host->def.context, &host->impulses.items[i]);
    }
    return KW_OK;
}
