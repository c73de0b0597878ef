#include "data/json/manual.h"

const kw_form *kw_format_form(uint32_t index) {
    if (index-- == 0) {
        return &kw_scene_form;
    }
    for (const kw_section *const *section = kw_sections; *section != NULL; section++) {
        for (const kw_form *const *form = (*section)->forms; form != NULL && *form != NULL;
             form++) {
            if (index-- == 0) {
                return *form;
            }
        }
    }
    if (index-- == 0) {
        return &kw_vehicle_file_form;
    }
    for (const kw_file_model *const *model = kw_file_models; *model != NULL; model++) {
        if (index-- == 0) {
            return &(*model)->form;
        }
    }
    return NULL;
}

const kw_form *kw_form_layer(const kw_form *form, uint32_t index) {
    if (index == 0) {
        return form;
    }
    return index <= KW_FORM_SHARES ? form->shares[index - 1] : NULL;
}

const kw_file_model *kw_form_model(const kw_form *form) {
    const kw_file_model *const *model = kw_file_models;
    while (*model != NULL && &(*model)->form != form) {
        model++;
    }
    return *model;
}

json_t *kw_default_json(const kw_form *form, int32_t preset, const kw_field *field) {
    kw_memory memory;
    (void)kw_memory_start(&memory, NULL, NULL);
    size_t size = form->fields()->def_size;
    void *def = kw_allocate(&memory, 1, size, NULL);
    if (def == NULL) {
        return NULL;
    }
    const kw_file_model *model = kw_form_model(form);
    if (model != NULL) {
        model->preset(preset, def);
    } else if (form->defaults != NULL) {
        form->defaults(def);
    }
    json_t *value = kw_field_json(field, def);
    kw_release(&memory, def, 1, size);
    return value;
}
