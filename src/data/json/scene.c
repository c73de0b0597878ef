// Loading a scene, running its script and freeing it.
#include "data/json/scene.h"

#include "base/float_mode.h"

#include <math.h>

static const kw_key keys[] = {
    KW_FILE_KEYS,
    {"seconds", "{'type': 'number', 'minimum': 0, 'maximum': 1000000}", "How long it runs."},
    {"files", "{'type': 'object', 'additionalProperties': " KW_LIST_OF(KW_STRING) "}",
     "Files packed into the scene: for a path as the scene spells it, the file's lines. They are "
     "used in place of those on disk."},
    {0},
};

const kw_form kw_scene_form = {
    .name = "scene",
    .help = "The top of a scene file. It needs `version` and `seconds`.",
    .keys = keys,
    .section_key = kw_scene_section_key,
};

kw_scene_def kw_scene_defaults(void) {
    return (kw_scene_def){.size = sizeof(kw_scene_def)};
}

uint64_t kw_scene_tick_at(const kw_scene *scene, double time) {
    // 0.1 s is a hair more than 6 ticks at 60 Hz, and people write 1/60 as 0.01667.
    static const double slack = 1e-3;
    double ticks = ceil(time * scene->tick_hz - slack);
    return ticks > 0.0 ? (uint64_t)ticks : 0;
}

kw_status kw_node_pass_on(const kw_node *node, const kw_error *fault, kw_error *error) {
    if (error != NULL) {
        *error = *fault;
    }
    return kw_node_blame(node, fault->status, error);
}

kw_status kw_scene_keep(kw_scene *scene, const kw_node *node, kw_geometry *geometry,
                        const kw_error *fault, kw_error *error) {
    if (geometry == NULL) {
        return kw_node_pass_on(node, fault, error);
    }
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    if (KW_RESERVE(&scene->memory, scene->geometry, scene->geometry.count + 1, error) != KW_OK) {
        kw_geometry_release(geometry);
        return KW_ERROR_MEMORY;
    }
    *KW_PUSH(scene->geometry) = geometry;
    return KW_OK;
}

static kw_status start_sections(kw_scene *scene, kw_error *error) {
    scene->moving_names = json_object();
    scene->paths = json_object();
    scene->shapes = json_object();
    for (uint32_t i = 0; kw_sections[i] != NULL; i++) {
        KW_TRY(KW_RESERVE(&scene->memory, scene->states, i + 1, error));
        void *state = kw_allocate(&scene->memory, kw_sections[i]->state_size, 1, error);
        if (state == NULL) {
            return KW_ERROR_MEMORY;
        }
        *KW_PUSH(scene->states) = state;
    }
    return KW_OK;
}

static kw_status check_not_a_vehicle(const kw_node *root, kw_error *error) {
    bool tuned = kw_member(root, "preset").value != NULL || kw_member(root, "tuning").value != NULL;
    return tuned && kw_member(root, "seconds").value == NULL
               ? kw_refuse(root, error,
                           "is a vehicle, but must be a scene, with \"seconds\" and \"vehicles\"; "
                           "\"kartwheel-sim report\" drives a vehicle file")
               : KW_OK;
}

static kw_status load(kw_scene *scene, const char *path, const void *text, size_t size,
                      kw_error *error) {
    if (path != NULL) {
        kw_text_add(&scene->path, path);
        KW_TRY(kw_text_status(&scene->path, error));
    }
    KW_TRY(start_sections(scene, error));
    KW_TRY(
        kw_document_open(&scene->document, &scene->memory, scene->path.chars, text, size, error));
    kw_node root = kw_root(&scene->document);
    kw_node seconds = kw_member(&root, "seconds"), files = kw_member(&root, "files");
    // A later version may have other keys, so the version is judged first if it is there.
    KW_TRY(kw_member(&root, "version").value != NULL ? kw_read_version(&root, error) : KW_OK);
    KW_TRY(check_not_a_vehicle(&root, error));
    KW_TRY(kw_read_form(&root, &kw_scene_form, NULL, error));
    KW_TRY(kw_read_version(&root, error));
    KW_TRY(kw_read_number(&seconds, 0.0, KW_MAX_SECONDS, &scene->seconds, error));
    KW_TRY(kw_check_packed_files(&files, error));
    KW_TRY(kw_load_sections(scene, &root, KW_IN_SCENE, KW_NONE, error));
    for (const kw_section *const *section = kw_sections; *section != NULL; section++) {
        KW_TRY((*section)->finish != NULL ? (*section)->finish(scene, error) : KW_OK);
    }
    return KW_OK;
}

static kw_scene *open_scene(const char *path, const void *text, size_t size,
                            const kw_scene_def *def, kw_error *error) {
    kw_scene_def defaults = kw_scene_defaults();
    def = def != NULL ? def : &defaults;
    if (def->size != sizeof *def) {
        kw_error_set(error, KW_ERROR_ARGUMENT,
                     "the scene def's size is wrong: start from kw_scene_defaults");
        return NULL;
    }
    kw_memory memory;
    kw_scene *scene = kw_memory_start(&memory, &def->allocator, error) == KW_OK
                          ? kw_allocate(&memory, 1, sizeof *scene, error)
                          : NULL;
    if (scene == NULL) {
        return NULL;
    }
    *scene = (kw_scene){.memory = memory, .def = *def, .path = {.memory = &scene->memory}};
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = load(scene, path, text, size, error);
    kw_float_mode_leave(mode);
    if (status != KW_OK) {
        kw_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

kw_scene *kw_scene_load(const char *path, const kw_scene_def *def, kw_error *error) {
    return open_scene(path, NULL, 0, def, error);
}

kw_scene *kw_scene_parse(const void *text, size_t text_size, const char *path,
                         const kw_scene_def *def, kw_error *error) {
    return kw_require(text, "text", error) == KW_OK ? open_scene(path, text, text_size, def, error)
                                                    : NULL;
}

void kw_scene_destroy(kw_scene *scene) {
    if (scene == NULL) {
        return;
    }
    for (uint32_t i = scene->states.count; i-- > 0;) {
        if (kw_sections[i]->release != NULL) {
            kw_sections[i]->release(scene);
        }
        kw_release(&scene->memory, scene->states.items[i], kw_sections[i]->state_size, 1);
    }
    kw_world_destroy(scene->world);
    for (uint32_t i = 0; i < scene->actors.count; i++) {
        json_decref(scene->actors.items[i].name);
        kw_tuning_destroy(scene->actors.items[i].tuning);
    }
    for (uint32_t i = 0; i < scene->geometry.count; i++) {
        kw_geometry_release(scene->geometry.items[i]);
    }
    json_decref(scene->moving_names);
    json_decref(scene->paths);
    json_decref(scene->shapes);
    kw_document_close(&scene->document);
    kw_text_free(&scene->path);
    KW_FREE(&scene->memory, scene->states);
    KW_FREE(&scene->memory, scene->files);
    KW_FREE(&scene->memory, scene->actors);
    KW_FREE(&scene->memory, scene->actor_of_body);
    KW_FREE(&scene->memory, scene->jelly_claims);
    KW_FREE(&scene->memory, scene->geometry); // NOLINT(bugprone-sizeof-expression)
    kw_release(&scene->memory, scene, 1, sizeof *scene);
}

kw_status kw_scene_read(const kw_scene *scene, kw_scene_info *info, kw_error *error) {
    KW_TRY(kw_require(scene, "scene", error));
    KW_TRY(kw_require(info, "info", error));
    *info = (kw_scene_info){scene->world, scene->jelly, kw_scene_tick_at(scene, scene->seconds),
                            scene->actors.count};
    if (scene->failure.status != KW_OK && error != NULL) {
        *error = scene->failure;
    }
    return scene->failure.status;
}
