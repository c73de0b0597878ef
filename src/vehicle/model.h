// The seam between the world and a vehicle model.
//
// A model is pure functions over a def, the tuning derived from it, and plain state. It never sees
// the world or its geometry: `probe` says which casts it wants, `act` turns their hits into
// accelerations and wheel rows, and `settle` takes note of how the tick went. Any thread may run
// them, so they write only to what they are handed.
#ifndef KW_VEHICLE_MODEL_H
#define KW_VEHICLE_MODEL_H

#include "base/lanes.h"
#include "geometry/cast.h"
#include "vehicle/conditions.h"
#include "vehicle/rows.h"

#include "kartwheel/events.h"
#include "kartwheel/water.h"

// A convex shape that makes contacts with chosen bodies only, and that no cast finds.
typedef struct kw_plow {
    kw_shape shape;
    // In the chassis's frame. It must lie within the build's `reach`.
    kw_vec3 offset;
    // Bits of their filter's category. 0 is no plow.
    uint32_t targets;
} kw_plow;

// What the world needs to know of a def.
typedef struct kw_chassis {
    // A dynamic body. If its shape has geometry, the world takes over the model's hold on it.
    kw_body_def body;
    kw_build build;
    // The box round chassis and wheels at rest, in the chassis's frame. Triggers see this.
    kw_bounds outline;
    // The vehicle's own four, for drawing.
    kw_visual_wheel wheels[KW_WHEEL_COUNT];
    // The model holds it up on water. Its far casts then meet water too, as KW_WATER_BODY.
    bool floats;
    // Its vehicle type, which chooses collision rules. NULL stands for the model's name.
    const char *type;
    // Filled in before `derive` with the usual boost, no slipstream and no magnet.
    kw_susceptibility susceptibility;
    // Its model's `substep` has nothing to do for this def.
    bool skips_substeps;
    kw_plow plow;
} kw_chassis;

// One vehicle, as a tick begins.
typedef struct kw_view {
    const void *def;
    const void *tuning;
    const kw_chassis *chassis;
    // `state.fresh` is set if the game has just made or moved it.
    const kw_rigid *body;
    const kw_input *input;
    // The KW_BUTTON_ bits that went down since the last tick, even if they are up again.
    uint32_t presses;
    // Its gravity is this vehicle's.
    const kw_tick *tick;
    const kw_conditions *conditions;
    const kw_surfaces *surfaces;
    // Room for what a model works out in `act` and needs until `settle`. NULL outside a tick.
    void *notes;
} kw_view;

#define KW_NOTES_SIZE 96

static inline kw_factors kw_factors_of(const kw_view *view, const kw_footing *footing) {
    kw_factors factors;
    kw_conditions_factors(view->conditions, &view->chassis->susceptibility, view->surfaces, footing,
                          &factors);
    return factors;
}

// Casts start from the centre of mass. Their shapes must lie in the tuning.
typedef struct kw_probes {
    uint32_t count;
    // A bit for each cast that may leave the build's `reach`, swept by the body's travel. Those
    // search the whole world, and see neither vehicles nor other dynamic bodies.
    uint32_t far;
    // Far casts also pass through bodies that have any of these bits in their filter's category.
    uint32_t unseen;
    kw_cast casts[KW_MAX_CASTS];
} kw_probes;

// How the ground moves, at the vehicle's centre of mass. A loose prop much lighter than the
// vehicle counts as nearly still.
typedef struct kw_ground_motion {
    kw_vec3 velocity, spin, acceleration;
    // 1 if it is a dynamic body, else 0. A float, as the whole is read in lanes.
    float loose;
} kw_ground_motion;

// Not null, and yet no body of any world.
#define KW_WATER_BODY ((kw_body){KW_NONE, 1})

// One answer for each cast. Where `bodies[i]` is null the cast missed, and the rest means nothing.
typedef struct kw_answers {
    kw_body bodies[KW_MAX_CASTS];
    kw_cast_hit hits[KW_MAX_CASTS];
    kw_ground_motion motions[KW_MAX_CASTS];
    // If not, all of `motions` are zero.
    bool any_moves;
    // The surface above or below the centre of mass, or NULL if no water is near.
    const kw_water_sample *water;
} kw_answers;

// What a tick did to the vehicle's body, contacts included.
typedef struct kw_outcome {
    const kw_motion *motion;
    const kw_rows_result *rows;
} kw_outcome;

// What `settle` tells the world.
typedef struct kw_news {
    // A bit, 1 << type, for each event that the vehicle is the source of.
    uint32_t events;
    // Keeps it awake although it is still.
    int32_t busy;
    // Seconds of boost that it has earned.
    float boost;
} kw_news;

// A collision, as one vehicle felt it.
typedef struct kw_strike {
    // From the centre of mass to where it was hit, and the way that it was pushed.
    kw_vec3 arm, normal;
    float speed, impulse;
    // The share of `speed` that it must give up: 1 against the level, and little against a crate.
    float share;
    // The rule's factor on its reaction.
    float flinch;
} kw_strike;

typedef struct kw_model {
    // Names it in snapshots.
    const char *name;
    const kw_field_table *(*def_fields)(void);
    // Fills in a def. Its values stand for the fields that an older snapshot does not have.
    void (*default_def)(void *def);
    // Of the state, which is plain data. All zero must be a new vehicle.
    const kw_field_table *(*state_fields)(void);
    uint32_t tuning_size;
    // Where the def has its user data. Vehicles that differ only in that share their tuning.
    uint32_t user_data_offset;
    // Of its kit: what the game has registered with one world for this model. May be 0.
    uint32_t kit_size;

    // Before `derive`: finds in the kit, which is NULL until it is first filled, what the def
    // names. The kit outlives the tuning, and never moves. May be NULL.
    kw_status (*bind)(const void *def, const void *kit, void *tuning, kw_error *error);

    // From a valid def, into zeroed memory. Only making geometry can fail.
    kw_status (*derive)(const void *def, const kw_allocator *allocator, void *tuning,
                        kw_chassis *chassis, kw_error *error);

    // Adds to `probes`, which starts empty.
    void (*probe)(const kw_view *view, const void *state, const kw_footing *footing,
                  kw_probes *probes);

    // Fills in `rows`, which starts zeroed.
    void (*act)(const kw_view *view, const kw_answers *answers, void *state, kw_footing *footing,
                kw_rows *rows);

    // For a model that is more than a rigid body, and may be NULL. It changes the motion in each
    // substep, the first being 0: after the rows, before contacts and before the body moves on.
    void (*substep)(const kw_view *view, void *state, kw_motion *motion, int32_t number);

    // The view still shows the body as the tick began. The model says in `footing` how its wheels
    // stand; take-offs, landings, wheel poses and the push on loose ground follow from that.
    kw_news (*settle)(const kw_view *view, const kw_outcome *outcome, void *state,
                      kw_footing *footing);

    // Called for each collision event, after the body has moved. Returns more bits for
    // kw_news::events. May be NULL.
    uint32_t (*struck)(const kw_view *view, const kw_strike *strike, void *state);

    // Fills in what the body and the footing do not tell: move, righting, lean, squat and limits.
    void (*describe)(const kw_view *view, const void *state, const kw_footing *footing,
                     kw_vehicle_state *out);

    // What `describe` would give as `limits.top_speed`, for less. May be NULL.
    float (*top_speed)(const kw_view *view, const void *state, const kw_footing *footing);

    // Adds its own details to an event that the vehicle is the source of. May be NULL.
    void (*annotate)(const kw_view *view, const void *state, kw_event *event);

    // Draws what the wheels and the body's shape do not show. May be NULL.
    void (*draw)(const kw_view *view, const void *state, const kw_drawer *drawer);
} kw_model;

#endif
