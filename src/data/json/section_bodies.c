// "bodies": the level, platforms, props and triggers.
#include "data/json/scene.h"

#include "kartwheel/body.h"

extern const kw_section kw_bodies_section;

static void fill_defaults(void *def) {
    *(kw_body_def *)def = kw_body_defaults();
}

// A file gives a shape by keys of its own, which can name geometry.
static const kw_key keys[] = {{"shape", NULL, NULL}, {0}};

static const kw_form form = {
    .name = "body",
    .help = "An item of `bodies`. It has exactly one shape, and mirrors `kw_body_def`.",
    .fields = kw_body_fields,
    .defaults = fill_defaults,
    .keys = keys,
    .shares = {&kw_placement_form, &kw_shape_form},
    .section_key = kw_body_section_key,
};

static kw_status load_body(kw_scene *scene, const kw_node *node, kw_error *error) {
    kw_body_def def = kw_body_defaults();
    kw_placement placement;
    KW_TRY(kw_read_form(node, &form, &def, error));
    KW_TRY(kw_read_placement(node, &placement, error));
    KW_TRY(kw_read_shape(scene, node, &def.shape, error));
    kw_error fault;
    kw_scene_entry actor = {.section = &kw_bodies_section, .moves = def.motion != KW_MOTION_STATIC};
    actor.body = kw_body_create(scene->world, &def, &placement.pose, &fault);
    if (actor.body.generation == 0) {
        return kw_node_pass_on(node, &fault, error);
    }
    KW_TRY(kw_scene_add_actor(scene, node, actor, &placement, error));
    return kw_load_sections(scene, node, KW_IN_BODY, scene->actors.count - 1, error);
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)actor;
    uint32_t count = 0;
    KW_TRY(kw_read_list(node, 0, KW_MAX_SCENE_BODIES, &count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        KW_TRY(load_body(scene, &item, error));
    }
    return KW_OK;
}

// A body that has been destroyed stays as it was read.
static kw_status save(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                      kw_error *error) {
    (void)actor;
    kw_body_def base = kw_body_defaults(), def = base;
    for (uint32_t i = 0; i < scene->actors.count; i++) {
        const kw_scene_entry *kept = &scene->actors.items[i];
        if (kept->section == &kw_bodies_section &&
            kw_body_get_def(scene->world, kept->body, &def, NULL) == KW_OK) {
            json_t *body = json_array_get(json_object_get(object, "bodies"), kept->item);
            KW_TRY(kw_write_def(body, kw_body_fields(), &form, &def,
                                style == KW_SAVE_WHOLE ? NULL : &base, error));
            KW_TRY(kw_save_sections(scene, body, KW_IN_BODY, i, style, error));
        }
    }
    return KW_OK;
}

const kw_section kw_bodies_section = {
    .key = {"bodies", KW_LIST_OF(KW_FORM("body")), "The level, platforms, props and triggers."},
    .places = KW_IN_SCENE,
    .forms =
        (const kw_form *const[]){&form, &kw_part_form, &kw_mesh_form, &kw_height_field_form, NULL},
    .load = load,
    .save = save,
};
