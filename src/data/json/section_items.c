// "item": a body that hugs the ground, spares its owner or reports its hits.
#include "data/json/scene.h"

#include "kartwheel/items.h"

extern const kw_section kw_bodies_section;

static void fill_item(void *def) {
    *(kw_item_def *)def = kw_item_defaults();
}

static const kw_key item_keys[] = {
    {"owner", KW_STRING, "The name of the vehicle or moving body that it spares."},
    {"target", KW_STRING, "The name of the vehicle or moving body that it chases."},
    {0},
};

static const kw_form item_form = {
    .name = "item",
    .help = "It mirrors `kw_item_def`.",
    .fields = kw_item_fields,
    .defaults = fill_item,
    .keys = item_keys,
};

// An item may name a vehicle, which comes later in the file's order, so all are set at the end.
static kw_status check_item(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)scene;
    (void)actor;
    return kw_check_keys(node, &item_form, error);
}

static kw_status set_item(kw_scene *scene, const kw_node *node, kw_body body, kw_error *error) {
    kw_item_def def = kw_item_defaults();
    kw_node owner = kw_member(node, "owner"), target = kw_member(node, "target");
    KW_TRY(kw_read_shared(node, &item_form, &def, error));
    KW_TRY(kw_read_body_name(scene, &owner, &def.owner, error));
    KW_TRY(kw_read_body_name(scene, &target, &def.target, error));
    return kw_node_blame(node, kw_body_set_item(scene->world, body, &def, error), error);
}

static kw_status set_items(kw_scene *scene, kw_error *error) {
    kw_node root = kw_root(&scene->document);
    kw_node bodies = kw_member(&root, "bodies");
    for (uint32_t i = 0; i < scene->actors.count; i++) {
        const kw_scene_entry *actor = &scene->actors.items[i];
        kw_node body = kw_item(&bodies, actor->item);
        kw_node item = kw_member(&body, "item");
        if (actor->section == &kw_bodies_section && item.value != NULL) {
            KW_TRY(set_item(scene, &item, actor->body, error));
        }
    }
    return KW_OK;
}

static kw_status save_item(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                           kw_error *error) {
    json_t *item = json_object_get(object, "item");
    kw_item_def base = kw_item_defaults(), def = base;
    if (item == NULL) {
        return KW_OK;
    }
    KW_TRY(kw_body_get_item(scene->world, scene->actors.items[actor].body, &def, error));
    // A scene is saved from its start, before this began to run down.
    def.owner_time = (float)json_number_value(json_object_get(item, "owner_time"));
    return kw_write_def(item, kw_item_fields(), NULL, &def, style == KW_SAVE_WHOLE ? NULL : &base,
                        error);
}

const kw_section kw_item_section = {
    .key = {"item", KW_FORM("item"), "Makes it a shell, a banana or the like."},
    .places = KW_IN_BODY,
    .forms = (const kw_form *const[]){&item_form, NULL},
    .load = check_item,
    .finish = set_items,
    .save = save_item,
};
