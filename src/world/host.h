// A world's host. The tick reaches it only through the pointers here, so a game that has none
// links none of its code.
#ifndef KW_WORLD_HOST_H
#define KW_WORLD_HOST_H

#include "world/tick.h"

#include "kartwheel/host.h"

// One cast of a vehicle's model, and the nearest hit on the host's that it may have.
typedef struct kw_question {
    kw_host_cast cast;
    kw_vec3 facing;
    float min_facing;
    uint32_t unseen;
    kw_cast_hit hit;
    uint32_t ground;
} kw_question;

// A vehicle's run of questions. They stand only while it is where it asked them.
typedef struct kw_asker {
    kw_point center;
    kw_body body;
    uint32_t first, count;
} kw_asker;

typedef struct kw_pace {
    kw_vec3 velocity, spin;
    // The body that it is of, or null.
    kw_body body;
    // What is to be added once the host has moved it.
    kw_vec3 velocity_owed, spin_owed;
} kw_pace;

// Where one of the host's contacts went among the tick's.
typedef struct kw_seat {
    // KW_NONE if neither body is dynamic, or their pair has no room for another manifold.
    uint32_t contact, point;
    // The host's `a` is the pair's `b`.
    bool reversed;
} kw_seat;

typedef enum kw_host_phase {
    KW_BETWEEN_STEPS,
    KW_BEGUN,
    KW_ACTED
} kw_host_phase;

// All that follows `def` is scratch.
struct kw_host {
    kw_status (*run_tick)(kw_world *world, kw_error *error);
    // Replaces each answer that the host has a nearer hit for.
    void (*answer)(const kw_world *world, uint32_t body, const kw_probes *probes,
                   kw_answers *answers);
    void (*destroy)(kw_world *world);
    kw_host_def def;

    kw_host_phase phase;
    KW_ARRAY(kw_question) questions;
    // By vehicle slot.
    KW_ARRAY(kw_asker) askers;
    // What the host is asked, and for each the question that it serves.
    KW_ARRAY(kw_host_cast) casts;
    kw_index_array served;
    // As the callbacks gave them.
    KW_ARRAY(kw_host_hit) hits;
    KW_ARRAY(kw_host_contact) contacts;
    // By the host's contact.
    KW_ARRAY(kw_seat) seats;
    kw_key_array keys, order;
    // The first of the tick's pairs that is the host's.
    uint32_t first_pair;
    // By body slot: how the host last knew each to move.
    KW_ARRAY(kw_pace) paces;
    KW_ARRAY(kw_host_impulse) impulses;
};

static inline bool kw_is_stand_in(const kw_rigid *body) {
    return body->vehicle == KW_NONE && body->def.filter.mask == 0;
}

// Says which item of which list a message is about, if `status` is a failure.
kw_status kw_blame_item(kw_status status, const char *list, uint32_t index, kw_error *error);
kw_status kw_check_normal(kw_vec3 normal, kw_error *error);

kw_status kw_check_states(const kw_world *world, const kw_host_state *states, uint32_t count,
                          kw_error *error);
void kw_mirror_states(kw_world *world, const kw_host_state *states, uint32_t count);

// Makes room for the two calls below.
kw_status kw_reserve_paces(kw_world *world, kw_error *error);
// Takes every body's velocities as known to the host, and wakes it: the host cannot be heard.
void kw_note_paces(kw_world *world);
// Lists what it takes to bring a dynamic body from its noted pace, and `fall`, to this one.
void kw_list_impulse(kw_world *world, uint32_t body, kw_vec3 velocity, kw_vec3 spin, kw_vec3 fall);
// Takes gravity off dynamic stand-ins for one tick, as the host's own contacts may be holding them.
void kw_hold_stand_ins_up(kw_world *world);

// Probes every vehicle, and lists the casts.
kw_status kw_list_casts(kw_world *world, kw_error *error);
// `is_ray` is that of its cast.
kw_status kw_check_hit(const kw_world *world, const kw_host_hit *hit, bool is_ray, kw_error *error);
// Finds each question's hit among valid ones, once the tick's contacts have been judged.
void kw_take_hits(kw_world *world, const kw_host_hit *hits, uint32_t count);
void kw_answer_from_host(const kw_world *world, uint32_t body, const kw_probes *probes,
                         kw_answers *answers);

enum {
    KW_MOST_RAYS_FOR_A_SHAPE = 17
};

// Rays that between them hit any plane which the shape would. Returns how many.
uint32_t kw_rays_for_shape(const kw_question *question,
                           kw_host_cast rays[KW_MOST_RAYS_FOR_A_SHAPE]);
// Turns the hit of such a ray, about `origin`, into the shape's hit on the same plane, if it has
// one.
bool kw_shape_meets_plane(const kw_host_cast *cast, kw_point origin, kw_cast_hit *hit);

kw_status kw_check_contact(const kw_world *world, const kw_host_contact *contact, kw_error *error);
// Adds valid contacts to the tick's, in pairs that follow the world's own and are no body's
// neighbours, and fills in their seats.
kw_status kw_seat_contacts(kw_world *world, const kw_host_contact *contacts, uint32_t count,
                           kw_error *error);

// Asks the `cast` callback, and checks its answer.
kw_status kw_ask_host(const kw_world *world, const kw_host_cast *cast,
                      kw_host_hit hits[KW_MAX_HOST_ANSWERS], uint32_t *count, kw_error *error);
// Adds a body's contacts to the host's list, with that callback alone.
kw_status kw_feel_for_contacts(kw_world *world, const kw_host_cast *sweep, kw_error *error);
kw_status kw_run_tick_on_host_geometry(kw_world *world, kw_error *error);

#endif
