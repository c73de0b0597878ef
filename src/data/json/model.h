// The vehicle models that a file's "preset" chooses among. To add one, describe it in a file like
// model_arcade.c, and list it in models.c.
#ifndef KW_DATA_JSON_MODEL_H
#define KW_DATA_JSON_MODEL_H

#include "data/json/form.h"

// The model's public calls, over a def of any type.
typedef struct kw_file_model {
    // Of "tuning". Its `defaults` are left out, as the presets stand for them.
    kw_form form;
    // Lists in the def that a file replaces whole: their items start from zero, not from the
    // preset's. Ends with NULL, or is NULL.
    const char *const *whole_lists;
    // NULL past the last.
    const char *(*preset_name)(int32_t preset);
    void (*preset)(int32_t preset, void *def);
    kw_vehicle (*create)(kw_world *world, const void *def, const kw_pose *pose, kw_error *error);
    kw_status (*get_def)(const kw_world *world, kw_vehicle vehicle, void *def, kw_error *error);
    kw_status (*set_def)(kw_world *world, kw_vehicle vehicle, const void *def, kw_error *error);
} kw_file_model;

// Ends with NULL. The first preset of the first model is the default.
extern const kw_file_model *const kw_file_models[];

typedef struct kw_preset {
    const kw_file_model *model;
    int32_t index;
} kw_preset;

// The keys "preset" and "tuning", which vehicle files and the vehicles of scenes share.
extern const kw_form kw_tuned_form;
extern const kw_form kw_vehicle_file_form;

// The keys that start every file, and their check.
#define KW_FILE_KEYS                                                         \
    {"$schema", KW_STRING, "Where an editor finds the schema. Not read."}, { \
        "version", "{'const': 1}", "Of the format: 1."                       \
    }
kw_status kw_read_version(const kw_node *root, kw_error *error);

// Reads "preset" and "tuning" from `node`. On failure there is nothing to destroy.
kw_status kw_read_tuning(const kw_node *node, const kw_allocator *allocator, kw_tuning **tuning,
                         kw_error *error);

// Sets "preset" and "tuning" in `object`.
kw_status kw_write_tuning(json_t *object, const kw_tuning *tuning, int32_t style, kw_error *error);

// Copies a live vehicle's def into a tuning of its model.
kw_status kw_tuning_capture(kw_tuning *tuning, const kw_world *world, kw_vehicle vehicle,
                            kw_error *error);

#endif
