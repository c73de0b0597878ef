// Builds a car from four bodies and three pins. Every part's shape has a size of 1, and its def's
// scale makes it the size that the car's def and input ask for.
#include "jelly/world.h"

#include "base/float_mode.h"

enum {
    TAIL = 1,
    NOSE = 2,
    CABIN = 4,
    ROOF_POINT = 12,
    RING_POINTS = 16
};

// In chassis lengths, from the middle of the line between the axles. Its three frames let one end
// crumple without dragging the other out of shape.
static const kw_jelly_point chassis_points[] = {
    {{-0.50f, -0.02f}, 0, TAIL},         {{-0.31f, -0.02f}, 0, TAIL},
    {{-0.15f, -0.02f}, 0, TAIL | CABIN}, {{0.00f, -0.02f}, 0, TAIL | NOSE},
    {{0.15f, -0.02f}, 0, NOSE | CABIN},  {{0.31f, -0.02f}, 0, NOSE},
    {{0.50f, -0.02f}, 0, NOSE},          {{0.50f, 0.10f}, 0, NOSE},
    {{0.45f, 0.19f}, 0, NOSE},           {{0.34f, 0.22f}, 0, NOSE},
    {{0.22f, 0.23f}, 0, NOSE | CABIN},   {{0.12f, 0.38f}, 0, NOSE | CABIN},
    {{0.00f, 0.41f}, 0, TAIL | NOSE},    {{-0.14f, 0.41f}, 0, TAIL | CABIN},
    {{-0.26f, 0.37f}, 0, TAIL | CABIN},  {{-0.35f, 0.24f}, 0, TAIL | CABIN},
    {{-0.47f, 0.21f}, 0, TAIL},          {{-0.50f, 0.10f}, 0, TAIL},
};

// Where each part hangs on the chassis. The weights put each axle on the line y = 0.
static const kw_jelly_anchor mounts[KW_JELLY_CAR_PARTS] = {
    [KW_JELLY_REAR_TYRE] = {{0, 0}, 4, {0, 1, 2, 17}, {1.0f, 2.0f, 2.0f, 1.0f}},
    [KW_JELLY_FRONT_TYRE] = {{0, 0}, 4, {6, 5, 4, 7}, {1.0f, 2.0f, 2.0f, 1.0f}},
    [KW_JELLY_BALLOON] = {{0, 0}, 3, {ROOF_POINT - 1, ROOF_POINT, ROOF_POINT + 1}, {1, 1, 1}},
};

// The balloon's knot is the lowest three points of its ring.
static const kw_jelly_anchor knot = {
    {0, 0}, 3, {KW_JELLY_KNOT - 1, KW_JELLY_KNOT, KW_JELLY_KNOT + 1}, {1.0f, 1.0f, 1.0f}};
static const kw_jelly_anchor hub = {.count = 0};

static const float mass_shares[KW_JELLY_CAR_PARTS] = {0.52f, 0.2f, 0.2f, 0.08f};

bool kw_jelly_fits_car(const kw_jelly_blob *body, int part) {
    return kw_jelly_is_dynamic(body) &&
           body->count == (part == KW_JELLY_CHASSIS ? KW_COUNT_OF(chassis_points) : RING_POINTS);
}

static float size_asked(const kw_jelly_rig *car) {
    float grow = car->input.grow;
    return kw_lerp(1.0f, grow < 0.0f ? car->def.growth.smallest : car->def.growth.largest,
                   fabsf(grow));
}

static kw_jelly_body_def part_def(const kw_jelly_rig *car, int part) {
    static const float inflating_time = 0.2f;
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.mass = car->def.mass * mass_shares[part];
    def.growth_time = car->def.growth.time;
    def.filter = car->def.filter;
    def.user_data = car->def.user_data;
    if (part == KW_JELLY_CHASSIS) {
        def.scale = car->def.chassis.length * size_asked(car);
        def.matching = car->def.chassis.matching;
        def.friction = 0.3f;
    } else if (part == KW_JELLY_BALLOON) {
        def.scale = car->def.balloon.radius * (car->input.balloon != 0 ? 1.0f : KW_JELLY_STOWED);
        def.growth_time = inflating_time;
        def.gas.frequency = 8.0f;
    } else {
        def.scale = car->def.tires.radius * size_asked(car);
        def.edges = (kw_jelly_stiffness){16.0f, 0.1f};
        def.matching = car->def.tires.matching;
        def.gas.frequency = 12.0f;
        def.gas.damping = 0.0f;
        def.friction = car->def.tires.friction;
        def.rolling_resistance = 0.0f;
        def.material = car->def.tires.material;
    }
    return def;
}

static void retune(kw_jelly *world, const kw_jelly_rig *car) {
    kw_float_mode mode = kw_float_mode_enter();
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
        kw_jelly_body_def def = part_def(car, part);
        kw_jelly_retune(world, car->parts[part], &def);
    }
    kw_float_mode_leave(mode);
}

// Where an anchor is on a body in its rest shape.
static kw_vec2 rest_place(const kw_jelly_store *store, const kw_jelly_blob *body,
                          const kw_jelly_anchor *anchor) {
    kw_vec2 sum = KW_ZERO2;
    float total = 0.0f;
    for (uint32_t i = 0; i < anchor->count; i++) {
        kw_vec2 rest = store->rests.items[body->first + anchor->points[i]].point.position;
        sum = kw_add_scaled2(sum, rest, anchor->weights[i]);
        total += anchor->weights[i];
    }
    return kw_scale2(sum, body->scale / total);
}

static void arrange(kw_jelly_store *store, const kw_jelly_rig *car, kw_jelly_pose pose) {
    kw_jelly_blob *chassis = &store->bodies.items[car->parts[KW_JELLY_CHASSIS]];
    kw_jelly_place(store, chassis, pose);
    for (int part = KW_JELLY_REAR_TYRE; part < KW_JELLY_CAR_PARTS; part++) {
        kw_jelly_blob *body = &store->bodies.items[car->parts[part]];
        kw_vec2 offset = rest_place(store, chassis, &mounts[part]);
        if (part == KW_JELLY_BALLOON) {
            offset = kw_sub2(offset, rest_place(store, body, &knot));
        }
        kw_point2 position = kw_move2(pose.position, kw_rotate2(kw_turn2(pose.angle), offset));
        kw_jelly_place(store, body, (kw_jelly_pose){position, pose.angle});
    }
}

static uint32_t build(kw_jelly *world, const kw_jelly_car_def *def, kw_jelly_pose pose) {
    kw_jelly_store *store = &world->store;
    uint32_t index = kw_pool_take(&store->car_pool);
    kw_jelly_rig *car = &store->cars.items[index];
    *car = (kw_jelly_rig){.def = *def};
    kw_jelly_shape shape = {.point_count = KW_COUNT_OF(chassis_points)};
    for (uint32_t i = 0; i < shape.point_count; i++) {
        shape.points[i] = chassis_points[i];
    }
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
        if (part == KW_JELLY_REAR_TYRE) {
            (void)kw_jelly_shape_ring(&shape, 1.0f, RING_POINTS, NULL);
        }
        kw_jelly_body_def own = part_def(car, part);
        car->parts[part] = kw_jelly_add_body(world, &own, &shape, pose);
        store->bodies.items[car->parts[part]].car = index;
        store->bodies.items[car->parts[part]].stowed = part == KW_JELLY_BALLOON;
    }
    arrange(store, car, pose);
    for (int part = KW_JELLY_REAR_TYRE; part < KW_JELLY_CAR_PARTS; part++) {
        kw_jelly_anchor anchors[2] = {mounts[part], part == KW_JELLY_BALLOON ? knot : hub};
        anchors[0].body = kw_jelly_handle(store, car->parts[KW_JELLY_CHASSIS]);
        anchors[1].body = kw_jelly_handle(store, car->parts[part]);
        (void)kw_jelly_add_joint(store, anchors);
    }
    return index;
}

kw_jelly_car kw_jelly_car_create(kw_jelly *world, const kw_jelly_car_def *def,
                                 const kw_jelly_pose *pose, kw_error *error) {
    const uint32_t rings = KW_JELLY_CAR_PARTS - 1;
    const kw_jelly_room room = {.bodies = KW_JELLY_CAR_PARTS,
                                .points =
                                    (uint32_t)KW_COUNT_OF(chassis_points) + rings * RING_POINTS,
                                .joints = rings,
                                .cars = 1};
    kw_jelly_pose start;
    if (kw_require(world, "world", error) != KW_OK ||
        kw_def_validate(kw_jelly_car_fields(), def, error) != KW_OK ||
        kw_jelly_accept_pose(pose, &start, error) != KW_OK ||
        kw_jelly_reserve(&world->store, &world->memory, room, error) != KW_OK) {
        return (kw_jelly_car){0};
    }
    kw_float_mode mode = kw_float_mode_enter();
    uint32_t index = build(world, def, start);
    kw_float_mode_leave(mode);
    return (kw_jelly_car){index, world->store.car_pool.generations.items[index]};
}

static kw_status check_car(const kw_jelly *world, kw_jelly_car car, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    return kw_pool_check(&world->store.car_pool, car.index, car.generation, "jelly car", error);
}

kw_status kw_jelly_car_destroy(kw_jelly *world, kw_jelly_car car, kw_error *error) {
    KW_TRY(check_car(world, car, error));
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
        kw_jelly_remove_body(world, world->store.cars.items[car.index].parts[part]);
    }
    kw_pool_free(&world->store.car_pool, car.index);
    return KW_OK;
}

kw_status kw_jelly_car_get_def(const kw_jelly *world, kw_jelly_car car, kw_jelly_car_def *def,
                               kw_error *error) {
    KW_TRY(check_car(world, car, error));
    KW_TRY(kw_require(def, "def", error));
    *def = world->store.cars.items[car.index].def;
    return KW_OK;
}

kw_status kw_jelly_car_set_def(kw_jelly *world, kw_jelly_car car, const kw_jelly_car_def *def,
                               kw_error *error) {
    KW_TRY(check_car(world, car, error));
    KW_TRY(kw_def_validate(kw_jelly_car_fields(), def, error));
    world->store.cars.items[car.index].def = *def;
    retune(world, &world->store.cars.items[car.index]);
    return KW_OK;
}

kw_status kw_jelly_car_reset(kw_jelly *world, kw_jelly_car car, const kw_jelly_pose *pose,
                             kw_error *error) {
    kw_jelly_pose place;
    KW_TRY(check_car(world, car, error));
    KW_TRY(kw_require(pose, "pose", error));
    KW_TRY(kw_jelly_accept_pose(pose, &place, error));
    const kw_jelly_rig *rig = &world->store.cars.items[car.index];
    kw_float_mode mode = kw_float_mode_enter();
    arrange(&world->store, rig, place);
    kw_float_mode_leave(mode);
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
        kw_jelly_forget_contacts(&world->store, rig->parts[part]);
        kw_jelly_relax_joints(&world->store, rig->parts[part]);
    }
    return KW_OK;
}

// What is not finite is left as it is, to be refused.
static float hold_stick(float value, float lowest) {
    return fabsf(value) <= FLT_MAX ? kw_clamp(value, lowest, 1.0f) : value;
}

kw_status kw_jelly_car_set_input(kw_jelly *world, kw_jelly_car car, const kw_jelly_input *input,
                                 kw_error *error) {
    KW_TRY(check_car(world, car, error));
    KW_TRY(kw_require(input, "input", error));
    kw_jelly_input held = {.throttle = hold_stick(input->throttle, -1.0f),
                           .brake = hold_stick(input->brake, 0.0f),
                           .lean = hold_stick(input->lean, -1.0f),
                           .grow = hold_stick(input->grow, -1.0f),
                           .balloon = input->balloon};
    KW_TRY(kw_fields_check(kw_jelly_input_fields(), &held, error));
    kw_jelly_rig *rig = &world->store.cars.items[car.index];
    bool resized = held.grow != rig->input.grow || held.balloon != rig->input.balloon;
    rig->input = held;
    if (resized) {
        retune(world, rig);
    }
    return KW_OK;
}

kw_status kw_jelly_car_read(const kw_jelly *world, kw_jelly_car car, kw_jelly_car_state *state,
                            kw_error *error) {
    KW_TRY(check_car(world, car, error));
    KW_TRY(kw_require(state, "state", error));
    const kw_jelly_store *store = &world->store;
    const kw_jelly_rig *rig = &store->cars.items[car.index];
    const kw_jelly_blob *chassis = &store->bodies.items[rig->parts[KW_JELLY_CHASSIS]];
    kw_float_mode mode = kw_float_mode_enter();
    *state =
        (kw_jelly_car_state){.pose = kw_jelly_fit_pose(store, chassis),
                             .velocity = kw_jelly_car_velocity(store, rig),
                             .chassis = kw_jelly_handle(store, rig->parts[KW_JELLY_CHASSIS]),
                             .tires = {kw_jelly_handle(store, rig->parts[KW_JELLY_REAR_TYRE]),
                                       kw_jelly_handle(store, rig->parts[KW_JELLY_FRONT_TYRE])},
                             .balloon = kw_jelly_handle(store, rig->parts[KW_JELLY_BALLOON]),
                             .input = rig->input,
                             .scale = chassis->scale / rig->def.chassis.length,
                             .inflation = kw_jelly_inflation(store, rig),
                             .grounded = (int32_t)kw_jelly_grounded(store, rig, store->tick)};
    kw_float_mode_leave(mode);
    return KW_OK;
}
