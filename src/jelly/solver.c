// Solves the rows, each between a point and the two ends of an edge. The ends take their parts of
// an impulse by the place on the edge, and all three move by their masses. Each row starts from its
// last impulse, which is what lets one pass a substep hold up a pile.
#include "jelly/collide.h"

static inline void apply(const kw_jelly_row *row, float push, float drag) {
    kw_vec2 impulse = kw_add_scaled2(kw_scale2(row->normal, push), kw_left2(row->normal), drag);
    kw_jelly_mass *from = row->from;
    kw_jelly_mass *to = row->to;
    row->point->velocity = kw_add_scaled2(row->point->velocity, impulse, row->point->give);
    from->velocity = kw_add_scaled2(from->velocity, impulse, (row->share - 1.0f) * from->give);
    to->velocity = kw_add_scaled2(to->velocity, impulse, -row->share * to->give);
}

void kw_jelly_warm_rows(kw_jelly_store *store) {
    for (uint32_t i = 0; i < store->rows.count; i++) {
        const kw_jelly_row *row = &store->rows.items[i];
        apply(row, row->contact->push, row->contact->drag);
    }
}

// Points have no spin, so the row's mass is the same along the edge as across it, and friction is
// solved together with the push that limits it.
static inline void solve_row(const kw_jelly_row *row, float leak) {
    kw_jelly_contact *contact = row->contact;
    kw_vec2 velocity = kw_jelly_row_velocity(row);
    float lacking = row->target - kw_dot2(velocity, row->normal);
    float push = kw_max((contact->push + row->mass * lacking) * (1.0f - leak), 0.0f);
    float grip = row->friction * push;
    float drag =
        kw_clamp(contact->drag - row->mass * kw_cross2(row->normal, velocity), -grip, grip);
    apply(row, push - contact->push, drag - contact->drag);
    contact->push = kw_snap(push);
    contact->drag = kw_snap(drag);
}

// What cannot move has the last word, and gives up none of it. Its edges come after its corners, so
// that nothing presses a point into the ground.
void kw_jelly_solve_rows(kw_jelly_store *store) {
    const kw_jelly_row *rows = store->rows.items;
    // Neighbouring rows share points, so each would wait for the last. Far ones overlap in time.
    const uint32_t stride = store->rows.count / 4 + 1;
    for (uint32_t first = 0; first < stride; first++) {
        for (uint32_t i = first; i < store->rows.count; i += stride) {
            solve_row(&rows[i], rows[i].leak);
        }
    }
    for (uint32_t i = store->rows.count; i-- > 0;) {
        if (rows[i].point_fixed) {
            solve_row(&rows[i], 0.0f);
        }
    }
    for (uint32_t i = store->rows.count; i-- > 0;) {
        if (rows[i].edge_fixed) {
            solve_row(&rows[i], 0.0f);
        }
    }
}

void kw_jelly_note_row(kw_jelly *world, const kw_jelly_row *row) {
    kw_vec2 along = kw_scale2(row->from->along, row->share * row->from->length);
    kw_jelly_note_touch(world, row->contact->body, row->body, kw_move2(row->from->position, along),
                        row->normal, row->closing);
}

void kw_jelly_report_rows(kw_jelly *world, bool all) {
    const kw_jelly_row *last = NULL;
    for (uint32_t i = 0; i < world->store.rows.count; i++) {
        const kw_jelly_row *row = &world->store.rows.items[i];
        if (row->contact->push * (float)(all | row->fresh) > 0.0f &&
            (last == NULL || last->body != row->body ||
             last->contact->body != row->contact->body)) {
            last = row;
            kw_jelly_note_row(world, row);
        }
    }
}
