// Opens the snapshots and recordings that version 1.0 wrote. A later version may play them out a
// little differently, so no hash is compared.
#include "stored.h"

#include <kartwheel/data.h>

kw_geometry *stored_ramp(void) {
    kw_obj *obj = kw_obj_load(stored_path("ramp.obj"), NULL, NULL, &error);
    EXPECT(obj != NULL);
    kw_geometry *ramp = kw_mesh_create(&obj->mesh, NULL, &error);
    kw_obj_destroy(obj);
    return ramp;
}

static kw_vehicle vehicle(uint32_t index) {
    return (kw_vehicle){index, 1};
}

static void check_world(const kw_world *world, uint64_t tick) {
    kw_world_state state;
    OK(kw_world_read(world, &state, &error));
    EXPECT(state.tick == tick && state.vehicles == VEHICLES);
    for (uint32_t i = 0; i < VEHICLES; i++) {
        kw_vehicle_state moving = read_vehicle(world, vehicle(i));
        NEAR(moving.pose.position.x, 20 * i, 2);
        EXPECT(moving.pose.position.z > 0);
    }
    kw_vehicle_def arcade;
    kw_ship_def ship;
    kw_rally_def rally;
    OK(kw_vehicle_get_def(world, vehicle(BOAT), &arcade, &error));
    OK(kw_ship_get_def(world, vehicle(SHIP), &ship, &error));
    OK(kw_rally_get_def(world, vehicle(RALLY), &rally, &error));
    EXPECT(arcade.boat.enabled && arcade.drive.top_speed == STORED_TOP_SPEED);
    EXPECT(ship.drive.top_speed == STORED_TOP_SPEED && rally.drive.top_speed == STORED_TOP_SPEED);
    EXPECT(read_vehicle(world, vehicle(BOAT)).medium == KW_MEDIUM_WATER);
    EXPECT(read_vehicle(world, vehicle(KART)).boost_time > 0);

    kw_item_def item;
    kw_buoyancy_def buoyancy;
    kw_identity identity;
    kw_surface_def ice;
    kw_rule_set set = kw_rule_set_defaults();
    set.scope = KW_SCOPE_MODE;
    OK(kw_body_get_item(world, (kw_body){SHELL, 1}, &item, &error));
    OK(kw_body_get_buoyancy(world, (kw_body){CRATE, 1}, &buoyancy, &error));
    OK(kw_body_get_identity(world, (kw_body){CRATE, 1}, &identity, &error));
    OK(kw_world_get_surface(world, 1, &ice, &error));
    OK(kw_world_get_rules(world, &set, &error));
    EXPECT(item.hug.speed == 12 && buoyancy.rest_height == 0.25f && identity.team == 2);
    EXPECT(ice.grip == 0.125f && set.count == 1 && set.rules[0].then.target.damage == 25);
    SAME_TEXT(kw_world_get_mode(world), set.name);
}

static kw_world *world_for_all_models(void) {
    kw_world *world = flat_world();
    OK(kw_ship_enable(world, NULL, 0, &error));
    OK(kw_rally_enable(world, &error));
    return world;
}

static void open_world(const kw_geometry *ramp) {
    kw_world *world = world_for_all_models();
    size_t size;
    void *bytes = read_stored("world.snapshot", &size);
    OK(kw_world_restore(world, bytes, size, &ramp, 1, &error));
    check_world(world, STORED_TICKS);
    float speed = read_vehicle(world, vehicle(KART)).speed;
    run(world, 10);
    check_world(world, STORED_TICKS + 10);
    EXPECT(read_vehicle(world, vehicle(KART)).speed > speed);
    kw_world_destroy(world);
    free(bytes);
}

static void play_world(const kw_geometry *ramp) {
    kw_world *world = world_for_all_models();
    size_t size;
    void *bytes = read_stored("world.replay", &size);
    kw_replay replay;
    OK(kw_replay_open(&replay, bytes, size, &error));
    replay.geometry = &ramp;
    replay.geometry_count = 1;
    OK(kw_world_play(world, &replay, (double)replay.last_tick, &error));
    check_world(world, replay.first_tick + STORED_TICKS);
    EXPECT(read_vehicle(world, vehicle(KART)).input.brake == 1);
    kw_world_destroy(world);
    free(bytes);
}

static kw_jelly_car_state check_jelly(const kw_jelly *world, uint64_t tick) {
    kw_jelly_state state;
    kw_jelly_car_def def;
    kw_jelly_car_state car;
    OK(kw_jelly_read(world, &state, &error));
    OK(kw_jelly_car_get_def(world, (kw_jelly_car){0, 1}, &def, &error));
    OK(kw_jelly_car_read(world, (kw_jelly_car){0, 1}, &car, &error));
    EXPECT(state.tick == tick && state.cars == 1 && def.drive.top_speed == STORED_TOP_SPEED);
    EXPECT(car.pose.position.x > 0 && car.pose.position.y > 0);
    return car;
}

static void open_jelly(void) {
    kw_jelly_def def = kw_jelly_defaults();
    kw_jelly *world = kw_jelly_create(&def, &error);
    size_t size;
    void *bytes = read_stored("jelly.snapshot", &size);
    OK(kw_jelly_restore(world, bytes, size, &error));
    OK(kw_jelly_step(world, &error));
    EXPECT(check_jelly(world, STORED_TICKS + 1).input.throttle == 1);
    free(bytes);

    bytes = read_stored("jelly.replay", &size);
    kw_replay replay;
    OK(kw_replay_open(&replay, bytes, size, &error));
    OK(kw_jelly_play(world, &replay, (double)replay.last_tick, &error));
    EXPECT(check_jelly(world, replay.first_tick + STORED_TICKS).input.brake == 1);
    kw_jelly_destroy(world);
    free(bytes);
}

void open_stored(void) {
    kw_geometry *ramp = stored_ramp();
    open_world(ramp);
    play_world(ramp);
    kw_geometry_release(ramp);
    open_jelly();
}
