// Plays the SDL game through SDL's own event queue, with keys and a virtual gamepad.
#include "support/rig.h"

#include "controls.h"
#include "scenery.h"

static game played;
static controls hands;
static picture drawn;

static void require(bool ok) {
    if (!ok) {
        fail_msg("%s", played.error.message);
    }
}

static void begin(void) {
    hands = (controls){0};
    SDL_SetMainReady();
    // A gamepad that happens to be plugged in must not take a seat.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    require(game_start(&played, MOST_PLAYERS));
}

static void end(void) {
    controls_close(&hands);
    game_stop(&played);
    SDL_Quit();
}

static void send_key(uint32_t type, SDL_Scancode code, uint16_t modifiers) {
    SDL_Event event = {.key = {.type = type, .keysym = {.scancode = code, .mod = modifiers}}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void hold(SDL_Scancode code) {
    send_key(SDL_KEYDOWN, code, KMOD_NONE);
}

static void tap(SDL_Scancode code, uint16_t modifiers) {
    send_key(SDL_KEYDOWN, code, modifiers);
    send_key(SDL_KEYUP, code, modifiers);
}

static void run_frames(int count, double seconds) {
    for (int i = 0; i < count; i++) {
        require(controls_poll(&hands, &played) && game_advance(&played, seconds));
    }
}

static kw_vehicle_state state_of(int seat) {
    return rig_read(played.world, played.players[seat].vehicle);
}

// Pixels of a player's paint, in any light, near the middle of one half of the picture.
static int paint_in_half(int seat, int half) {
    int count = 0;
    for (int y = half * PICTURE_HEIGHT / 2; y < (half + 1) * PICTURE_HEIGHT / 2; y++) {
        for (int x = PICTURE_WIDTH * 9 / 20; x < PICTURE_WIDTH * 11 / 20; x++) {
            uint32_t pixel = drawn.pixels[y * PICTURE_WIDTH + x];
            uint32_t red = pixel >> 16, green = pixel >> 8 & 0xff, blue = pixel & 0xff;
            count += red > 2 * green && (blue > red) == (seat == 1);
        }
    }
    return count;
}

TEST(each_player_has_keys_and_half_of_the_picture) {
    begin();
    hold(SDL_SCANCODE_W);
    hold(SDL_SCANCODE_DOWN);
    run_frames(20, 0.1);
    assert_at_least(state_of(0).speed, 5.0);
    assert_at_most(state_of(1).speed, -2.0);
    require(draw_game(&played, &drawn));
    assert_at_least(paint_in_half(0, 0), 300);
    assert_at_least(paint_in_half(1, 1), 300);
    assert_int_equal(paint_in_half(1, 0), 0);
    end();
}

TEST(every_kind_of_vehicle_has_a_key_and_drives_off) {
    static const SDL_Scancode last[] = {SDL_SCANCODE_MINUS, SDL_SCANCODE_EQUALS,
                                        SDL_SCANCODE_BACKSPACE};
    assert_null(kw_vehicle_preset_name(KIND_SKIMMER));
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        begin();
        int seat = kind % MOST_PLAYERS;
        tap(kind < KIND_SKIMMER ? (SDL_Scancode)(SDL_SCANCODE_1 + kind) : last[kind - KIND_SKIMMER],
            seat == 1 ? KMOD_LSHIFT : KMOD_NONE);
        hold(seat == 1 ? SDL_SCANCODE_UP : SDL_SCANCODE_W);
        run_frames(1, 0.0);
        kw_vehicle_state start = state_of(seat);
        run_frames(20, 0.1);
        assert_int_equal(played.players[seat].kind, kind);
        assert_at_least(rig_distance(start.pose.position, state_of(seat).pose.position), 2.0);
        require(draw_game(&played, &drawn));
        if (paint_in_half(seat, seat) < 50) {
            fail_msg("The %s is not in the picture.", kind_name(kind));
        }
        end();
    }
}

TEST(a_gamepad_drives_from_when_it_is_plugged_in_until_it_is_pulled_out) {
    begin();
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    run_frames(1, 0.0);
    assert_non_null(hands.pads[0]);
    SDL_Joystick *pad = SDL_GameControllerGetJoystick(hands.pads[0]);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_PRESSED);
    run_frames(15, 0.1);
    assert_int_equal(played.players[0].kind, KW_PRESET_BUGGY);
    assert_near(state_of(0).input.throttle, 1.0, 1e-3);
    assert_at_most(state_of(0).angular_velocity.y, -0.1);
    assert_near(state_of(1).input.throttle, 0.0, 0.0);

    assert_int_equal(SDL_JoystickDetachVirtual(device), 0);
    run_frames(1, 0.1);
    assert_null(hands.pads[0]);
    assert_near(state_of(0).input.throttle, 0.0, 0.0);
    end();
}

TEST(the_frame_rate_changes_no_bit) {
    // Each makes the same time, and ends clear of a tick's edge.
    const struct {
        int frames;
        double seconds;
    } rates[] = {{40, 4.008 / 40}, {577, 4.008 / 577}};
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        begin();
        tap(SDL_SCANCODE_EQUALS, KMOD_LSHIFT);
        hold(SDL_SCANCODE_W);
        hold(SDL_SCANCODE_UP);
        run_frames(rates[i].frames, rates[i].seconds);
        hashes[i] = kw_world_hash(played.world);
        end();
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static bool has_ground_under(int seat) {
    kw_query_filter level_only = {.mask = UINT32_MAX, .level_only = 1};
    kw_hit hit;
    assert_ok(kw_world_cast_ray(played.world, state_of(seat).pose.position, kw_v3(0, -1000, 0),
                                &level_only, &hit, &error));
    return hit.body.generation != 0;
}

TEST(tiles_come_ahead_of_a_player_and_go_behind) {
    begin();
    tap(SDL_SCANCODE_EQUALS, KMOD_NONE);
    hold(SDL_SCANCODE_W);
    for (int frame = 0; frame < 1000 && state_of(0).pose.position.z < 20.0 * TILE_METRES; frame++) {
        run_frames(1, 0.1);
        assert_true(has_ground_under(0) && has_ground_under(1));
    }
    assert_at_least(state_of(0).pose.position.z, 20.0 * TILE_METRES);

    uint32_t bodies = MOST_PLAYERS;
    for (const tile *at = played.level.tiles; at < played.level.tiles + played.level.tile_count;
         at++) {
        assert_true(at->z <= KEEP_REACH || at->z >= 20 - KEEP_REACH);
        bodies += 1 + (uint32_t)at->prop_count;
    }
    kw_world_state world;
    assert_ok(kw_world_read(played.world, &world, &error));
    assert_int_equal(world.bodies, bodies);
    end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_player_has_keys_and_half_of_the_picture),
        cmocka_unit_test(every_kind_of_vehicle_has_a_key_and_drives_off),
        cmocka_unit_test(a_gamepad_drives_from_when_it_is_plugged_in_until_it_is_pulled_out),
        cmocka_unit_test(the_frame_rate_changes_no_bit),
        cmocka_unit_test(tiles_come_ahead_of_a_player_and_go_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
