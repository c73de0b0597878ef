// The suspension: where the wheels feel for the ground, and the rows that its planes make.
#include "arcade/arcade.h"

// A wheel stands only on ground within 60 degrees of the chassis's underside. The rest is wall.
static const float least_facing = 0.5f;

// Each cast starts inside the chassis, which is known to be on the right side of every surface,
// and passes through where the wheel will be at the end of the tick. So the ground is known before
// the wheel gets there, whether it is falling at 100 m/s or running at a ramp.
void kw_probe_wheels(const kw_view *view, const kw_arcade_state *state, const kw_footing *footing,
                     kw_probes *probes) {
    static const float longest_overshoot = 5.0f;
    // A cylinder lies along its Y, and an axle along the chassis's X.
    static const kw_quat y_to_x = {0.0f, 0.0f, -0.70710678f, 0.70710678f};

    const kw_suspension_def *def = &((const kw_vehicle_def *)view->def)->suspension;
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_rigid *body = view->body;
    kw_vec3 up = body->axes.y;
    float seconds = view->tick->seconds;
    float deepest = tuning->cast_height + def->travel + kw_contact_margin(view->tick);
    kw_vec3 slide = kw_sub(body->state.velocity, footing->ground_velocity);

    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        const kw_wheel_tuning *wheel = &tuning->wheels[i];
        kw_vec3 arm = kw_rigid_arm(body, wheel->stop_point);
        kw_vec3 travel = kw_scale(kw_add(slide, kw_cross(body->state.spin, arm)), seconds);
        float rise = kw_dot(travel, up);
        float sink = kw_max(-rise, 0.0f);
        float gap = kw_footing_touches(footing, i) ? kw_max(state->gaps[i], 0.0f) : def->travel;
        float overshoot =
            kw_min((deepest + sink) / (tuning->cast_height + gap + sink), longest_overshoot);

        kw_cast *cast = &probes->casts[probes->count++];
        *cast = (kw_cast){
            .start = kw_add_scaled(arm, up, tuning->cast_height),
            .travel = kw_add_scaled(kw_scale(kw_add_scaled(travel, up, -rise), overshoot), up,
                                    -(deepest + sink)),
            .facing = up,
            .min_facing = least_facing,
        };
        if (def->probe != KW_PROBE_RAY) {
            cast->shape = &wheel->shape;
            cast->rotation = kw_quat_mul(body->state.rotation, y_to_x);
            cast->start = kw_add_scaled(kw_add_scaled(cast->start, up, def->wheel_radius),
                                        body->axes.x, wheel->shape_offset);
        }
    }
}

// How far a wheel on its bump stop is from the plane of a hit. `arm` is to its lowest point for a
// ray, and to its hub otherwise.
static float distance_to_plane(const kw_view *view, int i, kw_vec3 arm, const kw_cast_hit *hit) {
    const kw_vehicle_def *def = view->def;
    float distance = kw_dot(hit->normal, kw_sub(arm, hit->point));
    if (def->suspension.probe == KW_PROBE_RAY) {
        return distance;
    }
    const kw_wheel_tuning *wheel = &((const kw_arcade_tuning *)view->tuning)->wheels[i];
    float along_axle = kw_dot(hit->normal, view->body->axes.x);
    float across_axle = sqrtf(kw_max(1.0f - along_axle * along_axle, 0.0f));
    return distance + wheel->shape_offset * along_axle - wheel->shape.radius * across_axle -
           0.5f * wheel->shape.length * fabsf(along_axle);
}

typedef struct ground_plane {
    kw_vec3 normal;
    float gap;
} ground_plane;

// The plane at an edge is a ramp that ends there. A wheel that is `moving` so far in the tick that
// it would be carried past the end takes the edge as a step instead.
static ground_plane plane_of(const kw_view *view, int i, kw_vec3 arm, kw_vec3 moving,
                             const kw_cast_hit *hit) {
    ground_plane ramp = {hit->normal, distance_to_plane(view, i, arm, hit)};
    if (!hit->on_edge) {
        return ramp;
    }
    kw_cast_hit top = {.point = hit->point, .normal = view->body->axes.y};
    ground_plane step = {top.normal, distance_to_plane(view, i, arm, &top)};
    bool past = ramp.gap + kw_dot(ramp.normal, moving) < step.gap + kw_dot(step.normal, moving);
    return past ? step : ramp;
}

static void add_motion(kw_ground_motion *sum, const kw_ground_motion *motion, float share) {
    sum->velocity = kw_add_scaled(sum->velocity, motion->velocity, share);
    sum->spin = kw_add_scaled(sum->spin, motion->spin, share);
    sum->acceleration = kw_add_scaled(sum->acceleration, motion->acceleration, share);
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

// How far the bumps of a rough surface stand above a hit.
static float bump_under(const kw_view *view, const kw_cast_hit *hit) {
    float roughness = kw_surface_of(view->surfaces, hit->surface)->roughness;
    return roughness > 0.0f ? roughness * kw_bump_at(kw_move(view->body->state.center, hit->point))
                            : 0.0f;
}

// The gap that a spring starts the tick from. It goes on from `last_gap`, and reaches the new plane
// by the end of the tick, so its damper feels how far the ground really rose, however steep the
// facet that was hit. Like a real damper's valve, it lets most of a sharp step pass unfelt, or a
// kerb would launch the vehicle. `parting` is how far the tick takes the wheel from the plane.
static float starting_gap(float last_gap, float gap, float parting, float travel) {
    static const float felt_share_of_travel = 0.1f;
    return kw_min(last_gap, gap + kw_max(parting, 0.0f) + felt_share_of_travel * travel);
}

kw_stance kw_make_wheel_rows(const kw_view *view, const kw_answers *answers, kw_arcade_state *state,
                             kw_footing *footing, kw_rows *rows) {
    const kw_suspension_def *def = &((const kw_vehicle_def *)view->def)->suspension;
    const kw_arcade_tuning *tuning = view->tuning;
    const kw_rigid *body = view->body;
    float hub_height = def->probe == KW_PROBE_RAY ? 0.0f : def->wheel_radius;
    kw_stance stance = {0};
    kw_ground_motion sum = {0};
    kw_ground_motion last_motion = {.velocity = footing->ground_velocity};
    kw_vec3 axle_normals[2] = {KW_ZERO, KW_ZERO};
    kw_vec3 moving =
        kw_scale(kw_sub(body->state.velocity, footing->ground_velocity), view->tick->seconds);
    uint32_t bridged = state->bridging;
    state->bridging = 0;

    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        bool touched = kw_footing_touches(footing, i);
        bool hit = answers->bodies[i].generation != 0;
        // A cast can fall into a crack that no wheel would, so one miss keeps the last plane.
        if (!hit && (!touched || (bridged >> i & 1U) != 0)) {
            footing->grounds[i] = (kw_body){0};
            continue;
        }
        kw_vec3 arm = kw_add_scaled(kw_rigid_arm(body, tuning->wheels[i].stop_point), body->axes.y,
                                    hub_height);
        float gap = state->gaps[i];
        if (hit) {
            ground_plane plane = plane_of(view, i, arm, moving, &answers->hits[i]);
            kw_vec3 normal = plane.normal;
            stance.bend += touched ? kw_length_squared(kw_sub(normal, footing->normals[i])) : 0.0f;
            gap = plane.gap -
                  (view->surfaces->count > 0 ? bump_under(view, &answers->hits[i]) : 0.0f);
            footing->grounds[i] = answers->bodies[i];
            footing->normals[i] = normal;
            footing->surfaces[i] = answers->hits[i].surface;
        } else {
            state->bridging |= 1U << i;
        }
        const kw_ground_motion *motion = hit ? &answers->motions[i] : &last_motion;
        rows->wheels[i].normal = footing->normals[i];
        // Level with the centre of mass, or a tall vehicle on soft springs would topple off them.
        rows->wheels[i].arm = kw_flatten(arm, body->axes.y);
        float parting = kw_dot(footing->normals[i], moving);
        rows->wheels[i].gap =
            touched ? starting_gap(state->gaps[i], gap, parting, def->travel) : gap;
        rows->wheels[i].gap_rate = (gap - rows->wheels[i].gap) / view->tick->seconds;
        rows->wheels[i].stop_gap = gap;
        rows->wheels[i].ground_speed =
            kw_dot(footing->normals[i], kw_add(motion->velocity, kw_cross(motion->spin, arm)));
        rows->wheels[i].share = tuning->wheels[i].share;

        axle_normals[i / 2] = kw_add(axle_normals[i / 2], footing->normals[i]);
        add_motion(&sum, motion, 1.0f);
        stance.found++;
    }
    if (stance.found > 0) {
        stance.up = kw_direction(kw_add(axle_normals[0], axle_normals[1]), body->axes.y);
        stance.bend /= (float)KW_WHEEL_COUNT;
        add_motion(&stance.motion, &sum, 1.0f / (float)stance.found);
        footing->ground_velocity = stance.motion.velocity;
        float downforce = kw_downforce(view->def, state->speed);
        rows->acceleration = kw_add_scaled(rows->acceleration, stance.up, -downforce);
        stance.weight = kw_max(downforce - kw_dot(view->tick->gravity, stance.up), 0.0f);
        make_spring_row(view, stance.weight, rows);
    }
    return stance;
}

void kw_settle_wheels(const kw_view *view, const kw_rows_result *result, kw_arcade_state *state,
                      kw_footing *footing) {
    float travel = ((const kw_vehicle_def *)view->def)->suspension.travel;
    float rate = 1.0f / view->tick->seconds;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        bool touches = kw_footing_touches(footing, i) &&
                       (result->gaps[i] < travel || result->impulses[i] > 0.0f);
        if (!touches) {
            footing->grounds[i] = (kw_body){0};
        }
        state->gaps[i] = touches ? result->gaps[i] : travel;
        footing->compressions[i] = kw_clamp(1.0f - state->gaps[i] / travel, 0.0f, 1.0f);
        footing->loads[i] = touches ? result->impulses[i] * rate : 0.0f;
    }
    footing->traction = kw_snap3(kw_scale(result->traction, rate));
    state->energy_lost += result->absorbed;
}
