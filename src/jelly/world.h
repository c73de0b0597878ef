// What a jelly world holds, and the parts of its tick.
#ifndef KW_JELLY_WORLD_H
#define KW_JELLY_WORLD_H

#include "base/fields.h"
#include "base/pool.h"
#include "base/queue.h"
#include "base/tape.h"
#include "jelly/plane.h"
#include "motion/spring.h"

#include "kartwheel/jelly.h"

// A point mass, and the edge from it to the next.
typedef struct kw_jelly_mass {
    kw_point2 position;
    kw_vec2 velocity;
    // The inverse mass: 0 if it is pinned, or its body is not dynamic.
    float give;
    // Measured from the positions: the edge's length, its direction, and the offset from the
    // body's origin.
    float length;
    kw_vec2 along;
    kw_vec2 local;
} kw_jelly_mass;

// An edge of another body that a point is near.
typedef struct kw_jelly_contact {
    uint32_t body, edge;
    // 1 once the point has been seen in front of the edge. From then on it is put back in front,
    // however far behind it gets.
    int32_t armed;
    // The last substep's impulses, from which the next starts.
    float push, drag;
} kw_jelly_contact;

// Room for each point's contacts and touches is fixed, so that a tick never allocates.
#define KW_JELLY_CONTACTS 6
#define KW_JELLY_TOUCHES 3

// A `travel` that has a body's contacts looked for in the next substep.
#define KW_JELLY_DUE 1e9f

typedef struct kw_jelly_contacts {
    uint32_t count;
    kw_jelly_contact items[KW_JELLY_CONTACTS];
} kw_jelly_contacts;

// What the hot loops seldom need of a point.
typedef struct kw_jelly_rest {
    kw_jelly_point point;
    float length;
    // Where it was a tick ago, for display.
    kw_point2 previous;
} kw_jelly_rest;

typedef struct kw_jelly_link {
    kw_jelly_spring ends;
    float length;
} kw_jelly_link;

// A def's springs in terms of one substep. Gains give changes of velocity, so mass plays no part.
typedef struct kw_jelly_tuning {
    kw_spring_gains edges, springs, matching;
    // The gas's push when its area is short by its own size, and the share of its full area below
    // which the push grows no faster.
    float pressure, knee;
    // The share of the points' wobble that the gas takes away.
    float viscosity;
    float firmness;
} kw_jelly_tuning;

// A free slot is all zero: a static body with no points.
typedef struct kw_jelly_blob {
    kw_jelly_body_def def;

    // From the shape.
    uint32_t first, count;
    uint32_t first_link, link_count;
    // 1 if its points run anticlockwise, else -1.
    float winding;
    float rest_area, mean_edge;
    // The squared length of the area's gradient with respect to all the points.
    float area_gradient;
    // The frame bits that any of its points has, and those that all have.
    uint32_t frames, whole_frames;
    // At any one point.
    uint32_t most_frames, most_springs;
    uint32_t free_points;
    kw_jelly_tuning tuning;

    // State. The pose and the velocities are those of a body that is not dynamic.
    kw_jelly_pose pose;
    kw_vec2 velocity;
    float spin;
    float scale;
    // The spin that rolling resistance adds in each tick to keep it still.
    float hold;
    // Ticks of repair that are left, since it was last found inside out or crossing itself.
    uint32_t mending;
    // A bound on how far any point has gone since its contacts were last looked for, and how far
    // it may go.
    float travel, allowance;
    // The last tick in which it pushed on another body, or 0.
    uint64_t touched;

    // Measured from the points. The origin is the first of them.
    kw_point2 origin;
    kw_box2 box;
    float area, speed;

    // The car that it is part of, or KW_NONE, and whether it is that car's stowed balloon.
    uint32_t car;
    int32_t stowed;
    // The head of a list through kw_jelly_hinge::next.
    uint32_t first_joint;
} kw_jelly_blob;

typedef struct kw_jelly_hinge {
    // Weights sum to 1. The first always has a body.
    kw_jelly_anchor anchors[2];
    // Stands for the second anchor if that has none.
    kw_point2 place;
    kw_vec2 impulse;
    uint32_t next[2];
} kw_jelly_hinge;

enum {
    KW_JELLY_CHASSIS,
    KW_JELLY_REAR_TYRE,
    KW_JELLY_FRONT_TYRE,
    KW_JELLY_BALLOON,
    KW_JELLY_CAR_PARTS
};

typedef struct kw_jelly_rig {
    kw_jelly_car_def def;
    kw_jelly_input input;
    uint32_t parts[KW_JELLY_CAR_PARTS];
} kw_jelly_rig;

// A hit that has yet to bounce. All zero is none.
typedef struct kw_jelly_rebound {
    // From the touch's first body to its second.
    kw_vec2 normal;
    float bounce;
    // As they met: the speed at which the two closed, and their energy for each kilogram.
    float impact, energy;
    // The speed at which they were parting in the last substep.
    float parting;
} kw_jelly_rebound;

// Two bodies in touch, the lower index first, the last tick in which they pushed, and the last in
// which they were being moved out of an overlap, or 0.
typedef struct kw_jelly_touch {
    uint32_t bodies[2];
    uint64_t tick, overlap_tick;
    kw_jelly_rebound rebound;
} kw_jelly_touch;

static inline uint64_t kw_jelly_touch_key(const kw_jelly_touch *touch) {
    return (uint64_t)touch->bodies[0] << 32U | touch->bodies[1];
}

typedef struct kw_jelly_surface {
    // Negative if the pair has no values of its own.
    float friction;
    float bounce;
} kw_jelly_surface;

// A contact made ready for one substep.
typedef struct kw_jelly_row {
    kw_jelly_mass *point, *from, *to;
    kw_jelly_contact *contact;
    kw_vec2 normal;
    // Where on the edge, 0 to 1, and the mass that the three points put up there.
    float share, mass;
    // The least speed at which they may part, and the speed at which they were closing.
    float target, closing;
    float friction;
    // The share of its impulse that it gives up each substep.
    float leak;
    uint32_t body;
    // Whether it did not push in the last substep, and whether it is a hit with a bounce.
    bool fresh, bounces;
    // Whether the point, or the whole edge, cannot be moved.
    bool point_fixed, edge_fixed;
} kw_jelly_row;

// Two bodies too far inside each other for contacts. The first leaves along `normal`.
typedef struct kw_jelly_overlap {
    uint32_t bodies[2];
    kw_vec2 normal;
    float depth;
} kw_jelly_overlap;

// A body's box in the broad phase. Axis 0 is the one that is swept.
typedef struct kw_jelly_span {
    double low[2], high[2];
    uint32_t body;
    // Its contacts are to be looked for, and its overlaps as well.
    bool due, disturbed;
} kw_jelly_span;

// All that a snapshot replaces.
typedef struct kw_jelly_store {
    uint64_t tick;
    double time;
    kw_pool body_pool, joint_pool, car_pool;
    KW_ARRAY(kw_jelly_blob) bodies;
    KW_ARRAY(kw_jelly_hinge) joints;
    KW_ARRAY(kw_jelly_rig) cars;
    // A body's points are one run of these three. Only `masses` keeps the count.
    KW_ARRAY(kw_jelly_mass) masses;
    KW_ARRAY(kw_jelly_rest) rests;
    KW_ARRAY(kw_jelly_contacts) contacts;
    KW_ARRAY(kw_jelly_link) links;
    // In order of their bodies.
    KW_ARRAY(kw_jelly_touch) touches;
    kw_jelly_surface surfaces[KW_JELLY_MAX_MATERIALS][KW_JELLY_MAX_MATERIALS];

    // Scratch.
    KW_ARRAY(kw_jelly_row) rows;
    KW_ARRAY(kw_jelly_overlap) overlaps;
    KW_ARRAY(kw_jelly_span) spans;
    // The kinematic bodies, then the static ones. Listed along with the spans.
    kw_index_array walls;
} kw_jelly_store;

struct kw_jelly {
    kw_jelly_def def;
    kw_memory memory;
    kw_jelly_store store;
    kw_queue events;
    kw_clock clock;
    kw_frame frame;
    // The length of a substep.
    float h;
    // Whether the last ticks were run by kw_jelly_advance, so that display follows the clock.
    bool blending;
    bool stepping;
    // NULL unless it is being recorded.
    kw_tape *tape;
};

#define KW_JELLY_SNAPSHOT_KIND KW_TAG('K', 'W', 'J', 'Y')
#define KW_JELLY_SNAPSHOT_VERSION 1

// Every section of a snapshot. `context` is the world.
void kw_jelly_write_world(kw_writer *writer, const void *context);

static inline kw_jelly_mass *kw_jelly_masses(const kw_jelly_store *store,
                                             const kw_jelly_blob *body) {
    return store->masses.items + body->first;
}

static inline uint32_t kw_jelly_next(const kw_jelly_blob *body, uint32_t point) {
    return point + 1 < body->count ? point + 1 : 0;
}

static inline uint32_t kw_jelly_previous(const kw_jelly_blob *body, uint32_t point) {
    return (point > 0 ? point : body->count) - 1;
}

// The outward normal of the edge that starts at `from`.
static inline kw_vec2 kw_jelly_normal(const kw_jelly_blob *body, const kw_jelly_mass *from) {
    return kw_scale2(kw_left2(from->along), -body->winding);
}

static inline bool kw_jelly_is_dynamic(const kw_jelly_blob *body) {
    return body->def.motion == KW_MOTION_DYNAMIC;
}

static inline kw_jelly_body kw_jelly_handle(const kw_jelly_store *store, uint32_t index) {
    return (kw_jelly_body){index, store->body_pool.generations.items[index]};
}

// world.c
// Takes a valid def's clock, and retunes the bodies to it.
void kw_jelly_adopt_def(kw_jelly *world, const kw_jelly_def *def);
kw_status kw_jelly_check_point(kw_point2 point, const char *name, kw_error *error);
// Checks a pose and copies it to `clean`. NULL stands for the origin.
kw_status kw_jelly_accept_pose(const kw_jelly_pose *pose, kw_jelly_pose *clean, kw_error *error);
kw_status kw_jelly_check_body(const kw_jelly *world, kw_jelly_body body, kw_error *error);

// body.c
// Gives a live body a valid def of the same motion.
void kw_jelly_retune(kw_jelly *world, uint32_t index, const kw_jelly_body_def *def);

// shape.c
kw_status kw_jelly_check_shape(const kw_jelly_shape *shape, kw_error *error);
const kw_field_table *kw_jelly_point_fields(void);

// store.c
typedef struct kw_jelly_room {
    uint32_t bodies, points, links, joints, cars;
} kw_jelly_room;

void kw_jelly_store_start(kw_jelly_store *store);
void kw_jelly_store_free(kw_jelly_store *store, kw_memory *memory);
// Makes room for this many more, and for all that a tick might then need.
kw_status kw_jelly_reserve(kw_jelly_store *store, kw_memory *memory, kw_jelly_room more,
                           kw_error *error);
// Fills the slot `index`, for which there is room, from a valid def and shape. It is not placed.
kw_jelly_blob *kw_jelly_fill_body(kw_jelly_store *store, uint32_t index,
                                  const kw_jelly_body_def *def, const kw_jelly_shape *shape);
// The same in a new slot, tuned and placed.
uint32_t kw_jelly_add_body(kw_jelly *world, const kw_jelly_body_def *def,
                           const kw_jelly_shape *shape, kw_jelly_pose pose);
void kw_jelly_remove_body(kw_jelly *world, uint32_t index);
// Drops every contact that a body is part of, and has them looked for afresh.
void kw_jelly_forget_contacts(kw_jelly_store *store, uint32_t index);

// tuning.c
void kw_jelly_tune(kw_jelly_store *store, kw_jelly_blob *body, float h);

// motion.c
// A body taken as one piece. `center` is an offset from its origin, and `inertia` is per unit of
// one point's mass.
typedef struct kw_jelly_bulk {
    kw_vec2 center, velocity;
    float spin, inertia;
} kw_jelly_bulk;

kw_jelly_bulk kw_jelly_bulk_of(const kw_jelly_store *store, const kw_jelly_blob *body);
// Adds a velocity, and a spin about the offset `center`, to the points that are free.
void kw_jelly_kick(kw_jelly_store *store, const kw_jelly_blob *body, kw_vec2 center,
                   kw_vec2 velocity, float spin);
// Puts a body at `pose`, in its rest shape and at rest.
void kw_jelly_place(kw_jelly_store *store, kw_jelly_blob *body, kw_jelly_pose pose);
// Brings what is measured up to date with the points.
void kw_jelly_measure(kw_jelly_store *store, kw_jelly_blob *body);
// Grows a body, and aims the points of one that is not dynamic at their next places.
void kw_jelly_guide(kw_jelly_store *store, kw_jelly_blob *body, float h);
void kw_jelly_integrate(kw_jelly_store *store, kw_jelly_blob *body, float h);

// tangle.c
bool kw_jelly_is_tangled(const kw_jelly_store *store, const kw_jelly_blob *body);

// Starts a tick: begins or counts down its repair.
void kw_jelly_inspect(const kw_jelly *world, kw_jelly_blob *body);

// matching.c
kw_jelly_pose kw_jelly_fit_pose(const kw_jelly_store *store, const kw_jelly_blob *body);
// For the points of the frame `bit`, or for all if that is 0. `change` fills whole sets of lanes.
void kw_jelly_match(const kw_jelly_store *store, const kw_jelly_blob *body, uint32_t bit,
                    kw_spring_gains gains, float reach, kw_vec2 *change);

// forces.c
void kw_jelly_apply_forces(kw_jelly_store *store, const kw_jelly_blob *body, kw_vec2 gravity,
                           float h);

// touch.c
// `normal` points from `a` to `b`.
void kw_jelly_note_touch(kw_jelly *world, uint32_t a, uint32_t b, kw_point2 position,
                         kw_vec2 normal, float speed);
// NULL if the two are not in touch.
kw_jelly_touch *kw_jelly_touch_between(const kw_jelly_store *store, uint32_t a, uint32_t b);
// Ends the touches that have lapsed, and all those of `doomed`, which may be KW_NONE.
void kw_jelly_end_touches(kw_jelly *world, uint32_t doomed);

// joint.c
kw_status kw_jelly_check_anchors(const kw_jelly_store *store, const kw_jelly_anchor anchors[2],
                                 double least_weight, kw_error *error);
// The position, velocity and give of one of a joint's anchors, as if it were a single point.
kw_jelly_mass kw_jelly_anchor_mass(const kw_jelly_store *store, const kw_jelly_hinge *joint,
                                   int side);
// There must be room, and the anchors must be valid.
uint32_t kw_jelly_add_joint(kw_jelly_store *store, const kw_jelly_anchor anchors[2]);
void kw_jelly_link_joint(kw_jelly_store *store, uint32_t index);
void kw_jelly_remove_joint(kw_jelly_store *store, uint32_t index);
bool kw_jelly_are_joined(const kw_jelly_store *store, uint32_t a, uint32_t b);
// Has a body's joints start the next substep from no impulse.
void kw_jelly_relax_joints(kw_jelly_store *store, uint32_t body);
void kw_jelly_warm_joints(kw_jelly_store *store);
void kw_jelly_solve_joints(kw_jelly *world);

// car.c
// Whether a body from a snapshot could be this part of a car.
bool kw_jelly_fits_car(const kw_jelly_blob *body, int part);

// drive.c
// The share of its full size at which a balloon is stowed.
#define KW_JELLY_STOWED 0.125f
// The lowest point of its ring.
#define KW_JELLY_KNOT 12

float kw_jelly_inflation(const kw_jelly_store *store, const kw_jelly_rig *car);
kw_vec2 kw_jelly_car_velocity(const kw_jelly_store *store, const kw_jelly_rig *car);
uint32_t kw_jelly_grounded(const kw_jelly_store *store, const kw_jelly_rig *car, uint64_t since);
void kw_jelly_drive_cars(kw_jelly *world);
// Takes empty balloons out of the world, and puts back those that are wanted.
void kw_jelly_stow_balloons(kw_jelly_store *store);

#endif
