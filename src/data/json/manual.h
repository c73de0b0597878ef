// What the schema and the reference share: the list of forms, and each one's default def.
#ifndef KW_DATA_JSON_MANUAL_H
#define KW_DATA_JSON_MANUAL_H

#include "data/json/scene.h"

// The forms that have a name of their own in the format, then NULL.
const kw_form *kw_format_form(uint32_t index);

// A form, then those that it shares with, then NULL.
const kw_form *kw_form_layer(const kw_form *form, uint32_t index);

// The model whose tuning `form` is, or NULL.
const kw_file_model *kw_form_model(const kw_form *form);

// The value of a field in the form's defaults or, for a model's form, in a preset. A new
// reference, or NULL if memory ran out.
json_t *kw_default_json(const kw_form *form, int32_t preset, const kw_field *field);

#endif
