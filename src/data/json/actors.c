// The things that a scene names: where they start, and what they are doing.
#include "data/json/scene.h"

#include "base/fields.h"
#include "base/rotation.h"

#include "kartwheel/vehicle.h"

typedef struct start {
    kw_point position;
    kw_quat rotation;
    kw_vec3 velocity, angular_velocity;
} start;

#define KW_DEF start

static const kw_field fields[] = {
    KW_DOUBLE(position, "m", -KW_MAX_COORDINATE, KW_MAX_COORDINATE,
              "Of a shape's origin, or of the centre of a vehicle's chassis."),
    KW_ROTATION(rotation, "A quaternion: x, y, z, w."),
    KW_FLOAT(velocity, "m/s", -KW_MAX_SPEED, KW_MAX_SPEED, "Of the centre of mass, in world axes."),
    KW_FLOAT(angular_velocity, "rad/s", -KW_MAX_SPIN, KW_MAX_SPIN, "In world axes."),
};

static const kw_field_table *start_fields(void) {
    static const kw_field_table table = KW_TABLE("placement", fields, NULL);
    return &table;
}

static void start_defaults(void *def) {
    *(start *)def = (start){.rotation = KW_NO_ROTATION};
}

static const kw_key keys[] = {
    {"name", KW_STRING, "In the output. No two things that move may share one."},
    {0},
};

const kw_form kw_placement_form = {
    .name = "placement", .fields = start_fields, .defaults = start_defaults, .keys = keys};

enum {
    LONGEST_NAME = 1000
};

kw_status kw_read_placement(const kw_node *node, kw_placement *placement, kw_error *error) {
    start read;
    start_defaults(&read);
    KW_TRY(kw_read_shared(node, &kw_placement_form, &read, error));
    *placement =
        (kw_placement){{read.position, read.rotation}, read.velocity, read.angular_velocity};
    return KW_OK;
}

static kw_status name_actor(kw_scene *scene, const kw_node *node, kw_scene_entry *actor,
                            kw_error *error) {
    kw_node name = kw_member(node, "name");
    if (name.value != NULL &&
        (json_string_length(name.value) == 0 || json_string_length(name.value) > LONGEST_NAME)) {
        return kw_expected(&name, "text of 1 to 1000 bytes", error);
    }
    char path[KW_PATH_SIZE];
    kw_node_path(node, path);
    actor->name = name.value != NULL ? json_incref(name.value) : json_string(path);
    const char *text = json_string_value(actor->name);
    if (text == NULL) {
        return kw_fail(error, KW_ERROR_MEMORY, "out of memory for a name");
    }
    if (actor->moves && json_object_get(scene->moving_names, text) != NULL) {
        return kw_expected(&name, "a name that nothing else that moves has", error);
    }
    return actor->moves
               ? kw_put(scene->moving_names, text, json_integer(actor - scene->actors.items), error)
               : KW_OK;
}

kw_status kw_read_body_name(const kw_scene *scene, const kw_node *node, kw_body *body,
                            kw_error *error) {
    if (node->value == NULL) {
        return KW_OK;
    }
    const char *name = json_string_value(node->value);
    const json_t *place = name != NULL ? json_object_get(scene->moving_names, name) : NULL;
    *body = place != NULL ? scene->actors.items[json_integer_value(place)].body : (kw_body){0};
    return body->generation != 0
               ? KW_OK
               : kw_expected(node, "the name of a vehicle, or of a body that moves", error);
}

static kw_status set_moving(kw_scene *scene, const kw_node *node, const kw_scene_entry *actor,
                            const kw_placement *placement, kw_error *error) {
    if (kw_is_zero(placement->velocity) && kw_is_zero(placement->angular_velocity)) {
        return KW_OK;
    }
    if (!actor->moves) {
        return kw_refuse(node, error,
                         "is static but has a velocity; make its \"motion\" \"kinematic\" or "
                         "\"dynamic\"");
    }
    kw_status status = kw_body_set_velocity(scene->world, actor->body, placement->velocity,
                                            placement->angular_velocity, error);
    return kw_node_blame(node, status, error);
}

kw_status kw_scene_add_actor(kw_scene *scene, const kw_node *node, kw_scene_entry actor,
                             const kw_placement *placement, kw_error *error) {
    if (KW_RESERVE(&scene->memory, scene->actors, scene->actors.count + 1, error) != KW_OK) {
        kw_tuning_destroy(actor.tuning);
        return KW_ERROR_MEMORY;
    }
    kw_scene_entry *added = KW_PUSH(scene->actors);
    *added = actor;
    added->item = (uint32_t)node->index;
    KW_TRY(name_actor(scene, node, added, error));
    if (actor.body.generation != 0) {
        KW_TRY(KW_RESERVE(&scene->memory, scene->actor_of_body, actor.body.index + 1, error));
        scene->actor_of_body.items[actor.body.index] = scene->actors.count;
    }
    return placement != NULL ? set_moving(scene, node, added, placement, error) : KW_OK;
}

kw_status kw_scene_claim_jelly_body(kw_scene *scene, kw_jelly_body body, kw_error *error) {
    uint32_t last = scene->actors.count - 1;
    KW_TRY(KW_RESERVE(&scene->memory, scene->jelly_claims, body.index + 1, error));
    scene->jelly_claims.items[body.index] = (kw_jelly_claim){body.generation, last};
    if (scene->actors.items[last].jelly_body.generation == 0) {
        scene->actors.items[last].jelly_body = body;
    }
    return KW_OK;
}

static kw_status read_motion(const kw_scene *scene, uint32_t index, kw_scene_actor *actor,
                             kw_error *error) {
    if (actor->vehicle.generation != 0) {
        kw_vehicle_state state;
        KW_TRY(kw_vehicle_read(scene->world, actor->vehicle, &state, error));
        actor->pose = state.pose;
        actor->velocity = state.velocity;
        actor->angular_velocity = state.angular_velocity;
        actor->grounded = state.grounded;
        return KW_OK;
    }
    if (actor->body.generation != 0) {
        kw_body_state state;
        KW_TRY(kw_body_read(scene->world, actor->body, &state, error));
        actor->pose = state.pose;
        actor->velocity = state.velocity;
        actor->angular_velocity = state.angular_velocity;
        return KW_OK;
    }
    return scene->actors.items[index].section->read_actor(scene, index, actor, error);
}

kw_status kw_scene_read_actor(const kw_scene *scene, uint32_t index, kw_scene_actor *actor,
                              kw_error *error) {
    KW_TRY(kw_require(scene, "scene", error));
    KW_TRY(kw_require(actor, "actor", error));
    KW_TRY(kw_check_number(index, 0, (double)scene->actors.count - 1, "index", error));
    const kw_scene_entry *kept = &scene->actors.items[index];
    kw_scene_actor read = {.name = json_string_value(kept->name),
                           .body = kept->body,
                           .vehicle = kept->vehicle,
                           .jelly_body = kept->jelly_body,
                           .moves = kept->moves};
    KW_TRY(read_motion(scene, index, &read, error));
    *actor = read;
    return KW_OK;
}

const char *kw_scene_name(const kw_scene *scene, kw_body body) {
    if (scene == NULL || body.index >= scene->actor_of_body.capacity ||
        scene->actor_of_body.items[body.index] == 0) {
        return "";
    }
    const kw_scene_entry *actor = &scene->actors.items[scene->actor_of_body.items[body.index] - 1];
    return actor->body.generation == body.generation ? json_string_value(actor->name) : "";
}

const char *kw_scene_jelly_name(const kw_scene *scene, kw_jelly_body body) {
    if (scene == NULL || body.generation == 0 || body.index >= scene->jelly_claims.capacity) {
        return "";
    }
    kw_jelly_claim claim = scene->jelly_claims.items[body.index];
    return claim.generation == body.generation
               ? json_string_value(scene->actors.items[claim.actor].name)
               : "";
}
