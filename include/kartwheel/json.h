/// @file
/// Defs and vehicles as JSON. This part of kartwheel::data needs Jansson, and its CMake target
/// defines KW_HAS_JSON when it is there. Jansson's own memory comes from malloc.
///
/// Text that is read may be UTF-8, UTF-16 or UTF-32, with comments and trailing commas. A message
/// about it names the line and the key.
///
/// Calls that write put UTF-8 and a terminating zero in `buffer`, and the room that both need in
/// `size`, unless that is NULL. With a NULL buffer they only measure. What they write reads back
/// exactly.
#ifndef KARTWHEEL_JSON_H
#define KARTWHEEL_JSON_H

#include "kartwheel/rules.h"

/// The most bytes, values, and levels of nesting in one JSON text.
#define KW_MAX_JSON_BYTES 67108864
#define KW_MAX_JSON_VALUES 4000000
#define KW_MAX_JSON_DEPTH 32

/// Overrides the fields of `def` that `text` names, as in {"drive": {"top_speed": 28}}, and checks
/// the result. `def` is one that `table` describes.
KW_API kw_status kw_def_from_json(const kw_field_table *table, void *def, const void *text,
                                  size_t text_size, kw_error *error);

/// Writes the fields in which `def` differs from `base`, or all of them if `base` is NULL.
KW_API kw_status kw_def_to_json(const kw_field_table *table, const void *def, const void *base,
                                char *buffer, size_t capacity, size_t *size, kw_error *error);

/// How much of a def is written.
enum {
    KW_SAVE_OVERRIDES = 0, ///< What differs from the preset or the defaults.
    KW_SAVE_WHOLE = 1      ///< Every field, so that no later change to a preset affects it.
};

/// A vehicle of any model as a file gives it: {"preset": "kart", "tuning": {...}}. It belongs to
/// no world. Edit what `def` points to, and nothing else.
typedef struct kw_tuning {
    /// The name of the preset, which decides the model.
    const char *preset;
    /// Describes `def`. If this is kw_vehicle_fields(), `def` is a kw_vehicle_def.
    const kw_field_table *fields;
    void *def;
} kw_tuning;

/// A preset of any model, by its name. `allocator` may be NULL, here and below.
KW_API kw_tuning *kw_tuning_create(const char *preset, const kw_allocator *allocator,
                                   kw_error *error);

/// Reads a vehicle file, or the first vehicle of a scene, from memory or from a UTF-8 path.
KW_API kw_tuning *kw_tuning_parse(const void *text, size_t text_size, const kw_allocator *allocator,
                                  kw_error *error);
KW_API kw_tuning *kw_tuning_load(const char *path, const kw_allocator *allocator, kw_error *error);

/// Writes a vehicle file. `style` is a KW_SAVE_ value.
KW_API kw_status kw_tuning_save(const kw_tuning *tuning, int32_t style, char *buffer,
                                size_t capacity, size_t *size, kw_error *error);

/// NULL is ignored.
KW_API void kw_tuning_destroy(kw_tuning *tuning);

/// Creates a vehicle at `pose`, or at the origin if that is NULL.
KW_API kw_vehicle kw_tuning_spawn(const kw_tuning *tuning, kw_world *world, const kw_pose *pose,
                                  kw_error *error);

/// Retunes a live vehicle of the same model, without disturbing its motion. The vehicle keeps its
/// user data unless the tuning has some.
KW_API kw_status kw_tuning_apply(const kw_tuning *tuning, kw_world *world, kw_vehicle vehicle,
                                 kw_error *error);

/// Reads one set of collision rules, {"scope": "mode", "name": "arena", "rules": [...]}, into a
/// world, where it replaces the set of that scope and name. With a `body` that is not null they
/// become that body's own rules.
KW_API kw_status kw_rules_from_json(kw_world *world, kw_body body, const void *text,
                                    size_t text_size, kw_error *error);

/// Writes a set as kw_rules_from_json reads it. `style` is a KW_SAVE_ value.
KW_API kw_status kw_rules_to_json(const kw_rule_set *set, int32_t style, char *buffer,
                                  size_t capacity, size_t *size, kw_error *error);

/// Writes a JSON Schema (draft 7) that scene, vehicle and rule files all meet, for editors.
KW_API kw_status kw_json_schema(char *buffer, size_t capacity, size_t *size, kw_error *error);

/// Writes every key of the format, with its unit, range, default and meaning, as Markdown.
KW_API kw_status kw_json_reference(char *buffer, size_t capacity, size_t *size, kw_error *error);

#endif
