// An endless land of hills and lakes, of which only the tiles near a player exist.
#ifndef SPLIT_SCREEN_LEVEL_H
#define SPLIT_SCREEN_LEVEL_H

#include <kartwheel/kartwheel.h>

#include <stdbool.h>

enum {
    MOST_PLAYERS = 2,
    TILE_CELLS = 12,
    CELL_METRES = 8,
    TILE_METRES = TILE_CELLS * CELL_METRES,
    TILE_SAMPLES = TILE_CELLS + 1,
    MOST_PROPS = 8,
    // In tiles from a player's own. The gap keeps a player on a border from loading the same tiles
    // over and over.
    LOAD_REACH = 2,
    KEEP_REACH = 3,
    MOST_TILES = MOST_PLAYERS * (2 * KEEP_REACH + 1) * (2 * KEEP_REACH + 1)
};

typedef struct prop {
    kw_body body;
    kw_vec3 size;
    uint32_t color;
} prop;

typedef struct tile {
    // Its middle is this many tiles from the origin.
    int x, z;
    kw_body ground;
    float heights[TILE_SAMPLES][TILE_SAMPLES];
    prop props[MOST_PROPS];
    int prop_count;
} tile;

typedef struct level {
    tile tiles[MOST_TILES];
    int tile_count;
} level;

// Of the ground above the water, whether or not its tile is loaded.
float level_height(double x, double z);

// Drops the tiles that are far from every player, and loads up to `most` of those that are missing,
// nearest first.
bool level_stream(level *it, kw_world *world, const kw_point *players, int player_count, int most,
                  kw_error *error);

#endif
