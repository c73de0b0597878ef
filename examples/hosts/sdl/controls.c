#include "controls.h"

#include <math.h>

#define DEAD_ZONE 0.15f

// By place on the keyboard, so that they suit any layout.
typedef struct key_set {
    SDL_Scancode forward, back, left, right, nose_up, nose_down, drift, restart;
} key_set;

static const key_set key_sets[MOST_PLAYERS] = {
    {SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_E, SDL_SCANCODE_Q,
     SDL_SCANCODE_SPACE, SDL_SCANCODE_R},
    {SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_PERIOD,
     SDL_SCANCODE_COMMA, SDL_SCANCODE_SLASH, SDL_SCANCODE_RETURN},
};

static const SDL_Scancode kind_keys[KIND_COUNT] = {
    SDL_SCANCODE_1,     SDL_SCANCODE_2,      SDL_SCANCODE_3,        SDL_SCANCODE_4, SDL_SCANCODE_5,
    SDL_SCANCODE_6,     SDL_SCANCODE_7,      SDL_SCANCODE_8,        SDL_SCANCODE_9, SDL_SCANCODE_0,
    SDL_SCANCODE_MINUS, SDL_SCANCODE_EQUALS, SDL_SCANCODE_BACKSPACE};

static float key_axis(const controls *it, SDL_Scancode less, SDL_Scancode more) {
    return (float)it->down[more] - (float)it->down[less];
}

static float pad_axis(SDL_GameController *pad, SDL_GameControllerAxis axis) {
    float value = (float)SDL_GameControllerGetAxis(pad, axis) / SDL_JOYSTICK_AXIS_MAX;
    return copysignf(fmaxf(fabsf(value) - DEAD_ZONE, 0.0f) / (1.0f - DEAD_ZONE), value);
}

// Keys and sticks simply add: the library clamps the sum.
static kw_input input_of(const controls *it, int seat) {
    const key_set *keys = &key_sets[seat];
    kw_input input = {.throttle = key_axis(it, keys->back, keys->forward),
                      .steer = key_axis(it, keys->left, keys->right),
                      .pitch = key_axis(it, keys->nose_down, keys->nose_up)};
    bool drifts = it->down[keys->drift];
    SDL_GameController *pad = it->pads[seat];
    if (pad != NULL) {
        input.throttle += pad_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) -
                          pad_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
        input.steer += pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTX);
        input.pitch += pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTY);
        input.roll = pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX);
        drifts = drifts || SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_A);
    }
    input.buttons = drifts ? KW_BUTTON_DRIFT : 0;
    return input;
}

static bool set_inputs(const controls *it, game *played) {
    bool ok = true;
    for (int seat = 0; ok && seat < played->player_count; seat++) {
        kw_input input = input_of(it, seat);
        ok = kw_vehicle_set_input(played->world, played->players[seat].vehicle, &input,
                                  &played->error) == KW_OK;
    }
    return ok;
}

static bool press_key(controls *it, game *played, SDL_Keysym key) {
    it->quit = it->quit || key.scancode == SDL_SCANCODE_ESCAPE;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (key.scancode == kind_keys[kind]) {
            return game_choose(played, (key.mod & KMOD_SHIFT) ? played->player_count - 1 : 0, kind);
        }
    }
    for (int seat = 0; seat < played->player_count; seat++) {
        if (key.scancode == key_sets[seat].restart) {
            return game_choose(played, seat, played->players[seat].kind);
        }
    }
    return true;
}

// The seat that has this pad, or with NULL the first that has none. -1 if there is no such.
static int seat_of(const controls *it, const game *played, const SDL_GameController *pad) {
    for (int seat = 0; seat < played->player_count; seat++) {
        if (it->pads[seat] == pad) {
            return seat;
        }
    }
    return -1;
}

static bool press_button(game *played, int seat, int button) {
    int kind = played->players[seat].kind;
    switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT:
        return game_choose(played, seat, (kind + 1) % KIND_COUNT);
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT:
        return game_choose(played, seat, (kind + KIND_COUNT - 1) % KIND_COUNT);
    case SDL_CONTROLLER_BUTTON_Y:
        return game_choose(played, seat, kind);
    default:
        return true;
    }
}

// Frees the seats of pads that have gone, and gives free seats to pads that have none.
static void seat_pads(controls *it, const game *played) {
    for (int seat = 0; seat < played->player_count; seat++) {
        if (it->pads[seat] != NULL && !SDL_GameControllerGetAttached(it->pads[seat])) {
            SDL_GameControllerClose(it->pads[seat]);
            it->pads[seat] = NULL;
        }
    }
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        int seat = seat_of(it, played, NULL);
        bool seated = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
        if (seat >= 0 && !seated && SDL_IsGameController(device)) {
            it->pads[seat] = SDL_GameControllerOpen(device);
        }
    }
}

static bool take(controls *it, game *played, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        it->quit = true;
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        it->down[event->key.keysym.scancode] = event->type == SDL_KEYDOWN;
        // Input is set at once, so that a tap shorter than a frame still reaches a tick.
        return (event->type == SDL_KEYUP || event->key.repeat ||
                press_key(it, played, event->key.keysym)) &&
               set_inputs(it, played);
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        seat_pads(it, played);
        return true;
    case SDL_CONTROLLERBUTTONDOWN: {
        SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->cbutton.which);
        int seat = pad != NULL ? seat_of(it, played, pad) : -1;
        return seat < 0 || press_button(played, seat, event->cbutton.button);
    }
    default:
        return true;
    }
}

bool controls_poll(controls *it, game *played) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (!take(it, played, &event)) {
            return false;
        }
    }
    return set_inputs(it, played);
}

void controls_close(controls *it) {
    for (int seat = 0; seat < MOST_PLAYERS; seat++) {
        if (it->pads[seat] != NULL) {
            SDL_GameControllerClose(it->pads[seat]);
        }
    }
    *it = (controls){0};
}
