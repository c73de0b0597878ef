// The suspension: where the wheels feel for the ground, and the rows that its planes make. The four
// wheels are the lanes.
#include "arcade/arcade.h"

_Static_assert(KW_WHEEL_COUNT == KW_LANES, "the wheels are the lanes");

// A wheel stands only on ground within 60 degrees of the chassis's underside. The rest is wall.
static const float least_facing = 0.5f;

// From the centre of mass to the point over each wheel that is level with it.
static inline kw_wide3 level_arms(const kw_view *view) {
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_mat3 *axes = &view->body->axes;
    return kw_wadd_scaled3(kw_wscale3(kw_wide3_of(axes->x), kw_wide_load(tuning->wheels.x)),
                           kw_wide3_of(axes->z), kw_wide_load(tuning->wheels.z));
}

static inline bool casts_shapes(const kw_view *view) {
    return ((const kw_vehicle_def *)view->def)->suspension.probe != KW_PROBE_RAY &&
           view->body->state.detail == KW_DETAIL_FULL;
}

static void shape_the_casts(const kw_view *view, kw_cast casts[KW_WHEEL_COUNT]) {
    // A cylinder lies along its Y, and an axle along the chassis's X.
    static const kw_quat y_to_x = {0.0f, 0.0f, -0.70710678f, 0.70710678f};
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_rigid *body = view->body;
    kw_quat rotation = kw_quat_mul(body->state.rotation, y_to_x);
    kw_vec3 to_hub = kw_scale(body->axes.y, tuning->wheels.shapes[0].radius);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        casts[i].shape = &tuning->wheels.shapes[i];
        casts[i].rotation = rotation;
        casts[i].start =
            kw_add_scaled(kw_add(casts[i].start, to_hub), body->axes.x, tuning->wheels.offsets[i]);
    }
}

// Each cast starts inside the chassis, which is known to be on the right side of every surface,
// and passes through where the wheel will be at the end of the tick. So the ground is known before
// the wheel gets there, whether it is falling at 100 m/s or running at a ramp.
void kw_probe_wheels(const kw_view *view, const kw_arcade_state *state, const kw_footing *footing,
                     kw_probes *probes) {
    static const float longest_overshoot = 5.0f;

    const kw_suspension_def *def = &((const kw_vehicle_def *)view->def)->suspension;
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_rigid *body = view->body;
    kw_wide zero = kw_wide_of(0.0f);
    kw_wide3 up = kw_wide3_of(body->axes.y);
    kw_wide3 arms = kw_wadd_scaled3(level_arms(view), up, kw_wide_of(tuning->wheels.y));
    kw_wide3 velocities =
        kw_wadd3(kw_wide3_of(kw_sub(body->state.velocity, footing->ground_velocity)),
                 kw_wcross(kw_wide3_of(body->state.spin), arms));
    kw_wide3 travels = kw_wscale3(velocities, kw_wide_of(view->tick->seconds));
    kw_wide falls = kw_wneg(kw_wdot(travels, up));
    kw_wide3 ahead = kw_wadd_scaled3(travels, up, falls);

    kw_wide height = kw_wide_of(tuning->cast_height);
    kw_wide to_stop = kw_wadd(height, kw_wmax(falls, zero));
    kw_wide gaps = kw_wmax(kw_wide_load(state->gaps), zero);
    if (!kw_all_present(footing->grounds)) {
        gaps = kw_wselect(kw_wmask(kw_bodies_present(footing->grounds)), gaps,
                          kw_wide_of(def->travel));
    }
    kw_wide depths = kw_wadd(to_stop, kw_wide_of(def->travel + kw_contact_margin(view->tick)));
    kw_wide overshoots =
        kw_wmin(kw_wdiv(depths, kw_wadd(to_stop, gaps)), kw_wide_of(longest_overshoot));

    kw_cast *casts = &probes->casts[probes->count];
    probes->count += KW_WHEEL_COUNT;
    // In this order, each overwrites the float that the one before spilt.
    kw_wide3_scatter(&casts->start, sizeof *casts, kw_wadd_scaled3(arms, up, height), zero);
    kw_wide3_scatter(&casts->travel, sizeof *casts,
                     kw_wsub3(kw_wscale3(ahead, overshoots), kw_wscale3(up, depths)), zero);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        casts[i].shape = NULL;
        casts[i].facing = body->axes.y;
        casts[i].min_facing = least_facing;
    }
    if (casts_shapes(view)) {
        shape_the_casts(view, casts);
    }
}

// The plane under each wheel, and how far the wheel on its bump stop is from it.
typedef struct planes {
    kw_wide3 normals;
    kw_wide gaps;
} planes;

// `hubs` lead from the centre of mass.
static planes under_cylinders(const kw_view *view, kw_wide3 hubs, kw_wide3 points,
                              kw_wide3 normals) {
    const kw_arcade_tuning *tuning = view->tuning;
    kw_wide along_axle = kw_wdot(normals, kw_wide3_of(view->body->axes.x));
    kw_wide across_axle = kw_wsqrt(
        kw_wmax(kw_wsub(kw_wide_of(1.0f), kw_wmul(along_axle, along_axle)), kw_wide_of(0.0f)));
    kw_wide to_middle = kw_wadd_scaled(kw_wdot(normals, kw_wsub3(hubs, points)),
                                       kw_wide_load(tuning->wheels.offsets), along_axle);
    kw_wide reach =
        kw_wadd_scaled(kw_wmul(kw_wide_of(tuning->wheels.shapes[0].radius), across_axle),
                       kw_wide_load(tuning->wheels.half_lengths), kw_wabs(along_axle));
    return (planes){normals, kw_wsub(to_middle, reach)};
}

// The plane at an edge is a ramp that ends there. A wheel that is `moving` so far in the tick that
// it would be carried past the end takes the edge as a step instead.
static planes ramps_or_steps(const kw_view *view, const kw_cast_hit *hits, kw_wide3 hubs,
                             kw_wide3 points, kw_wide3 normals, kw_wide3 moving) {
    planes ramps = under_cylinders(view, hubs, points, normals);
    uint32_t edges = 0;
    for (uint32_t i = 0; i < KW_WHEEL_COUNT; i++) {
        edges |= hits[i].on_edge ? 1U << i : 0U;
    }
    if (edges == 0) {
        return ramps;
    }
    planes steps = under_cylinders(view, hubs, points, kw_wide3_of(view->body->axes.y));
    kw_mask past =
        kw_wboth(kw_wmask(edges), kw_wless(kw_wadd(ramps.gaps, kw_wdot(ramps.normals, moving)),
                                           kw_wadd(steps.gaps, kw_wdot(steps.normals, moving))));
    return (planes){kw_wselect3(past, steps.normals, ramps.normals),
                    kw_wselect(past, steps.gaps, ramps.gaps)};
}

// How far the bumps of a rough surface stand above each hit.
static kw_wide bumps_under(const kw_view *view, const kw_cast_hit *hits) {
    float bumps[KW_WHEEL_COUNT];
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        float roughness = kw_surface_of(view->surfaces, hits[i].surface)->roughness;
        bumps[i] = roughness > 0.0f
                       ? roughness * kw_bump_at(kw_move(view->body->state.center, hits[i].point))
                       : 0.0f;
    }
    return kw_wide_load(bumps);
}

// `arms` lead to the lowest point of a ray's wheel on its bump stop.
static inline planes planes_of(const kw_view *view, const kw_cast_hit *hits, kw_wide3 arms,
                               kw_wide3 moving) {
    const kw_suspension_def *def = &((const kw_vehicle_def *)view->def)->suspension;
    kw_wide unused;
    kw_wide3 points = kw_wide3_gather(&hits->point, sizeof *hits, &unused);
    kw_wide3 normals = kw_wide3_gather(&hits->normal, sizeof *hits, &unused);
    planes found = {normals, kw_wdot(normals, kw_wsub3(arms, points))};
    if (casts_shapes(view)) {
        kw_wide3 hubs =
            kw_wadd_scaled3(arms, kw_wide3_of(view->body->axes.y), kw_wide_of(def->wheel_radius));
        found = ramps_or_steps(view, hits, hubs, points, normals, moving);
    }
    if (view->surfaces->count > 0) {
        found.gaps = kw_wsub(found.gaps, bumps_under(view, hits));
    }
    return found;
}

// Takes the mean motion of the ground under the wheels that have `found` any, and each one's speed.
// A wheel that has not `hit` stands on the last tick's.
static void follow_ground(const kw_view *view, const kw_answers *answers, uint32_t hit,
                          uint32_t found, const kw_footing *footing, kw_stance *stance,
                          kw_rows *rows) {
    const kw_arcade_tuning *tuning = view->tuning;
    kw_ground_motion last = {.velocity = footing->ground_velocity};
    kw_ground_motion sum = {0};
    for (uint32_t i = 0; i < KW_WHEEL_COUNT; i++) {
        if ((found >> i & 1U) == 0) {
            continue;
        }
        const kw_ground_motion *motion = (hit >> i & 1U) != 0 ? &answers->motions[i] : &last;
        kw_vec3 arm = kw_mat3_apply(
            &view->body->axes, kw_v3(tuning->wheels.x[i], tuning->wheels.y, tuning->wheels.z[i]));
        rows->wheels.ground_speed[i] =
            kw_dot(footing->normals[i], kw_add(motion->velocity, kw_cross(motion->spin, arm)));
        sum.velocity = kw_add(sum.velocity, motion->velocity);
        sum.spin = kw_add(sum.spin, motion->spin);
        sum.acceleration = kw_add(sum.acceleration, motion->acceleration);
    }
    float share = 1.0f / (float)stance->found;
    stance->motion = (kw_ground_motion){kw_scale(sum.velocity, share), kw_scale(sum.spin, share),
                                        kw_scale(sum.acceleration, share), 0.0f};
}

// Explicit springs are exact to the designer's numbers, but only while a substep is short beside
// their fastest motion, which is the rocking. Past that they get the most that it can carry.
static void make_spring_row(const kw_view *view, float weight, kw_rows *rows) {
    const kw_suspension_def *def = &((const kw_vehicle_def *)view->def)->suspension;
    const kw_arcade_tuning *tuning = view->tuning;
    float most_damping = 1.0f / (tuning->rocking * view->tick->substep);
    rows->spring.travel = def->travel;
    rows->spring.magnet =
        view->conditions->magnet_time > 0.0f ? def->magnet * KW_STANDARD_GRAVITY : 0.0f;
    rows->spring.rest_gap = tuning->rest_gap;
    // The springs hold the weight before they are squeezed at all, so ride height is as asked.
    rows->spring.preload = weight;
    rows->spring.stiffness = kw_min(tuning->stiffness, most_damping / view->tick->substep);
    rows->spring.damping = kw_min(tuning->damping, most_damping);
    rows->spring.rebound_damping = kw_min(tuning->rebound_damping, most_damping);
}

float kw_downforce(const kw_vehicle_def *def, float speed) {
    // A blast may leave it far above its top speed, and must not crush it.
    static const float greatest_share = 2.0f;
    float share = kw_min(fabsf(speed) / def->drive.top_speed, greatest_share);
    return def->tires.downforce * KW_STANDARD_GRAVITY * share * share;
}

// The gaps that the springs start the tick from, and in `ends` those that they go to. Each goes on
// from its last, and reaches the new plane by the end of the tick, so its damper feels how far the
// ground really rose, however steep the facet that was hit. A sharp step would launch the vehicle.
// So the damper lets most of one pass unfelt, as a real valve does, and a stiff spring takes it in
// over several ticks.
static inline kw_wide starting_gaps(const kw_view *view, planes last, planes now, kw_wide3 moving,
                                    kw_wide *ends) {
    static const float felt_share_of_travel = 0.1f;
    const kw_arcade_tuning *tuning = view->tuning;
    float travel = ((const kw_vehicle_def *)view->def)->suspension.travel;
    kw_wide felt =
        kw_wide_of(kw_min(felt_share_of_travel * travel, tuning->step_speed * view->tick->seconds));
    // What a bend in the ground explains is no step.
    kw_wide bent = kw_wabs(kw_wdot(kw_wsub3(now.normals, last.normals), moving));
    kw_wide eased = kw_wsub(last.gaps, kw_wadd(felt, bent));
    *ends = kw_wmax(now.gaps, kw_wmin(eased, kw_wide_of(tuning->step_gap)));
    kw_wide parted = kw_wadd(now.gaps, kw_wdot(now.normals, moving));
    return kw_wmin(last.gaps, kw_wadd(kw_wmax(parted, *ends), felt));
}

static inline void note_grounds(const kw_answers *answers, uint32_t hit, uint32_t found,
                                kw_footing *footing) {
    for (uint32_t i = 0; i < KW_WHEEL_COUNT; i++) {
        if (hit == KW_ALL_WHEELS || (hit >> i & 1U) != 0) {
            footing->grounds[i] = answers->bodies[i];
            footing->surfaces[i] = answers->hits[i].surface;
        } else if ((found >> i & 1U) == 0) {
            footing->grounds[i] = (kw_body){0};
        }
    }
}

void kw_make_wheel_rows(const kw_view *view, const kw_answers *answers, kw_arcade_state *state,
                        kw_footing *footing, kw_stance *stance, kw_rows *rows) {
    const kw_suspension_def *def = &((const kw_vehicle_def *)view->def)->suspension;
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_rigid *body = view->body;
    uint32_t touched = kw_bodies_present(footing->grounds);
    uint32_t hit = kw_bodies_present(answers->bodies);
    // A cast can fall into a crack that no wheel would, so one miss keeps the last plane.
    state->bridging = touched & ~hit & ~state->bridging & KW_ALL_WHEELS;
    uint32_t found = hit | state->bridging;
    note_grounds(answers, hit, found, footing);
    *stance = (kw_stance){.found = kw_count_wheels(found)};
    if (found == 0) {
        return;
    }

    kw_wide zero = kw_wide_of(0.0f);
    kw_wide3 none = {zero, zero, zero};
    kw_wide3 level = level_arms(view);
    kw_wide3 arms = kw_wadd_scaled3(level, kw_wide3_of(body->axes.y), kw_wide_of(tuning->wheels.y));
    kw_wide3 moving = kw_wide3_of(
        kw_scale(kw_sub(body->state.velocity, footing->ground_velocity), view->tick->seconds));
    kw_wide after_normals;
    planes last = {kw_wide3_gather(footing->normals, sizeof(kw_vec3), &after_normals),
                   kw_wide_load(state->gaps)};
    planes now = planes_of(view, answers->hits, arms, moving);
    if (hit != KW_ALL_WHEELS) {
        now = (planes){kw_wselect3(kw_wmask(hit), now.normals, last.normals),
                       kw_wselect(kw_wmask(hit), now.gaps, last.gaps)};
    }
    kw_wide3_scatter(footing->normals, sizeof(kw_vec3), now.normals, after_normals);

    kw_wide3 turn = kw_wsub3(now.normals, last.normals);
    kw_wide ends, gaps = starting_gaps(view, last, now, moving, &ends);
    kw_wide bends = kw_wdot(turn, turn), twists = kw_wdot(turn, kw_wide3_of(body->state.spin));
    kw_wide shares = kw_wide_load(tuning->wheels.shares);
    if ((touched & found) != KW_ALL_WHEELS) {
        kw_mask standing = kw_wmask(found);
        now = (planes){kw_wselect3(standing, now.normals, none),
                       kw_wselect(standing, now.gaps, kw_wide_of(def->travel))};
        ends = kw_wselect(standing, ends, now.gaps);
        gaps = kw_wselect(kw_wmask(touched & found), gaps, ends);
        twists = kw_wselect(kw_wmask(touched), twists, zero);
        bends = kw_wselect(kw_wmask(touched), bends, zero);
        shares = kw_wselect(standing, shares, zero);
    }
    kw_wide_store(rows->wheels.normal.x, now.normals.x);
    kw_wide_store(rows->wheels.normal.y, now.normals.y);
    kw_wide_store(rows->wheels.normal.z, now.normals.z);
    // Level with the centre of mass, or a tall vehicle on soft springs would topple off them.
    kw_wide_store(rows->wheels.arm.x, level.x);
    kw_wide_store(rows->wheels.arm.y, level.y);
    kw_wide_store(rows->wheels.arm.z, level.z);
    kw_wide_store(rows->wheels.gap, gaps);
    kw_wide_store(rows->wheels.gap_rate,
                  kw_wdiv(kw_wsub(ends, gaps), kw_wide_of(view->tick->seconds)));
    kw_wide_store(rows->wheels.stop_gap, now.gaps);
    kw_wide_store(rows->wheels.share, shares);

    stance->up = kw_direction(kw_wide3_sum(now.normals), body->axes.y);
    stance->bend = kw_wide_sum(bends) / (float)KW_WHEEL_COUNT;
    stance->false_yaw = kw_wide_sum(twists) / (float)KW_WHEEL_COUNT;
    if (state->bridging != 0 || answers->any_moves) {
        follow_ground(view, answers, hit, found, footing, stance, rows);
    }
    footing->ground_velocity = stance->motion.velocity;
    float downforce = kw_downforce(view->def, state->speed);
    rows->acceleration = kw_add_scaled(rows->acceleration, stance->up, -downforce);
    stance->weight = kw_max(downforce - kw_dot(view->tick->gravity, stance->up), 0.0f);
    make_spring_row(view, stance->weight, rows);
}

void kw_settle_wheels(const kw_view *view, const kw_rows_result *result, kw_arcade_state *state,
                      kw_footing *footing) {
    float rate = 1.0f / view->tick->seconds;
    kw_wide zero = kw_wide_of(0.0f), one = kw_wide_of(1.0f);
    kw_wide travel = kw_wide_of(((const kw_vehicle_def *)view->def)->suspension.travel);
    kw_wide gaps = kw_wide_load(result->gaps), impulses = kw_wide_load(result->impulses);
    uint32_t touching = kw_bodies_present(footing->grounds) &
                        (kw_wbits(kw_wless(gaps, travel)) | kw_wbits(kw_wless(zero, impulses)));
    for (uint32_t i = 0; touching != KW_ALL_WHEELS && i < KW_WHEEL_COUNT; i++) {
        if ((touching >> i & 1U) == 0) {
            footing->grounds[i] = (kw_body){0};
        }
    }
    gaps = kw_wselect(kw_wmask(touching), gaps, travel);
    kw_wide_store(state->gaps, gaps);
    kw_wide_store(footing->compressions, kw_wclamp(kw_wsub(one, kw_wdiv(gaps, travel)), zero, one));
    kw_wide_store(footing->loads,
                  kw_wselect(kw_wmask(touching), kw_wmul(impulses, kw_wide_of(rate)), zero));
    footing->traction = kw_snap3(kw_scale(result->traction, rate));
    state->energy_lost += result->absorbed;
}
