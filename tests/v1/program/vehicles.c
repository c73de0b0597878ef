// Arcade vehicles, ships and rally cars.
#include "program.h"

static void arcade(kw_world *world) {
    SAME_TEXT(kw_vehicle_preset_name(KW_PRESET_KART), "kart");
    kw_vehicle kart = add_kart(world, 0);
    kw_vehicle_def def;
    OK(kw_vehicle_get_def(world, kart, &def, &error));
    def.drive.top_speed = 28;
    def.drive.time_to_top_speed = 3;
    OK(kw_vehicle_set_def(world, kart, &def, &error));
    OK(kw_vehicle_set_detail(world, kart, KW_DETAIL_DISTANT, &error));
    OK(kw_vehicle_set_inputs(world, &kart, &(kw_input){.throttle = 1}, 1, &error));
    run(world, 180);
    NEAR(read_vehicle(world, kart).speed, 28, 1);

    kw_surface_def mud = kw_surface_defaults();
    mud.top_speed = 0.5f;
    OK(kw_world_set_surface(world, 0, &mud, &error));
    OK(kw_world_get_surface(world, 0, &mud, &error));
    kw_modifier slow = {.seconds = 60, .top_speed = 0.5f, .acceleration = 1, .grip = 1};
    OK(kw_vehicle_add_modifier(world, kart, &slow, &error));
    run(world, 600);
    NEAR(read_vehicle(world, kart).speed, 7, 1);

    OK(kw_vehicle_boost(world, kart, 2, &error));
    OK(kw_vehicle_spin_out(world, kart, 2, 1, &error));
    OK(kw_vehicle_set_gravity(world, kart, &(kw_vec3){0, -3, 0}, &error));
    OK(kw_vehicle_knock_up(world, kart, 2, &error));
    run(world, 20);
    kw_vehicle_state state = read_vehicle(world, kart);
    EXPECT(state.spin_out_time > 1 && state.grounded == 0 && state.gravity.y == -3);
    OK(kw_vehicle_respawn(world, kart, &error));
    NEAR(read_vehicle(world, kart).pose.position.z, state.safe_pose.position.z, 1e-3);

    kw_pose pose = kw_pose_at(9, 1, 0, 0);
    kw_wheel_pose wheels[KW_WHEEL_COUNT];
    OK(kw_vehicle_reset(world, kart, &pose, &error));
    OK(kw_vehicle_resize(world, kart, 2, &error));
    OK(kw_vehicle_wheel_poses(world, kart, NULL, KW_WHEEL_COUNT, wheels, &error));
    NEAR(wheels[KW_WHEEL_FRONT_LEFT].pose.position.x,
         2 * def.suspension.mounts[KW_WHEEL_FRONT_LEFT].x, 1e-3);
    EXPECT(kw_vehicle_body(world, kart, &error).index == state.body.index);
    OK(kw_vehicle_destroy(world, kart, &error));
}

static void copy_parameter(void *context, const kw_ship_behavior *behavior,
                           const kw_ship_situation *situation, kw_ship_shared *shared,
                           void *memory) {
    (void)behavior, (void)situation, (void)memory;
    *(float *)context = shared->parameters[KW_SHIP_PARAM_USER_0];
}

static void ship(kw_world *world) {
    SAME_TEXT(kw_ship_preset_name(KW_SHIP_PRESET_SKIMMER), "skimmer");
    static float seen;
    kw_ship_custom custom = {.name = "copy", .update = copy_parameter, .context = &seen};
    OK(kw_ship_enable(world, &custom, 1, &error));
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    kw_pose pose = kw_pose_at(-20, 2, 0, 0);
    kw_vehicle skimmer = kw_ship_create(world, &def, &pose, &error);
    OK(kw_ship_get_def(world, skimmer, &def, &error));
    def.behaviors[def.behavior_count++] =
        (kw_ship_behavior){.type = KW_SHIP_BEHAVIOR_CUSTOM, .name = "copy"};
    def.clips[0] = (kw_ship_clip){.name = "nod", .key_count = 1, .keys = {{.time = 1}}};
    def.clip_count = 1;
    OK(kw_ship_set_def(world, skimmer, &def, &error));

    kw_ship_part gun = {.name = "spare gun",
                        .type = KW_SHIP_PART_WEAPON,
                        .mass = 5,
                        .capsule_count = 1,
                        .capsules = {{.to = {0, 0, 1}, .radius = 0.1f}}};
    OK(kw_ship_attach(world, skimmer, &gun, &error));
    OK(kw_ship_detach(world, skimmer, gun.name, &error));
    OK(kw_ship_set_status(world, skimmer, "frozen", 1, &error));
    OK(kw_ship_play(world, skimmer, "nod", 1, &error));
    OK(kw_ship_set_parameter(world, skimmer, KW_SHIP_PARAM_USER_0, 7, &error));
    run(world, 2);
    EXPECT(seen == 7);

    kw_ship_state state;
    OK(kw_ship_read(world, skimmer, &state, &error));
    kw_vec3 blow = {2 * def.reactions.tumble_speed * state.mass, 0, 0};
    OK(kw_ship_hit(world, skimmer, blow, NULL, &error));
    run(world, 2);
    OK(kw_ship_read(world, skimmer, &state, &error));
    EXPECT(state.phase == KW_SHIP_PHASE_TUMBLING);
}

static void rally(kw_world *world) {
    OK(kw_rally_enable(world, &error));
    kw_rally_def def = kw_rally_defaults();
    kw_pose pose = kw_pose_at(40, 1, 0, 0);
    kw_vehicle car = kw_rally_create(world, &def, &pose, &error);
    OK(kw_rally_get_def(world, car, &def, &error));
    def.axles.front_share = 0.5f;
    OK(kw_rally_set_def(world, car, &def, &error));
    OK(kw_vehicle_set_input(world, car, &(kw_input){.throttle = 1}, &error));
    run(world, 180);
    kw_rally_state state;
    OK(kw_rally_read(world, car, &state, &error));
    EXPECT(read_vehicle(world, car).speed > 5 && state.points[4].y > state.points[0].y);
}

static void fixed_rally(void) {
    static uint64_t memory[KW_FIXED_RALLY_WORDS(1)];
    kw_fixed_course course = {.gravity = KW_FIXED(9.81)};
    kw_fixed_rally *race = kw_fixed_rally_init(memory, KW_FIXED_RALLY_WORDS(1), &course, &error);
    kw_fixed_rally_def def = kw_fixed_rally_defaults();
    kw_fixed_rally_start start = {.position = {0, KW_FIXED(1), 0}};
    OK(kw_fixed_rally_add(race, &def, &start, &error));
    OK(kw_fixed_rally_reset(race, 0, &start, &error));
    OK(kw_fixed_rally_set_input(race, 0, &(kw_fixed_rally_input){.throttle = KW_FIXED_ONE},
                                &error));
    uint64_t hash = kw_fixed_rally_hash(race);
    for (int tick = 0; tick < 3 * KW_RALLY_TICK_HZ; tick++) {
        kw_fixed_rally_step(race);
    }
    kw_fixed_rally_state state;
    OK(kw_fixed_rally_read(race, 0, &state, &error));
    EXPECT(state.velocity.z > KW_FIXED(5) && kw_fixed_rally_hash(race) != hash);
    EXPECT(kw_fixed_rally_ground(race, 0, 0, NULL) == 0);
}

void use_vehicles(void) {
    kw_world *world = flat_world();
    ship(world);
    rally(world);
    kw_world_destroy(world);
    world = flat_world();
    arcade(world);
    kw_world_destroy(world);
    fixed_rally();
}
