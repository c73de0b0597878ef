/// @file
/// Field tables. Beside each def stands a table that describes its fields, so that an editor, a
/// file reader or a binding can handle any def without knowing it. Tables live for ever, and any
/// thread may use them.
#ifndef KARTWHEEL_FIELDS_H
#define KARTWHEEL_FIELDS_H

#include "kartwheel/error.h"

/// What a field holds.
enum {
    KW_FIELD_FLOAT = 0,    ///< `count` floats: a number, a kw_vec2 or a kw_vec3.
    KW_FIELD_DOUBLE = 1,   ///< `count` doubles: a number or a kw_point.
    KW_FIELD_INT = 2,      ///< `count` int32_t.
    KW_FIELD_UINT = 3,     ///< `count` uint32_t.
    KW_FIELD_UINT64 = 4,   ///< One uint64_t. Use the text calls for values above 2^53.
    KW_FIELD_FLAG = 5,     ///< One int32_t, 0 or 1.
    KW_FIELD_CHOICE = 6,   ///< One int32_t, an index into `choices`.
    KW_FIELD_ROTATION = 7, ///< One kw_quat.
    KW_FIELD_CURVE = 8,    ///< One kw_curve. As numbers: x, y, x, y... The range bounds y.
    KW_FIELD_TEXT = 9      ///< `count` chars of UTF-8, with a terminating zero.
};

/// Bits of kw_field::flags.
enum {
    KW_FIELD_ABOVE_MIN = 1, ///< `min` itself is not allowed.
    /// A velocity curve: it starts at or below 0, never falls, and ends at (1, 1).
    KW_FIELD_VELOCITY_CURVE = 2
};

/// The most numbers that one field holds.
#define KW_MAX_FIELD_NUMBERS 64

typedef struct kw_field {
    /// As C spells it: "drive.top_speed", "suspension.mounts[2]".
    const char *path;
    /// "m/s", or "" for a plain number.
    const char *unit;
    const char *help;
    /// For KW_FIELD_CHOICE: the names of the values 0, 1..., then NULL.
    const char *const *choices;
    /// The allowed range of each number.
    double min, max;
    int32_t type;
    uint32_t flags;
    /// Bytes from the start of the def.
    uint32_t offset;
    uint32_t count;
} kw_field;

typedef struct kw_field_table {
    /// What the def describes, as messages name it: "vehicle".
    const char *name;
    const kw_field *fields;
    uint32_t count;
    /// The size of the def, which its first member must hold.
    uint32_t def_size;
    /// Checks that span several fields, or NULL. Call kw_def_validate, which runs this too.
    kw_status (*check)(const void *def, kw_error *error);
} kw_field_table;

/// The field at `path`, or NULL with a message that suggests the nearest path.
KW_API const kw_field *kw_field_find(const kw_field_table *table, const char *path,
                                     kw_error *error);

/// Reads a field as numbers, and returns how many there are. A text field has none.
KW_API uint32_t kw_field_get(const kw_field *field, const void *def,
                             double numbers[KW_MAX_FIELD_NUMBERS]);

/// Sets a field from `count` numbers, if each is in its range. One number makes a flat curve.
KW_API kw_status kw_field_set(const kw_field *field, void *def, const double *numbers,
                              uint32_t count, kw_error *error);

/// Reads a text field, a choice's name or a uint64 in decimal. Other fields give "".
KW_API void kw_field_get_text(const kw_field *field, const void *def, char text[KW_NAME_SIZE]);

/// Sets a text field, a choice by its name or a uint64 from decimal digits.
KW_API kw_status kw_field_set_text(const kw_field *field, void *def, const char *text,
                                   kw_error *error);

/// Checks a whole def as creating an object from it would, with no world.
KW_API kw_status kw_def_validate(const kw_field_table *table, const void *def, kw_error *error);

#endif
