// Debug drawing.
#include "jelly/world.h"

enum {
    STATIC_COLOR = 0x808080,
    MOVING_COLOR = 0x30a0f0,
    TANGLED_COLOR = 0xf000f0,
    BOUNDS_COLOR = 0x606020,
    CONTACT_COLOR = 0xf03030,
    SPRING_COLOR = 0x40c060,
    JOINT_COLOR = 0xf0a020
};

static const float mark_size = 0.05f;

static void line(const kw_drawer *drawer, kw_point2 from, kw_point2 to, uint32_t color) {
    drawer->line(drawer->context, (kw_point){from.x, from.y, 0.0}, (kw_point){to.x, to.y, 0.0},
                 color);
}

static void mark(const kw_drawer *drawer, kw_point2 at) {
    for (int slope = -1; slope <= 1; slope += 2) {
        kw_vec2 arm = kw_v2(mark_size, mark_size * (float)slope);
        line(drawer, kw_move2(at, kw_scale2(arm, -1.0f)), kw_move2(at, arm), JOINT_COLOR);
    }
}

static void draw_bounds(const kw_drawer *drawer, const kw_jelly_blob *body) {
    kw_point2 low = kw_move2(body->origin, body->box.low);
    kw_point2 high = kw_move2(body->origin, body->box.high);
    const kw_point2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    for (size_t i = 1; i < KW_COUNT_OF(corners); i++) {
        line(drawer, corners[i - 1], corners[i], BOUNDS_COLOR);
    }
}

static void draw_contacts(const kw_jelly_store *store, const kw_drawer *drawer, uint32_t point) {
    const kw_jelly_contacts *contacts = &store->contacts.items[point];
    kw_point2 at = store->masses.items[point].position;
    for (uint32_t i = 0; i < contacts->count; i++) {
        const kw_jelly_contact *contact = &contacts->items[i];
        const kw_jelly_blob *owner = &store->bodies.items[contact->body];
        if (contact->push > 0.0f) {
            kw_vec2 normal = kw_jelly_normal(owner, &kw_jelly_masses(store, owner)[contact->edge]);
            line(drawer, at, kw_move2(at, kw_scale2(normal, 3.0f * mark_size)), CONTACT_COLOR);
        }
    }
}

static void draw_workings(const kw_jelly_store *store, const kw_drawer *drawer,
                          const kw_jelly_blob *body) {
    const kw_jelly_mass *masses = kw_jelly_masses(store, body);
    for (uint32_t i = 0; i < body->link_count; i++) {
        kw_jelly_spring ends = store->links.items[body->first_link + i].ends;
        line(drawer, masses[ends.a].position, masses[ends.b].position, SPRING_COLOR);
    }
    for (uint32_t i = 0; i < body->count; i++) {
        if (store->rests.items[body->first + i].point.pinned != 0) {
            mark(drawer, masses[i].position);
        }
    }
}

static void draw_body(const kw_jelly_store *store, const kw_drawer *drawer,
                      const kw_jelly_blob *body) {
    const kw_jelly_mass *masses = kw_jelly_masses(store, body);
    bool fixed = body->def.motion == KW_MOTION_STATIC;
    uint32_t color = kw_jelly_is_tangled(store, body) ? TANGLED_COLOR : MOVING_COLOR;
    for (uint32_t i = 0; i < body->count; i++) {
        if ((drawer->layers & (fixed ? KW_DRAW_STATIC : KW_DRAW_MOVING)) != 0) {
            line(drawer, masses[i].position, masses[kw_jelly_next(body, i)].position,
                 fixed ? STATIC_COLOR : color);
        }
        if ((drawer->layers & KW_DRAW_CONTACTS) != 0) {
            draw_contacts(store, drawer, body->first + i);
        }
    }
    if ((drawer->layers & KW_DRAW_BOUNDS) != 0) {
        draw_bounds(drawer, body);
    }
    if ((drawer->layers & KW_DRAW_VEHICLES) != 0) {
        draw_workings(store, drawer, body);
    }
}

kw_status kw_jelly_draw(const kw_jelly *world, const kw_drawer *drawer, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(drawer, "drawer", error));
    if (drawer->line == NULL) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "the drawer's line is NULL");
    }
    const kw_jelly_store *store = &world->store;
    for (uint32_t i = 0; i < store->body_pool.generations.count; i++) {
        if (kw_pool_is_live(&store->body_pool, i) && store->bodies.items[i].stowed == 0) {
            draw_body(store, drawer, &store->bodies.items[i]);
        }
    }
    for (uint32_t i = 0; i < store->joint_pool.generations.count; i++) {
        if (kw_pool_is_live(&store->joint_pool, i) && (drawer->layers & KW_DRAW_VEHICLES) != 0) {
            mark(drawer, kw_jelly_anchor_mass(store, &store->joints.items[i], 0).position);
        }
    }
    return KW_OK;
}
