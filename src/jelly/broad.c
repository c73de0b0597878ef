// The broad phase: sort the bodies' boxes along the axis on which they are more spread out, and
// sweep.
#include "jelly/collide.h"

// A body at rest is still searched once in this many substeps.
static const float longest_wait = 128.0f;

// A body is allowed the way that it would go in this many substeps, so a slow one has few contacts.
static const float usual_wait = 16.0f;

// At most an eighth of an edge, so that a point is seldom within reach of more than two, and a few
// skins.
static float allowance_of(const kw_jelly *world, const kw_jelly_blob *body, float step) {
    float skin = world->def.skin;
    return kw_min(body->mean_edge * body->scale / 8.0f,
                  kw_clamp(usual_wait * step, 0.5f * skin, 3.0f * skin));
}

static kw_jelly_span span_of(const kw_jelly *world, uint32_t index) {
    kw_jelly_blob *body = &world->store.bodies.items[index];
    float step = body->speed * world->h;
    body->travel += kw_jelly_is_dynamic(body) ? body->allowance / longest_wait : 0.0f;
    bool due = body->travel + step > body->allowance;
    bool disturbed = body->travel >= KW_JELLY_DUE || body->mending > 0;
    if (due) {
        body->travel = 0.0f;
        body->allowance = allowance_of(world, body, step);
    }
    float allowance = body->allowance;
    kw_box2 box = kw_box2_around(body->box, KW_ZERO2, 0.5f * world->def.skin + allowance + step);
    kw_point2 low = kw_move2(body->origin, box.low);
    kw_point2 high = kw_move2(body->origin, box.high);
    return (kw_jelly_span){{low.x, low.y}, {high.x, high.y}, index, due, disturbed};
}

// It goes through the bodies by index, so that the answer owes nothing to the spans' order.
static bool sweeps_along_y(const kw_jelly_store *store) {
    kw_point2 sum = {0.0, 0.0};
    kw_point2 squares = {0.0, 0.0};
    for (uint32_t i = 0; i < store->body_pool.generations.count; i++) {
        kw_point2 at = store->bodies.items[i].origin;
        sum = (kw_point2){sum.x + at.x, sum.y + at.y};
        squares = (kw_point2){squares.x + at.x * at.x, squares.y + at.y * at.y};
    }
    double count = store->body_pool.live;
    return squares.y - sum.y * sum.y / count > squares.x - sum.x * sum.x / count;
}

static void swap_axes(kw_jelly_span *spans, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        KW_SWAP(double, spans[i].low[0], spans[i].low[1]);
        KW_SWAP(double, spans[i].high[0], spans[i].high[1]);
    }
}

static bool comes_before(const kw_jelly_span *a, const kw_jelly_span *b) {
    return a->low[0] < b->low[0] || (a->low[0] == b->low[0] && a->body < b->body);
}

// A Shell sort: quick on the last substep's order, and never quadratic on another.
static void sort_spans(kw_jelly_span *spans, uint32_t count) {
    for (uint32_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint32_t i = gap; i < count; i++) {
            for (uint32_t j = i; j >= gap && comes_before(&spans[j], &spans[j - gap]); j -= gap) {
                KW_SWAP(kw_jelly_span, spans[j], spans[j - gap]);
            }
        }
    }
}

bool kw_jelly_may_meet(const kw_jelly_store *store, uint32_t index_a, uint32_t index_b) {
    const kw_jelly_blob *a = &store->bodies.items[index_a];
    const kw_jelly_blob *b = &store->bodies.items[index_b];
    return a->free_points + b->free_points > 0 && a->stowed + b->stowed == 0 &&
           (a->def.filter.mask & b->def.filter.category) != 0 &&
           (b->def.filter.mask & a->def.filter.category) != 0 &&
           (a->car == KW_NONE || a->car != b->car) && !kw_jelly_are_joined(store, index_a, index_b);
}

static void list_walls(kw_jelly_store *store, int32_t motion) {
    for (uint32_t i = 0; i < store->spans.count; i++) {
        uint32_t body = store->spans.items[i].body;
        if (store->bodies.items[body].def.motion == motion) {
            *KW_PUSH(store->walls) = body;
        }
    }
}

// The spans keep their order from one substep to the next, unless bodies have come or gone.
static bool list_spans(kw_jelly *world) {
    kw_jelly_store *store = &world->store;
    if (store->spans.count == 0) {
        for (uint32_t i = 0; i < store->body_pool.generations.count; i++) {
            if (kw_pool_is_live(&store->body_pool, i)) {
                KW_PUSH(store->spans)->body = i;
            }
        }
        store->walls.count = 0;
        list_walls(store, KW_MOTION_KINEMATIC);
        list_walls(store, KW_MOTION_STATIC);
    }
    bool any_due = false;
    for (uint32_t i = 0; i < store->spans.count; i++) {
        store->spans.items[i] = span_of(world, store->spans.items[i].body);
        any_due = any_due || store->spans.items[i].due;
    }
    return any_due;
}

void kw_jelly_find_contacts(kw_jelly *world) {
    kw_jelly_store *store = &world->store;
    store->overlaps.count = 0;
    if (!list_spans(world)) {
        return;
    }
    kw_jelly_span *spans = store->spans.items;
    uint32_t count = store->spans.count;
    if (sweeps_along_y(store)) {
        swap_axes(spans, count);
    }
    sort_spans(spans, count);
    for (uint32_t i = 0; i < count; i++) {
        const kw_jelly_span *a = &spans[i];
        for (const kw_jelly_span *b = a + 1; b < spans + count && b->low[0] <= a->high[0]; b++) {
            if ((a->due || b->due) && b->low[1] <= a->high[1] && a->low[1] <= b->high[1] &&
                kw_jelly_may_meet(store, a->body, b->body)) {
                kw_jelly_search(world, a->body, b->body, a->disturbed || b->disturbed);
            }
        }
    }
}
