// The game itself: a world, its players and their cameras. It knows nothing of SDL.
#ifndef SPLIT_SCREEN_GAME_H
#define SPLIT_SCREEN_GAME_H

#include "level.h"

#include <kartwheel/camera.h>

// The first kinds of vehicle are the KW_PRESET_ values.
enum {
    KIND_SKIMMER = KW_PRESET_HOVER_RACER + 1,
    KIND_STARFIGHTER,
    KIND_RALLY,
    KIND_COUNT
};

typedef struct player {
    int kind;
    kw_vehicle vehicle;
    kw_vec3 size;
    // 0 for a vehicle that has no wheels to draw.
    float wheel_radius;
    kw_camera camera;
} player;

typedef struct game {
    kw_world *world;
    level level;
    player players[MOST_PLAYERS];
    int player_count;
    // Its status is KW_OK until something has failed.
    kw_error error;
} game;

const char *kind_name(int kind);

// `it` must stay where it is until game_stop, which is due even if this fails.
bool game_start(game *it, int player_count);
void game_stop(game *it);

// Gives a player a new vehicle, at the nearest place that suits it.
bool game_choose(game *it, int seat, int kind);

bool game_advance(game *it, double seconds);

#endif
