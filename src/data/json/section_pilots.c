// "route": waypoints. "pilot": an AI that races a vehicle through them.
#include "data/json/rivals.h"

#include "base/fields.h"

#include "kartwheel/pilot.h"

extern const kw_section kw_route_section;

enum {
    MOST_WAYPOINTS = 65536
};

typedef struct seat {
    uint32_t actor;
    kw_pilot pilot;
} seat;

typedef struct race {
    KW_ARRAY(kw_waypoint) waypoints;
    int32_t closed;
    // In the order of their actors.
    KW_ARRAY(seat) seats;
    kw_rivals field;
} race;

typedef struct route_def {
    uint32_t size;
    int32_t closed;
    float radius;
} route_def;

#define KW_DEF route_def
static const kw_field route_rows[] = {
    KW_FLAG(closed, "Goes round again after the last waypoint."),
    KW_FLOAT(radius, "m", 0.1, 1e4, "Of each waypoint: the vehicle's centre must come this near."),
};

static const kw_field_table *route_fields(void) {
    static const kw_field_table table = KW_TABLE("route", route_rows, NULL);
    return &table;
}

static void fill_route(void *def) {
    *(route_def *)def = (route_def){sizeof(route_def), 1, 10.0f};
}

static const kw_key route_keys[] = {
    {"waypoints", KW_LIST_OF(KW_LIST_OF(KW_NUMBER)), "In order, each as `[x, y, z]`."}, {0}};

static const kw_form route_form = {
    .name = "route",
    .help = "Waypoints on water or in the air, for vehicles with a `pilot`.",
    .fields = route_fields,
    .defaults = fill_route,
    .keys = route_keys,
};

static kw_status load_route(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)actor;
    race *state = kw_section_state(scene, &kw_route_section);
    route_def def;
    fill_route(&def);
    KW_TRY(kw_read_form(node, &route_form, &def, error));
    state->closed = def.closed;

    kw_node list = kw_member(node, "waypoints");
    uint32_t count = 0;
    KW_TRY(kw_read_list(&list, def.closed ? 2 : 1, MOST_WAYPOINTS, &count, error));
    KW_TRY(KW_RESERVE(&scene->memory, state->waypoints, count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(&list, i);
        double at[3];
        KW_TRY(kw_read_numbers(&item, 3, at, error));
        kw_point position = {at[0], at[1], at[2]};
        KW_TRY(kw_node_blame(&item, kw_check_point(position, "position", error), error));
        *KW_PUSH(state->waypoints) = (kw_waypoint){position, def.radius};
    }
    return KW_OK;
}

static void release(kw_scene *scene) {
    race *state = kw_section_state(scene, &kw_route_section);
    KW_FREE(&scene->memory, state->waypoints);
    KW_FREE(&scene->memory, state->seats);
    KW_FREE(&scene->memory, state->field);
}

const kw_section kw_route_section = {
    .key = {"route", KW_FORM("route"), "Waypoints for boats and aircraft."},
    .places = KW_IN_SCENE,
    .forms = (const kw_form *const[]){&route_form, NULL},
    .state_size = sizeof(race),
    .load = load_route,
    .release = release,
};

static void fill_pilot(void *def) {
    *(kw_pilot_def *)def = kw_pilot_defaults();
}

static const kw_form pilot_form = {
    .name = "pilot",
    .help = "It mirrors `kw_pilot_def`.",
    .fields = kw_pilot_fields,
    .defaults = fill_pilot,
};

static kw_status load_pilot(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    static const char *const rival_keys[] = {"inputs", "driver"};
    race *state = kw_section_state(scene, &kw_route_section);
    for (size_t i = 0; i < KW_COUNT_OF(rival_keys); i++) {
        if (kw_member(node->parent, rival_keys[i]).value != NULL) {
            return kw_refuse(node, error, "cannot go with \"%s\"; give one of the two",
                             rival_keys[i]);
        }
    }
    if (state->waypoints.count == 0) {
        return kw_refuse(node, error, "needs a \"route\" at the top of the scene");
    }
    kw_pilot_def def = kw_pilot_defaults();
    kw_vehicle_state start;
    KW_TRY(kw_read_form(node, &pilot_form, &def, error));
    KW_TRY(kw_vehicle_read(scene->world, scene->actors.items[actor].vehicle, &start, error));
    KW_TRY(KW_RESERVE(&scene->memory, state->seats, state->seats.count + 1, error));
    seat *taken = KW_PUSH(state->seats);
    taken->actor = actor;
    return kw_pilot_start(&taken->pilot, &def, start.pose.position, error);
}

static kw_status steer(kw_scene *scene, uint64_t tick, kw_error *error) {
    (void)tick;
    race *state = kw_section_state(scene, &kw_route_section);
    if (state->seats.count == 0) {
        return KW_OK;
    }
    kw_rivals *field = &state->field;
    KW_TRY(kw_read_rivals(scene, field, error));
    kw_route route = {state->waypoints.items, state->waypoints.count, state->closed};
    for (uint32_t i = 0; i < state->seats.count; i++) {
        const kw_scene_entry *actor = &scene->actors.items[state->seats.items[i].actor];
        uint32_t self = kw_find_rival(field, actor);
        if (self != KW_NONE) {
            kw_input input;
            KW_TRY(kw_pilot_update(&state->seats.items[i].pilot, &route, field->items, field->count,
                                   self, (float)(1.0 / scene->tick_hz), &input, error));
            KW_TRY(kw_vehicle_set_input(scene->world, actor->vehicle, &input, error));
        }
    }
    return KW_OK;
}

const kw_section kw_pilot_section = {
    .key = {"pilot", KW_FORM("pilot"), "An AI that races it along the route. `{}` will do."},
    .places = KW_IN_VEHICLE,
    .forms = (const kw_form *const[]){&pilot_form, NULL},
    .load = load_pilot,
    .tick = steer,
};
