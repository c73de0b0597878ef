// "inputs": a vehicle's controls over time.
#include "data/json/scene.h"

#include "kartwheel/vehicle.h"

#include <string.h>

extern const kw_section kw_inputs_section;

typedef struct input_row {
    uint64_t tick;
    kw_input input;
    // The KW_BUTTON_ bits that are pressed and released as the row begins.
    uint32_t tricks;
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

static const struct {
    const char *name;
    uint32_t button;
} tricks[] = {
    {"front_flip", KW_BUTTON_FRONT_FLIP}, {"back_flip", KW_BUTTON_BACK_FLIP},
    {"roll_left", KW_BUTTON_ROLL_LEFT},   {"roll_right", KW_BUTTON_ROLL_RIGHT},
    {"spin_left", KW_BUTTON_SPIN_LEFT},   {"spin_right", KW_BUTTON_SPIN_RIGHT},
};

#define TRICK_NAMES \
    "'front_flip', 'back_flip', 'roll_left', 'roll_right', 'spin_left', 'spin_right'"

static const kw_key keys[] = {
    {"time", "{'type': 'number', 'minimum': 0}",
     "In seconds. The row applies from the first tick that starts at or after this."},
    {"tricks", KW_LIST_OF("{'enum': [" TRICK_NAMES "]}"),
     "Each asks for one whole turn, if the vehicle is in the air as the row begins."},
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

// 0 if it names no trick.
static uint32_t button_of(const char *name) {
    for (size_t i = 0; name != NULL && i < KW_COUNT_OF(tricks); i++) {
        if (strcmp(name, tricks[i].name) == 0) {
            return tricks[i].button;
        }
    }
    return 0;
}

static kw_status read_tricks(const kw_node *row, uint32_t *buttons, kw_error *error) {
    kw_node list = kw_member(row, "tricks");
    uint32_t count = 0;
    *buttons = 0;
    KW_TRY(list.value != NULL ? kw_read_list(&list, 0, KW_COUNT_OF(tricks), &count, error) : KW_OK);
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(&list, i);
        uint32_t button = button_of(json_string_value(item.value));
        if (button == 0) {
            return kw_expected(&item, "one of: " TRICK_NAMES, error);
        }
        if ((*buttons & button) != 0) {
            return kw_expected(&item, "a trick that is not in this row already", error);
        }
        *buttons |= button;
    }
    return KW_OK;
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
        KW_TRY(read_tricks(&item, &row->tricks, error));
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

static void apply_row(kw_world *world, kw_vehicle vehicle, const input_row *row) {
    kw_input pressed = row->input;
    pressed.buttons |= row->tricks;
    // The input is valid, so these fail only for a vehicle that is gone.
    (void)kw_vehicle_set_input(world, vehicle, &pressed, NULL);
    (void)kw_vehicle_set_input(world, vehicle, &row->input, NULL);
}

static kw_status apply(kw_scene *scene, uint64_t tick, kw_error *error) {
    (void)error;
    const scripts *state = kw_section_state(scene, &kw_inputs_section);
    for (uint32_t i = 0; i < state->all.count; i++) {
        const script *one = &state->all.items[i];
        for (uint32_t row = first_row_from(state, one, tick);
             row < one->end && state->rows.items[row].tick == tick; row++) {
            apply_row(scene->world, one->vehicle, &state->rows.items[row]);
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
