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

// A row whose points give way less than this share of what they could is as good as pinned.
static const float least_give = 0.01f;

// What the contacts of one point have in common. The copies of the world's settings cannot be
// changed by a store to a row, so they need not be read again after each.
typedef struct subject {
    const kw_jelly_store *store;
    const kw_jelly_blob *body;
    kw_jelly_mass *mass;
    uint32_t index, point;
    float skin, h, rate, push_out_speed;
} subject;

// A contact's edge, and where the point is from it.
typedef struct meeting {
    const kw_jelly_blob *owner;
    kw_jelly_mass *from;
    kw_jelly_bearing now;
    bool over;
} meeting;

// `gap` is what is left before the skins touch.
static void set_target(const subject *own, kw_jelly_row *row, float gap, float bounce) {
    float closes_gap = -gap * own->rate;
    row->leak = leak * (float)(gap < 0.0f);
    row->target = kw_min(closes_gap, kw_min(closes_gap * push_out_share, own->push_out_speed));
    row->bounces = bounce > 0.0f && row->closing > kw_max(KW_JELLY_LEAST_BOUNCE, -closes_gap);
}

static bool faces(const subject *own, const meeting *at) {
    return kw_jelly_faces(own->store, own->body, own->point, kw_jelly_normal(at->owner, at->from));
}

// Whether the point belongs in front of the edge.
static bool is_armed(const subject *own, const meeting *at, bool was_armed) {
    // A body that has been pressed through itself has edges on the wrong side of this point. They
    // must be let go, or it would hang there like a coat on a hook.
    if (at->owner->mending > 0 && own->body->mending == 0 &&
        (at->now.height < -own->skin || !faces(own, at))) {
        return false;
    }
    if ((at->now.height > 0.5f * own->skin) | (at->over & was_armed)) {
        return true;
    }
    // The points of a crushed body face any way, and the ground must hold them all.
    bool on_ground = !kw_jelly_is_dynamic(at->owner) && at->now.height > 0.0f &&
                     at->now.along > own->skin && at->now.along < at->from->length - own->skin;
    return at->over && (on_ground || (at->now.height > -0.5f * own->skin && faces(own, at)));
}

// Fills in the row of an armed contact, and returns whether the point could reach the edge in this
// substep.
static bool fill_row(const subject *own, meeting at, kw_jelly_contact *contact, float reach,
                     kw_jelly_row *row) {
    kw_jelly_mass *from = at.from;
    kw_jelly_mass *to =
        &kw_jelly_masses(own->store, at.owner)[kw_jelly_next(at.owner, contact->edge)];
    kw_vec2 normal = kw_jelly_normal(at.owner, from);
    float share = kw_jelly_share(from, at.now.along);
    kw_vec2 velocity = kw_sub2(own->mass->velocity, kw_lerp2(from->velocity, to->velocity, share));
    float closing = -kw_dot2(velocity, normal);
    float sliding = kw_dot2(velocity, from->along);
    float gap = at.now.height - own->skin;
    float step = closing * own->h;
    if (fabsf(sliding) * own->h > end_margin * own->skin && gap > 0.0f && step > gap) {
        // What counts is where it will be when it gets there, or when the substep ends.
        float then = at.now.along + sliding * kw_min(at.now.height / closing, own->h);
        at.over = kw_jelly_overhang(from, then) <= end_margin * own->skin;
        share = kw_jelly_share(from, then);
    }
    float rest = 1.0f - share;
    float give = own->mass->give + rest * rest * from->give + share * share * to->give;
    if (!at.over || at.now.height > reach + kw_max(step, 0.0f) ||
        give <= least_give * (from->give + to->give)) {
        return false;
    }
    kw_jelly_surface surface = kw_jelly_surface_between(own->store, own->body, at.owner);
    *row = (kw_jelly_row){.point = own->mass,
                          .from = from,
                          .to = to,
                          .contact = contact,
                          .normal = normal,
                          .share = share,
                          .mass = 1.0f / give,
                          .closing = closing,
                          .friction = surface.friction,
                          .body = own->index,
                          .fresh = contact->push == 0.0f,
                          .point_fixed = own->mass->give == 0.0f,
                          .edge_fixed = from->give + to->give == 0.0f};
    set_target(own, row, gap, surface.bounce);
    return true;
}

// Returns the next free row. Contacts that are out of reach are dropped.
static kw_jelly_row *make_point_rows(const subject *own, kw_jelly_contacts *contacts,
                                     kw_jelly_row *row) {
    const kw_jelly_blob *body = own->body;
    for (uint32_t slot = 0; slot < contacts->count;) {
        kw_jelly_contact *contact = &contacts->items[slot];
        meeting at = {.owner = &own->store->bodies.items[contact->body]};
        at.from = &kw_jelly_masses(own->store, at.owner)[contact->edge];
        at.now = kw_jelly_bearing_of(at.owner, at.from,
                                     kw_offset2(at.from->position, own->mass->position));
        float overhang = kw_jelly_overhang(at.from, at.now.along);
        float reach = own->skin + body->allowance + at.owner->allowance;
        float farthest_step = (body->speed + at.owner->speed) * own->h;
        at.over = overhang <= end_margin * own->skin;
        contact->armed = is_armed(own, &at, contact->armed != 0);
        if (overhang <= end_margin * own->skin + farthest_step && contact->armed != 0 &&
            fill_row(own, at, contact, reach, row)) {
            row++;
            slot++;
        } else if (at.now.height * at.now.height + overhang * overhang > reach * reach) {
            *contact = contacts->items[--contacts->count];
        } else {
            contact->push = contact->drag = 0.0f;
            slot++;
        }
    }
    return row;
}

void kw_jelly_make_rows(kw_jelly *world) {
    kw_jelly_store *store = &world->store;
    subject own = {.store = store,
                   .skin = world->def.skin,
                   .h = world->h,
                   .rate = 1.0f / world->h,
                   .push_out_speed = world->def.push_out_speed};
    kw_jelly_row *row = store->rows.items;
    for (own.index = 0; own.index < store->body_pool.generations.count; own.index++) {
        own.body = &store->bodies.items[own.index];
        if (own.body->count == 0) {
            continue;
        }
        kw_jelly_contacts *contacts = store->contacts.items + own.body->first;
        // Each is written and then kept or not, since this branch would be hard to predict.
        uint8_t busy[KW_JELLY_MAX_POINTS];
        uint32_t count = 0;
        for (uint32_t point = 0; point < own.body->count; point++) {
            busy[count] = (uint8_t)point;
            count += contacts[point].count > 0;
        }
        const kw_jelly_row *made = row;
        for (uint32_t i = 0; i < count; i++) {
            own.point = busy[i];
            own.mass = &kw_jelly_masses(store, own.body)[own.point];
            row = make_point_rows(&own, &contacts[own.point], row);
        }
        for (; made < row; made++) {
            if (made->bounces) {
                kw_jelly_note_hit(world, made);
            }
        }
    }
    store->rows.count = (uint32_t)(row - store->rows.items);
}
