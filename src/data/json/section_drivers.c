// "grid" and "driver": a vehicle's place at the start of the track, and an AI to take it round.
#include "data/json/track.h"

#include "base/scalar.h"
#include "data/json/rivals.h"

extern const kw_section kw_driver_section;

// For a model that is not the arcade one, and whose box is therefore not known here.
static const kw_vec3 typical_size = {2.0f, 1.5f, 4.5f};
// Between slots of the grid, which lie left and right in turn.
static const float gap_in_lengths = 1.5f;

static const kw_vehicle_def *arcade_def(const kw_scene_entry *actor) {
    return actor->tuning->fields == kw_vehicle_fields() ? actor->tuning->def : NULL;
}

static kw_status need_track(const kw_scene *scene, const kw_node *node, const char *rival_key,
                            kw_error *error) {
    if (kw_member(node->parent, rival_key).value != NULL) {
        return kw_refuse(node, error, "cannot go with \"%s\"; give one of the two", rival_key);
    }
    return kw_scene_track(scene) != NULL
               ? KW_OK
               : kw_refuse(node, error, "needs a \"track\" at the top of the scene");
}

static kw_status load_grid(kw_scene *scene, const kw_node *node, uint32_t index, kw_error *error) {
    static const char *const replaced[] = {"position", "rotation", "velocity", "angular_velocity"};
    for (size_t i = 0; i < KW_COUNT_OF(replaced); i++) {
        KW_TRY(need_track(scene, node, replaced[i], error));
    }
    const kw_scene_entry *actor = &scene->actors.items[index];
    const kw_vehicle_def *def = arcade_def(actor);
    float height =
        def != NULL ? def->suspension.ride_height + 0.5f * def->chassis.size.y : typical_size.y;
    // Every slot uses one gap, so that a mixed field does not overlap.
    float gap = gap_in_lengths * typical_size.z;
    uint32_t slot = 0;
    kw_pose pose;
    KW_TRY(kw_read_whole(node, KW_MAX_SCENE_VEHICLES, &slot, error));
    KW_TRY(kw_node_blame(
        node, kw_track_grid(kw_scene_track(scene), slot, gap, height, &pose, error), error));
    return kw_node_blame(node, kw_vehicle_reset(scene->world, actor->vehicle, &pose, error), error);
}

const kw_section kw_grid_section = {
    .key = {"grid", "{'type': 'integer', 'minimum': 0}",
            "Starts it at rest in this slot of the track's grid. 0 is in front, and each is 6.75 m "
            "behind the last."},
    .places = KW_IN_VEHICLE,
    .load = load_grid,
};

typedef struct seat {
    uint32_t actor;
    kw_driver driver;
} seat;

typedef struct race {
    // In the order of their actors.
    KW_ARRAY(seat) seats;
    kw_rivals field;
} race;

static void fill_defaults(void *def) {
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    *(kw_driver_def *)def = kw_driver_defaults(&kart);
}

static const kw_form form = {
    .name = "driver",
    .help = "It mirrors `kw_driver_def`. `vehicle` comes from the tuning; the kart's is shown. "
            "`seed` differs for each.",
    .fields = kw_driver_fields,
    .defaults = fill_defaults,
};

static kw_status load_driver(kw_scene *scene, const kw_node *node, uint32_t index,
                             kw_error *error) {
    KW_TRY(need_track(scene, node, "inputs", error));
    race *state = kw_section_state(scene, &kw_driver_section);
    const kw_scene_entry *actor = &scene->actors.items[index];
    kw_vehicle_state start;
    KW_TRY(kw_vehicle_read(scene->world, actor->vehicle, &start, error));
    kw_driver_def def = kw_driver_defaults(arcade_def(actor));
    if (arcade_def(actor) == NULL) {
        def.vehicle.width = typical_size.x;
        def.vehicle.length = typical_size.z;
        def.vehicle.turn_radius = kw_curve_constant(kw_max(start.limits.turn_radius, 1.0f));
    }
    def.seed = index;
    KW_TRY(kw_read_form(node, &form, &def, error));
    KW_TRY(KW_RESERVE(&scene->memory, state->seats, state->seats.count + 1, error));
    seat *taken = KW_PUSH(state->seats);
    taken->actor = index;
    kw_status status =
        kw_driver_start(&taken->driver, &def, kw_scene_track(scene), start.pose.position, error);
    return kw_node_blame(node, status, error);
}

static kw_status drive(kw_scene *scene, uint64_t tick, kw_error *error) {
    (void)tick;
    race *state = kw_section_state(scene, &kw_driver_section);
    if (state->seats.count == 0) {
        return KW_OK;
    }
    kw_rivals *field = &state->field;
    KW_TRY(kw_read_rivals(scene, field, error));
    for (uint32_t i = 0; i < state->seats.count; i++) {
        const kw_scene_entry *actor = &scene->actors.items[state->seats.items[i].actor];
        uint32_t self = kw_find_rival(field, actor);
        if (self != KW_NONE) {
            kw_input input;
            KW_TRY(kw_driver_update(&state->seats.items[i].driver, kw_scene_track(scene),
                                    field->items, field->count, self, (float)(1.0 / scene->tick_hz),
                                    &input, error));
            KW_TRY(kw_vehicle_set_input(scene->world, actor->vehicle, &input, error));
        }
    }
    return KW_OK;
}

static void release(kw_scene *scene) {
    race *state = kw_section_state(scene, &kw_driver_section);
    KW_FREE(&scene->memory, state->seats);
    KW_FREE(&scene->memory, state->field);
}

const kw_section kw_driver_section = {
    .key = {"driver", KW_FORM("driver"), "An AI that races it along the track. `{}` will do."},
    .places = KW_IN_VEHICLE,
    .forms = (const kw_form *const[]){&form, NULL},
    .state_size = sizeof(race),
    .load = load_driver,
    .tick = drive,
    .release = release,
};
