// The arrays behind a world, and putting bodies into them and taking them out.
#include "jelly/world.h"

#include <string.h>

// Far beyond any frame rate, and low enough that no count derived from it overflows.
static const uint32_t most_points = 1U << 24U;

void kw_jelly_store_start(kw_jelly_store *store) {
    *store = (kw_jelly_store){0};
    for (uint32_t a = 0; a < KW_JELLY_MAX_MATERIALS; a++) {
        for (uint32_t b = 0; b < KW_JELLY_MAX_MATERIALS; b++) {
            store->surfaces[a][b].friction = -1.0f;
        }
    }
}

void kw_jelly_store_free(kw_jelly_store *store, kw_memory *memory) {
    KW_FREE(memory, store->body_pool.generations);
    KW_FREE(memory, store->joint_pool.generations);
    KW_FREE(memory, store->car_pool.generations);
    KW_FREE(memory, store->bodies);
    KW_FREE(memory, store->joints);
    KW_FREE(memory, store->cars);
    KW_FREE(memory, store->masses);
    KW_FREE(memory, store->rests);
    KW_FREE(memory, store->contacts);
    KW_FREE(memory, store->links);
    KW_FREE(memory, store->touches);
    KW_FREE(memory, store->rows);
    KW_FREE(memory, store->overlaps);
    KW_FREE(memory, store->spans);
    KW_FREE(memory, store->walls);
}

kw_status kw_jelly_reserve(kw_jelly_store *store, kw_memory *memory, kw_jelly_room more,
                           kw_error *error) {
    size_t bodies = (size_t)store->body_pool.generations.count + more.bodies;
    size_t joints = (size_t)store->joint_pool.generations.count + more.joints;
    size_t cars = (size_t)store->car_pool.generations.count + more.cars;
    size_t points = (size_t)store->masses.count + more.points;
    if (points > most_points) {
        return kw_fail(error, KW_ERROR_CAPACITY, "a jelly world holds at most %.0f points",
                       (double)most_points);
    }
    KW_TRY(KW_RESERVE(memory, store->body_pool.generations, bodies, error));
    KW_TRY(KW_RESERVE(memory, store->joint_pool.generations, joints, error));
    KW_TRY(KW_RESERVE(memory, store->car_pool.generations, cars, error));
    KW_TRY(KW_RESERVE(memory, store->bodies, bodies, error));
    KW_TRY(KW_RESERVE(memory, store->joints, joints, error));
    KW_TRY(KW_RESERVE(memory, store->cars, cars, error));
    KW_TRY(KW_RESERVE(memory, store->masses, points, error));
    KW_TRY(KW_RESERVE(memory, store->rests, points, error));
    KW_TRY(KW_RESERVE(memory, store->contacts, points, error));
    KW_TRY(KW_RESERVE(memory, store->links, (size_t)store->links.count + more.links, error));
    KW_TRY(KW_RESERVE(memory, store->touches, points * KW_JELLY_TOUCHES, error));
    KW_TRY(KW_RESERVE(memory, store->rows, points * KW_JELLY_CONTACTS, error));
    KW_TRY(KW_RESERVE(memory, store->overlaps, points, error));
    KW_TRY(KW_RESERVE(memory, store->walls, bodies, error));
    return KW_RESERVE(memory, store->spans, bodies, error);
}

static uint32_t count_bits(uint32_t bits) {
    uint32_t count = 0;
    for (; bits != 0; bits &= bits - 1) {
        count++;
    }
    return count;
}

static void take_points(kw_jelly_store *store, kw_jelly_blob *body, const kw_jelly_shape *shape) {
    const kw_jelly_point *points = shape->points;
    double twice_area = 0.0;
    for (uint32_t i = 0; i < body->count; i++) {
        kw_vec2 here = points[i].position;
        kw_vec2 next = points[kw_jelly_next(body, i)].position;
        kw_vec2 across = kw_sub2(next, points[kw_jelly_previous(body, i)].position);
        float length = kw_length2(kw_sub2(next, here));
        store->rests.items[body->first + i] = (kw_jelly_rest){.point = points[i], .length = length};
        store->masses.items[body->first + i] = (kw_jelly_mass){0};
        store->contacts.items[body->first + i].count = 0;
        twice_area += (double)here.x * (double)next.y - (double)here.y * (double)next.x;
        body->mean_edge += length / (float)body->count;
        body->area_gradient += 0.25f * kw_dot2(across, across);
        body->frames |= points[i].frames;
        body->whole_frames = (i == 0 ? UINT32_MAX : body->whole_frames) & points[i].frames;
        body->most_frames = kw_max_u32(body->most_frames, count_bits(points[i].frames));
        body->free_points += kw_jelly_is_dynamic(body) && points[i].pinned == 0;
    }
    body->winding = twice_area < 0.0 ? -1.0f : 1.0f;
    body->rest_area = (float)(0.5 * fabs(twice_area));
    store->masses.count += body->count;
}

static void take_springs(kw_jelly_store *store, kw_jelly_blob *body, const kw_jelly_shape *shape) {
    uint32_t springs_at[KW_JELLY_MAX_POINTS] = {0};
    for (uint32_t i = 0; i < body->link_count; i++) {
        kw_jelly_spring ends = shape->springs[i];
        kw_vec2 span = kw_sub2(shape->points[ends.b].position, shape->points[ends.a].position);
        *KW_PUSH(store->links) = (kw_jelly_link){ends, kw_length2(span)};
        body->most_springs = kw_max_u32(body->most_springs, ++springs_at[ends.a]);
        body->most_springs = kw_max_u32(body->most_springs, ++springs_at[ends.b]);
    }
}

kw_jelly_blob *kw_jelly_fill_body(kw_jelly_store *store, uint32_t index,
                                  const kw_jelly_body_def *def, const kw_jelly_shape *shape) {
    kw_jelly_blob *body = &store->bodies.items[index];
    *body = (kw_jelly_blob){.def = *def,
                            .first = store->masses.count,
                            .count = shape->point_count,
                            .first_link = store->links.count,
                            .link_count = shape->spring_count,
                            .scale = def->scale,
                            .car = KW_NONE,
                            .first_joint = KW_NONE};
    take_points(store, body, shape);
    take_springs(store, body, shape);
    return body;
}

uint32_t kw_jelly_add_body(kw_jelly *world, const kw_jelly_body_def *def,
                           const kw_jelly_shape *shape, kw_jelly_pose pose) {
    uint32_t index = kw_pool_take(&world->store.body_pool);
    kw_jelly_blob *body = kw_jelly_fill_body(&world->store, index, def, shape);
    kw_jelly_tune(&world->store, body, world->h);
    kw_jelly_place(&world->store, body, pose);
    world->store.spans.count = 0;
    return index;
}

void kw_jelly_forget_contacts(kw_jelly_store *store, uint32_t index) {
    kw_jelly_blob *body = &store->bodies.items[index];
    for (uint32_t i = 0; i < store->masses.count; i++) {
        kw_jelly_contacts *contacts = &store->contacts.items[i];
        bool own = i >= body->first && i < body->first + body->count;
        for (uint32_t slot = contacts->count; slot-- > 0;) {
            if (own || contacts->items[slot].body == index) {
                contacts->items[slot] = contacts->items[--contacts->count];
            }
        }
    }
    body->travel = KW_JELLY_DUE;
}

static void close_gap(void *items, size_t item_size, uint32_t total, uint32_t first,
                      uint32_t count) {
    if (count > 0) {
        char *gap = (char *)items + first * item_size;
        memmove(gap, gap + count * item_size, (total - first - count) * item_size);
    }
}

void kw_jelly_remove_body(kw_jelly *world, uint32_t index) {
    kw_jelly_store *store = &world->store;
    while (store->bodies.items[index].first_joint != KW_NONE) {
        kw_jelly_remove_joint(store, store->bodies.items[index].first_joint);
    }
    kw_jelly_end_touches(world, index);
    kw_jelly_forget_contacts(store, index);

    kw_jelly_blob gone = store->bodies.items[index];
    uint32_t points = store->masses.count;
    close_gap(store->masses.items, sizeof(kw_jelly_mass), points, gone.first, gone.count);
    close_gap(store->rests.items, sizeof(kw_jelly_rest), points, gone.first, gone.count);
    close_gap(store->contacts.items, sizeof(kw_jelly_contacts), points, gone.first, gone.count);
    close_gap(store->links.items, sizeof(kw_jelly_link), store->links.count, gone.first_link,
              gone.link_count);
    store->masses.count -= gone.count;
    store->links.count -= gone.link_count;
    store->bodies.items[index] = (kw_jelly_blob){0};
    kw_pool_free(&store->body_pool, index);
    for (uint32_t i = 0; i < store->body_pool.generations.count; i++) {
        kw_jelly_blob *body = &store->bodies.items[i];
        if (body->first > gone.first) {
            body->first -= gone.count;
            body->first_link -= gone.link_count;
        }
    }
    store->spans.count = 0;
}
