// Ships in every mode, under fire, losing and gaining parts, and crashing into blocks and each
// other.
#include "determinism/scene.h"

#include "kartwheel/kartwheel.h"
#include "kartwheel/ship.h"

enum {
    SHIPS = 12,
    BLOCKS = 6,
    BUTTONS = 6,
    TICKS = 300,
    TICKS_IN_A_BEAT = 25
};

static kw_status add_level(kw_world *world, kw_error *error) {
    kw_body_def def = kw_body_defaults();
    for (int i = 0; i <= BLOCKS; i++) {
        bool is_floor = i == BLOCKS;
        def.shape = kw_shape_box(is_floor ? kw_v3(2000.0f, 2.0f, 2000.0f)
                                          : kw_v3(18.0f, 4.0f + 8.0f * (float)i, 4.0f));
        kw_pose pose = kw_pose_at(20.0 * i - 50.0, -1.0, 50.0, 0.2f * (float)i);
        if (kw_body_create(world, &def, &pose, error).generation == 0) {
            return KW_ERROR_MEMORY;
        }
    }
    return KW_OK;
}

static kw_status launch(kw_world *world, int i, kw_vehicle *ship, kw_error *error) {
    kw_ship_def def = kw_ship_preset(i % 2);
    def.planet.atmosphere = 12.0f + 10.0f * (float)i;
    def.plow.targets = i % 4 == 0 ? 2 : 0;
    def.filter.category = 2;
    kw_pose pose = kw_pose_at(9.0 * i - 50.0, 2.0 + 6.0 * (i % 3), 0.0, 0.3f - 0.06f * (float)i);
    *ship = kw_ship_create(world, &def, &pose, error);
    kw_vec3 spin = i % 3 == 2 ? kw_v3(5.0f, (float)(i - 6), 7.0f) : KW_ZERO;
    return kw_body_set_velocity(world, kw_vehicle_body(world, *ship, error),
                                kw_v3(0.0f, 0.0f, 30.0f), spin, error);
}

static kw_status provoke(kw_world *world, kw_vehicle ship, int turn, kw_error *error) {
    kw_input input = {
        .throttle = 1.0f, .steer = 0.4f * (float)(turn % 5 - 2), .pitch = 0.5f * (float)(turn % 3)};
    input.buttons =
        (uint32_t)KW_SHIP_BUTTON_FLY << (turn % BUTTONS) | (turn % 4 == 0 ? KW_BUTTON_DRIFT : 0U);
    KW_TRY(kw_vehicle_set_input(world, ship, &input, error));
    kw_vehicle_state state;
    KW_TRY(kw_vehicle_read(world, ship, &state, error));
    kw_point at = kw_move(state.pose.position, kw_v3(0.5f, 0.1f, 1.0f));
    kw_ship_part fin = {.name = "fin",
                        .on = "hull",
                        .type = KW_SHIP_PART_WING,
                        .turn = {0.0f, 0.0f, 0.1f * (float)turn},
                        .mass = 80.0f,
                        .set = "tank",
                        .weight = 0.5f,
                        .capsule_count = 1,
                        .capsules = {{KW_ZERO, KW_LEFT, 0.2f}}};
    switch (turn % 7) {
    case 0:
        return kw_ship_hit(world, ship, kw_v3(900.0f * (float)turn, 2000.0f, 0.0f), &at, error);
    case 2:
        return kw_ship_play(world, ship, turn % 2 == 0 ? "shudder" : "barrel roll", 1.0f, error);
    case 4:
        return kw_ship_attach(world, ship, &fin, error);
    case 6:
        return kw_ship_set_status(world, ship, "frozen", 0.3f, error);
    default:
        return KW_OK;
    }
}

static kw_status build(kw_world *world, void *context, kw_error *error) {
    KW_TRY(add_level(world, error));
    kw_vehicle *ships = context;
    for (int i = 0; i < SHIPS; i++) {
        KW_TRY(launch(world, i, &ships[i], error));
    }
    return KW_OK;
}

static kw_status before_tick(kw_world *world, void *context, uint32_t tick, kw_error *error) {
    const kw_vehicle *ships = context;
    for (int i = 0; i < SHIPS && tick % TICKS_IN_A_BEAT == 0; i++) {
        KW_TRY(provoke(world, ships[i], 2 * i + (int)tick / TICKS_IN_A_BEAT, error));
    }
    return KW_OK;
}

kw_status play_scene(const scene_host *host, kw_hasher *hasher, kw_error *error) {
    kw_vehicle ships[SHIPS];
    return play_world(host, &(world_scene){build, before_tick, ships, TICKS}, hasher, error);
}
