/// @file
/// Casts, overlaps and contacts in a world as of its last tick. Many threads may query at once.
#ifndef KARTWHEEL_QUERY_H
#define KARTWHEEL_QUERY_H

#include "kartwheel/body.h"
#include "kartwheel/events.h"

/// What a query may find. NULL in its place finds every body but triggers.
typedef struct kw_query_filter {
    /// Finds bodies whose category has one of these bits.
    uint32_t mask;
    /// 1 finds triggers too.
    int32_t triggers;
    /// A body to pass over, such as the caller's own. May be null.
    kw_body ignore;
    /// 1 passes over vehicles and other dynamic bodies, and so finds the level alone.
    int32_t level_only;
} kw_query_filter;

typedef struct kw_hit {
    /// On the surface that was hit.
    kw_point point;
    uint64_t user_data;
    /// Null if nothing was hit.
    kw_body body;
    /// Out of that surface, toward the caster.
    kw_vec3 normal;
    /// Share of the travel done at the hit, 0 to 1. It is 1 if nothing was hit.
    float fraction;
    uint32_t surface;
} kw_hit;

/// Finds the first surface along `travel` from `origin`. A ray passes out of a solid that it
/// starts in.
KW_API kw_status kw_world_cast_ray(const kw_world *world, kw_point origin, kw_vec3 travel,
                                   const kw_query_filter *filter, kw_hit *hit, kw_error *error);

/// Slides a box, sphere, capsule, cylinder or hull along `travel` from `pose`, and finds what it
/// touches first. A surface that it overlaps from the start is hit at fraction 0.
KW_API kw_status kw_world_cast_shape(const kw_world *world, const kw_shape *shape,
                                     const kw_pose *pose, kw_vec3 travel,
                                     const kw_query_filter *filter, kw_hit *hit, kw_error *error);

/// Finds the bodies that such a shape overlaps. `count` receives how many there are, and `bodies`
/// the first `capacity` of them in order of index.
KW_API kw_status kw_world_overlap(const kw_world *world, const kw_shape *shape, const kw_pose *pose,
                                  const kw_query_filter *filter, kw_body *bodies, uint32_t capacity,
                                  uint32_t *count, kw_error *error);

/// A place where a body touched another in the last tick.
typedef struct kw_body_contact {
    kw_party other;
    kw_point position;
    /// Out of the other body.
    kw_vec3 normal;
    /// How this body slides over the other there, in m/s.
    kw_vec3 slide;
    /// Along the normal, in N s. 0 where it only brushes past.
    float impulse;
    /// The other body's.
    uint32_t surface;
} kw_body_contact;

/// Reads where a body, such as a vehicle's chassis, touches others: for sparks and scraping sounds.
/// Writes the first `capacity` contacts, and how many there are in all into `count`. Wheels,
/// ignored contacts and bodies that are asleep make none.
KW_API kw_status kw_body_read_contacts(const kw_world *world, kw_body body,
                                       kw_body_contact *contacts, uint32_t capacity,
                                       uint32_t *count, kw_error *error);

#endif
