// The parts of the rally car in a world.
//
// The lattice drives, and its wheels meet the ground. The world sees a rigid proxy: the chassis
// box, hung from the top face. In each substep the proxy is fitted to the lattice, contacts push on
// the proxy, and what they did is handed back to the points. So the car is one more body to the
// solver, the rules and the game.
#ifndef KW_RALLY_PARTS_H
#define KW_RALLY_PARTS_H

#include "rally/quad_float.h"

#include "rally/kernel/substep.h"
#include "rally/model.h"

// A plane of the ground, from where the centre of mass was as the tick began.
typedef struct kw_rally_plane {
    kw_vec3 normal;
    float level;
    // Null if there is no plane.
    kw_body body;
    uint32_t surface;
} kw_rally_plane;

// The ground under one wheel through a tick.
typedef struct kw_rally_path {
    // Where the wheel is, and where it is going.
    kw_rally_plane planes[2];
    // The share of the tick after which the second holds.
    float crease;
    // Of the ground.
    kw_vec3 velocity, acceleration;
} kw_rally_path;

// A wall that one point is about to reach. It moves along its normal at `speed`.
typedef struct kw_rally_fence {
    int32_t point;
    kw_vec3 normal;
    float level, speed;
} kw_rally_fence;

// Holds nothing from one tick to the next.
typedef struct kw_rally_scratch {
    car_pace pace;
    car_input input;
    kw_factors factors;
    // Of the kernel, in each of the world's substeps.
    int32_t steps;
    // The proxy's motion, if nothing but the lattice has changed it.
    kw_motion fitted;
    kw_rally_path paths[WHEELS];
    kw_rally_fence fences[POINTS];
    int32_t fence_count;
    // The sums of the ground's impulses, and the plane that last pushed each wheel or -1.
    float pushes[WHEELS];
    kw_vec3 drag;
    int32_t pushers[WHEELS];
} kw_rally_scratch;

typedef struct kw_rally_car {
    // Between ticks, a point's position and velocity are how it strays from its corner of the
    // proxy, in the proxy's axes: whatever the game does to the body, it does to the points. Within
    // a tick they are in world axes, from where the centre of mass began. A new car is in gear 0.
    car_state lattice;
    // That a manual gearbox is to change to.
    int32_t wanted_gear;
    // Of its speed in the last tick, in m/s^2.
    float gain;
    kw_rally_scratch scratch;
} kw_rally_car;

// The tuning, as boosts, modifiers and surfaces have changed it for a car at this speed.
static inline car_tuning kw_rally_tuning_now(const kw_view *view, kw_factors factors, float speed) {
    // The gears are spaced by top speed, so it is never quite zero.
    static const float least_factor = 0.001f;
    // In which speed above the top fades to a third, in seconds.
    static const float overspeed_time = 1.5f;
    car_tuning tuning = *(const car_tuning *)view->tuning;
    tuning.top_speed *= kw_max(factors.top_speed, least_factor);
    tuning.reverse_speed *= factors.top_speed;
    tuning.engine *= factors.acceleration;
    tuning.coasting =
        kw_max(tuning.coasting, (fabsf(speed) - tuning.top_speed) / overspeed_time) + factors.drag;
    return tuning;
}

// As corner_of, for the four points from `face` on.
static inline vecs kw_rally_corners(kw_vec3 half, int32_t face) {
    return (vecs){quad_of4(half.x, -half.x, half.x, -half.x),
                  quad_of(face == UPPER ? half.y : -half.y),
                  quad_of4(half.z, half.z, -half.z, -half.z)};
}

// From the centre of mass to those corners of the chassis, or to points `inset` within them.
static inline vecs kw_rally_chassis_corners(const kw_view *view, int32_t face, float inset) {
    const kw_rally_def *def = view->def;
    kw_vec3 half = kw_sub(kw_scale(def->chassis.size, 0.5f), kw_splat(inset));
    return kw_wide3_transform(&view->body->axes, vecs_sub(kw_rally_corners(half, face),
                                                          vecs_of(view->body->build.center)));
}

// Sets four rays.
static inline void kw_rally_aim_rays(kw_cast *rays, vecs starts, vecs travels, kw_vec3 facing,
                                     float min_facing) {
    // In this order, each overwrites the float that the one before spilt.
    kw_wide3_scatter(&rays->start, sizeof *rays, starts, quad_of(0.0f));
    kw_wide3_scatter(&rays->travel, sizeof *rays, travels, quad_of(0.0f));
    for (int32_t i = 0; i < WHEELS; i++) {
        rays[i].shape = NULL;
        rays[i].rotation = KW_NO_ROTATION;
        rays[i].facing = facing;
        rays[i].min_facing = min_facing;
    }
}

// proxy.c

kw_status kw_rally_derive(const void *def, const kw_allocator *allocator, void *tuning,
                          kw_chassis *chassis, kw_error *error);

// From the form that the points have between ticks to the one that they have within, and back.
void kw_rally_unpack(const kw_view *view, kw_rally_car *car);
void kw_rally_pack(const kw_view *view, kw_rally_car *car, const kw_motion *motion);

// Does to the points whatever has been done to the proxy since it was fitted.
void kw_rally_follow_proxy(kw_rally_car *car, const kw_motion *motion);

// Sets `motion` so that moving on by one substep puts the proxy where the lattice is.
void kw_rally_fit_proxy(const kw_view *view, kw_rally_car *car, kw_motion *motion);

// ground.c

void kw_rally_probe(const kw_view *view, const void *state, const kw_footing *footing,
                    kw_probes *probes);
void kw_rally_find_paths(const kw_view *view, const kw_answers *answers, kw_footing *footing,
                         kw_rally_car *car);

// Runs one step of the kernel over the paths, the first of the tick being 0.
void kw_rally_step_over_ground(const kw_view *view, const car_tuning *tuning, kw_rally_car *car,
                               int32_t number);

// Says what the wheels stood on in the tick, and how hard.
void kw_rally_settle_wheels(const kw_view *view, const kw_rally_car *car, kw_footing *footing);

// fences.c

// Adds its casts to `probes`, and reads their answers from `first` on.
void kw_rally_probe_fences(const kw_view *view, const kw_rally_car *car, kw_probes *probes);
void kw_rally_find_fences(const kw_view *view, const kw_answers *answers, int32_t first,
                          kw_rally_car *car);

// Stops the points that have passed their fences, `elapsed` seconds into the tick.
void kw_rally_keep_within_fences(kw_rally_car *car, float elapsed);

// show.c

void kw_rally_describe(const kw_view *view, const void *state, const kw_footing *footing,
                       kw_vehicle_state *out);
void kw_rally_draw(const kw_view *view, const void *state, const kw_drawer *drawer);

#endif
