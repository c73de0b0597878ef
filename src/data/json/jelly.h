// What the files of the "jelly" section share.
#ifndef KW_DATA_JSON_JELLY_H
#define KW_DATA_JSON_JELLY_H

#include "data/json/timeline.h"

#include "kartwheel/jelly.h"

extern const kw_section kw_jelly_section;

// The most bodies, cars or joints in a list.
#define KW_MAX_JELLY_ITEMS 10000

#define KW_INDEX "{'type': 'integer', 'minimum': 0}"
#define KW_PAIR_OF(schema) "{'type': 'array', 'items': " schema ", 'minItems': 2, 'maxItems': 2}"

typedef struct kw_jelly_motion {
    kw_vec2 velocity;
    float spin;
} kw_jelly_motion;

typedef struct kw_jelly_cast {
    // The players are the scene's actors from this one on.
    uint32_t first_actor;
    // For each: its car, or null if it is a body.
    KW_ARRAY(kw_jelly_car) players;
    // Cars' "inputs" and bodies' "moves".
    kw_timeline timeline;
    // For each name, its actor's index, or null if several have it.
    json_t *names;
} kw_jelly_cast;

// jelly_shape.c
extern const kw_form kw_jelly_shape_form;
kw_status kw_read_jelly_shape(const kw_node *node, kw_jelly_shape *shape, kw_error *error);

// jelly_actors.c
extern const kw_form kw_jelly_body_form, kw_jelly_car_form, kw_jelly_tuning_form;
extern const kw_form kw_jelly_input_form, kw_jelly_move_form;
kw_status kw_load_jelly_body(kw_scene *scene, const kw_node *node, kw_error *error);
kw_status kw_load_jelly_car(kw_scene *scene, const kw_node *node, kw_error *error);
// Brings a player's def up to date in `jelly`, the section's object.
kw_status kw_save_jelly_player(const kw_scene *scene, json_t *jelly, uint32_t player, int32_t style,
                               kw_error *error);

// jelly_joints.c
extern const kw_form kw_jelly_joint_form, kw_jelly_anchor_form;
kw_status kw_load_jelly_joint(kw_scene *scene, const kw_node *node, kw_error *error);

#endif
