// Rules and identities for a rig's world, in a few calls.
#ifndef KW_TESTS_RULES_H
#define KW_TESTS_RULES_H

#include "support/rig.h"

// Matches whenever a vehicle is the source.
kw_rule rule_named(const char *name, int32_t priority);

// Passes through and damages by 25, from a fifth of top speed.
kw_rule rule_smash(void);

// `parent` may be NULL.
kw_rule_set rule_set_of(int32_t scope, const char *name, const char *parent, const kw_rule *rules,
                        uint32_t count);
void rules_add(kw_world *world, int32_t scope, const char *name, const char *parent,
               const kw_rule *rules, uint32_t count);
void rules_give(kw_world *world, kw_body body, const kw_rule *rules, uint32_t count);

// Sets the identity's size itself.
void rules_identify(kw_world *world, kw_body body, kw_identity identity);

// A vehicle on the floor at (x, z), moving the way that it faces, with no throttle.
kw_vehicle rules_roll(kw_world *world, const kw_vehicle_def *def, double x, double z, float heading,
                      float speed);

// A kart that keeps its speed when it coasts, with a top speed of 20 m/s.
kw_vehicle_def rules_kart(void);

// A kart rolls up +Z at a crate whose near face is at z = 5.
typedef struct lane {
    kw_world *world;
    kw_vehicle car;
    kw_body body, crate;
} lane;

#define LANE_CRATE_MASS 90.0f

// `rule`, which may be NULL, is the crate's own.
lane rules_lane(int32_t motion, float speed, const kw_rule *rule);

// Polls every event, and returns how many were collisions. `last` may be NULL.
uint32_t rules_collisions(kw_world *world, kw_event *last);

// Steps until there is a collision, which must be within `seconds`.
kw_event rules_await(kw_world *world, float seconds);

// About +Y from +Z, in radians.
float rules_heading(kw_pose pose);

#endif
