#include "fuzz/targets/calls/calls.h"

static void create(session *s) {
    any_def def = any_preset(dice_below(&s->dice, ANY_PRESETS));
    edit(s, def.fields, &def.as);
    (void)any_create(s->world, &def, some_pose(s), &s->error);
}

static void retune(session *s) {
    kw_vehicle vehicle = some_vehicle(s);
    any_def def;
    if (dice_one_in(&s->dice, 4) || any_get_def(s->world, vehicle, &def, NULL) != KW_OK) {
        def = any_preset(dice_below(&s->dice, ANY_PRESETS));
    }
    edit(s, def.fields, &def.as);
    (void)any_set_def(s->world, vehicle, &def, &s->error);
}

static void destroy(session *s) {
    (void)kw_vehicle_destroy(s->world, some_vehicle(s), &s->error);
}

static void drive(session *s) {
    kw_input input = dice_input(&s->dice);
    edit(s, kw_input_fields(), &input);
    kw_vehicle vehicles[2] = {some_vehicle(s)};
    vehicles[1] = some_vehicle(s);
    if (dice_one_in(&s->dice, 4)) {
        (void)kw_vehicle_set_inputs(s->world, vehicles, (kw_input[]){{.throttle = 1.0f}, input},
                                    KW_COUNT_OF(vehicles), &s->error);
    } else {
        (void)kw_vehicle_set_input(s->world, vehicles[0], &input, &s->error);
    }
}

static void reset(session *s) {
    kw_pose pose = some_pose(s);
    (void)kw_vehicle_reset(s->world, some_vehicle(s), &pose, &s->error);
}

static void affect(session *s) {
    kw_vehicle vehicle = some_vehicle(s);
    kw_vec3 vector = dice_wild_vector(&s->dice, 4.0f);
    kw_vec3 sizes = kw_abs3(vector);
    kw_modifier modifier = {dice_below(&s->dice, 3), sizes.x, sizes.y, sizes.z, sizes.x};
    switch (dice_below(&s->dice, 8)) {
    case 0:
        (void)kw_vehicle_boost(s->world, vehicle, sizes.x, &s->error);
        break;
    case 1:
        (void)kw_vehicle_add_modifier(s->world, vehicle, &modifier, &s->error);
        break;
    case 2:
        (void)kw_vehicle_spin_out(s->world, vehicle, sizes.x, (int32_t)modifier.id - 1, &s->error);
        break;
    case 3:
        (void)kw_vehicle_knock_up(s->world, vehicle, sizes.x, &s->error);
        break;
    case 4:
        (void)kw_vehicle_set_gravity(s->world, vehicle, modifier.id ? &vector : NULL, &s->error);
        break;
    case 5:
        (void)kw_vehicle_respawn(s->world, vehicle, &s->error);
        break;
    case 6:
        (void)kw_vehicle_set_detail(s->world, vehicle, (int32_t)dice_below(&s->dice, 4), &s->error);
        break;
    default:
        (void)kw_vehicle_resize(s->world, vehicle, sizes.x, &s->error);
        break;
    }
}

static void affect_ship(session *s) {
    static const char *const names[] = {"left wing", "hull",   "left gun", "shudder", "barrel roll",
                                        "frozen",    "flight", "tank",     "stalled", ""};
    kw_vehicle ship = some_vehicle(s);
    const char *name = names[dice_below(&s->dice, KW_COUNT_OF(names))];
    kw_vec3 vector = dice_wild_vector(&s->dice, 3.0f);
    kw_point at = some_point(s);
    switch (dice_below(&s->dice, 6)) {
    case 0: {
        kw_ship_def yard = kw_ship_preset(KW_SHIP_PRESET_STARFIGHTER);
        kw_ship_part *part = &yard.parts[dice_below(&s->dice, yard.part_count)];
        part->offset = vector;
        (void)kw_ship_attach(s->world, ship, part, &s->error);
        break;
    }
    case 1:
        (void)kw_ship_detach(s->world, ship, name, &s->error);
        break;
    case 2:
        (void)kw_ship_hit(s->world, ship, kw_scale(vector, 1e4f), &at, &s->error);
        break;
    case 3:
        (void)kw_ship_set_status(s->world, ship, name, vector.x, &s->error);
        break;
    case 4:
        (void)kw_ship_play(s->world, ship, name, vector.x, &s->error);
        break;
    default:
        (void)kw_ship_set_parameter(s->world, ship, (int32_t)dice_below(&s->dice, 22), vector.x,
                                    &s->error);
        break;
    }
}

void move_on_vehicle(session *s) {
    static move *const moves[] = {create, create, retune, destroy, drive,
                                  drive,  reset,  affect, affect,  affect_ship};
    moves[dice_below(&s->dice, KW_COUNT_OF(moves))](s);
}
