// All the bodies of a world, by slot and by place.
#ifndef KW_DYNAMICS_BODIES_H
#define KW_DYNAMICS_BODIES_H

#include "base/pool.h"
#include "base/prefetch.h"
#include "dynamics/broad_phase.h"
#include "dynamics/rigid.h"
#include "geometry/bvh.h"

typedef struct kw_bodies {
    kw_pool pool;
    KW_ARRAY(kw_rigid) rigids;
    kw_broad_phase broad;
    // By body slot, for the first mesh near each. A world that has never had a mesh has none.
    KW_ARRAY(kw_bvh_memo) memos;
    bool has_mesh;
    // Some body is kinematic, or has been. Until then the whole level is in the static tree.
    bool has_kinematic;
    // Some body may have `fresh` set.
    bool has_fresh;
} kw_bodies;

static inline uint32_t kw_bodies_slots(const kw_bodies *bodies) {
    return bodies->pool.generations.count;
}

static inline bool kw_bodies_outgrow_cache(const kw_bodies *bodies) {
    return kw_bodies_slots(bodies) > KW_CACHED_BODIES;
}

static inline void kw_prefetch_body(const kw_bodies *bodies, uint32_t index) {
    kw_prefetch(&bodies->rigids.items[index], sizeof(kw_rigid));
}

static inline kw_body kw_bodies_handle(const kw_bodies *bodies, uint32_t index) {
    return (kw_body){index, bodies->pool.generations.items[index]};
}

kw_bodies kw_bodies_empty(void);
void kw_bodies_free(kw_bodies *bodies, kw_memory *memory);

// Makes room for `slots` in all, and for `more` bodies of a KW_MOTION_ kind than there are.
kw_status kw_bodies_reserve(kw_bodies *bodies, kw_memory *memory, uint32_t slots, int32_t motion,
                            uint32_t more, kw_error *error);

// The same for one more body with this def.
kw_status kw_bodies_reserve_for(kw_bodies *bodies, kw_memory *memory, uint32_t slots,
                                const kw_body_def *def, kw_error *error);

// Takes a slot, for which there must be room, and puts a body at rest in it.
uint32_t kw_bodies_add(kw_bodies *bodies, const kw_body_def *def, const kw_build *build,
                       const kw_pose *pose, const kw_tick *tick);
void kw_bodies_remove(kw_bodies *bodies, uint32_t index);

// Gives a body another def where it stands. There must be room for one more of its motion.
void kw_bodies_rebuild(kw_bodies *bodies, uint32_t index, const kw_body_def *def,
                       const kw_build *build, const kw_tick *tick);

void kw_bodies_teleport(kw_bodies *bodies, uint32_t index, const kw_pose *pose,
                        const kw_tick *tick);

// Call after any other change to a body's state, so that it is looked for in the right place.
void kw_bodies_refresh(kw_bodies *bodies, uint32_t index, const kw_tick *tick);

#endif
