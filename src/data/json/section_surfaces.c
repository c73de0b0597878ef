// "surfaces": what each surface id does, and the OBJ materials that are made of it.
#include "data/json/surfaces.h"

#include "kartwheel/surface.h"

#include <string.h>

extern const kw_section kw_surfaces_section;

typedef struct surface_list {
    // In the order of the file.
    kw_index_array ids;
    // Their names lie in the scene's document. `used` is 1 for each that some OBJ has.
    KW_ARRAY(kw_obj_material) materials;
    kw_index_array used;
} surface_list;

static void fill_defaults(void *def) {
    *(kw_surface_def *)def = kw_surface_defaults();
}

static const kw_key keys[] = {
    {"id", "{'type': 'integer', 'minimum': 0, 'maximum': 65535}",
     "The number that bodies give as their `surface`. Without it, its place in the list, from 1."},
    {"material", KW_STRING,
     "A `usemtl` name that gets this id, in every OBJ that has no `surfaces` of its own."},
    {0},
};

static const kw_form form = {
    .name = "surface",
    .help = "An item of `surfaces`. It mirrors `kw_surface_def`.",
    .fields = kw_surface_fields,
    .defaults = fill_defaults,
    .keys = keys,
};

static kw_status read_id(surface_list *list, const kw_node *item, kw_error *error) {
    kw_node node = kw_member(item, "id");
    uint32_t id = (uint32_t)item->index + 1;
    KW_TRY(node.value != NULL ? kw_read_whole(&node, UINT16_MAX, &id, error) : KW_OK);
    for (uint32_t i = 0; i < list->ids.count; i++) {
        if (list->ids.items[i] == id) {
            return kw_refuse(item, error, "has the id %u, which surfaces[%u] has too", (unsigned)id,
                             (unsigned)i);
        }
    }
    *KW_PUSH(list->ids) = id;
    return KW_OK;
}

// Its place, or the count.
static uint32_t find_material(const surface_list *list, const char *name) {
    uint32_t i = 0;
    while (i < list->materials.count && strcmp(list->materials.items[i].name, name) != 0) {
        i++;
    }
    return i;
}

static kw_status read_material(surface_list *list, const kw_node *item, kw_error *error) {
    kw_node node = kw_member(item, "material");
    const char *name = json_string_value(node.value);
    if (node.value == NULL) {
        return KW_OK;
    }
    if (name == NULL || find_material(list, name) < list->materials.count) {
        return kw_expected(&node, "the name of a material that no other surface has", error);
    }
    *KW_PUSH(list->materials) = (kw_obj_material){name, list->ids.items[item->index]};
    return KW_OK;
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)actor;
    surface_list *list = kw_section_state(scene, &kw_surfaces_section);
    uint32_t count = 0;
    KW_TRY(kw_read_list(node, 0, KW_MAX_OBJ_MATERIALS, &count, error));
    KW_TRY(KW_RESERVE(&scene->memory, list->ids, count, error));
    KW_TRY(KW_RESERVE(&scene->memory, list->materials, count, error));
    KW_TRY(KW_RESERVE(&scene->memory, list->used, count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        kw_surface_def def = kw_surface_defaults();
        KW_TRY(kw_read_form(&item, &form, &def, error));
        KW_TRY(read_id(list, &item, error));
        KW_TRY(read_material(list, &item, error));
        KW_TRY(kw_node_blame(
            &item, kw_world_set_surface(scene->world, list->ids.items[i], &def, error), error));
    }
    return KW_OK;
}

void kw_use_scene_materials(const kw_scene *scene, kw_obj_def *def) {
    const surface_list *list = kw_section_state(scene, &kw_surfaces_section);
    if (list->materials.count > 0) {
        def->materials = list->materials.items;
        def->material_count = list->materials.count;
    }
}

void kw_note_materials(kw_scene *scene, const kw_obj *obj) {
    surface_list *list = kw_section_state(scene, &kw_surfaces_section);
    for (uint32_t i = 0; i < obj->material_count; i++) {
        uint32_t place = find_material(list, obj->materials[i].name);
        if (place < list->materials.count) {
            list->used.items[place] = 1;
        }
    }
}

// A misspelt name would quietly leave its faces plain road.
static kw_status finish(kw_scene *scene, kw_error *error) {
    const surface_list *list = kw_section_state(scene, &kw_surfaces_section);
    kw_node root = kw_root(&scene->document);
    kw_node node = kw_member(&root, "surfaces");
    for (uint32_t i = 0, place = 0; i < list->ids.count; i++) {
        kw_node item = kw_item(&node, i);
        kw_node material = kw_member(&item, "material");
        if (material.value != NULL && !list->used.items[place++]) {
            return kw_expected(&material, "a \"usemtl\" name of an OBJ with no surfaces of its own",
                               error);
        }
    }
    return KW_OK;
}

static kw_status save(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                      kw_error *error) {
    (void)actor;
    const surface_list *list = kw_section_state(scene, &kw_surfaces_section);
    kw_surface_def base = kw_surface_defaults(), def = base;
    for (uint32_t i = 0; i < list->ids.count; i++) {
        KW_TRY(kw_world_get_surface(scene->world, list->ids.items[i], &def, error));
        KW_TRY(kw_write_def(json_array_get(json_object_get(object, "surfaces"), i),
                            kw_surface_fields(), NULL, &def, style == KW_SAVE_WHOLE ? NULL : &base,
                            error));
    }
    return KW_OK;
}

static void release(kw_scene *scene) {
    surface_list *list = kw_section_state(scene, &kw_surfaces_section);
    KW_FREE(&scene->memory, list->ids);
    KW_FREE(&scene->memory, list->materials);
    KW_FREE(&scene->memory, list->used);
}

const kw_section kw_surfaces_section = {
    .key = {"surfaces", KW_LIST_OF(KW_FORM("surface")), "What the ground is made of."},
    .places = KW_IN_SCENE,
    .forms = (const kw_form *const[]){&form, NULL},
    .state_size = sizeof(surface_list),
    .load = load,
    .finish = finish,
    .save = save,
    .release = release,
};
