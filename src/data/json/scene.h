// A scene from the inside. Each key that does more than fill a def is a section: one file like
// section_inputs.c, and one row in sections.c. Loader, saver, schema and reference follow from it.
#ifndef KW_DATA_JSON_SCENE_H
#define KW_DATA_JSON_SCENE_H

#include "data/json/model.h"

#include "kartwheel/geometry.h"
#include "kartwheel/scene.h"

// In the calls of a section, `actor` is the body or vehicle that has the key, already in the
// world, or KW_NONE at the top of the file. All but `key`, `places` and `load` are optional.
typedef struct kw_section {
    kw_key key;
    // KW_IN_ bits.
    uint32_t places;
    // `load` runs even if the file lacks the key.
    bool always;
    // What the key's schema names with KW_FORM, at any depth. Ends with NULL.
    const kw_form *const *forms;
    // Of the zeroed block that kw_section_state gives.
    size_t state_size;
    kw_status (*load)(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error);
    // Once the whole file has been loaded, for what names later parts of it.
    kw_status (*finish)(kw_scene *scene, kw_error *error);
    // Before each tick, with the number run so far.
    kw_status (*tick)(kw_scene *scene, uint64_t tick, kw_error *error);
    // Brings the key in `object` up to date with the world. Without this it is saved as it was
    // read.
    kw_status (*save)(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                      kw_error *error);
    // Fills in the motion of an actor of this section that has no body.
    kw_status (*read_actor)(const kw_scene *scene, uint32_t index, kw_scene_actor *actor,
                            kw_error *error);
    // Frees what the state holds, even after a failed load. The world is still there.
    void (*release)(kw_scene *scene);
} kw_section;

// In the order in which they load. Ends with NULL.
extern const kw_section *const kw_sections[];

// For kw_form::section_key.
const kw_key *kw_scene_section_key(uint32_t index);
const kw_key *kw_body_section_key(uint32_t index);
const kw_key *kw_vehicle_section_key(uint32_t index);

// Run each section that belongs in `place`, a KW_IN_ bit, on an object of that kind.
kw_status kw_load_sections(kw_scene *scene, const kw_node *object, uint32_t place, uint32_t actor,
                           kw_error *error);
kw_status kw_save_sections(const kw_scene *scene, json_t *object, uint32_t place, uint32_t actor,
                           int32_t style, kw_error *error);
void *kw_section_state(const kw_scene *scene, const kw_section *section);

typedef struct kw_scene_entry {
    const kw_section *section;
    // Its place in that section's list.
    uint32_t item;
    bool moves;
    kw_body body;
    kw_vehicle vehicle;
    // The first that it claimed.
    kw_jelly_body jelly_body;
    // The scene owns these two. Only a vehicle has a tuning.
    json_t *name;
    kw_tuning *tuning;
} kw_scene_entry;

typedef struct kw_jelly_claim {
    uint32_t generation, actor;
} kw_jelly_claim;

// A file that was read from disk: as the scene spells it, and as it was opened.
typedef struct kw_file_record {
    const char *given, *path;
} kw_file_record;

struct kw_scene {
    kw_memory memory;
    kw_scene_def def;
    // Of the file, or empty.
    kw_text path;
    kw_document document;
    kw_world *world;
    // Its section makes, steps and destroys it.
    kw_jelly *jelly;
    double seconds, tick_hz;
    // One for each of kw_sections.
    KW_ARRAY(void *) states;
    KW_ARRAY(kw_scene_entry) actors;
    // For each body's index, its actor's plus one.
    kw_index_array actor_of_body;
    // By the index of a jelly body.
    KW_ARRAY(kw_jelly_claim) jelly_claims;
    KW_ARRAY(kw_geometry *) geometry;
    KW_ARRAY(kw_file_record) files;
    // Objects used as sets and maps: the place of each actor that moves, by its name; the key and
    // the text of each path; and, for the text of each shape that was read from a file, its place
    // in `geometry`.
    json_t *moving_names, *paths, *shapes;
    // The first failure between ticks.
    kw_error failure;
};

extern const kw_form kw_scene_form;

#define KW_MAX_SECONDS 1e6

// The first tick that starts at or after `time`.
uint64_t kw_scene_tick_at(const kw_scene *scene, double time);

typedef struct kw_named_file {
    // What messages call it, and what it holds.
    kw_text name, bytes;
} kw_named_file;

// Reads the file that the string at `node` names, of at most `limit` bytes. Close it even if this
// fails. Closing one that is all zero does nothing.
kw_status kw_scene_open_file(kw_scene *scene, const kw_node *node, size_t limit,
                             kw_named_file *file, kw_error *error);
void kw_file_close(kw_named_file *file);
// Passes on the `fault` of a parser that returned NULL, with the file's name.
kw_status kw_file_pass_on(const kw_node *node, const kw_named_file *file, kw_error *fault,
                          kw_error *error);
kw_status kw_check_packed_files(const kw_node *files, kw_error *error);
// Puts each file that the scene read from disk under "files" in `root`.
kw_status kw_pack_files(const kw_scene *scene, json_t *root, kw_error *error);
bool kw_path_is_absolute(const char *path);

// Takes over what a geometry creator returned, along with the `fault` that it was given. A failure
// is blamed on `node`.
kw_status kw_scene_keep(kw_scene *scene, const kw_node *node, kw_geometry *geometry,
                        const kw_error *fault, kw_error *error);
// Passes on the `fault` of a creator that returned NULL.
kw_status kw_node_pass_on(const kw_node *node, const kw_error *fault, kw_error *error);

// Where a body or a vehicle starts.
typedef struct kw_placement {
    kw_pose pose;
    kw_vec3 velocity, angular_velocity;
} kw_placement;

// With "name" too.
extern const kw_form kw_placement_form;
kw_status kw_read_placement(const kw_node *node, kw_placement *placement, kw_error *error);

// Adds the actor that `node` describes, as the last, with its "name". With a `placement` it sets
// the body's velocities. The scene takes over the tuning even if this fails.
kw_status kw_scene_add_actor(kw_scene *scene, const kw_node *node, kw_scene_entry actor,
                             const kw_placement *placement, kw_error *error);

// The body of the moving actor that `node` names. If the node is absent `body` is left alone.
kw_status kw_read_body_name(const kw_scene *scene, const kw_node *node, kw_body *body,
                            kw_error *error);

// Makes a jelly body part of the last actor, so that it goes by that actor's name.
kw_status kw_scene_claim_jelly_body(kw_scene *scene, kw_jelly_body body, kw_error *error);

// "box", "mesh" and the other keys of a shape, with the forms that they name.
extern const kw_form kw_shape_form, kw_part_form, kw_mesh_form, kw_height_field_form;
kw_status kw_read_shape(kw_scene *scene, const kw_node *node, kw_shape *shape, kw_error *error);

// Each builds what is at `node` as the last of the scene's geometry.
kw_status kw_read_mesh(kw_scene *scene, const kw_node *node, kw_error *error);
kw_status kw_read_hull(kw_scene *scene, const kw_node *node, kw_error *error);
kw_status kw_read_height_field(kw_scene *scene, const kw_node *node, kw_error *error);

#endif
