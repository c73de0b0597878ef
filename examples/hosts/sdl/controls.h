// The keyboard and gamepads. Each player has half of the first, and may have one of the second.
#ifndef SPLIT_SCREEN_CONTROLS_H
#define SPLIT_SCREEN_CONTROLS_H

#include "game.h"

#include <SDL.h>

// All zero is no key down and no gamepad.
typedef struct controls {
    bool down[SDL_NUM_SCANCODES];
    SDL_GameController *pads[MOST_PLAYERS];
    bool quit;
} controls;

// Takes every event that waits, and sets each player's input. Returns false if the game has failed.
bool controls_poll(controls *it, game *played);

void controls_close(controls *it);

#endif
