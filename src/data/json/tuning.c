// Vehicles of any model, as a preset and overrides.
#include "data/json/model.h"

#include "base/fields.h"
#include "base/float_mode.h"

#include <stdio.h>
#include <string.h>

static const kw_key tuned_keys[] = {
    {"preset", KW_FORM("preset"), "What to start from. It decides the model. `kart` if left out."},
    {"tuning", "{'type': 'object'}", "Overrides the preset: see the tuning of its model."},
    {0},
};

static void find_in_tuning(kw_guess *guess) {
    for (const kw_file_model *const *model = kw_file_models; *model != NULL; model++) {
        const kw_field_table *table = (*model)->form.fields();
        for (const kw_field *field = table->fields; field < table->fields + table->count; field++) {
            const char *last = strrchr(field->path, '.');
            bool outermost = kw_field_under(field, guess->word) != NULL;
            if (outermost || (last != NULL && strcmp(last + 1, guess->word) == 0)) {
                (void)snprintf(guess->best, sizeof guess->best, "tuning.%s",
                               outermost ? guess->word : field->path);
                guess->distance = 0;
                return;
            }
        }
    }
}

const kw_form kw_tuned_form = {.name = "tuned", .keys = tuned_keys, .find_deeper = find_in_tuning};

static const kw_key file_keys[] = {KW_FILE_KEYS, {0}};

const kw_form kw_vehicle_file_form = {
    .name = "vehicle_file",
    .help = "A file that holds one vehicle.",
    .keys = file_keys,
    .shares = {&kw_tuned_form},
};

typedef struct owned_tuning {
    kw_tuning tuning;
    kw_preset preset;
    kw_memory memory;
} owned_tuning;

static const owned_tuning *owner_of(const kw_tuning *tuning) {
    return (const owned_tuning *)tuning;
}

static kw_status find_preset(const char *name, kw_preset *found, kw_error *error) {
    char known[KW_MESSAGE_SIZE / 2] = "";
    kw_guess guess = {.word = name};
    for (const kw_file_model *const *model = kw_file_models; *model != NULL; model++) {
        const char *candidate = NULL;
        for (int32_t i = 0; (candidate = (*model)->preset_name(i)) != NULL; i++) {
            if (strcmp(candidate, name) == 0) {
                *found = (kw_preset){*model, i};
                return KW_OK;
            }
            size_t used = strlen(known);
            (void)snprintf(known + used, sizeof known - used, "%s%s", used > 0 ? ", " : "",
                           candidate);
            kw_guess_offer(&guess, candidate);
        }
    }
    return kw_fail(error, KW_ERROR_ARGUMENT,
                   "there is no preset \"%.*s\"; the nearest is \"%s\", out of: %s",
                   kw_span_quoted(kw_string_span(name)), name, guess.best, known);
}

static kw_status create(const char *name, const kw_allocator *allocator, kw_tuning **tuning,
                        kw_error *error) {
    owned_tuning made = {0};
    KW_TRY(kw_require(name, "preset", error));
    KW_TRY(find_preset(name, &made.preset, error));
    KW_TRY(kw_memory_start(&made.memory, allocator, error));
    const kw_file_model *model = made.preset.model;
    const kw_field_table *table = model->form.fields();
    void *def = kw_allocate(&made.memory, 1, table->def_size, error);
    owned_tuning *owner = def != NULL ? kw_allocate(&made.memory, 1, sizeof made, error) : NULL;
    if (owner == NULL) {
        kw_release(&made.memory, def, 1, table->def_size);
        return KW_ERROR_MEMORY;
    }
    model->preset(made.preset.index, def);
    made.tuning = (kw_tuning){model->preset_name(made.preset.index), table, def};
    *owner = made;
    *tuning = &owner->tuning;
    return KW_OK;
}

kw_tuning *kw_tuning_create(const char *preset, const kw_allocator *allocator, kw_error *error) {
    kw_tuning *tuning = NULL;
    (void)create(preset, allocator, &tuning, error);
    return tuning;
}

void kw_tuning_destroy(kw_tuning *tuning) {
    if (tuning != NULL) {
        owned_tuning *owner = (owned_tuning *)tuning;
        kw_release(&owner->memory, tuning->def, 1, tuning->fields->def_size);
        kw_release(&owner->memory, owner, 1, sizeof *owner);
    }
}

kw_status kw_read_version(const kw_node *root, kw_error *error) {
    kw_node version = kw_member(root, "version");
    if (!json_is_object(root->value)) {
        return kw_expected(root, "an object", error);
    }
    return json_number_value(version.value) == 1.0
               ? KW_OK
               : kw_expected(&version, "1, the version of the format that this reads", error);
}

static void clear_list(kw_tuning *tuning, const char *list) {
    for (uint32_t i = 0; i < tuning->fields->count; i++) {
        const kw_field *field = &tuning->fields->fields[i];
        if (kw_field_under(field, list) != NULL) {
            memset((char *)tuning->def + field->offset, 0, kw_field_bytes(field));
        }
    }
}

// Empties each of the model's whole lists that `overrides` has, and tells whether there was one.
static bool clear_given_lists(kw_tuning *tuning, const json_t *overrides) {
    bool found = false;
    const char *const *list = owner_of(tuning)->preset.model->whole_lists;
    for (; list != NULL && *list != NULL; list++) {
        if (json_object_get(overrides, *list) != NULL) {
            clear_list(tuning, *list);
            found = true;
        }
    }
    return found;
}

kw_status kw_read_tuning(const kw_node *node, const kw_allocator *allocator, kw_tuning **tuning,
                         kw_error *error) {
    kw_node preset = kw_member(node, "preset"), overrides = kw_member(node, "tuning");
    if (preset.value != NULL && !json_is_string(preset.value)) {
        return kw_expected(&preset, "the name of a preset, such as \"kart\"", error);
    }
    const char *name =
        preset.value != NULL ? json_string_value(preset.value) : kw_file_models[0]->preset_name(0);
    kw_tuning *made = NULL;
    kw_status status = create(name, allocator, &made, error);
    if (status != KW_OK) {
        return kw_node_blame(&preset, status, error);
    }
    (void)clear_given_lists(made, overrides.value);
    status = kw_read_def(&overrides, made->fields, made->def, error);
    if (status != KW_OK) {
        kw_tuning_destroy(made);
        return status;
    }
    *tuning = made;
    return KW_OK;
}

static kw_status read_file(const kw_document *document, const kw_allocator *allocator,
                           kw_tuning **tuning, kw_error *error) {
    kw_node root = kw_root(document);
    kw_node vehicles = kw_member(&root, "vehicles"), first = kw_item(&vehicles, 0);
    KW_TRY(kw_member(&root, "version").value != NULL ? kw_read_version(&root, error) : KW_OK);
    if (vehicles.value != NULL) {
        return json_is_object(first.value) ? kw_read_tuning(&first, allocator, tuning, error)
                                           : kw_expected(&first, "a vehicle", error);
    }
    KW_TRY(kw_read_form(&root, &kw_vehicle_file_form, NULL, error));
    return kw_read_tuning(&root, allocator, tuning, error);
}

static kw_tuning *open_tuning(const char *path, const void *text, size_t size,
                              const kw_allocator *allocator, kw_error *error) {
    kw_memory memory;
    if (kw_memory_start(&memory, allocator, error) != KW_OK) {
        return NULL;
    }
    kw_float_mode mode = kw_float_mode_enter();
    kw_document document;
    kw_tuning *tuning = NULL;
    if (kw_document_open(&document, &memory, path, text, size, error) == KW_OK) {
        (void)read_file(&document, allocator, &tuning, error);
    }
    kw_document_close(&document);
    kw_float_mode_leave(mode);
    return tuning;
}

kw_tuning *kw_tuning_parse(const void *text, size_t text_size, const kw_allocator *allocator,
                           kw_error *error) {
    return kw_require(text, "text", error) == KW_OK
               ? open_tuning(NULL, text, text_size, allocator, error)
               : NULL;
}

kw_tuning *kw_tuning_load(const char *path, const kw_allocator *allocator, kw_error *error) {
    return open_tuning(path, NULL, 0, allocator, error);
}

kw_status kw_write_tuning(json_t *object, const kw_tuning *tuning, int32_t style, kw_error *error) {
    kw_tuning *base = NULL;
    KW_TRY(kw_put(object, "preset", json_string(tuning->preset), error));
    KW_TRY(kw_put(object, "tuning", json_object(), error));
    KW_TRY(create(tuning->preset, &owner_of(tuning)->memory.allocator, &base, error));
    json_t *overrides = json_object_get(object, "tuning");
    kw_status status = kw_write_def(overrides, tuning->fields, NULL, tuning->def,
                                    style == KW_SAVE_WHOLE ? NULL : base->def, error);
    if (status == KW_OK && style != KW_SAVE_WHOLE && clear_given_lists(base, overrides)) {
        status = kw_write_def(overrides, tuning->fields, NULL, tuning->def, base->def, error);
    }
    kw_tuning_destroy(base);
    if (json_object_size(overrides) == 0) {
        (void)json_object_del(object, "tuning");
    }
    return status;
}

kw_status kw_tuning_save(const kw_tuning *tuning, int32_t style, char *buffer, size_t capacity,
                         size_t *size, kw_error *error) {
    KW_TRY(kw_require(tuning, "tuning", error));
    KW_TRY(kw_check_number(style, KW_SAVE_OVERRIDES, KW_SAVE_WHOLE, "style", error));
    kw_memory memory = owner_of(tuning)->memory;
    kw_float_mode mode = kw_float_mode_enter();
    json_t *file = json_pack("{s:i}", "version", 1);
    kw_status status = kw_write_tuning(file, tuning, style, error);
    if (status == KW_OK) {
        status = kw_json_deliver(file, &memory, buffer, capacity, size, error);
    }
    json_decref(file);
    kw_float_mode_leave(mode);
    return status;
}

kw_vehicle kw_tuning_spawn(const kw_tuning *tuning, kw_world *world, const kw_pose *pose,
                           kw_error *error) {
    if (kw_require(tuning, "tuning", error) != KW_OK) {
        return (kw_vehicle){0};
    }
    return owner_of(tuning)->preset.model->create(world, tuning->def, pose, error);
}

kw_status kw_tuning_capture(kw_tuning *tuning, const kw_world *world, kw_vehicle vehicle,
                            kw_error *error) {
    return owner_of(tuning)->preset.model->get_def(world, vehicle, tuning->def, error);
}

// User data ties a vehicle to the game's own object, of which a designer's file knows nothing.
static void override_but_for_user_data(kw_tuning *live, const kw_tuning *tuning) {
    const kw_field *field = kw_field_find(live->fields, "user_data", NULL);
    char kept[KW_NAME_SIZE], given[KW_NAME_SIZE];
    kw_field_get_text(field, live->def, kept);
    kw_field_get_text(field, tuning->def, given);
    memcpy(live->def, tuning->def, live->fields->def_size);
    if (strcmp(given, "0") == 0) {
        (void)kw_field_set_text(field, live->def, kept, NULL);
    }
}

kw_status kw_tuning_apply(const kw_tuning *tuning, kw_world *world, kw_vehicle vehicle,
                          kw_error *error) {
    KW_TRY(kw_require(tuning, "tuning", error));
    kw_tuning *live = NULL;
    KW_TRY(create(tuning->preset, &owner_of(tuning)->memory.allocator, &live, error));
    kw_status status = kw_tuning_capture(live, world, vehicle, error);
    if (status == KW_OK) {
        override_but_for_user_data(live, tuning);
        status = owner_of(live)->preset.model->set_def(world, vehicle, live->def, error);
    }
    kw_tuning_destroy(live);
    return status;
}
