// "camera": a chase camera behind a vehicle.
#include "data/json/scene.h"

#include "kartwheel/scene_race.h"

extern const kw_section kw_camera_section;

// For a model that is not the arcade one, and whose box is therefore not known here.
static const kw_vec3 typical_size = {2.0f, 1.5f, 4.5f};

typedef KW_ARRAY(kw_camera) cameras;

static void fill_defaults(void *def) {
    *(kw_camera_def *)def = kw_camera_defaults(kw_vehicle_preset(KW_PRESET_KART).chassis.size);
}

static const kw_form form = {
    .name = "camera",
    .help = "It mirrors `kw_camera_def`. Lengths suit the vehicle; the kart's are shown.",
    .fields = kw_camera_fields,
    .defaults = fill_defaults,
};

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t index, kw_error *error) {
    cameras *all = kw_section_state(scene, &kw_camera_section);
    const kw_scene_entry *actor = &scene->actors.items[index];
    const kw_vehicle_def *arcade =
        actor->tuning->fields == kw_vehicle_fields() ? actor->tuning->def : NULL;
    kw_camera_def def = kw_camera_defaults(arcade != NULL ? arcade->chassis.size : typical_size);
    KW_TRY(kw_read_form(node, &form, &def, error));
    KW_TRY(KW_RESERVE(&scene->memory, *all, all->count + 1, error));
    return kw_node_blame(
        node, kw_camera_start(KW_PUSH(*all), &def, scene->world, actor->vehicle, error), error);
}

static kw_status follow(kw_scene *scene, uint64_t tick, kw_error *error) {
    (void)tick;
    cameras *all = kw_section_state(scene, &kw_camera_section);
    for (uint32_t i = 0; i < all->count; i++) {
        if (kw_vehicle_body(scene->world, all->items[i].vehicle, NULL).generation != 0) {
            KW_TRY(kw_camera_update(&all->items[i], scene->world, error));
        }
    }
    return KW_OK;
}

static void release(kw_scene *scene) {
    cameras *all = kw_section_state(scene, &kw_camera_section);
    KW_FREE(&scene->memory, *all);
}

const kw_section kw_camera_section = {
    .key = {"camera", KW_FORM("camera"), "A chase camera, for a game to draw with. `{}` will do."},
    .places = KW_IN_VEHICLE,
    .forms = (const kw_form *const[]){&form, NULL},
    .state_size = sizeof(cameras),
    .load = load,
    .tick = follow,
    .release = release,
};

kw_camera *kw_scene_camera(kw_scene *scene, kw_vehicle vehicle) {
    cameras *all = scene != NULL ? kw_section_state(scene, &kw_camera_section) : NULL;
    for (uint32_t i = 0; all != NULL && i < all->count; i++) {
        kw_vehicle followed = all->items[i].vehicle;
        if (followed.index == vehicle.index && followed.generation == vehicle.generation) {
            return &all->items[i];
        }
    }
    return NULL;
}
