// The world's side of collision rules: what it remembers for them, and their parts of a tick.
#ifndef KW_WORLD_REFEREE_H
#define KW_WORLD_REFEREE_H

#include "geometry/cast.h"
#include "rules/blow.h"
#include "rules/guide.h"

#include "kartwheel/world.h"

// Two bodies that touched lately. It is kept apart from the list of near pairs, because a pair
// that bounces apart is soon no longer near.
typedef struct kw_encounter {
    // In the order of their kw_pair.
    kw_body a, b;
    kw_acquaintance acquaintance;
} kw_encounter;

// Part of the stage.
typedef struct kw_referee {
    kw_rulebook book;
    // In order of pair key.
    KW_ARRAY(kw_encounter) encounters;
    // In order of body slot.
    KW_ARRAY(kw_guide) guides;
} kw_referee;

// A pair that rules are tried on in this tick. It has one ruling for each of its contacts.
typedef struct kw_hearing {
    uint32_t pair, first_ruling;
    // Some contact is ignored, and some was won by a rule with consequences.
    bool ignores, matters;
    kw_meeting meeting;
    // As the tick began, and with what this tick's rulings would add to the ignoring.
    kw_acquaintance acquaintance, passing;
    kw_blow blow;
    // The blow begins a collision.
    bool reported;
    // What the collision adds to each side.
    kw_vec3 kicks[2], angular_kicks[2];
} kw_hearing;

// A collision with something left to do once the tick is over.
typedef struct kw_sentence {
    kw_event event;
    bool callback;
} kw_sentence;

// Scratch.
typedef struct kw_docket {
    // In order of pair.
    KW_ARRAY(kw_hearing) hearings;
    KW_ARRAY(kw_ruling) rulings;
    KW_ARRAY(kw_sentence) sentences;
} kw_docket;

// Each makes the room that the def asks for.
kw_status kw_referee_reserve(kw_referee *referee, const kw_world_def *def, kw_memory *memory,
                             kw_error *error);
kw_status kw_docket_reserve(kw_docket *docket, const kw_world_def *def, kw_memory *memory,
                            kw_error *error);
void kw_referee_free(kw_referee *referee, kw_memory *memory);
void kw_docket_free(kw_docket *docket, kw_memory *memory);

// The place of a pair's encounter, or where it would go.
bool kw_find_encounter(const kw_referee *referee, uint32_t a, uint32_t b, uint32_t *place);

// Both are false once a body is gone, or has been moved by the game.
bool kw_is_undisturbed(const kw_world *world, kw_body body);
bool kw_encounter_stands(const kw_world *world, const kw_encounter *encounter);

kw_meeting kw_meeting_of(const kw_world *world, const kw_pair *pair);

// The first phase. It allocates, and writes only to scratch.
kw_status kw_judge(kw_world *world, kw_error *error);

// As kw_ignorable_surfaces, for the vehicle on that side of the pair.
uint64_t kw_surfaces_screened(const kw_world *world, const kw_pair *pair, int side);

// NULL if the two are not near.
const kw_pair *kw_find_pair(const kw_nearness *near, uint32_t mover, uint32_t other);

// What the chassis is passing through, or begins to in this tick.
kw_acquaintance kw_passing_of(const kw_world *world, const kw_pair *pair);

// Whether the active body `mover` is passing through `other` in this tick.
bool kw_passes_through(const kw_world *world, uint32_t mover, uint32_t other);

// Whether a rule ignores a hit that the vehicle `caster` made on the other body of a pair.
bool kw_is_hit_ignored(const kw_world *world, const kw_pair *pair, uint32_t caster,
                       const kw_cast_hit *hit);

// As kw_cast_against, from the vehicle `caster` at the other body of a `screened` pair, but
// without the hits that a rule ignores.
uint32_t kw_cast_past_ignored(const kw_world *world, const kw_pair *pair, uint32_t caster,
                              const kw_cast *casts, uint32_t count, kw_cast_hit *hits);

// The second phase, once the bodies have moved: events, knocks, guides and the trace.
void kw_react_to_rules(kw_world *world);
void kw_trace_rules(const kw_world *world);

// After the tick, in this order.
void kw_remove_the_sentenced(kw_world *world);
void kw_call_on_impact(kw_world *world);

void kw_draw_rules(const kw_world *world, const kw_drawer *drawer);

void kw_referee_write(const kw_referee *referee, kw_writer *writer);
// Into an empty referee, from the sections of a snapshot whose bodies have been read.
kw_status kw_referee_read(kw_referee *referee, kw_world *world, const kw_reader *sections,
                          const kw_pool *bodies, kw_error *error);

#endif
