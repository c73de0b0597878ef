// The commands that write one text.
#include "sim.h"

typedef struct source {
    kw_scene *scene;
    kw_tuning *tuning;
    const char *folder;
    int32_t style;
    kw_status (*manual)(char *buffer, size_t capacity, size_t *size, kw_error *error);
} source;

static kw_status produce(const source *from, char *text, size_t *size, kw_error *error) {
    if (from->scene != NULL) {
        return kw_scene_save(from->scene, from->style, from->folder, text, *size, size, error);
    }
    return from->tuning != NULL
               ? kw_tuning_save(from->tuning, from->style, text, *size, size, error)
               : from->manual(text, *size, size, error);
}

static int write_text(const source *from, FILE *file) {
    kw_error error = {KW_ERROR_MEMORY, "out of memory"};
    size_t size = 0;
    char *text = produce(from, NULL, &size, &error) == KW_OK ? malloc(size) : NULL;
    bool made = text != NULL && produce(from, text, &size, &error) == KW_OK;
    if (made) {
        (void)fputs(text, file);
    }
    free(text);
    return made ? SIM_DONE : complain(SIM_FAILED, "%s", error.message);
}

static void folder_of(const char *path, char folder[OUTPUT_PATH_SIZE]) {
    size_t length = strlen(path);
    while (length > 0 && strchr("/\\", path[length - 1]) == NULL) {
        length--;
    }
    (void)snprintf(folder, OUTPUT_PATH_SIZE, "%.*s.", (int)length, path);
}

// The scene's own folder, if the copy goes to another and so needs it to find the scene's files.
static const char *folder_for_copy(const options *given, const output *copy,
                                   char full[OUTPUT_PATH_SIZE]) {
    char from[OUTPUT_PATH_SIZE], to[OUTPUT_PATH_SIZE];
    folder_of(given->input, from);
    folder_of(given->paths[TO_OUTPUT], to);
    if (copy->draft[0] == '\0' || same_file(from, to)) {
        return NULL;
    }
#ifdef _WIN32
    return _fullpath(full, from, OUTPUT_PATH_SIZE);
#else
    return realpath(from, full);
#endif
}

static int32_t style_of(const options *given) {
    return given->whole ? KW_SAVE_WHOLE : KW_SAVE_OVERRIDES;
}

int save_scene(const options *given, output outputs[OUTPUT_COUNT]) {
    char folder[OUTPUT_PATH_SIZE];
    source from = {.folder = folder_for_copy(given, &outputs[TO_OUTPUT], folder),
                   .style = style_of(given) | (given->pack ? KW_SAVE_PACKED : 0)};
    int status = SIM_DONE;
    from.scene = open_scene(given, NULL, &status);
    status = from.scene != NULL ? write_text(&from, outputs[TO_OUTPUT].file) : status;
    kw_scene_destroy(from.scene);
    return status;
}

// A scene that gave only its first vehicle must not be replaced by it.
static bool would_replace_a_scene(const options *given) {
    kw_scene *scene = same_file(given->input, given->paths[TO_OUTPUT])
                          ? kw_scene_load(given->input, NULL, NULL)
                          : NULL;
    bool is_scene = scene != NULL;
    kw_scene_destroy(scene);
    return is_scene;
}

int save_tuning(const options *given, output outputs[OUTPUT_COUNT]) {
    if (would_replace_a_scene(given)) {
        return complain(SIM_BAD_INPUT, "%s: --output would overwrite the scene", given->input);
    }
    kw_error error;
    source from = {.tuning = open_tuning(given->input, &error), .style = style_of(given)};
    int status =
        from.tuning != NULL ? write_text(&from, outputs[TO_OUTPUT].file) : refuse_input(&error);
    kw_tuning_destroy(from.tuning);
    return status;
}

int write_schema(const options *given, output outputs[OUTPUT_COUNT]) {
    (void)given;
    return write_text(&(source){.manual = kw_json_schema}, outputs[TO_OUTPUT].file);
}

int write_reference(const options *given, output outputs[OUTPUT_COUNT]) {
    (void)given;
    return write_text(&(source){.manual = kw_json_reference}, outputs[TO_OUTPUT].file);
}
