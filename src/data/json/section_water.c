// "water": a sea, or a list of seas, pools and rivers. "buoyancy": a body that floats in them.
#include "data/json/scene.h"

#include "kartwheel/buoyancy.h"

extern const kw_section kw_water_section;

enum {
    MOST_WATERS = 4096
};

// In the order of the file.
typedef KW_ARRAY(kw_water) water_list;

static void fill_water(void *def) {
    *(kw_water_def *)def = kw_water_defaults();
}

static const kw_form water_form = {
    .name = "water",
    .help = "A sea, a pool or a stretch of river. It mirrors `kw_water_def`.",
    .fields = kw_water_fields,
    .defaults = fill_water,
};

static kw_status load_water(kw_scene *scene, const kw_node *node, kw_error *error) {
    water_list *waters = kw_section_state(scene, &kw_water_section);
    kw_water_def def = kw_water_defaults();
    KW_TRY(kw_read_form(node, &water_form, &def, error));
    KW_TRY(KW_RESERVE(&scene->memory, *waters, waters->count + 1, error));
    kw_error fault;
    kw_water water = kw_water_create(scene->world, &def, &fault);
    *KW_PUSH(*waters) = water;
    return water.generation != 0 ? KW_OK : kw_node_pass_on(node, &fault, error);
}

static kw_status load_waters(kw_scene *scene, const kw_node *node, uint32_t actor,
                             kw_error *error) {
    (void)actor;
    if (!json_is_array(node->value)) {
        return load_water(scene, node, error);
    }
    uint32_t count = 0;
    KW_TRY(kw_read_list(node, 0, MOST_WATERS, &count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        KW_TRY(load_water(scene, &item, error));
    }
    return KW_OK;
}

// Water that has been destroyed stays as it was read.
static kw_status save_waters(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                             kw_error *error) {
    (void)actor;
    const water_list *waters = kw_section_state(scene, &kw_water_section);
    json_t *value = json_object_get(object, "water");
    kw_water_def base = kw_water_defaults(), def = base;
    for (uint32_t i = 0; i < waters->count; i++) {
        if (kw_water_get_def(scene->world, waters->items[i], &def, NULL) == KW_OK) {
            KW_TRY(kw_write_def(json_is_array(value) ? json_array_get(value, i) : value,
                                kw_water_fields(), NULL, &def,
                                style == KW_SAVE_WHOLE ? NULL : &base, error));
        }
    }
    return KW_OK;
}

static void release_waters(kw_scene *scene) {
    water_list *waters = kw_section_state(scene, &kw_water_section);
    KW_FREE(&scene->memory, *waters);
}

const kw_section kw_water_section = {
    .key = {"water", KW_EITHER(KW_FORM("water"), KW_LIST_OF(KW_FORM("water"))),
            "One body of water, or a list of them. `{}` is a calm and endless sea."},
    .places = KW_IN_SCENE,
    .forms = (const kw_form *const[]){&water_form, NULL},
    .state_size = sizeof(water_list),
    .load = load_waters,
    .save = save_waters,
    .release = release_waters,
};

static void fill_buoyancy(void *def) {
    *(kw_buoyancy_def *)def = kw_buoyancy_defaults();
}

static const kw_form buoyancy_form = {
    .name = "buoyancy",
    .help = "It mirrors `kw_buoyancy_def`.",
    .fields = kw_buoyancy_fields,
    .defaults = fill_buoyancy,
};

static kw_status load_buoyancy(kw_scene *scene, const kw_node *node, uint32_t actor,
                               kw_error *error) {
    kw_buoyancy_def def = kw_buoyancy_defaults();
    KW_TRY(kw_read_form(node, &buoyancy_form, &def, error));
    kw_body body = scene->actors.items[actor].body;
    return kw_node_blame(node, kw_body_set_buoyancy(scene->world, body, &def, error), error);
}

static kw_status save_buoyancy(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                               kw_error *error) {
    kw_buoyancy_def base = kw_buoyancy_defaults(), def = base;
    kw_status status =
        kw_body_get_buoyancy(scene->world, scene->actors.items[actor].body, &def, NULL);
    if (status == KW_ERROR_STATE) {
        (void)json_object_del(object, "buoyancy");
    }
    if (status != KW_OK) {
        return KW_OK;
    }
    KW_TRY(kw_put(object, "buoyancy", json_object(), error));
    return kw_write_def(json_object_get(object, "buoyancy"), kw_buoyancy_fields(), NULL, &def,
                        style == KW_SAVE_WHOLE ? NULL : &base, error);
}

const kw_section kw_buoyancy_section = {
    .key = {"buoyancy", KW_FORM("buoyancy"), "Makes it float while it is dynamic. `{}` will do."},
    .places = KW_IN_BODY | KW_IN_VEHICLE,
    .forms = (const kw_form *const[]){&buoyancy_form, NULL},
    .load = load_buoyancy,
    .save = save_buoyancy,
};
