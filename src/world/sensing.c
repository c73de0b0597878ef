// Answers the casts that vehicles ask for.
#include "world/tick.h"

void kw_probe_vehicle(const kw_world *world, const kw_vehicle_slot *vehicle, kw_probes *probes) {
    kw_view view = kw_view_of(world, vehicle);
    probes->count = 0;
    probes->far = 0;
    probes->unseen = 0;
    vehicle->tuning->model->probe(&view, kw_vehicle_model_state(&world->stage.vehicles, vehicle),
                                  &vehicle->footing, probes);
}

// Wheels and loose ground hear of each other a tick late, which is stable only while the ground is
// the heavier by this much.
static const float stable_mass_ratio = 2.0f;

float kw_firmness(const kw_rigid *ground, kw_vec3 arm, float vehicle_mass) {
    // The mass that a push at `arm` meets is least across the arm.
    const kw_mat3 *inertia = &ground->build.inverse_inertia;
    kw_vec3 local = kw_mat3_unapply(&ground->axes, arm);
    kw_vec3 squares = kw_mul(local, local);
    float softness = 1.0f + inertia->x.x * (squares.y + squares.z) +
                     inertia->y.y * (squares.x + squares.z) +
                     inertia->z.z * (squares.x + squares.y);
    return kw_min(ground->def.mass / (softness * stable_mass_ratio * vehicle_mass), 1.0f);
}

kw_ground_motion kw_motion_under(const kw_rigid *body, const kw_rigid *ground, kw_vec3 point) {
    if (ground->def.motion == KW_MOTION_STATIC) {
        return (kw_ground_motion){0};
    }
    kw_vec3 arm = kw_offset(ground->state.center, body->state.center);
    kw_vec3 spin = ground->state.spin;
    float share = kw_rigid_is_dynamic(ground)
                      ? kw_firmness(ground, kw_add(arm, point), body->def.mass)
                      : 1.0f;
    return (kw_ground_motion){kw_scale(kw_rigid_velocity_at(ground, arm), share),
                              kw_scale(spin, share),
                              kw_scale(kw_cross(spin, kw_cross(spin, arm)), share),
                              kw_rigid_is_dynamic(ground) ? 1.0f : 0.0f};
}

// Wheels stand on another vehicle only from above. From beside it they would climb its flank.
bool kw_can_stand_on(const kw_rigid *body, const kw_rigid *ground) {
    if (ground->vehicle == KW_NONE) {
        return true;
    }
    kw_vec3 up = kw_mat3_unapply(&ground->axes, body->axes.y);
    const kw_bounds *reach = &ground->build.reach;
    kw_vec3 corner = kw_max3(kw_mul(reach->lower, up), kw_mul(reach->upper, up));
    kw_vec3 offset = kw_offset(kw_rigid_origin(ground), body->state.center);
    // With a skirt, its hem must be above the other's top, or lower by no more than this, in
    // metres.
    static const float step_up = 0.1f;
    float hem = body->build.center.y + 0.5f * body->def.shape.box.y + body->build.skirt;
    float below = body->build.skirt > 0.0f ? kw_max(hem - step_up, 0.0f) : 0.0f;
    return kw_dot(offset, body->axes.y) - below > corner.x + corner.y + corner.z;
}

static void record_hit(const kw_world *world, const kw_rigid *body, uint32_t ground, uint32_t i,
                       kw_answers *answers) {
    answers->bodies[i] = kw_bodies_handle(&world->stage.bodies, ground);
    answers->motions[i] =
        kw_motion_under(body, kw_world_rigid(world, ground), answers->hits[i].point);
    answers->any_moves |= kw_world_rigid(world, ground)->def.motion != KW_MOTION_STATIC;
}

// Runs the casts from `first` up to `end` against each neighbour, in order of slot.
static inline void answer_near(const kw_world *world, uint32_t index, const kw_probes *probes,
                               uint32_t first, uint32_t end, kw_answers *answers) {
    const kw_nearness *near = &world->scratch.near;
    const kw_presence *presence = &near->presences.items[index];
    const kw_rigid *body = kw_world_rigid(world, index);
    for (uint32_t k = 0; k < presence->neighbour_count; k++) {
        const kw_pair *pair =
            &near->list.pairs.items[near->neighbours.items[presence->first_neighbour + k]];
        uint32_t other = kw_pair_other(pair, index);
        const kw_rigid *ground = kw_world_rigid(world, other);
        if (ground->vehicle != KW_NONE && !kw_can_stand_on(body, ground)) {
            continue;
        }
        kw_placed placed = kw_rigid_placed(ground);
        placed.memo = kw_memo_of(near, &world->stage.bodies, pair);
        const kw_cast *casts = &probes->casts[first];
        kw_cast_hit *hits = &answers->hits[first];
        uint32_t replaced =
            pair->screened ? kw_cast_past_ignored(world, pair, index, casts, end - first, hits)
                           : kw_cast_against(&placed, body->state.center, casts, end - first, hits);
        // Nearly every hit is on the first and only ground, whose stillness is written already.
        bool plain = k == 0 && ground->def.motion == KW_MOTION_STATIC;
        kw_body handle = kw_bodies_handle(&world->stage.bodies, other);
        if (plain && replaced == KW_ALL_WHEELS) {
            for (uint32_t i = 0; i < KW_WHEEL_COUNT; i++) {
                answers->bodies[first + i] = handle;
            }
            continue;
        }
        for (uint32_t i = first; replaced != 0; i++, replaced >>= 1U) {
            if ((replaced & 1U) != 0) {
                record_hit(world, body, other, i, answers);
            }
        }
    }
}

typedef struct far_sight {
    kw_filter filter;
    uint32_t unseen;
} far_sight;

static bool is_level_for(const void *context, const kw_rigid *body, uint32_t index) {
    (void)index;
    const far_sight *sight = context;
    return !kw_rigid_is_dynamic(body) && !body->def.trigger &&
           kw_filters_meet(sight->filter, body->def.filter) &&
           (body->def.filter.category & sight->unseen) == 0;
}

// Runs the far casts from `first` on that have its travel, and returns the next.
static uint32_t answer_far(const kw_world *world, uint32_t body, const kw_probes *probes,
                           uint32_t first, kw_answers *answers) {
    const kw_rigid *rigid = kw_world_rigid(world, body);
    const kw_cast *casts = probes->casts;
    uint32_t end = first + 1;
    while (end < probes->count && (probes->far >> end & 1U) != 0 &&
           kw_is_zero(kw_sub(casts[end].travel, casts[first].travel))) {
        end++;
    }
    far_sight sight = {rigid->def.filter, probes->unseen};
    uint32_t grounds[KW_MAX_CASTS];
    kw_cast_far(world, body, &casts[first], end - first, is_level_for, &sight,
                &answers->hits[first], &grounds[first]);
    for (uint32_t i = first; i < end; i++) {
        if (kw_cast_at_water(world, body, &casts[i], &answers->hits[i])) {
            answers->bodies[i] = KW_WATER_BODY;
        } else if (grounds[i] != KW_NONE) {
            record_hit(world, rigid, grounds[i], i, answers);
        }
    }
    return end;
}

static inline void clear_answers(kw_answers *answers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        answers->bodies[i] = (kw_body){0};
        answers->hits[i] = (kw_cast_hit){.fraction = KW_CAST_MISS};
        answers->motions[i] = (kw_ground_motion){0};
    }
}

void kw_answer_probes(const kw_world *world, uint32_t body, const kw_probes *probes,
                      kw_answers *answers) {
    const kw_rigid *rigid = kw_world_rigid(world, body);
    const kw_waters *waters = &world->stage.waters;
    bool near_water = kw_waters_exist(waters) && waters->samples.items[rigid->vehicle].found;
    answers->water = near_water ? &waters->samples.items[rigid->vehicle] : NULL;
    answers->any_moves = false;
    // Most vehicles ask for four wheels and no more, and a known count saves them the loops.
    if (probes->count == KW_WHEEL_COUNT && probes->far == 0) {
        clear_answers(answers, KW_WHEEL_COUNT);
        answer_near(world, body, probes, 0, KW_WHEEL_COUNT, answers);
        return;
    }
    clear_answers(answers, probes->count);
    for (uint32_t first = 0; first < probes->count;) {
        uint32_t end = first;
        while (end < probes->count && (probes->far >> end & 1U) == 0) {
            end++;
        }
        if (end > first) {
            answer_near(world, body, probes, first, end, answers);
            first = end;
            continue;
        }
        first = answer_far(world, body, probes, first, answers);
    }
}
