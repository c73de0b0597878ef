// Writing field tables. A table's file defines KW_DEF as its struct, then lists its rows:
//
//     #define KW_DEF kw_clock_def
//     static const kw_field fields[] = {KW_FLOAT(tick_hz, "Hz", 10, 1000, "Ticks a second."), ...};
//     static const kw_field_table table = KW_TABLE("clock", fields, NULL);
//
// State that goes into snapshots is described in the same way, in private tables.
#ifndef KW_BASE_FIELDS_H
#define KW_BASE_FIELDS_H

#include "base/error.h"

#include "kartwheel/curve.h"
#include "kartwheel/fields.h"
#include "kartwheel/jelly_world.h"

#define KW_MEMBER_SIZE(member) sizeof(((KW_DEF *)0)->member)

// What a row may hold, as a constant 0. Any other type does not compile: a struct would be stored
// whole, and could then never gain a member. Vectors, points and handles never grow, and an array
// may grow at its end. docs/snapshots.md has the rules.
// clang-format off
#define KW_HOLDS_FLOAT(value)                                                                   \
    _Generic((value), float: 0, float *: 0, kw_vec2: 0, kw_vec2 *: 0, kw_vec3: 0, kw_vec3 *: 0, \
             kw_quat: 0)
#define KW_HOLDS_DOUBLE(value) \
    _Generic((value), double: 0, double *: 0, kw_point: 0, kw_point2: 0)
#define KW_HOLDS_INT(value) _Generic((value), int32_t: 0, int32_t *: 0)
#define KW_HOLDS_UINT(value)                                                                \
    _Generic((value), uint32_t: 0, uint32_t *: 0, kw_body: 0, kw_body *: 0, kw_vehicle: 0, \
             kw_jelly_body: 0)
#define KW_HOLDS_UINT64(value) _Generic((value), uint64_t: 0, uint64_t *: 0)
#define KW_HOLDS_FLAG(value) _Generic((value), int32_t: 0)
#define KW_HOLDS_CHOICE(value) _Generic((value), int32_t: 0)
#define KW_HOLDS_ROTATION(value) _Generic((value), kw_quat: 0)
#define KW_HOLDS_CURVE(value) _Generic((value), kw_curve: 0)
#define KW_HOLDS_TEXT(value) _Generic((value), char *: 0)
// clang-format on

// Stored files know a field by `name`. A member that is renamed keeps its old one through this.
#define KW_NAMED_ROW(name, member, kind, element, bits, names, unit_, low, high, help_)        \
    {                                                                                          \
        .path = (name), .unit = (unit_), .help = (help_), .choices = (names),                  \
        .min = (double)(low), .max = (double)(high), .type = KW_FIELD_##kind, .flags = (bits), \
        .offset = offsetof(KW_DEF, member) + KW_HOLDS_##kind(((KW_DEF *)0)->member),           \
        .count = (uint32_t)(KW_MEMBER_SIZE(member) / (size_t)(element))                        \
    }
#define KW_ROW(member, kind, element, bits, names, unit, low, high, help) \
    KW_NAMED_ROW(#member, member, kind, element, bits, names, unit, low, high, help)

// Each takes a member of one number or of several: a vector, or an array.
#define KW_FLOAT(member, unit, min, max, help) \
    KW_ROW(member, FLOAT, 4, 0, NULL, unit, min, max, help)
#define KW_POSITIVE(member, unit, max, help) \
    KW_ROW(member, FLOAT, 4, KW_FIELD_ABOVE_MIN, NULL, unit, 0, max, help)
#define KW_DOUBLE(member, unit, min, max, help) \
    KW_ROW(member, DOUBLE, 8, 0, NULL, unit, min, max, help)
#define KW_INT(member, min, max, help) KW_ROW(member, INT, 4, 0, NULL, "", min, max, help)
#define KW_UINT(member, min, max, help) KW_ROW(member, UINT, 4, 0, NULL, "", min, max, help)
#define KW_BITS(member, help) KW_UINT(member, 0, UINT32_MAX, help)

#define KW_UINT64(member, help) KW_ROW(member, UINT64, 8, 0, NULL, "", 0, (double)UINT64_MAX, help)
#define KW_FLAG(member, help) KW_ROW(member, FLAG, 4, 0, NULL, "", 0, 1, help)
// `names` is an array that ends in NULL.
#define KW_CHOICE(member, names, help) \
    KW_ROW(member, CHOICE, 4, 0, names, "", 0, (int)KW_COUNT_OF(names) - 2, help)
#define KW_ROTATION(member, help) KW_ROW(member, ROTATION, 4, 0, NULL, "", -1e6, 1e6, help)
#define KW_CURVE(member, unit, min, max, help) \
    KW_ROW(member, CURVE, sizeof(kw_curve), 0, NULL, unit, min, max, help)
#define KW_VELOCITY_CURVE(member, help) \
    KW_ROW(member, CURVE, sizeof(kw_curve), KW_FIELD_VELOCITY_CURVE, NULL, "", -10, 1, help)
#define KW_TEXT(member, help) KW_ROW(member, TEXT, 1, 0, NULL, "", 0, 0, help)

// For state: floats that may be anything a tick could leave, and a place in the world.
#define KW_STATE(member) KW_FLOAT(member, "", -1e20, 1e20, "")
#define KW_PLACE(member) KW_DOUBLE(member, "m", -1e15, 1e15, "")

#define KW_TABLE(name, fields, check) \
    { (name), (fields), (uint32_t)KW_COUNT_OF(fields), (uint32_t)sizeof(KW_DEF), (check) }

// The bytes that a field takes up in its def.
uint32_t kw_field_bytes(const kw_field *field);

// Checks the value that a field has in `def`.
kw_status kw_field_check(const kw_field *field, const void *def, kw_error *error);

// Checks every field and the table's own check, for a struct that has no `size` member.
kw_status kw_fields_check(const kw_field_table *table, const void *record, kw_error *error);

// Copies the described fields of a valid def into zeroed memory and nothing else: no padding, no
// unused keys and no text past its end. Equal defs then have equal bytes.
void kw_fields_copy(const kw_field_table *table, void *zeroed, const void *def);

// Checks that keys are finite and in order, and, for a velocity curve, that they make one.
kw_status kw_check_curve(const kw_curve *curve, bool velocity, const char *name, kw_error *error);

#endif
