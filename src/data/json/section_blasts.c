// "blasts": explosions, and when they go off.
#include "data/json/timeline.h"

#include "kartwheel/items.h"

extern const kw_section kw_blasts_section;

typedef struct blast_row {
    kw_point center;
    kw_blast_def def;
} blast_row;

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

static kw_status read_row(const kw_scene *scene, const kw_node *node, void *into, kw_error *error) {
    blast_row *row = into;
    kw_node position = kw_member(node, "position"), ignore = kw_member(node, "ignore");
    double axes[3] = {0};
    row->def = kw_blast_defaults();
    KW_TRY(kw_read_form(node, &blast_form, &row->def, error));
    KW_TRY(kw_read_body_name(scene, &ignore, &row->def.ignore, error));
    KW_TRY(position.value != NULL ? kw_read_numbers(&position, 3, axes, error) : KW_OK);
    row->center = (kw_point){axes[0], axes[1], axes[2]};
    return kw_node_blame(&position, kw_check_point(row->center, "the point", error), error);
}

static kw_status apply_row(kw_scene *scene, uint32_t actor, const void *from, kw_error *error) {
    (void)actor;
    const blast_row *row = from;
    return kw_world_blast(scene->world, &row->def, row->center, NULL, 0, NULL, error);
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    static const kw_row_type type = {sizeof(blast_row), read_row, apply_row};
    return kw_timeline_read(scene, kw_section_state(scene, &kw_blasts_section), &type, node, actor,
                            error);
}

static kw_status apply(kw_scene *scene, uint64_t tick, kw_error *error) {
    return kw_timeline_play(scene, kw_section_state(scene, &kw_blasts_section), tick, error);
}

static void release(kw_scene *scene) {
    kw_timeline_release(scene, kw_section_state(scene, &kw_blasts_section));
}

const kw_section kw_blasts_section = {
    .key = {"blasts", KW_LIST_OF(KW_FORM("blast")), "Explosions, in order of time."},
    .places = KW_IN_SCENE,
    .forms = (const kw_form *const[]){&blast_form, NULL},
    .state_size = sizeof(kw_timeline),
    .load = load,
    .tick = apply,
    .release = release,
};
