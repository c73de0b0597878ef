#include "level.h"

#include <math.h>
#include <stdlib.h>

enum {
    CRATE_COLOR = 0xc98f4a,
    RAMP_COLOR = 0xe8d9b0,
    TREE_COLOR = 0x2c6b3a,
    CRATES = 3
};

float level_height(double x, double z) {
    double lakes = 9.0 * cos(x / 70.0) * cos(z / 130.0) + 4.0 * sin(x / 190.0 + z / 110.0);
    double hills = 1.2 * sin(x / 23.0) * sin(z / 31.0);
    return (float)(2.5 + lakes + hills);
}

// 0 to 1, and the same each time that a tile is loaded.
static double scatter(const tile *at, int draw) {
    double noise = 43758.5 * sin(12.9 * at->x + 78.2 * at->z + 37.7 * draw);
    return noise - floor(noise);
}

static bool add_prop(tile *at, kw_world *world, int32_t motion, prop box, kw_pose pose,
                     kw_error *error) {
    kw_body_def def = kw_body_defaults();
    def.motion = motion;
    def.shape = kw_shape_box(box.size);
    def.mass = 15.0f;
    box.body = kw_body_create(world, &def, &pose, error);
    at->props[at->prop_count++] = box;
    return box.body.generation != 0;
}

// A ramp, crates and trees, wherever they fall on dry land.
static bool add_props(tile *at, kw_world *world, kw_error *error) {
    const prop ramp = {.size = {7.0f, 2.0f, 14.0f}, .color = RAMP_COLOR};
    const prop crate = {.size = {1.0f, 1.0f, 1.0f}, .color = CRATE_COLOR};
    const prop tree = {.size = {1.5f, 12.0f, 1.5f}, .color = TREE_COLOR};
    bool ok = true;
    for (int i = 0; ok && i < MOST_PROPS; i++) {
        double x = TILE_METRES * (at->x + 0.8 * (scatter(at, 2 * i) - 0.5));
        double z = TILE_METRES * (at->z + 0.8 * (scatter(at, 2 * i + 1) - 0.5));
        kw_pose pose = kw_pose_at(x, level_height(x, z), z, 0.0f);
        if (pose.position.y < 1.0) {
            continue;
        }
        if (i == 0) {
            pose.rotation = kw_quat_from_axis_angle((kw_vec3){1.0f, 0.0f, 0.0f}, -0.3f);
            ok = add_prop(at, world, KW_MOTION_STATIC, ramp, pose, error);
        } else if (i <= CRATES) {
            pose.position.y += crate.size.y;
            ok = add_prop(at, world, KW_MOTION_DYNAMIC, crate, pose, error);
        } else {
            ok = add_prop(at, world, KW_MOTION_STATIC, tree, pose, error);
        }
    }
    return ok;
}

static bool load(tile *at, kw_world *world, kw_error *error) {
    kw_pose middle = kw_pose_at(at->x * TILE_METRES, 0.0, at->z * TILE_METRES, 0.0f);
    double west = middle.position.x - 0.5 * TILE_METRES;
    double south = middle.position.z - 0.5 * TILE_METRES;
    for (int row = 0; row < TILE_SAMPLES; row++) {
        for (int column = 0; column < TILE_SAMPLES; column++) {
            at->heights[row][column] =
                level_height(west + column * CELL_METRES, south + row * CELL_METRES);
        }
    }
    // Geometry needs no world, so a larger game would build it on a loading thread.
    kw_height_field_def field = kw_height_field_defaults();
    field.columns = field.rows = TILE_SAMPLES;
    field.spacing = (kw_vec2){CELL_METRES, CELL_METRES};
    field.heights = &at->heights[0][0];
    kw_geometry *geometry = kw_height_field_create(&field, NULL, error);
    if (geometry == NULL) {
        return false;
    }
    kw_body_def ground = kw_body_defaults();
    ground.shape = kw_shape_geometry(geometry);
    at->ground = kw_body_create(world, &ground, &middle, error);
    // The body holds it from here on, and frees it when the tile goes.
    kw_geometry_release(geometry);
    return at->ground.generation != 0 && add_props(at, world, error);
}

static bool unload(const tile *at, kw_world *world, kw_error *error) {
    bool ok = kw_body_destroy(world, at->ground, error) == KW_OK;
    for (int i = 0; ok && i < at->prop_count; i++) {
        ok = kw_body_destroy(world, at->props[i].body, error) == KW_OK;
    }
    return ok;
}

static int tile_of(double coordinate) {
    return (int)lround(coordinate / TILE_METRES);
}

static int tiles_apart(int x, int z, kw_point player) {
    int across = abs(x - tile_of(player.x)), along = abs(z - tile_of(player.z));
    return across > along ? across : along;
}

static bool is_wanted(const tile *at, const kw_point *players, int player_count) {
    for (int i = 0; i < player_count; i++) {
        if (tiles_apart(at->x, at->z, players[i]) <= KEEP_REACH) {
            return true;
        }
    }
    return false;
}

static bool is_loaded(const level *it, int x, int z) {
    for (int i = 0; i < it->tile_count; i++) {
        if (it->tiles[i].x == x && it->tiles[i].z == z) {
            return true;
        }
    }
    return false;
}

static bool find_missing(const level *it, const kw_point *players, int player_count, tile *found) {
    int nearest = LOAD_REACH + 1;
    for (const kw_point *player = players; player < players + player_count; player++) {
        for (int z = tile_of(player->z) - LOAD_REACH; z <= tile_of(player->z) + LOAD_REACH; z++) {
            for (int x = tile_of(player->x) - LOAD_REACH; x <= tile_of(player->x) + LOAD_REACH;
                 x++) {
                if (tiles_apart(x, z, *player) < nearest && !is_loaded(it, x, z)) {
                    nearest = tiles_apart(x, z, *player);
                    *found = (tile){.x = x, .z = z};
                }
            }
        }
    }
    return nearest <= LOAD_REACH;
}

bool level_stream(level *it, kw_world *world, const kw_point *players, int player_count, int most,
                  kw_error *error) {
    for (int i = it->tile_count - 1; i >= 0; i--) {
        if (!is_wanted(&it->tiles[i], players, player_count)) {
            if (!unload(&it->tiles[i], world, error)) {
                return false;
            }
            it->tiles[i] = it->tiles[--it->tile_count];
        }
    }
    tile missing;
    for (int i = 0; i < most && find_missing(it, players, player_count, &missing); i++) {
        if (!load(&missing, world, error)) {
            return false;
        }
        it->tiles[it->tile_count++] = missing;
    }
    return true;
}
