// Meshes and hulls.
#include "data/json/surfaces.h"

#include <string.h>

static void fill_defaults(void *def) {
    *(kw_obj_def *)def = kw_obj_defaults();
}

static const kw_key keys[] = {
    {"file", KW_STRING, "The path of the OBJ, absolute or relative to the scene."},
    {"surfaces", "{'type': 'object', 'additionalProperties': {'type': 'integer'}}",
     "A surface, 0 to 65535, for each `usemtl` name; other names get 0. Without this, the scene's "
     "`surfaces` give them. If those name no material, names are numbered from 1 as they first "
     "appear."},
    {0},
};

const kw_form kw_mesh_form = {
    .name = "mesh",
    .help = "A Wavefront OBJ with options. It mirrors `kw_obj_def`.",
    .fields = kw_obj_fields,
    .defaults = fill_defaults,
    .keys = keys,
};

// What reading one OBJ holds on to.
typedef struct obj_source {
    KW_ARRAY(kw_obj_material) materials;
    kw_named_file file;
    kw_obj *obj;
} obj_source;

static kw_status read_surfaces(kw_scene *scene, const kw_node *node, obj_source *held,
                               kw_error *error) {
    size_t count = json_object_size(node->value);
    if (!json_is_object(node->value) || count > KW_MAX_OBJ_MATERIALS) {
        return kw_expected(node, "an object of up to 4096 names, such as {\"grass\": 1}", error);
    }
    KW_TRY(KW_RESERVE(&scene->memory, held->materials, count + 1, error));
    for (void *at = json_object_iter(node->value); at != NULL;
         at = json_object_iter_next(node->value, at)) {
        kw_node member = kw_member(node, json_object_iter_key(at));
        kw_obj_material *material = KW_PUSH(held->materials);
        material->name = member.key;
        KW_TRY(kw_read_whole(&member, UINT16_MAX, &material->surface, error));
    }
    return KW_OK;
}

// A misspelt name would quietly give its faces the wrong surface.
static kw_status check_material(const kw_node *member, const kw_obj *obj, kw_error *error) {
    for (uint32_t i = 0; i < obj->material_count; i++) {
        if (strcmp(obj->materials[i].name, member->key) == 0) {
            return KW_OK;
        }
    }
    kw_guess guess = {.word = member->key};
    for (uint32_t i = 0; i < obj->material_count; i++) {
        kw_guess_offer(&guess, obj->materials[i].name);
    }
    return obj->material_count == 0
               ? kw_refuse(member, error, "is not a material of that file, which has no \"usemtl\"")
               : kw_refuse(member, error, "is not a material of that file; the nearest is \"%s\"",
                           guess.best);
}

static kw_status import_obj(kw_scene *scene, const kw_node *node, obj_source *held,
                            kw_error *error) {
    kw_obj_def def = kw_obj_defaults();
    bool options = json_is_object(node->value);
    kw_node file = options ? kw_member(node, "file") : *node;
    kw_node surfaces = kw_member(node, "surfaces");
    KW_TRY(options ? kw_read_form(node, &kw_mesh_form, &def, error) : KW_OK);
    KW_TRY(surfaces.value != NULL ? read_surfaces(scene, &surfaces, held, error) : KW_OK);
    KW_TRY(kw_scene_open_file(scene, &file, KW_MAX_OBJ_BYTES, &held->file, error));
    def.materials = held->materials.items;
    def.material_count = held->materials.count;
    if (surfaces.value == NULL) {
        kw_use_scene_materials(scene, &def);
    }
    kw_error fault;
    held->obj = kw_obj_parse(held->file.bytes.chars, held->file.bytes.length, &def,
                             &scene->def.allocator, &fault);
    if (held->obj == NULL) {
        return kw_file_pass_on(&file, &held->file, &fault, error);
    }
    if (surfaces.value == NULL) {
        kw_note_materials(scene, held->obj);
    }
    for (uint32_t i = 0; i < held->materials.count; i++) {
        kw_node member = kw_member(&surfaces, held->materials.items[i].name);
        KW_TRY(check_material(&member, held->obj, error));
    }
    return KW_OK;
}

static kw_status read_obj(kw_scene *scene, const kw_node *node, bool hull, kw_error *error) {
    obj_source held = {0};
    kw_status status = import_obj(scene, node, &held, error);
    if (held.obj != NULL && status == KW_OK) {
        const kw_mesh_def *mesh = &held.obj->mesh;
        const kw_allocator *allocator = &scene->def.allocator;
        kw_error fault;
        kw_geometry *geometry =
            hull ? kw_hull_create(mesh->vertices, mesh->vertex_count, allocator, &fault)
                 : kw_mesh_create(mesh, allocator, &fault);
        status = kw_scene_keep(scene, node, geometry, &fault, error);
    }
    kw_obj_destroy(held.obj);
    kw_file_close(&held.file);
    KW_FREE(&scene->memory, held.materials);
    return status;
}

kw_status kw_read_mesh(kw_scene *scene, const kw_node *node, kw_error *error) {
    return read_obj(scene, node, false, error);
}

static kw_status read_points(kw_scene *scene, const kw_node *node, kw_vec3 *points, uint32_t count,
                             kw_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        double axes[3];
        KW_TRY(kw_read_numbers(&item, 3, axes, error));
        kw_point point = {axes[0], axes[1], axes[2]};
        KW_TRY(kw_node_blame(&item, kw_check_point(point, "the point", error), error));
        points[i] = (kw_vec3){(float)point.x, (float)point.y, (float)point.z};
    }
    kw_error fault;
    kw_geometry *hull = kw_hull_create(points, count, &scene->def.allocator, &fault);
    return kw_scene_keep(scene, node, hull, &fault, error);
}

kw_status kw_read_hull(kw_scene *scene, const kw_node *node, kw_error *error) {
    if (json_is_string(node->value) || json_is_object(node->value)) {
        return read_obj(scene, node, true, error);
    }
    uint32_t count = 0;
    KW_TRY(kw_read_list(node, 4, KW_MAX_JSON_VALUES, &count, error));
    kw_vec3 *points = kw_allocate(&scene->memory, count, sizeof *points, error);
    kw_status status =
        points != NULL ? read_points(scene, node, points, count, error) : KW_ERROR_MEMORY;
    kw_release(&scene->memory, points, count, sizeof *points);
    return status;
}
