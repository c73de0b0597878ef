// Brings each contact up to date, and makes a row of it if the point could reach the edge in this
// substep. A row acts before the two meet, and only stops them from going further than meeting, so
// no speed carries a point through.
#include "jelly/collide.h"

// An edge reaches this many skins past its ends: enough that nothing slips in at a corner, and too
// little to catch what slides over the next tile.
static const float end_margin = 0.4f;

// The share of an overlap that one substep undoes.
static const float push_out_share = 0.2f;

// A point squeezed between two bodies cannot satisfy both, and its impulses would grow for ever.
static const float leak = 0.01f;

// Slower hits do not bounce, so that a body can come to rest.
static const float least_bounce_speed = 1.0f;

// A row whose points give way less than this share of what they could is as good as pinned.
static const float least_give = 0.01f;

typedef enum verdict {
    FAR,
    NEAR,
    TOUCHING
} verdict;

static kw_jelly_surface surface_between(const kw_jelly_store *store, const kw_jelly_blob *a,
                                        const kw_jelly_blob *b) {
    kw_jelly_surface own = store->surfaces[a->def.material][b->def.material];
    return own.friction >= 0.0f ? own
                                : (kw_jelly_surface){sqrtf(a->def.friction * b->def.friction),
                                                     kw_max(a->def.bounce, b->def.bounce)};
}

// `gap` is what is left before the skins touch.
static void set_target(const kw_jelly *world, kw_jelly_row *row, float gap, float bounce) {
    row->leak = gap < 0.0f ? leak : 0.0f;
    row->target = gap < 0.0f ? kw_min(-gap * push_out_share / world->h, world->def.push_out_speed)
                             : -gap / world->h;
    if (bounce > 0.0f && row->closing > kw_max(least_bounce_speed, gap / world->h)) {
        row->target = kw_max(row->target, bounce * row->closing);
    }
}

// Whether the point belongs in front of the edge.
static bool is_armed(const kw_jelly *world, const kw_jelly_blob *body, uint32_t point,
                     const kw_jelly_row *row, kw_jelly_bearing now) {
    const kw_jelly_blob *owner = &world->store.bodies.items[row->contact->body];
    float skin = world->def.skin;
    // A body that has been pressed through itself has edges on the wrong side of this point. They
    // must be let go, or it would hang there like a coat on a hook.
    if (owner->mending > 0 && body->mending == 0 &&
        !kw_jelly_faces(&world->store, body, point, row->normal)) {
        return false;
    }
    if (now.height > 0.5f * skin) {
        return true;
    }
    if (kw_jelly_overhang(row->from, now.along) > end_margin * skin) {
        return false;
    }
    if (row->contact->armed != 0) {
        return true;
    }
    // The points of a crushed body face any way, and the ground must hold them all.
    bool on_ground = !kw_jelly_is_dynamic(owner) && now.height > 0.0f && now.along > skin &&
                     now.along < row->from->length - skin;
    return on_ground ||
           (now.height > -0.5f * skin && kw_jelly_faces(&world->store, body, point, row->normal));
}

static verdict judge(const kw_jelly *world, const kw_jelly_blob *body, uint32_t point,
                     kw_jelly_row *row) {
    const kw_jelly_store *store = &world->store;
    kw_jelly_contact *contact = row->contact;
    const kw_jelly_blob *owner = &store->bodies.items[contact->body];
    kw_jelly_mass *edges = kw_jelly_masses(store, owner);
    const kw_jelly_mass *from = row->from = &edges[contact->edge];
    row->normal = kw_jelly_normal(owner, from);

    float skin = world->def.skin;
    float reach = kw_jelly_reach(world, body, owner);
    kw_jelly_bearing now =
        kw_jelly_bearing_of(owner, from, kw_offset2(from->position, row->point->position));
    float overhang = kw_jelly_overhang(from, now.along);
    bool over = overhang <= end_margin * skin;
    contact->armed = is_armed(world, body, point, row, now);
    verdict idle = now.height * now.height + overhang * overhang > reach * reach ? FAR : NEAR;
    if (contact->armed == 0) {
        return idle;
    }

    row->to = &edges[kw_jelly_next(owner, contact->edge)];
    row->share = kw_jelly_share(from, now.along);
    kw_vec2 velocity = kw_jelly_row_velocity(row);
    row->closing = -kw_dot2(velocity, row->normal);
    float step = row->closing * world->h;
    if (now.height > reach + kw_max(step, 0.0f)) {
        return idle;
    }
    if (step > now.height - skin && now.height > skin) {
        // What counts is where it will be when it gets there, or when the substep ends.
        float seconds = kw_min(now.height / row->closing, world->h);
        float then = now.along + kw_dot2(velocity, from->along) * seconds;
        over = kw_jelly_overhang(from, then) <= end_margin * skin;
        row->share = kw_jelly_share(from, then);
    }
    if (!over) {
        return idle;
    }

    float rest = 1.0f - row->share;
    float give =
        row->point->give + rest * rest * from->give + row->share * row->share * row->to->give;
    if (give <= least_give * (from->give + row->to->give)) {
        return idle;
    }
    kw_jelly_surface surface = surface_between(store, body, owner);
    row->mass = 1.0f / give;
    row->friction = surface.friction;
    row->fresh = contact->push == 0.0f;
    set_target(world, row, now.height - skin, surface.bounce);
    return TOUCHING;
}

static void make_point_rows(kw_jelly *world, uint32_t index, uint32_t point) {
    kw_jelly_store *store = &world->store;
    const kw_jelly_blob *body = &store->bodies.items[index];
    kw_jelly_contacts *contacts = &store->contacts.items[body->first + point];
    for (uint32_t slot = 0; slot < contacts->count;) {
        kw_jelly_row *row = &store->rows.items[store->rows.count];
        row->point = &store->masses.items[body->first + point];
        row->contact = &contacts->items[slot];
        row->body = index;
        verdict outcome = judge(world, body, point, row);
        if (outcome == TOUCHING) {
            store->rows.count++;
        } else {
            row->contact->push = row->contact->drag = 0.0f;
        }
        if (outcome == FAR) {
            contacts->items[slot] = contacts->items[--contacts->count];
        } else {
            slot++;
        }
    }
}

void kw_jelly_make_rows(kw_jelly *world) {
    kw_jelly_store *store = &world->store;
    store->rows.count = 0;
    for (uint32_t index = 0; index < store->body_pool.generations.count; index++) {
        const kw_jelly_blob *body = &store->bodies.items[index];
        const kw_jelly_contacts *contacts = store->contacts.items + body->first;
        for (uint32_t point = 0; point < body->count; point++) {
            if (contacts[point].count > 0) {
                make_point_rows(world, index, point);
            }
        }
    }
}
