// The files that a scene names. Each is beside the scene, or packed into it under "files".
#include "data/json/scene.h"

#include "data/height_map.h"

#include "kartwheel/data.h"

#include <string.h>

bool kw_path_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] != '\0' && path[1] == ':');
}

kw_status kw_check_packed_files(const kw_node *files, kw_error *error) {
    if (files->value != NULL && !json_is_object(files->value)) {
        return kw_expected(files, "an object, such as {\"ramp.obj\": [\"v 0 0 0\", ...]}", error);
    }
    for (void *at = json_object_iter(files->value); at != NULL;
         at = json_object_iter_next(files->value, at)) {
        kw_node lines = kw_member(files, json_object_iter_key(at));
        if (!json_is_array(lines.value)) {
            return kw_expected(&lines, "a list of the file's lines", error);
        }
        for (size_t i = 0; i < json_array_size(lines.value); i++) {
            kw_node line = kw_item(&lines, i);
            KW_TRY(json_is_string(line.value) ? KW_OK : kw_expected(&line, "text", error));
        }
    }
    return KW_OK;
}

static kw_status unpack(const json_t *lines, const char *name, kw_named_file *file,
                        kw_error *error) {
    kw_text_add(&file->name, name);
    kw_text_add(&file->bytes, "");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        kw_text_add(&file->bytes, json_string_value(json_array_get(lines, i)));
        kw_text_add(&file->bytes, "\n");
    }
    KW_TRY(kw_text_status(&file->name, error));
    return kw_text_status(&file->bytes, error);
}

static kw_status resolve(const kw_scene *scene, const char *given, kw_text *path, kw_error *error) {
    size_t folder = kw_path_is_absolute(given) ? 0 : scene->path.length;
    while (folder > 0 && strchr("/\\", scene->path.chars[folder - 1]) == NULL) {
        folder--;
    }
    kw_text_append(path, scene->path.chars, folder);
    // Every system takes "/", so a scene that was saved on Windows opens anywhere.
    for (; *given != '\0'; given++) {
        kw_text_append(path, *given == '\\' ? "/" : given, 1);
    }
    return kw_text_status(path, error);
}

static kw_status remember(kw_scene *scene, const kw_node *node, const char *path, kw_error *error) {
    const char *given = json_string_value(node->value);
    if (json_object_get(scene->paths, node->key) == NULL) {
        KW_TRY(kw_put(scene->paths, node->key, json_object(), error));
    }
    json_t *under_key = json_object_get(scene->paths, node->key);
    if (json_object_get(under_key, given) != NULL) {
        return KW_OK;
    }
    KW_TRY(KW_RESERVE(&scene->memory, scene->files, scene->files.count + 1, error));
    // The folder's name comes from the system, and need not be UTF-8.
    KW_TRY(kw_put(under_key, given, json_string_nocheck(path), error));
    *KW_PUSH(scene->files) =
        (kw_file_record){given, json_string_value(json_object_get(under_key, given))};
    return KW_OK;
}

kw_status kw_scene_open_file(kw_scene *scene, const kw_node *node, size_t limit,
                             kw_named_file *file, kw_error *error) {
    *file = (kw_named_file){{.memory = &scene->memory}, {.memory = &scene->memory}};
    const char *given = json_string_value(node->value);
    if (given == NULL || given[0] == '\0') {
        return kw_expected(node, "the path of a file", error);
    }
    const json_t *packed = json_object_get(json_object_get(scene->document.root, "files"), given);
    if (packed != NULL) {
        return unpack(packed, given, file, error);
    }
    if (scene->document.path == NULL) {
        return kw_refuse(node, error,
                         "names a file, but a scene that has no path may read none but those "
                         "under its \"files\"");
    }
    KW_TRY(resolve(scene, given, &file->name, error));
    KW_TRY(remember(scene, node, file->name.chars, error));
    return kw_node_blame(node, kw_text_read_bytes(&file->bytes, file->name.chars, limit, error),
                         error);
}

kw_status kw_file_pass_on(const kw_node *node, const kw_named_file *file, kw_error *fault,
                          kw_error *error) {
    kw_error_prefix(fault, "%s: ", kw_path_quoted(file->name.chars));
    return kw_node_pass_on(node, fault, error);
}

void kw_file_close(kw_named_file *file) {
    if (file->name.memory != NULL) {
        kw_text_free(&file->name);
        kw_text_free(&file->bytes);
    }
}

const char *kw_scene_file(const kw_scene *scene, uint32_t index) {
    return scene != NULL && index < scene->files.count ? scene->files.items[index].path : NULL;
}

static void write_table(kw_text *text, const kw_height_map *map) {
    for (size_t i = 0; i < (size_t)map->rows * map->columns; i++) {
        char number[KW_NUMBER_SIZE];
        kw_text_append(text, number, kw_print_float(map->heights[i], number));
        kw_text_add(text, (i + 1) % map->columns == 0 ? "\n" : ",");
    }
}

// The one kind of file that is not text is an image of heights, and a table says the same.
static kw_status to_text(const kw_text *bytes, kw_text *text, kw_error *error) {
    if (!kw_is_height_image(bytes->chars, bytes->length)) {
        return kw_text_decode(text, bytes->chars, bytes->length, error);
    }
    kw_height_map *map =
        kw_height_map_parse(bytes->chars, bytes->length, &text->memory->allocator, error);
    if (map == NULL) {
        return error != NULL ? error->status : KW_ERROR_FORMAT;
    }
    write_table(text, map);
    kw_height_map_destroy(map);
    return kw_text_status(text, error);
}

static kw_status pack(json_t *files, kw_file_record record, kw_memory *memory, kw_error *error) {
    kw_text bytes = {.memory = memory}, text = {.memory = memory};
    kw_status status = kw_text_read_bytes(&bytes, record.path, KW_MAX_JSON_BYTES, error);
    status = status == KW_OK ? to_text(&bytes, &text, error) : status;
    if (status == KW_OK) {
        json_t *lines = json_array();
        for (kw_span rest = kw_text_span(&text), line; kw_span_take_line(&rest, &line);) {
            lines = kw_extend(lines, json_stringn(line.begin, (size_t)(line.end - line.begin)));
        }
        status = kw_put(files, record.given, lines, error);
    }
    kw_text_free(&bytes);
    kw_text_free(&text);
    return status;
}

kw_status kw_pack_files(const kw_scene *scene, json_t *root, kw_error *error) {
    kw_memory memory = scene->memory;
    if (scene->files.count > 0 && json_object_get(root, "files") == NULL) {
        KW_TRY(kw_put(root, "files", json_object(), error));
    }
    for (uint32_t i = 0; i < scene->files.count; i++) {
        KW_TRY(pack(json_object_get(root, "files"), scene->files.items[i], &memory, error));
    }
    return KW_OK;
}
