// The tick in three parts, for a host that moves the bodies.
//
// Acting runs an ordinary tick of one substep up to the point where bodies would move, and hands
// back the changes of velocity. Ending puts the host's motion in the place of that tick's own. It
// judges the contacts anew, so nothing that points into the world is kept while the game has it.
#include "world/host.h"

#include "base/float_mode.h"

static kw_status check_turn(const kw_world *world, kw_host_phase phase, const kw_host_work *work,
                            kw_error *error) {
    static const char *const due[] = {[KW_BETWEEN_STEPS] = "kw_host_begin",
                                      [KW_BEGUN] = "kw_host_act",
                                      [KW_ACTED] = "kw_host_end"};
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(work, "work", error));
    if (world->host == NULL) {
        return kw_fail(error, KW_ERROR_STATE, "the world has no host: call kw_world_set_host");
    }
    if (world->stepping) {
        return kw_fail(error, KW_ERROR_STATE,
                       "the world cannot be stepped from one of its own callbacks");
    }
    // Until it has acted, a step can be given up and begun again.
    bool again = phase == KW_BETWEEN_STEPS && world->host->phase == KW_BEGUN;
    if (world->host->phase != phase && !again) {
        return kw_fail(error, KW_ERROR_STATE, "%s was called, but %s is due", due[phase],
                       due[world->host->phase]);
    }
    if (world->tick.substeps != 1) {
        return kw_fail(error, KW_ERROR_STATE,
                       "substeps is %d, but must be 1: the host moves the bodies once a tick",
                       (int)world->tick.substeps);
    }
    return KW_OK;
}

static kw_status begin(kw_world *world, const kw_host_state *states, uint32_t count,
                       kw_error *error) {
    KW_TRY(kw_check_states(world, states, count, error));
    KW_TRY(kw_reserve_paces(world, error));
    world->host->phase = KW_BETWEEN_STEPS;
    kw_mirror_states(world, states, count);
    kw_note_paces(world);
    return KW_OK;
}

kw_status kw_host_begin(kw_world *world, const kw_host_state *states, uint32_t state_count,
                        kw_host_work *work, kw_error *error) {
    KW_TRY(check_turn(world, KW_BETWEEN_STEPS, work, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = begin(world, states, state_count, error);
    kw_float_mode_leave(mode);
    KW_TRY(status);

    world->display_lag = 0.0f;
    if (world->def.on_tick != NULL) {
        world->stepping = true;
        world->def.on_tick(world->def.tick_context, world, world->tick.number - 1);
        world->stepping = false;
    }
    mode = kw_float_mode_enter();
    status = kw_list_casts(world, error);
    kw_float_mode_leave(mode);
    KW_TRY(status);

    kw_host *host = world->host;
    host->phase = KW_BEGUN;
    *work = (kw_host_work){.casts = host->casts.items, .cast_count = host->casts.count};
    return KW_OK;
}

// Finds who moves and who is near a trigger. Whatever is solid is the host's to find.
static kw_status judge_contacts(kw_world *world, const kw_host_contact *contacts, uint32_t count,
                                kw_error *error) {
    kw_nearness *near = &world->scratch.near;
    for (uint32_t i = 0; i < count; i++) {
        KW_TRY(kw_require(contacts, "contacts", error));
        KW_TRY(kw_blame_item(kw_check_contact(world, &contacts[i], error), "contacts", i, error));
    }
    KW_TRY(kw_reserve_paces(world, error));
    KW_TRY(kw_find_pairs(near, &world->stage.bodies, &world->memory, error));
    kw_group_pairs(near, &world->stage.bodies, &world->tick);
    near->list.pairs.count = near->list.contacts.count = 0;
    for (uint32_t i = 0; i < near->active.count; i++) {
        near->presences.items[near->active.items[i]].neighbour_count = 0;
    }
    KW_TRY(kw_seat_contacts(world, contacts, count, error));
    return kw_judge(world, error);
}

static kw_contact *contact_in(const kw_world *world, kw_seat seat) {
    return &world->scratch.near.list.contacts.items[seat.contact];
}

static bool is_whole(kw_give give) {
    return give.linear == 1.0f && give.angular == 1.0f;
}

// A host would spread such a blow over two steps, and bounce only what is left for the second.
static bool is_blow_across_a_gap(const kw_contact *contact) {
    bool gap = false;
    for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
        gap = gap || contact->manifold.points[i].separation > 0.0f;
    }
    return contact->decisive && gap;
}

// Keeps from the world's solver each contact that the host's can solve as the rules want.
static void leave_to_host(kw_world *world) {
    kw_pair_list *list = &world->scratch.near.list;
    for (uint32_t i = 0; i < list->contacts.count; i++) {
        kw_contact *contact = &list->contacts.items[i];
        contact->dropped = world->host->def.solves_all ||
                           (is_whole(contact->give_a) && is_whole(contact->give_b) &&
                            !is_blow_across_a_gap(contact));
    }
}

static kw_host_verdict verdict_on(const kw_world *world, kw_seat seat) {
    // In metres. It keeps the host's rounding from answering a solved contact a second time.
    static const float slack = 0.001f;

    if (seat.contact == KW_NONE) {
        return (kw_host_verdict){.ignored = 1};
    }
    const kw_contact *contact = contact_in(world, seat);
    kw_give a = seat.reversed ? contact->give_b : contact->give_a;
    kw_give b = seat.reversed ? contact->give_a : contact->give_b;
    float separation = contact->manifold.points[seat.point].separation;
    bool solved = !contact->dropped && !contact->ignored;
    return (kw_host_verdict){
        .ignored = contact->ignored,
        .normal = seat.reversed ? kw_neg(contact->manifold.normal) : contact->manifold.normal,
        .separation = solved ? kw_max(separation, 0.0f) + slack : separation,
        .friction = solved ? 0.0f : contact->friction,
        .bounce = solved || !contact->decisive ? 0.0f : contact->bounce,
        .mass_factors = {a.linear, b.linear},
        .inertia_factors = {a.angular, b.angular},
        .solved = solved,
        .impulse = contact->total_impulses[seat.point],
    };
}

static kw_status check_hit(const kw_world *world, const kw_host_hit *hit, kw_error *error) {
    const kw_host *host = world->host;
    if (hit->cast >= host->casts.count) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "cast is %u, but must be below %u",
                       (unsigned)hit->cast, (unsigned)host->casts.count);
    }
    return kw_check_hit(world, hit, host->casts.items[hit->cast].is_ray != 0, error);
}

static kw_motion *motion_of(const kw_world *world, uint32_t body) {
    return &world->scratch.movers.items[body].motion;
}

// A solved contact moves a body out of overlap, and bounces it only once it has arrived. So the
// host is given the velocity that covers that distance, and the rest after it has moved the body.
static void hand_over(kw_world *world, uint32_t body) {
    kw_host *host = world->host;
    const kw_motion *motion = motion_of(world, body);
    kw_vec3 velocity = motion->velocity;
    kw_vec3 spin = motion->spin;
    if (world->scratch.near.presences.items[body].coupled && body < host->paces.count) {
        velocity = kw_scale(motion->moved, 1.0f / world->tick.seconds);
        spin = kw_scale(motion->turned, 1.0f / world->tick.seconds);
        host->paces.items[body].velocity_owed = kw_sub(motion->velocity, velocity);
        host->paces.items[body].spin_owed = kw_sub(motion->spin, spin);
    }
    float falling = kw_is_stand_in(kw_world_rigid(world, body)) ? 0.0f : world->tick.seconds;
    kw_list_impulse(world, body, velocity, spin, kw_scale(world->tick.gravity, falling));
}

static kw_status act(kw_world *world, const kw_host_hit *hits, uint32_t hit_count,
                     kw_host_contact *contacts, uint32_t contact_count, kw_error *error) {
    kw_host *host = world->host;
    for (uint32_t i = 0; i < hit_count; i++) {
        KW_TRY(kw_require(hits, "hits", error));
        KW_TRY(kw_blame_item(check_hit(world, &hits[i], error), "hits", i, error));
    }
    KW_TRY(judge_contacts(world, contacts, contact_count, error));
    leave_to_host(world);
    KW_TRY(kw_prepare(world, error));
    kw_take_hits(world, hits, hit_count);
    kw_hold_stand_ins_up(world);
    kw_act(world);

    for (uint32_t i = 0; i < contact_count; i++) {
        contacts[i].verdict = verdict_on(world, host->seats.items[i]);
    }
    const kw_index_array *active = &world->scratch.near.active;
    host->impulses.count = 0;
    for (uint32_t i = 0; i < active->count; i++) {
        hand_over(world, active->items[i]);
    }
    return KW_OK;
}

static kw_host_work impulses_of(const kw_host *host) {
    return (kw_host_work){.impulses = host->impulses.items, .impulse_count = host->impulses.count};
}

kw_status kw_host_act(kw_world *world, const kw_host_hit *hits, uint32_t hit_count,
                      kw_host_contact *contacts, uint32_t contact_count, kw_host_work *work,
                      kw_error *error) {
    KW_TRY(check_turn(world, KW_BEGUN, work, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = act(world, hits, hit_count, contacts, contact_count, error);
    kw_float_mode_leave(mode);
    KW_TRY(status);
    world->host->phase = KW_ACTED;
    *work = impulses_of(world->host);
    return KW_OK;
}

static kw_status check_impulses(const kw_host_contact *contact, kw_error *error) {
    static const double hardest = 1e15;
    KW_TRY(kw_check_number((double)contact->impulse, 0.0, hardest, "impulse", error));
    return kw_check_number((double)contact->verdict.impulse, 0.0, hardest, "verdict.impulse",
                           error);
}

// A body that the host says nothing of, such as a moving trigger, coasts.
static void take_motions(kw_world *world, const kw_host_state *states, uint32_t count) {
    const kw_index_array *active = &world->scratch.near.active;
    for (uint32_t i = 0; i < active->count; i++) {
        kw_motion_advance(motion_of(world, active->items[i]), world->tick.seconds);
    }
    for (const kw_host_state *given = states; count > 0; given++, count--) {
        const kw_rigid_state *was = &kw_world_rigid(world, given->body.index)->state;
        kw_pose pose;
        (void)kw_accept_pose(&given->pose, &pose, NULL);
        *motion_of(world, given->body.index) = (kw_motion){
            given->velocity, given->angular_velocity, kw_offset(was->center, pose.position),
            kw_turn_between(was->rotation, pose.rotation)};
    }
}

// What is added to the host's own velocities from here on is news to it.
static void pay_what_is_owed(kw_world *world) {
    kw_host *host = world->host;
    const kw_bodies *bodies = &world->stage.bodies;
    for (uint32_t i = 0; i < kw_bodies_slots(bodies); i++) {
        kw_pace *pace = &host->paces.items[i];
        bool known =
            i < host->paces.count && kw_pool_holds(&bodies->pool, i, pace->body.generation);
        kw_pace was = known ? *pace : (kw_pace){0};
        *pace = (kw_pace){0};
        if (world->scratch.near.presences.items[i].active) {
            kw_motion *motion = motion_of(world, i);
            *pace = (kw_pace){.velocity = motion->velocity,
                              .spin = motion->spin,
                              .body = kw_bodies_handle(bodies, i)};
            motion->velocity = kw_add(motion->velocity, was.velocity_owed);
            motion->spin = kw_add(motion->spin, was.spin_owed);
        }
    }
    host->paces.count = kw_bodies_slots(bodies);
}

// Judging the host's last contacts grouped the bodies afresh, and so forgot which vehicles had
// news.
static void listen_to_every_vehicle(kw_world *world) {
    kw_nearness *near = &world->scratch.near;
    for (uint32_t i = 0; i < near->active.count; i++) {
        uint32_t body = near->active.items[i];
        near->presences.items[body].has_news = kw_world_rigid(world, body)->vehicle != KW_NONE;
    }
}

static kw_status end(kw_world *world, const kw_host_state *states, uint32_t state_count,
                     const kw_host_contact *contacts, uint32_t contact_count, kw_error *error) {
    KW_TRY(kw_check_states(world, states, state_count, error));
    KW_TRY(judge_contacts(world, contacts, contact_count, error));
    for (uint32_t i = 0; i < contact_count; i++) {
        KW_TRY(kw_blame_item(check_impulses(&contacts[i], error), "contacts", i, error));
    }
    KW_TRY(kw_prepare(world, error));
    for (uint32_t i = 0; i < contact_count; i++) {
        kw_seat seat = world->host->seats.items[i];
        if (seat.contact != KW_NONE) {
            contact_in(world, seat)->total_impulses[seat.point] =
                contacts[i].impulse + contacts[i].verdict.impulse;
        }
    }
    take_motions(world, states, state_count);
    pay_what_is_owed(world);
    listen_to_every_vehicle(world);
    kw_conclude(world);
    return KW_OK;
}

static void list_knocks(kw_world *world) {
    world->host->impulses.count = 0;
    uint32_t slots = kw_min_u32(world->host->paces.count, kw_bodies_slots(&world->stage.bodies));
    for (uint32_t i = 0; i < slots; i++) {
        const kw_rigid_state *state = &kw_world_rigid(world, i)->state;
        kw_list_impulse(world, i, state->velocity, state->spin, KW_ZERO);
    }
}

kw_status kw_host_end(kw_world *world, const kw_host_state *states, uint32_t state_count,
                      const kw_host_contact *contacts, uint32_t contact_count, kw_host_work *work,
                      kw_error *error) {
    KW_TRY(check_turn(world, KW_ACTED, work, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = end(world, states, state_count, contacts, contact_count, error);
    kw_float_mode_leave(mode);
    KW_TRY(status);

    world->stepping = true;
    kw_call_on_impact(world);
    world->stepping = false;

    mode = kw_float_mode_enter();
    list_knocks(world);
    kw_float_mode_leave(mode);
    world->host->phase = KW_BETWEEN_STEPS;
    *work = impulses_of(world->host);
    return KW_OK;
}
