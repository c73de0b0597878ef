// "effects": what happens to a vehicle, and when.
#include "data/json/timeline.h"

#include "base/fields.h"

#include "kartwheel/effects.h"
#include "kartwheel/vehicle.h"

extern const kw_section kw_effects_section;

typedef struct effect {
    float boost;
    kw_modifier modifier;
    struct {
        float seconds;
        int32_t turns;
    } spin_out;
    float knock_up;
    kw_vec3 gravity;
    int32_t respawn;
} effect;

typedef struct effect_row {
    effect what;
    // The parts whose defaults would do something are there only if the file has them.
    bool modifies, spins_out, sets_gravity, own_gravity;
} effect_row;

#define KW_DEF effect
static const kw_field fields[] = {
    KW_FLOAT(boost, "s", 0, 3600, "Boosts for this long."),
    KW_BITS(modifier.id, "A modifier with the same id is replaced. 0 always stacks."),
    KW_FLOAT(modifier.seconds, "s", 0, 1e6, "How long the modifier lasts."),
    KW_FLOAT(modifier.top_speed, "", 0, 10, "Factor on top speed."),
    KW_FLOAT(modifier.acceleration, "", 0, 10, "Factor on acceleration."),
    KW_FLOAT(modifier.grip, "", 0, 10, "Factor on the tyres' grip."),
    KW_FLOAT(spin_out.seconds, "s", 0.1, 60, "Takes the controls away for this long."),
    KW_INT(spin_out.turns, -240, 240, "Whole turns to the right, at most 4 a second."),
    KW_FLOAT(knock_up, "m", 0, 1000, "Throws it this high."),
    KW_FLOAT(gravity, "m/s^2", -1000, 1000, "Its own gravity."),
    KW_FLAG(respawn, "Puts it back where it was last safe, before the rest of this row."),
};

static kw_status check(const void *def, kw_error *error) {
    static const double most_turns_a_second = 4.0;
    const effect *what = def;
    double most = most_turns_a_second * (double)what->spin_out.seconds;
    return kw_check_number(what->spin_out.turns, -most, most, "spin_out.turns", error);
}

static const kw_field_table *effect_fields(void) {
    static const kw_field_table table = KW_TABLE("effect", fields, check);
    return &table;
}

static void fill_defaults(void *def) {
    *(effect *)def = (effect){.modifier = {0, 1.0f, 1.0f, 1.0f, 1.0f}, .spin_out = {1.0f, 1}};
}

static const kw_key keys[] = {
    KW_TIME_KEY,
    {"gravity",
     KW_EITHER("{'type': 'array', 'items': " KW_NUMBER ", 'minItems': 3, 'maxItems': 3}",
               "{'type': 'null'}"),
     "Its own gravity from now on, in m/s^2, or null for the world's."},
    {0},
};

static const kw_form form = {
    .name = "effect",
    .help = "An item of `effects`. Only what it names happens.",
    .fields = effect_fields,
    .defaults = fill_defaults,
    .keys = keys,
};

static kw_status read_row(const kw_scene *scene, const kw_node *item, void *into, kw_error *error) {
    (void)scene;
    effect_row *row = into;
    fill_defaults(&row->what);
    KW_TRY(kw_read_form(item, &form, &row->what, error));
    kw_node gravity = kw_member(item, "gravity");
    row->modifies = kw_member(item, "modifier").value != NULL;
    row->spins_out = kw_member(item, "spin_out").value != NULL;
    row->sets_gravity = gravity.value != NULL;
    row->own_gravity = row->sets_gravity && !json_is_null(gravity.value);
    return row->own_gravity
               ? kw_read_field(&gravity, kw_field_find(effect_fields(), "gravity", NULL),
                               &row->what, error)
               : KW_OK;
}

static kw_status apply_row(kw_scene *scene, uint32_t actor, const void *from, kw_error *error) {
    kw_world *world = scene->world;
    kw_vehicle vehicle = scene->actors.items[actor].vehicle;
    const effect_row *row = from;
    const effect *what = &row->what;
    kw_vehicle_state state;
    if (kw_vehicle_read(world, vehicle, &state, NULL) != KW_OK) {
        return KW_OK; // It has been destroyed.
    }
    if (what->respawn) {
        // A respawn lets go of the controls, but a row of "inputs" holds until the next.
        KW_TRY(kw_vehicle_respawn(world, vehicle, error));
        KW_TRY(kw_vehicle_set_input(world, vehicle, &state.input, error));
    }
    if (row->sets_gravity) {
        KW_TRY(kw_vehicle_set_gravity(world, vehicle, row->own_gravity ? &what->gravity : NULL,
                                      error));
    }
    if (row->modifies) {
        KW_TRY(kw_vehicle_add_modifier(world, vehicle, &what->modifier, error));
    }
    if (row->spins_out) {
        KW_TRY(kw_vehicle_spin_out(world, vehicle, what->spin_out.seconds, what->spin_out.turns,
                                   error));
    }
    KW_TRY(what->boost > 0.0f ? kw_vehicle_boost(world, vehicle, what->boost, error) : KW_OK);
    return what->knock_up > 0.0f ? kw_vehicle_knock_up(world, vehicle, what->knock_up, error)
                                 : KW_OK;
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    static const kw_row_type type = {sizeof(effect_row), read_row, apply_row};
    return kw_timeline_read(scene, kw_section_state(scene, &kw_effects_section), &type, node, actor,
                            error);
}

static kw_status apply(kw_scene *scene, uint64_t tick, kw_error *error) {
    return kw_timeline_play(scene, kw_section_state(scene, &kw_effects_section), tick, error);
}

static void release(kw_scene *scene) {
    kw_timeline_release(scene, kw_section_state(scene, &kw_effects_section));
}

const kw_section kw_effects_section = {
    .key = {"effects", KW_LIST_OF(KW_FORM("effect")),
            "Boosts, modifiers, spin-outs and the like, in order of time."},
    .places = KW_IN_VEHICLE,
    .forms = (const kw_form *const[]){&form, NULL},
    .state_size = sizeof(kw_timeline),
    .load = load,
    .tick = apply,
    .release = release,
};
