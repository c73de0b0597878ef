// "inputs": a vehicle's controls over time.
#include "data/json/scene.h"

#include "kartwheel/vehicle.h"

extern const kw_section kw_inputs_section;

typedef struct input_row {
    uint64_t tick;
    kw_input input;
} input_row;

// The rows from `begin` up to `end` are one vehicle's.
typedef struct script {
    kw_vehicle vehicle;
    uint32_t begin, end;
} script;

typedef struct scripts {
    KW_ARRAY(script) all;
    KW_ARRAY(input_row) rows;
} scripts;

static void fill_defaults(void *def) {
    *(kw_input *)def = (kw_input){0};
}

static const kw_key keys[] = {
    {"time", "{'type': 'number', 'minimum': 0}",
     "In seconds. The row applies from the first tick that starts at or after this."},
    {0},
};

static const kw_form form = {
    .name = "input",
    .help = "An item of `inputs`. It holds until the next, and what it leaves out is 0.",
    .fields = kw_input_fields,
    .defaults = fill_defaults,
    .keys = keys,
};

static kw_status read_time(const kw_node *row, double *time, kw_error *error) {
    kw_node node = kw_member(row, "time");
    double earlier = *time;
    *time = 0.0;
    KW_TRY(node.value != NULL ? kw_read_number(&node, 0.0, KW_MAX_SECONDS, time, error) : KW_OK);
    return *time >= earlier ? KW_OK : kw_expected(&node, "no earlier than the row before", error);
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    scripts *state = kw_section_state(scene, &kw_inputs_section);
    uint32_t count = 0, begin = state->rows.count;
    KW_TRY(kw_read_list(node, 0, KW_MAX_JSON_VALUES, &count, error));
    KW_TRY(KW_RESERVE(&scene->memory, state->all, state->all.count + 1, error));
    KW_TRY(KW_RESERVE(&scene->memory, state->rows, begin + count, error));
    double time = 0.0;
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        input_row *row = KW_PUSH(state->rows);
        KW_TRY(kw_read_form(&item, &form, &row->input, error));
        KW_TRY(read_time(&item, &time, error));
        row->tick = kw_scene_tick_at(scene, time);
    }
    *KW_PUSH(state->all) = (script){scene->actors.items[actor].vehicle, begin, begin + count};
    return KW_OK;
}

// A search and not a cursor, so that the script follows a world that is rolled back.
static uint32_t first_row_from(const scripts *state, const script *one, uint64_t tick) {
    uint32_t low = one->begin, high = one->end;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (state->rows.items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static kw_status apply(kw_scene *scene, uint64_t tick, kw_error *error) {
    (void)error;
    const scripts *state = kw_section_state(scene, &kw_inputs_section);
    for (uint32_t i = 0; i < state->all.count; i++) {
        const script *one = &state->all.items[i];
        for (uint32_t row = first_row_from(state, one, tick);
             row < one->end && state->rows.items[row].tick == tick; row++) {
            // The input is valid, so this fails only for a vehicle that is gone.
            (void)kw_vehicle_set_input(scene->world, one->vehicle, &state->rows.items[row].input,
                                       NULL);
        }
    }
    return KW_OK;
}

static void release(kw_scene *scene) {
    scripts *state = kw_section_state(scene, &kw_inputs_section);
    KW_FREE(&scene->memory, state->all);
    KW_FREE(&scene->memory, state->rows);
}

const kw_section kw_inputs_section = {
    .key = {"inputs", KW_LIST_OF(KW_FORM("input")), "The controls, in order of time."},
    .places = KW_IN_VEHICLE,
    .forms = (const kw_form *const[]){&form, NULL},
    .state_size = sizeof(scripts),
    .load = load,
    .tick = apply,
    .release = release,
};
