// Draws the game as each player's camera sees it.
#ifndef SPLIT_SCREEN_SCENERY_H
#define SPLIT_SCREEN_SCENERY_H

#include "game.h"

enum {
    PICTURE_WIDTH = 960,
    PICTURE_HEIGHT = 640
};

// The players' views, one above the other.
typedef struct picture {
    uint32_t pixels[PICTURE_WIDTH * PICTURE_HEIGHT];
    float nearness[PICTURE_WIDTH * PICTURE_HEIGHT];
} picture;

// Returns false if the game has failed.
bool draw_game(game *played, picture *out);

#endif
