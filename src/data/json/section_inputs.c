// "inputs": a vehicle's controls over time.
#include "data/json/timeline.h"

#include "kartwheel/ship.h"

#include <string.h>

extern const kw_section kw_inputs_section;

typedef struct input_row {
    kw_input input;
    // The KW_BUTTON_ bits that are pressed and released as the row begins.
    uint32_t tricks;
} input_row;

static void fill_defaults(void *def) {
    *(kw_input *)def = (kw_input){0};
}

typedef struct named_button {
    const char *name;
    uint32_t bit;
} named_button;

// Each list ends with a NULL name.
static const named_button tricks[] = {
    {"front_flip", KW_BUTTON_FRONT_FLIP},
    {"back_flip", KW_BUTTON_BACK_FLIP},
    {"roll_left", KW_BUTTON_ROLL_LEFT},
    {"roll_right", KW_BUTTON_ROLL_RIGHT},
    {"spin_left", KW_BUTTON_SPIN_LEFT},
    {"spin_right", KW_BUTTON_SPIN_RIGHT},
    {0},
};

static const named_button buttons[] = {
    {"drift", KW_BUTTON_DRIFT},
    {"gear_up", KW_BUTTON_GEAR_UP},
    {"gear_down", KW_BUTTON_GEAR_DOWN},
    {"fly", KW_SHIP_BUTTON_FLY},
    {"skim", KW_SHIP_BUTTON_SKIM},
    {"dash_up", KW_SHIP_BUTTON_DASH_UP},
    {"dash_left", KW_SHIP_BUTTON_DASH_LEFT},
    {"dash_right", KW_SHIP_BUTTON_DASH_RIGHT},
    {"combat", KW_SHIP_BUTTON_COMBAT},
    {0},
};

#define TRICK_NAMES \
    "'front_flip', 'back_flip', 'roll_left', 'roll_right', 'spin_left', 'spin_right'"
#define BUTTON_NAMES                                                                         \
    "'drift', 'gear_up', 'gear_down', 'fly', 'skim', 'dash_up', 'dash_left', 'dash_right', " \
    "'combat'"

static const kw_key keys[] = {
    KW_TIME_KEY,
    {"buttons",
     KW_EITHER(KW_LIST_OF("{'enum': [" BUTTON_NAMES "]}"),
               "{'type': 'integer', 'minimum': 0, 'maximum': 4294967295}"),
     "Those that are held down: by name, or as the bits of one number."},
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

// 0 if it names none.
static uint32_t bit_of(const named_button *known, const char *name) {
    while (known->name != NULL && (name == NULL || strcmp(name, known->name) != 0)) {
        known++;
    }
    return known->bit;
}

static kw_status read_names(const kw_node *list, const named_button *known, const char *wanted,
                            uint32_t *bits, kw_error *error) {
    uint32_t count = 0;
    KW_TRY(list->value != NULL ? kw_read_list(list, 0, KW_MAX_JSON_VALUES, &count, error) : KW_OK);
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(list, i);
        uint32_t bit = bit_of(known, json_string_value(item.value));
        if (bit == 0) {
            return kw_expected(&item, wanted, error);
        }
        if ((*bits & bit) != 0) {
            return kw_expected(&item, "a name that is not in this list already", error);
        }
        *bits |= bit;
    }
    return KW_OK;
}

static kw_status read_row(const kw_scene *scene, const kw_node *item, void *into, kw_error *error) {
    (void)scene;
    input_row *row = into;
    KW_TRY(kw_read_form(item, &form, &row->input, error));
    kw_node held = kw_member(item, "buttons"), pressed = kw_member(item, "tricks");
    KW_TRY(json_is_number(held.value)
               ? kw_read_whole(&held, UINT32_MAX, &row->input.buttons, error)
               : read_names(&held, buttons, "one of: " BUTTON_NAMES, &row->input.buttons, error));
    return read_names(&pressed, tricks, "one of: " TRICK_NAMES, &row->tricks, error);
}

static kw_status apply_row(kw_scene *scene, uint32_t actor, const void *from, kw_error *error) {
    (void)error;
    kw_vehicle vehicle = scene->actors.items[actor].vehicle;
    const input_row *row = from;
    kw_input pressed = row->input;
    pressed.buttons |= row->tricks;
    // The input is valid, so these fail only for a vehicle that is gone.
    (void)kw_vehicle_set_input(scene->world, vehicle, &pressed, NULL);
    (void)kw_vehicle_set_input(scene->world, vehicle, &row->input, NULL);
    return KW_OK;
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    static const kw_row_type type = {sizeof(input_row), read_row, apply_row};
    return kw_timeline_read(scene, kw_section_state(scene, &kw_inputs_section), &type, node, actor,
                            error);
}

static kw_status apply(kw_scene *scene, uint64_t tick, kw_error *error) {
    return kw_timeline_play(scene, kw_section_state(scene, &kw_inputs_section), tick, error);
}

static void release(kw_scene *scene) {
    kw_timeline_release(scene, kw_section_state(scene, &kw_inputs_section));
}

const kw_section kw_inputs_section = {
    .key = {"inputs", KW_LIST_OF(KW_FORM("input")), "The controls, in order of time."},
    .places = KW_IN_VEHICLE,
    .forms = (const kw_form *const[]){&form, NULL},
    .state_size = sizeof(kw_timeline),
    .load = load,
    .tick = apply,
    .release = release,
};
