// The casts that a host is asked for, and which of its hits a vehicle gets to see.
#include "world/host.h"

static kw_question question_of(const kw_asker *asker, const kw_probes *probes, uint32_t i) {
    const kw_cast *cast = &probes->casts[i];
    bool far = (probes->far >> i & 1U) != 0;
    kw_question question = {.cast = {.start = {kw_move(asker->center, cast->start), KW_NO_ROTATION},
                                     .caster = asker->body,
                                     .travel = cast->travel,
                                     .is_ray = cast->shape == NULL,
                                     .level_only = far},
                            .facing = cast->facing,
                            .min_facing = cast->min_facing,
                            .unseen = far ? probes->unseen : 0};
    if (cast->shape != NULL) {
        question.cast.shape = *cast->shape;
        question.cast.start.rotation = cast->rotation;
    }
    return question;
}

static void add_question(kw_host *host, const kw_question *question) {
    kw_host_cast *casts = &host->casts.items[host->casts.count];
    uint32_t count = 1;
    if (host->def.rays_only && !question->cast.is_ray) {
        count = kw_rays_for_shape(question, casts);
    } else {
        casts[0] = question->cast;
    }
    for (uint32_t i = 0; i < count; i++) {
        host->served.items[host->casts.count++] = host->questions.count;
    }
    *KW_PUSH(host->questions) = *question;
}

kw_status kw_list_casts(kw_world *world, kw_error *error) {
    kw_host *host = world->host;
    kw_memory *memory = &world->memory;
    const kw_pool *pool = &world->stage.vehicles.pool;
    KW_TRY(KW_RESERVE(memory, host->askers, pool->generations.count, error));
    host->askers.count = pool->generations.count;
    host->questions.count = host->casts.count = 0;
    for (uint32_t slot = 0; slot < host->askers.count; slot++) {
        kw_asker *asker = &host->askers.items[slot];
        *asker = (kw_asker){0};
        if (!kw_pool_is_live(pool, slot)) {
            continue;
        }
        const kw_vehicle_slot *vehicle = kw_world_vehicle(world, slot);
        kw_probes probes;
        kw_probe_vehicle(world, vehicle, &probes);
        size_t casts = host->casts.count +
                       (size_t)probes.count * (host->def.rays_only ? KW_MOST_RAYS_FOR_A_SHAPE : 1);
        KW_TRY(KW_RESERVE(memory, host->questions, host->questions.count + probes.count, error));
        KW_TRY(KW_RESERVE(memory, host->casts, casts, error));
        KW_TRY(KW_RESERVE(memory, host->served, casts, error));
        *asker = (kw_asker){kw_world_rigid(world, vehicle->body)->state.center,
                            kw_bodies_handle(&world->stage.bodies, vehicle->body),
                            host->questions.count, probes.count};
        for (uint32_t i = 0; i < probes.count; i++) {
            kw_question question = question_of(asker, &probes, i);
            add_question(host, &question);
        }
    }
    return KW_OK;
}

kw_status kw_check_hit(const kw_world *world, const kw_host_hit *hit, bool is_ray,
                       kw_error *error) {
    KW_TRY(kw_check_body(world, hit->body, error));
    KW_TRY(kw_check_number((double)hit->fraction, 0.0, 1.0, "fraction", error));
    KW_TRY(kw_check_normal(hit->normal, error));
    return is_ray ? KW_OK : kw_check_point(hit->point, "point", error);
}

// NULL if the game has made or moved the vehicle since the casts were listed.
static const kw_asker *asker_of(const kw_world *world, kw_body body) {
    if (!kw_pool_holds(&world->stage.bodies.pool, body.index, body.generation)) {
        return NULL;
    }
    const kw_rigid *rigid = kw_world_rigid(world, body.index);
    if (rigid->vehicle >= world->host->askers.count) {
        return NULL;
    }
    const kw_asker *asker = &world->host->askers.items[rigid->vehicle];
    bool stands = asker->body.index == body.index && asker->body.generation == body.generation &&
                  kw_is_zero(kw_offset(asker->center, rigid->state.center));
    return stands ? asker : NULL;
}

static bool may_meet(const kw_question *question, const kw_rigid *body, const kw_rigid *ground) {
    uint32_t category = ground->def.filter.category;
    return ground != body && !ground->def.trigger && (body->def.filter.mask & category) != 0 &&
           (question->unseen & category) == 0 &&
           !(question->cast.level_only && kw_rigid_is_dynamic(ground)) &&
           kw_can_stand_on(body, ground);
}

// The host's pair of the two, or one with no contacts.
static kw_pair pair_between(const kw_world *world, uint32_t caster, uint32_t ground) {
    const kw_pair_list *list = &world->scratch.near.list;
    uint64_t key = kw_pair_key(caster, ground);
    uint32_t low = world->host->first_pair;
    uint32_t high = list->pairs.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const kw_pair *pair = &list->pairs.items[middle];
        if (kw_pair_key(pair->a, pair->b) == key) {
            return *pair;
        }
        if (kw_pair_key(pair->a, pair->b) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool ground_leads = ground < caster && kw_rigid_is_dynamic(kw_world_rigid(world, ground));
    return ground_leads ? (kw_pair){.a = ground, .b = caster} : (kw_pair){.a = caster, .b = ground};
}

static bool is_ignored(const kw_world *world, uint32_t caster, uint32_t ground,
                       const kw_cast_hit *hit) {
    kw_pair pair = pair_between(world, caster, ground);
    return (pair.screened || kw_may_ignore(&world->stage.referee.book, pair.a, pair.b)) &&
           kw_is_hit_ignored(world, &pair, caster, hit);
}

static void take_hit(kw_world *world, const kw_host_hit *given) {
    kw_host *host = world->host;
    const kw_host_cast *asked = &host->casts.items[given->cast];
    kw_question *question = &host->questions.items[host->served.items[given->cast]];
    const kw_asker *asker = asker_of(world, asked->caster);
    const kw_rigid *ground = kw_world_rigid(world, given->body.index);
    if (asker == NULL || !may_meet(question, kw_world_rigid(world, asker->body.index), ground)) {
        return;
    }
    kw_cast_hit hit = {.fraction = given->fraction,
                       .normal = kw_direction(given->normal, KW_UP),
                       .surface = given->surface + ground->def.shape.surface};
    hit.point = asked->is_ray ? kw_add_scaled(kw_offset(asker->center, asked->start.position),
                                              asked->travel, given->fraction)
                              : kw_offset(asker->center, given->point);
    bool leaves = asked->is_ray && kw_dot(hit.normal, asked->travel) >= 0.0f;
    if (leaves || kw_dot(hit.normal, question->facing) < question->min_facing ||
        (asked->is_ray && !question->cast.is_ray &&
         !kw_shape_meets_plane(&question->cast, asker->center, &hit))) {
        return;
    }
    bool nearer = hit.fraction < question->hit.fraction ||
                  (hit.fraction == question->hit.fraction && given->body.index < question->ground);
    if (nearer &&
        (asked->level_only || !is_ignored(world, asker->body.index, given->body.index, &hit))) {
        question->hit = hit;
        question->ground = given->body.index;
    }
}

void kw_take_hits(kw_world *world, const kw_host_hit *hits, uint32_t count) {
    for (uint32_t i = 0; i < world->host->questions.count; i++) {
        world->host->questions.items[i].hit.fraction = KW_CAST_MISS;
    }
    for (uint32_t i = 0; i < count; i++) {
        take_hit(world, &hits[i]);
    }
}

void kw_answer_from_host(const kw_world *world, uint32_t body, const kw_probes *probes,
                         kw_answers *answers) {
    const kw_bodies *bodies = &world->stage.bodies;
    const kw_asker *asker = asker_of(world, kw_bodies_handle(bodies, body));
    for (uint32_t i = 0; asker != NULL && i < kw_min_u32(asker->count, probes->count); i++) {
        const kw_question *question = &world->host->questions.items[asker->first + i];
        float to_beat =
            answers->bodies[i].generation != 0 ? answers->hits[i].fraction : KW_CAST_MISS;
        if (question->hit.fraction < to_beat) {
            answers->hits[i] = question->hit;
            answers->bodies[i] = kw_bodies_handle(bodies, question->ground);
            answers->motions[i] =
                kw_motion_under(kw_world_rigid(world, body),
                                kw_world_rigid(world, question->ground), question->hit.point);
            answers->any_moves = true;
        }
    }
}
