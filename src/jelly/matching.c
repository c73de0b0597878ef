// Shape matching: the rigid frame that best fits some of a body's points, and its pull on them.
// The points are taken four at a time.
#include "jelly/lanes.h"
#include "jelly/world.h"

typedef struct point_set {
    kw_wide2 local, rest;
    // 1 for a point that the frame holds, and 0 for another or for a spare lane.
    kw_wide held;
} point_set;

// The points that one rigid frame holds, and where it lies.
typedef struct frame {
    uint32_t set_count;
    point_set sets[KW_JELLY_MAX_SETS];
    kw_vec2 center, rest_center, turn;
    float count;
} frame;

// Of four items in a row, of which `left` are the body's. Spare lanes repeat the last, and there
// are at most three.
#define FOUR_OF(items, member, left)                                                            \
    ((left) >= KW_LANES ? kw_wide2_of4((items)[0].member, (items)[1].member, (items)[2].member, \
                                       (items)[3].member)                                       \
                        : kw_wide2_of4((items)[0].member, (items)[(left) / 2].member,           \
                                       (items)[(left)-1].member, (items)[(left)-1].member))

static inline kw_wide held_by(uint32_t bit, const kw_jelly_rest *rests, uint32_t left) {
    float held[KW_LANES];
    if (bit == 0 && left >= KW_LANES) {
        return kw_wide_of(1.0f);
    }
    for (uint32_t lane = 0; lane < KW_LANES; lane++) {
        held[lane] = lane < left && (rests[lane].point.frames & bit) == bit ? 1.0f : 0.0f;
    }
    return kw_wide_load(held);
}

// The rotation with the least squared error is along the sums of rest . now and rest x now. Taking
// the mean of the points' angles instead would give a torque, and spin a dented body by itself.
static void fit_frame(const kw_jelly_store *store, const kw_jelly_blob *body, uint32_t bit,
                      frame *f) {
    const kw_jelly_mass *masses = kw_jelly_masses(store, body);
    const kw_jelly_rest *rests = store->rests.items + body->first;
    kw_vec2 base = rests[0].point.position;
    kw_wide2 sums = kw_wide2_of(KW_ZERO2), rest_sums = sums, turns = sums;
    kw_wide counts = kw_wide_of(0.0f);
    f->set_count = 0;
    for (uint32_t i = 0; i < body->count; i += KW_LANES) {
        uint32_t left = body->count - i;
        point_set set = {FOUR_OF(masses + i, local, left), FOUR_OF(rests + i, point.position, left),
                         held_by(bit, rests + i, left)};
        kw_wide2 rest = kw_wscale2(kw_wsub2(set.rest, kw_wide2_of(base)), set.held);
        sums = kw_wadd_scaled2(sums, set.local, set.held);
        rest_sums = kw_wadd2(rest_sums, rest);
        turns = kw_wadd2(turns, (kw_wide2){kw_wdot2(rest, set.local), kw_wcross2(rest, set.local)});
        counts = kw_wadd(counts, set.held);
        f->sets[f->set_count++] = set;
    }
    f->count = kw_wide_sum(counts);
    kw_vec2 sum = kw_wide2_sum(sums);
    kw_vec2 rest_mean = kw_scale2(kw_wide2_sum(rest_sums), 1.0f / f->count);
    kw_vec2 turn =
        kw_sub2(kw_wide2_sum(turns), kw_v2(kw_dot2(rest_mean, sum), kw_cross2(rest_mean, sum)));
    f->center = kw_scale2(sum, 1.0f / f->count);
    f->rest_center = kw_add2(base, rest_mean);
    f->turn = kw_direction2(turn, kw_v2(1.0f, 0.0f));
}

// Pulls each point toward its place and against its velocity, then takes out the part of those
// pulls that would move the frame as one piece. That leaves the damping to act on deformation
// alone, and balances the pulls that `reach` has cut short.
void kw_jelly_match(const kw_jelly_store *store, const kw_jelly_blob *body, uint32_t bit,
                    kw_spring_gains gains, float reach, kw_vec2 *change) {
    const kw_jelly_mass *masses = kw_jelly_masses(store, body);
    frame f;
    fit_frame(store, body, bit & ~body->whole_frames, &f);
    kw_vec2 sized_turn = kw_scale2(f.turn, body->scale);
    kw_wide2 center = kw_wide2_of(f.center), drift = kw_wide2_of(masses[0].velocity);
    kw_wide2 pulls[KW_JELLY_MAX_SETS], total = kw_wide2_of(KW_ZERO2);
    kw_wide torque = kw_wide_of(0.0f), inertia = torque;
    for (uint32_t k = 0; k < f.set_count; k++) {
        const point_set *set = &f.sets[k];
        kw_wide2 arm = kw_wsub2(set->local, center);
        uint32_t first = k * KW_LANES;
        kw_wide2 velocity = FOUR_OF(masses + first, velocity, body->count - first);
        kw_wide2 pull = kw_wscale2(kw_wsub2(velocity, drift), kw_wide_of(gains.per_speed));
        if (gains.per_stretch > 0.0f) {
            kw_wide2 place =
                kw_wrotate2(sized_turn, kw_wsub2(set->rest, kw_wide2_of(f.rest_center)));
            pull = kw_wadd_scaled2(pull, kw_wlimit2(kw_wsub2(arm, place), reach),
                                   kw_wide_of(gains.per_stretch));
        }
        pulls[k] = kw_wscale2(pull, set->held);
        total = kw_wadd2(total, pulls[k]);
        torque = kw_wadd(torque, kw_wcross2(arm, pulls[k]));
        inertia = kw_wadd_scaled(inertia, kw_wdot2(arm, arm), set->held);
    }
    kw_wide2 mean = kw_wide2_of(kw_scale2(kw_wide2_sum(total), 1.0f / f.count));
    kw_wide spin = kw_wide_of(kw_wide_sum(torque) / (kw_wide_sum(inertia) + FLT_MIN));
    for (uint32_t k = 0; k < f.set_count; k++) {
        kw_wide2 whole = kw_wadd_scaled2(mean, kw_wleft2(kw_wsub2(f.sets[k].local, center)), spin);
        kw_wide2_add_to(change + (size_t)k * KW_LANES,
                        kw_wsub2(kw_wscale2(whole, f.sets[k].held), pulls[k]));
    }
}

kw_jelly_pose kw_jelly_fit_pose(const kw_jelly_store *store, const kw_jelly_blob *body) {
    if (!kw_jelly_is_dynamic(body)) {
        return body->pose;
    }
    frame best;
    fit_frame(store, body, 0, &best);
    kw_vec2 arm = kw_scale2(kw_rotate2(best.turn, best.rest_center), body->scale);
    return (kw_jelly_pose){kw_move2(body->origin, kw_sub2(best.center, arm)),
                           kw_atan2(best.turn.y, best.turn.x)};
}
