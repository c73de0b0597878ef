// The narrow phase: contacts for each near pair.
#include "dynamics/pairs.h"

#include "base/atomic.h"
#include "dynamics/riders.h"
#include "geometry/clearance.h"
#include "geometry/wide.h"

typedef struct contact_job {
    kw_nearness *near;
    const kw_bodies *bodies;
    const kw_pair_list *last;
    const kw_tick *tick;
    // Contacts claimed so far. It passes the array's capacity if they do not fit.
    kw_counter claimed;
    // Pairs with contacts whose `b` is not dynamic: only those can have ghosts.
    kw_counter on_level;
} contact_job;

kw_contact kw_contact_of(const kw_manifold *manifold, const kw_rigid *a, const kw_rigid *b) {
    kw_contact contact = {
        .manifold = *manifold,
        .friction = sqrtf(a->def.friction * b->def.friction),
        .bounce = kw_max(a->def.bounce, b->def.bounce),
        .give_a = {1.0f, 1.0f},
        .give_b = {1.0f, 1.0f},
    };
    // Unused points go into snapshots too, so they must not be left to chance.
    for (uint32_t unused = manifold->point_count; unused < KW_MANIFOLD_POINTS; unused++) {
        contact.manifold.points[unused] = (kw_manifold_point){0};
    }
    return contact;
}

// The one that is behind, by the way that they face: a mirror or a turn of the scene leaves that
// as it is. Their places break a tie.
static bool comes_first(const kw_rigid *body, const kw_rigid *other) {
    kw_point a = body->state.center, b = other->state.center;
    float behind = kw_dot(kw_offset(a, b), kw_add(body->axes.z, other->axes.z));
    if (behind != 0.0f) {
        return behind > 0.0f;
    }
    if (a.x != b.x) {
        return a.x < b.x;
    }
    return a.z != b.z ? a.z < b.z : a.y < b.y;
}

static void turn_round(kw_manifold *manifold) {
    manifold->normal = kw_neg(manifold->normal);
    manifold->on_face = false;
    KW_SWAP(uint32_t, manifold->surface_a, manifold->surface_b);
    KW_SWAP(uint32_t, manifold->piece_a, manifold->piece_b);
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        KW_SWAP(kw_vec3, manifold->points[i].on_a, manifold->points[i].on_b);
    }
}

static uint32_t collide_skirted(const kw_rigid *first, const kw_rigid *second,
                                const kw_approach_path *path,
                                kw_manifold manifolds[KW_MAX_MANIFOLDS]) {
    const kw_rigid *bodies[2] = {first, second};
    kw_shape shapes[2];
    kw_placed placed[2];
    kw_vec3 drops[2];
    for (int i = 0; i < 2; i++) {
        shapes[i] = bodies[i]->def.shape;
        shapes[i].box.y += bodies[i]->build.skirt;
        drops[i] = kw_scale(bodies[i]->axes.y, -0.5f * bodies[i]->build.skirt);
        placed[i] = (kw_placed){&shapes[i], kw_move(kw_rigid_origin(bodies[i]), drops[i]),
                                bodies[i]->axes, NULL};
    }
    uint32_t count = kw_collide(&placed[0], &placed[1], path, manifolds);
    for (kw_manifold *manifold = manifolds; manifold < manifolds + count; manifold++) {
        for (uint32_t i = 0; i < manifold->point_count; i++) {
            manifold->points[i].on_a = kw_add(manifold->points[i].on_a, drops[0]);
            manifold->points[i].on_b = kw_add(manifold->points[i].on_b, drops[1]);
        }
    }
    return count;
}

// Where corners meet, the narrow phase treats its two shapes a little differently. So that a crash
// does not depend on which body was made first, their poses decide which is which.
static uint32_t collide(const kw_rigid *a, const kw_rigid *b, const kw_tick *tick,
                        kw_bvh_memo *memo, kw_manifold manifolds[KW_MAX_MANIFOLDS]) {
    bool turned = kw_rigid_is_dynamic(b) && (a->vehicle != KW_NONE || b->vehicle != KW_NONE) &&
                  comes_first(b, a);
    const kw_rigid *first = turned ? b : a;
    const kw_rigid *second = turned ? a : b;
    kw_approach_path path = kw_path_between(first, second, tick);
    uint32_t count;
    if (a->vehicle != KW_NONE && b->vehicle != KW_NONE) {
        count = collide_skirted(first, second, &path, manifolds);
    } else {
        kw_placed placed[2] = {kw_rigid_placed(first), kw_rigid_placed(second)};
        placed[1].memo = memo;
        count = kw_collide(&placed[0], &placed[1], &path, manifolds);
    }
    for (uint32_t i = 0; turned && i < count; i++) {
        turn_round(&manifolds[i]);
    }
    return count;
}

static const kw_pair *find_pair(const kw_pair_list *list, uint64_t key) {
    const kw_pair *pairs = list->pairs.items;
    if (list->pairs.count == 0) {
        return NULL;
    }
    // Halved by selects, since no processor can predict which half.
    for (uint32_t span = list->pairs.count; span > 1; span -= span / 2) {
        const kw_pair *middle = &pairs[span / 2];
        pairs = kw_pair_key(middle->a, middle->b) <= key ? middle : pairs;
    }
    return kw_pair_key(pairs->a, pairs->b) == key ? pairs : NULL;
}

static void keep_contacts(contact_job *job, kw_pair *pair, const kw_manifold *manifolds,
                          uint32_t count) {
    const kw_rigid *a = &job->bodies->rigids.items[pair->a];
    const kw_rigid *b = &job->bodies->rigids.items[pair->b];
    pair->contact_count = count;
    if (count == 0) {
        return;
    }
    if (!kw_rigid_is_dynamic(b)) {
        (void)kw_counter_add(&job->on_level, 1);
    }
    pair->first_contact = (uint32_t)kw_counter_add(&job->claimed, (int32_t)count);
    if (pair->first_contact + count > job->near->list.contacts.capacity) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        job->near->list.contacts.items[pair->first_contact + i] =
            kw_contact_of(&manifolds[i], a, b);
    }
    const kw_pair *old = find_pair(job->last, kw_pair_key(pair->a, pair->b));
    if (old != NULL) {
        kw_remember_pair(job->near, job->bodies, pair, job->last, old);
    }
}

static void collide_pair(contact_job *job, kw_pair *pair) {
    const kw_rigid *rigids = job->bodies->rigids.items;
    kw_manifold manifolds[KW_MAX_MANIFOLDS];
    keep_contacts(job, pair, manifolds,
                  collide(&rigids[pair->a], &rigids[pair->b], job->tick,
                          kw_memo_of(job->near, job->bodies, pair), manifolds));
}

// Pairs of a box and one land, that wait for the lanes to fill.
typedef struct rider_queue {
    kw_pair *pairs[KW_LANES];
    uint32_t count, land;
} rider_queue;

static void collide_riders(contact_job *job, rider_queue *queue) {
    if (queue->count == 0) {
        return;
    }
    const kw_rigid *rigids = job->bodies->rigids.items;
    uint32_t clear =
        kw_riders_stay_clear(job->near, job->bodies, queue->pairs, queue->count, job->tick);
    for (uint32_t left = ~clear & ((1U << queue->count) - 1U); left != 0; left &= left - 1) {
        kw_pair *pair = queue->pairs[kw_first_lane(left)];
        const kw_rigid *a = &rigids[pair->a], *b = &rigids[pair->b];
        const kw_placed placed[2] = {kw_rigid_placed(a), kw_rigid_placed(b)};
        kw_manifold manifolds[KW_MAX_MANIFOLDS];
        keep_contacts(
            job, pair, manifolds,
            kw_collide_pieces(&placed[0], &placed[1], kw_path_between(a, b, job->tick), manifolds));
    }
    queue->count = 0;
}

static void collide_or_queue(contact_job *job, rider_queue *queue, kw_pair *pair) {
    const kw_rigid *rigids = job->bodies->rigids.items;
    if (rigids[pair->a].def.shape.type != KW_SHAPE_BOX ||
        (pair->b != queue->land && !kw_is_land(&rigids[pair->b]))) {
        collide_pair(job, pair);
        return;
    }
    if (queue->count == KW_LANES || pair->b != queue->land) {
        collide_riders(job, queue);
    }
    queue->land = pair->b;
    queue->pairs[queue->count++] = pair;
}

void kw_prefetch_pair(const kw_bodies *bodies, const kw_pair *pair) {
    const kw_rigid *ground = &bodies->rigids.items[pair->b];
    if (ground->def.shape.type == KW_SHAPE_HEIGHT_FIELD) {
        kw_vec3 place = kw_offset(ground->state.center, bodies->rigids.items[pair->a].state.center);
        kw_prefetch_field(&ground->def.shape, place.x, place.z);
    }
}

static void collide_pairs(void *context, uint32_t begin, uint32_t end) {
    enum {
        AHEAD = 12
    };
    contact_job *job = context;
    rider_queue queue = {.land = KW_NONE};
    uint32_t last_early = kw_bodies_outgrow_cache(job->bodies) ? end : 0;
    for (uint32_t i = begin; i < end; i++) {
        kw_pair *pair = &job->near->list.pairs.items[i];
        if (i + AHEAD < last_early) {
            kw_prefetch_pair(job->bodies, &pair[AHEAD / 2]);
            kw_prefetch_body(job->bodies, pair[AHEAD].a);
            if (pair[AHEAD].b != pair->b) {
                kw_prefetch_body(job->bodies, pair[AHEAD].b);
            }
        }
        if (job->near->presences.items[pair->a].active) {
            collide_or_queue(job, &queue, pair);
        }
    }
    collide_riders(job, &queue);
}

// Whether a face of some other piece of the level already holds what `manifold` would stop.
static bool is_ghost(const kw_nearness *near, const kw_bodies *bodies, const kw_pair *pair,
                     const kw_manifold *manifold, bool trust_all) {
    const kw_presence *presence = &near->presences.items[pair->a];
    kw_placed obstacle = kw_rigid_placed(&bodies->rigids.items[pair->b]);
    for (uint32_t i = 0; i < presence->neighbour_count; i++) {
        const kw_pair *other =
            &near->list.pairs.items[near->neighbours.items[presence->first_neighbour + i]];
        const kw_rigid *holder = &bodies->rigids.items[other->b];
        if (other == pair || kw_rigid_is_dynamic(holder)) {
            continue;
        }
        for (uint32_t k = 0; k < other->contact_count; k++) {
            const kw_contact *support = &near->list.contacts.items[other->first_contact + k];
            if ((trust_all || !support->doubted) && !support->ignored &&
                support->manifold.on_face && support->manifold.piece_a == manifold->piece_a &&
                kw_manifold_is_hidden(manifold, &obstacle, &support->manifold,
                                      kw_rigid_origin(holder))) {
                return true;
            }
        }
    }
    return false;
}

// In two passes: the first doubts whatever any face hides, and the second drops what is hidden by a
// face that is not in doubt itself. Else the two slopes of a ridge would hide each other.
static void look_for_ghosts(kw_nearness *near, const kw_bodies *bodies, const kw_pair *pair,
                            bool first_pass) {
    if (near->presences.items[pair->a].neighbour_count < 2 ||
        kw_rigid_is_dynamic(&bodies->rigids.items[pair->b])) {
        return;
    }
    for (uint32_t i = 0; i < pair->contact_count; i++) {
        kw_contact *contact = &near->list.contacts.items[pair->first_contact + i];
        if (first_pass) {
            contact->doubted = is_ghost(near, bodies, pair, &contact->manifold, true);
        } else {
            contact->dropped =
                contact->doubted && is_ghost(near, bodies, pair, &contact->manifold, false);
        }
    }
}

void kw_drop_ghosts(kw_nearness *near, const kw_bodies *bodies) {
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < near->list.pairs.count; i++) {
            if (near->list.pairs.items[i].contact_count > 0) {
                look_for_ghosts(near, bodies, &near->list.pairs.items[i], pass == 0);
            }
        }
    }
}

// Starts each point from the impulses of the nearest old one. `turned` is how `a` turned since.
static void warm_start(kw_contact *contact, const kw_contact *old, kw_vec3 turned, float reach) {
    _Static_assert(KW_MANIFOLD_POINTS == KW_LANES, "the new points are the lanes");
    kw_wide unused;
    kw_wide3 now =
        kw_wide3_gather(&contact->manifold.points->on_a, sizeof(kw_manifold_point), &unused);
    kw_mask used = kw_wmask((1U << contact->manifold.point_count) - 1U);
    kw_wide too_far = kw_wide_of(reach * reach);
    for (uint32_t from = 0; from < old->manifold.point_count; from++) {
        // A sliding point is carried round with the body, and a rolling one stays put.
        kw_vec3 was = old->manifold.points[from].on_a;
        kw_wide3 slid = kw_wsub3(now, kw_wide3_of(kw_add(was, kw_cross(turned, was))));
        kw_wide3 rolled = kw_wsub3(now, kw_wide3_of(was));
        kw_wide squares =
            kw_wselect(used, kw_wmin(kw_wdot(slid, slid), kw_wdot(rolled, rolled)), too_far);
        kw_wide least = kw_wide_of(-kw_wide_largest(kw_wneg(squares)));
        uint32_t nearest =
            kw_wbits(kw_wless(squares, too_far)) & ~kw_wbits(kw_wless(least, squares));
        if (nearest != 0) {
            uint32_t i = kw_first_lane(nearest);
            contact->impulses[i] += old->impulses[from];
            contact->friction_impulses[i] =
                kw_add(contact->friction_impulses[i], old->friction_impulses[from]);
        }
    }
}

void kw_remember_pair(kw_nearness *near, const kw_bodies *bodies, kw_pair *pair,
                      const kw_pair_list *last, const kw_pair *old) {
    static const float same_normal = 0.99f;
    const kw_rigid *a = &bodies->rigids.items[pair->a];
    const kw_rigid *b = &bodies->rigids.items[pair->b];
    if (old->a != pair->a || a->state.fresh || b->state.fresh) {
        return;
    }
    for (uint32_t from = 0; from < old->contact_count; from++) {
        const kw_contact *earlier = &last->contacts.items[old->first_contact + from];
        for (uint32_t i = 0; i < pair->contact_count; i++) {
            kw_contact *contact = &near->list.contacts.items[pair->first_contact + i];
            if (contact->manifold.piece_a == earlier->manifold.piece_a &&
                (b->def.shape.type != KW_SHAPE_COMPOUND ||
                 contact->manifold.piece_b == earlier->manifold.piece_b) &&
                kw_dot(contact->manifold.normal, earlier->manifold.normal) > same_normal) {
                warm_start(contact, earlier, a->state.turned, 0.5f * a->build.radius);
                break;
            }
        }
    }
}

kw_status kw_find_contacts(kw_nearness *near, const kw_bodies *bodies, const kw_pair_list *last,
                           const kw_tick *tick, const kw_workers *workers, kw_memory *memory,
                           kw_error *error) {
    enum {
        PAIRS_IN_A_GRAIN = 128
    };
    kw_pair_list *list = &near->list;
    bool touches_level = false;
    // Workers may not allocate, so if the contacts did not fit, make room and find them again.
    for (bool fitted = false; !fitted;) {
        contact_job job = {near, bodies, last, tick, 0, 0};
        kw_run_job(workers, collide_pairs, &job, list->pairs.count, PAIRS_IN_A_GRAIN);
        uint32_t claimed = (uint32_t)kw_counter_add(&job.claimed, 0);
        fitted = claimed <= list->contacts.capacity;
        KW_TRY(KW_RESERVE(memory, list->contacts, claimed, error));
        list->contacts.count = claimed;
        touches_level = kw_counter_add(&job.on_level, 0) > 0;
    }
    if (touches_level) {
        kw_drop_ghosts(near, bodies);
    }
    return KW_OK;
}
