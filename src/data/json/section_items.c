// "item": a body that hugs the ground, spares its owner or reports its hits. "blasts": explosions.
#include "data/json/scene.h"

#include "kartwheel/items.h"

extern const kw_section kw_bodies_section;
extern const kw_section kw_blasts_section;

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

typedef struct blast_row {
    // First, as kw_first_row_at asks.
    uint64_t tick;
    kw_point center;
    kw_blast_def def;
} blast_row;

typedef KW_ARRAY(blast_row) blast_list;

static void fill_blast(void *def) {
    *(kw_blast_def *)def = kw_blast_defaults();
}

static const kw_key blast_keys[] = {
    KW_TIME_KEY,
    {"position", "{'type': 'array', 'items': " KW_NUMBER ", 'minItems': 3, 'maxItems': 3}",
     "Its centre, in metres. Without it, the origin."},
    {"ignore", KW_STRING, "The name of a vehicle or moving body that it spares."},
    {0},
};

static const kw_form blast_form = {
    .name = "blast",
    .help = "An item of `blasts`. It mirrors `kw_blast_def`.",
    .fields = kw_blast_fields,
    .defaults = fill_blast,
    .keys = blast_keys,
};

static kw_status read_blast(const kw_scene *scene, const kw_node *node, blast_row *row,
                            kw_error *error) {
    kw_node position = kw_member(node, "position"), ignore = kw_member(node, "ignore");
    double axes[3] = {0};
    row->def = kw_blast_defaults();
    KW_TRY(kw_read_form(node, &blast_form, &row->def, error));
    KW_TRY(kw_read_body_name(scene, &ignore, &row->def.ignore, error));
    KW_TRY(position.value != NULL ? kw_read_numbers(&position, 3, axes, error) : KW_OK);
    row->center = (kw_point){axes[0], axes[1], axes[2]};
    return kw_node_blame(&position, kw_check_point(row->center, "the point", error), error);
}

static kw_status load_blasts(kw_scene *scene, const kw_node *node, uint32_t actor,
                             kw_error *error) {
    (void)actor;
    blast_list *rows = kw_section_state(scene, &kw_blasts_section);
    uint32_t count = 0;
    KW_TRY(kw_read_list(node, 0, KW_MAX_JSON_VALUES, &count, error));
    KW_TRY(KW_RESERVE(&scene->memory, *rows, count, error));
    double time = 0.0;
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        blast_row *row = KW_PUSH(*rows);
        KW_TRY(read_blast(scene, &item, row, error));
        KW_TRY(kw_read_row_time(&item, &time, error));
        row->tick = kw_scene_tick_at(scene, time);
    }
    return KW_OK;
}

static kw_status set_off(kw_scene *scene, uint64_t tick, kw_error *error) {
    const blast_list *list = kw_section_state(scene, &kw_blasts_section);
    const blast_row *rows = list->items;
    for (uint32_t i = kw_first_row_at(rows, sizeof *rows, 0, list->count, tick);
         i < list->count && rows[i].tick == tick; i++) {
        KW_TRY(kw_world_blast(scene->world, &rows[i].def, rows[i].center, NULL, 0, NULL, error));
    }
    return KW_OK;
}

static void release_blasts(kw_scene *scene) {
    blast_list *rows = kw_section_state(scene, &kw_blasts_section);
    KW_FREE(&scene->memory, *rows);
}

const kw_section kw_blasts_section = {
    .key = {"blasts", KW_LIST_OF(KW_FORM("blast")), "Explosions, in order of time."},
    .places = KW_IN_SCENE,
    .forms = (const kw_form *const[]){&blast_form, NULL},
    .state_size = sizeof(blast_list),
    .load = load_blasts,
    .tick = set_off,
    .release = release_blasts,
};
