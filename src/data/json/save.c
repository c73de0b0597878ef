// A scene is saved as a copy of what was read, which each section brings up to date.
#include "data/json/scene.h"

#include "base/float_mode.h"

// It recurses once for each level of nesting.
// NOLINTNEXTLINE(misc-no-recursion)
static kw_status move_paths(const kw_scene *scene, json_t *value, const char *folder,
                            kw_error *error) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        KW_TRY(move_paths(scene, json_array_get(value, i), folder, error));
    }
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at)) {
        const char *key = json_object_iter_key(at);
        const char *text = json_string_value(json_object_iter_value(at));
        if (text == NULL) {
            KW_TRY(move_paths(scene, json_object_iter_value(at), folder, error));
        } else if (json_object_get(json_object_get(scene->paths, key), text) != NULL &&
                   !kw_path_is_absolute(text)) {
            KW_TRY(kw_put(value, key, json_sprintf("%s/%s", folder, text), error));
        }
    }
    return KW_OK;
}

static kw_status update(const kw_scene *scene, json_t *copy, int32_t style, const char *folder,
                        kw_error *error) {
    if (copy == NULL) {
        return kw_fail(error, KW_ERROR_MEMORY, "out of memory for JSON");
    }
    KW_TRY(kw_save_sections(scene, copy, KW_IN_SCENE, KW_NONE, style & KW_SAVE_WHOLE, error));
    if ((style & KW_SAVE_PACKED) != 0) {
        return kw_pack_files(scene, copy, error);
    }
    return folder != NULL && folder[0] != '\0' ? move_paths(scene, copy, folder, error) : KW_OK;
}

// Whole defs and packed files can take a scene past the limits, and it would then never open.
static kw_status deliver(json_t *copy, kw_memory *memory, char *buffer, size_t capacity,
                         size_t *size, kw_error *error) {
    kw_text text = {.memory = memory};
    kw_json_print(&text, copy, false);
    kw_text_add(&text, "\n");
    kw_status status = kw_text_status(&text, error);
    if (status == KW_OK) {
        kw_document trial;
        status =
            kw_document_open(&trial, memory, "the saved scene", text.chars, text.length, error);
        kw_document_close(&trial);
    }
    status = status == KW_OK ? kw_text_deliver(&text, buffer, capacity, size, error) : status;
    kw_text_free(&text);
    return status;
}

kw_status kw_scene_save(const kw_scene *scene, int32_t style, const char *folder, char *buffer,
                        size_t capacity, size_t *size, kw_error *error) {
    KW_TRY(kw_require(scene, "scene", error));
    KW_TRY(
        kw_check_number(style, KW_SAVE_OVERRIDES, KW_SAVE_WHOLE | KW_SAVE_PACKED, "style", error));
    kw_memory memory = scene->memory;
    kw_float_mode mode = kw_float_mode_enter();
    json_t *copy = json_deep_copy(scene->document.root);
    kw_status status = update(scene, copy, style, folder, error);
    if (status == KW_OK) {
        status = deliver(copy, &memory, buffer, capacity, size, error);
    }
    json_decref(copy);
    kw_float_mode_leave(mode);
    return status;
}
