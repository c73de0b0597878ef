// Turning a body to run along what it has hit. The turn outlasts the contact, because a box that
// turns away from a wall stops touching it.
#ifndef KW_RULES_GUIDE_H
#define KW_RULES_GUIDE_H

#include "dynamics/rigid.h"

typedef struct kw_guide {
    kw_body body;
    // Out of the wall.
    kw_vec3 normal;
    // 1 if the nose is to be turned out of the wall, -1 if the tail is. At 0 the turn is made,
    // and the wall is only remembered.
    float end;
    float align_time, time_left;
    // The rate of turn that it asked for last, in rad/s: the most that it may take back.
    float lent;
    // The impulse of the blow that set it in this tick, or 0.
    float claim;
} kw_guide;

// Sets all but the body, `lent` and `claim`. `velocity` is from before the blow. Returns false if
// the body is already running along the wall, or away from it.
bool kw_aim_guide(kw_guide *guide, kw_vec3 forward, kw_vec3 velocity, kw_vec3 normal,
                  float align_time);

// Whether `offer` takes over from the guide that a body has, whose nose points along `forward`.
bool kw_displaces(const kw_guide *offer, const kw_guide *guide, kw_vec3 forward);

// Whether it has so far to turn that tyres must let it slide along the wall meanwhile.
bool kw_guide_slides(const kw_guide *guide, kw_vec3 forward);

// The spin to add for the next tick. The guide is over once `time_left` is 0.
kw_vec3 kw_follow_guide(kw_guide *guide, const kw_rigid *body, const kw_tick *tick);

#endif
