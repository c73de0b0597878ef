// Writes the files in stored/ that the library makes. Only version 1.0.0 may.
#include "program/stored.h"

#include <kartwheel/scene.h>

#include <stdio.h>

static char bytes[1 << 20];

static void write_stored(const char *name, size_t size) {
    FILE *file = fopen(stored_path(name), "wb");
    EXPECT(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static kw_body add_body(kw_world *world, int32_t motion, kw_shape shape, kw_pose pose) {
    kw_body_def def = kw_body_defaults();
    def.motion = motion;
    def.shape = shape;
    return kw_body_create(world, &def, &pose, &error);
}

static void add_level(kw_world *world) {
    kw_geometry *ramp = stored_ramp();
    add_body(world, KW_MOTION_STATIC, kw_shape_geometry(ramp), kw_pose_at(0, 0, 60, 0));
    kw_geometry_release(ramp);
    kw_surface_def ice = kw_surface_defaults();
    ice.grip = 0.125f;
    OK(kw_world_set_surface(world, 1, &ice, &error));

    kw_water_def pool = kw_water_defaults();
    pool.position = (kw_point){20 * BOAT, 3, 0};
    pool.width = 16;
    pool.wave_count = 1;
    pool.waves[0] = (kw_wave){.amplitude = 0.05f, .wavelength = 20};
    EXPECT(kw_water_create(world, &pool, &error).generation);

    kw_rule smash = kw_rule_defaults();
    smash.then.target.damage = 25;
    kw_rule_set set = kw_rule_set_defaults();
    set.scope = KW_SCOPE_MODE;
    set.rules = &smash;
    set.count = 1;
    OK(kw_world_set_rules(world, &set, &error));
    OK(kw_world_set_mode(world, set.name, &error));
}

static void add_props(kw_world *world) {
    kw_shape ball = kw_shape_sphere(0.3f), box = kw_shape_box((kw_vec3){1, 1, 1});
    kw_body shell = add_body(world, KW_MOTION_DYNAMIC, ball, kw_pose_at(-9, 0.5, 0, 0));
    kw_item_def item = kw_item_defaults();
    item.hug.height = 0.5f;
    item.hug.speed = 12;
    OK(kw_body_set_item(world, shell, &item, &error));

    kw_body crate = add_body(world, KW_MOTION_DYNAMIC, box, kw_pose_at(20 * BOAT, 3, -20, 0));
    kw_buoyancy_def buoyancy = kw_buoyancy_defaults();
    buoyancy.rest_height = 0.25f;
    kw_identity identity = kw_identity_defaults();
    identity.team = 2;
    OK(kw_body_set_buoyancy(world, crate, &buoyancy, &error));
    OK(kw_body_set_identity(world, crate, &identity, &error));

    // So that the snapshot has a contact, and a body inside a trigger.
    kw_pose resting = kw_pose_at(-20, 0.5, 0, 0);
    add_body(world, KW_MOTION_DYNAMIC, box, resting);
    kw_body_def zone = kw_body_defaults();
    zone.trigger = 1;
    EXPECT(kw_body_create(world, &zone, &resting, &error).generation);
}

static void add_vehicles(kw_world *world, kw_vehicle vehicles[VEHICLES]) {
    const int32_t presets[] = {KW_PRESET_KART, KW_PRESET_SPEEDBOAT, KW_PRESET_PLANE};
    const double heights[VEHICLES] = {0.45, 3.2, 30, 2, 0.8};
    kw_pose poses[VEHICLES];
    for (int i = 0; i < VEHICLES; i++) {
        poses[i] = kw_pose_at(20 * i, heights[i], 0, 0);
    }
    for (int i = KART; i <= PLANE; i++) {
        kw_vehicle_def def = kw_vehicle_preset(presets[i]);
        def.drive.top_speed = STORED_TOP_SPEED;
        vehicles[i] = kw_vehicle_create(world, &def, &poses[i], &error);
    }
    kw_ship_def ship = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    kw_rally_def rally = kw_rally_defaults();
    ship.drive.top_speed = rally.drive.top_speed = STORED_TOP_SPEED;
    vehicles[SHIP] = kw_ship_create(world, &ship, &poses[SHIP], &error);
    vehicles[RALLY] = kw_rally_create(world, &rally, &poses[RALLY], &error);

    kw_modifier sticky = {.seconds = 9, .top_speed = 1, .acceleration = 1, .grip = 2};
    OK(kw_vehicle_add_modifier(world, vehicles[KART], &sticky, &error));
    OK(kw_vehicle_boost(world, vehicles[KART], 9, &error));
}

static void drive(kw_world *world, const kw_vehicle vehicles[VEHICLES], kw_input input, int ticks) {
    for (int i = 0; i < VEHICLES; i++) {
        OK(kw_vehicle_set_input(world, vehicles[i], &input, &error));
    }
    run(world, ticks);
}

static void write_world(void) {
    kw_world *world = flat_world();
    kw_vehicle vehicles[VEHICLES];
    add_level(world);
    add_props(world);
    add_vehicles(world, vehicles);
    drive(world, vehicles, (kw_input){.throttle = 1}, STORED_TICKS);
    size_t size;
    OK(kw_world_save(world, bytes, sizeof bytes, &size, &error));
    write_stored("world.snapshot", size);

    OK(kw_world_start_recording(world, 0, &error));
    run(world, STORED_TICKS / 2);
    drive(world, vehicles, (kw_input){.brake = 1}, STORED_TICKS / 2);
    OK(kw_world_save_recording(world, bytes, sizeof bytes, &size, &error));
    write_stored("world.replay", size);
    kw_world_destroy(world);
}

static void drive_jelly(kw_jelly *world, kw_jelly_car car, kw_jelly_input input, int ticks) {
    OK(kw_jelly_car_set_input(world, car, &input, &error));
    for (int i = 0; i < ticks; i++) {
        OK(kw_jelly_step(world, &error));
    }
}

static void write_jelly(void) {
    kw_jelly_def def = kw_jelly_defaults();
    kw_jelly *world = kw_jelly_create(&def, &error);
    kw_jelly_shape shape;
    OK(kw_jelly_shape_box(&shape, (kw_vec2){200, 2}, 0, &error));
    kw_jelly_body_def ground = kw_jelly_body_defaults();
    ground.motion = KW_MOTION_STATIC;
    kw_jelly_body_create(world, &ground, &shape, &(kw_jelly_pose){.position = {0, -1}}, &error);
    kw_jelly_car_def car_def = kw_jelly_car_defaults();
    car_def.drive.top_speed = STORED_TOP_SPEED;
    kw_jelly_pose start = {.position = {0, car_def.tires.radius}};
    kw_jelly_car car = kw_jelly_car_create(world, &car_def, &start, &error);
    drive_jelly(world, car, (kw_jelly_input){.throttle = 1}, STORED_TICKS);
    size_t size;
    OK(kw_jelly_save(world, bytes, sizeof bytes, &size, &error));
    write_stored("jelly.snapshot", size);

    OK(kw_jelly_start_recording(world, 0, &error));
    drive_jelly(world, car, (kw_jelly_input){.throttle = 1}, STORED_TICKS / 2);
    drive_jelly(world, car, (kw_jelly_input){.brake = 1}, STORED_TICKS / 2);
    OK(kw_jelly_save_recording(world, bytes, sizeof bytes, &size, &error));
    write_stored("jelly.replay", size);
    kw_jelly_destroy(world);
}

// With every field written out, the file holds each key of each def.
static void write_whole_scene(void) {
    kw_scene *scene = kw_scene_load(stored_path("scene.json"), NULL, &error);
    EXPECT(scene != NULL);
    size_t size;
    OK(kw_scene_save(scene, KW_SAVE_WHOLE | KW_SAVE_PACKED, NULL, bytes, sizeof bytes, &size,
                     &error));
    write_stored("whole.json", strlen(bytes));
    kw_scene_destroy(scene);
}

int main(void) {
    SAME_TEXT(kw_version(), "1.0.0");
    write_world();
    write_jelly();
    write_whole_scene();
    return 0;
}
