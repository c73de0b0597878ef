#include "scenery.h"

#include "canvas.h"

#include <math.h>

enum {
    GRASS = 0x74b85a,
    DARK_GRASS = 0x69ad52,
    SAND = 0xd9c98e,
    BED = 0x6fc0d8,
    DARK_BED = 0x5fb0cc,
    WATER = 0x1668c8,
    TYRE = 0x26262b,
    GLASS = 0xdfeaf2,
    INK = 0x14181f,
    // In pixels.
    MARGIN = 16,
    GAUGE_WIDTH = 200,
    GAUGE_HEIGHT = 10,
    DIVIDER = 2
};

static const uint32_t player_colors[MOST_PLAYERS] = {0xf03c32, 0xa03cf0};

static kw_point sample_place(const tile *at, int row, int column) {
    return (kw_point){TILE_METRES * (at->x - 0.5) + column * CELL_METRES, at->heights[row][column],
                      TILE_METRES * (at->z - 0.5) + row * CELL_METRES};
}

// The cell is cut from corner 1 to corner 2, as the height field's is.
static void cell_corners(const tile *at, int cell, kw_point corners[4]) {
    int row = cell / TILE_CELLS, column = cell % TILE_CELLS;
    corners[0] = sample_place(at, row, column);
    corners[1] = sample_place(at, row + 1, column);
    corners[2] = sample_place(at, row, column + 1);
    corners[3] = sample_place(at, row + 1, column + 1);
}

static void draw_cell(const canvas *on, const kw_point corners[4], uint32_t color, bool glassy) {
    const kw_point second[] = {corners[2], corners[1], corners[3]};
    canvas_triangle(on, corners, color, glassy);
    canvas_triangle(on, second, color, glassy);
}

static double lowest(const kw_point corners[4]) {
    return fmin(fmin(corners[0].y, corners[1].y), fmin(corners[2].y, corners[3].y));
}

static uint32_t ground_color(double height, bool dark) {
    if (height < -2.0) {
        return dark ? DARK_BED : BED;
    }
    if (height < 0.5) {
        return SAND;
    }
    return dark ? DARK_GRASS : GRASS;
}

static bool draw_land(game *played, const canvas *on, const tile *at) {
    for (int cell = 0; cell < TILE_CELLS * TILE_CELLS; cell++) {
        kw_point corners[4];
        cell_corners(at, cell, corners);
        // A chequer shows speed.
        bool dark = (cell / TILE_CELLS + cell) % 2 == 0;
        draw_cell(on, corners, ground_color(lowest(corners), dark), false);
    }
    for (const prop *box = at->props; box < at->props + at->prop_count; box++) {
        kw_pose pose;
        if (kw_body_display_poses(played->world, &box->body, 1, &pose, &played->error) != KW_OK) {
            return false;
        }
        canvas_box(on, pose, box->size, box->color);
    }
    return true;
}

static bool draw_water(game *played, const canvas *on, const tile *at, double time) {
    for (int cell = 0; cell < TILE_CELLS * TILE_CELLS; cell++) {
        kw_point corners[4];
        kw_water_sample samples[4];
        cell_corners(at, cell, corners);
        if (lowest(corners) > 0.5) {
            continue;
        }
        if (kw_world_sample_water(played->world, time, corners, 4, samples, &played->error) !=
            KW_OK) {
            return false;
        }
        for (int i = 0; i < 4; i++) {
            corners[i].y = samples[i].point.y;
        }
        draw_cell(on, corners, WATER, true);
    }
    return true;
}

// `place` and `shares` are in the chassis's own sizes.
static void draw_part(const canvas *on, kw_pose body, kw_vec3 size, kw_vec3 place, kw_vec3 shares,
                      uint32_t color) {
    kw_pose local = kw_pose_at(size.x * place.x, size.y * place.y, size.z * place.z, 0.0f);
    canvas_box(on, kw_pose_compose(&body, &local),
               (kw_vec3){size.x * shares.x, size.y * shares.y, size.z * shares.z}, color);
}

static void draw_bodywork(const canvas *on, const player *who, const kw_vehicle_state *state,
                          kw_pose chassis, uint32_t color) {
    kw_pose lean = {.rotation = kw_quat_from_axis_angle((kw_vec3){0, 0, 1}, state->lean)};
    kw_pose squat = {.rotation = kw_quat_from_axis_angle((kw_vec3){-1, 0, 0}, state->squat)};
    kw_pose sway = kw_pose_compose(&lean, &squat);
    kw_pose body = kw_pose_compose(&chassis, &sway);
    bool winged =
        who->kind == KW_PRESET_PLANE || who->kind == KIND_SKIMMER || who->kind == KIND_STARFIGHTER;
    float beam = winged ? 0.3f : 0.8f;
    draw_part(on, body, who->size, (kw_vec3){0, -0.15f, 0}, (kw_vec3){beam, 0.7f, 1}, color);
    draw_part(on, body, who->size, (kw_vec3){0, 0.4f, 0}, (kw_vec3){0.7f * beam, 0.4f, 0.35f},
              GLASS);
    if (who->kind == KW_PRESET_SUBMARINE) {
        draw_part(on, body, who->size, (kw_vec3){0, 0.9f, 0}, (kw_vec3){0.3f, 0.6f, 0.2f}, color);
    }
    if (winged) {
        draw_part(on, body, who->size, (kw_vec3){0}, (kw_vec3){1.5f, 0.1f, 0.25f}, color);
        draw_part(on, body, who->size, (kw_vec3){0, 0.6f, -0.4f}, (kw_vec3){0.04f, 1, 0.2f}, color);
    }
}

// Everything drawn comes from display poses, which lie between ticks as the frame does.
static bool draw_vehicle(game *played, const canvas *on, int seat) {
    const player *who = &played->players[seat];
    kw_error *error = &played->error;
    kw_vehicle_state state;
    kw_pose chassis;
    kw_wheel_pose wheels[KW_WHEEL_COUNT];
    uint32_t wheel_count = who->wheel_radius > 0.0f ? KW_WHEEL_COUNT : 0;
    if (kw_vehicle_read(played->world, who->vehicle, &state, error) != KW_OK ||
        kw_body_display_poses(played->world, &state.body, 1, &chassis, error) != KW_OK ||
        (wheel_count > 0 && kw_vehicle_wheel_poses(played->world, who->vehicle, NULL, wheel_count,
                                                   wheels, error) != KW_OK)) {
        return false;
    }
    draw_bodywork(on, who, &state, chassis, player_colors[seat]);

    // Four crossed boxes make an octagon.
    float across = 2.0f * who->wheel_radius, side = 0.414f * across, width = 0.4f * across;
    for (uint32_t i = 0; i < wheel_count; i++) {
        kw_pose hub = kw_pose_compose(&chassis, &wheels[i].pose);
        kw_pose eighth = {.rotation = kw_quat_from_axis_angle((kw_vec3){1, 0, 0}, 0.785f)};
        for (int turn = 0; turn < 4; turn++) {
            canvas_box(on, hub, (kw_vec3){width, across, side}, TYRE);
            hub = kw_pose_compose(&hub, &eighth);
        }
    }
    return true;
}

static bool draw_gauge(game *played, const canvas *on, int seat) {
    kw_vehicle_state state;
    if (kw_vehicle_read(played->world, played->players[seat].vehicle, &state, &played->error) !=
        KW_OK) {
        return false;
    }
    float share = fminf(fabsf(state.speed) / state.limits.top_speed, 1.0f);
    int top = on->height - MARGIN - GAUGE_HEIGHT;
    canvas_bar(on, MARGIN, top, GAUGE_WIDTH, GAUGE_HEIGHT, INK);
    canvas_bar(on, MARGIN, top, (int)(share * GAUGE_WIDTH), GAUGE_HEIGHT, player_colors[seat]);
    canvas_bar(on, 0, 0, on->width, seat > 0 ? DIVIDER : 0, INK);
    return true;
}

static bool draw_view(game *played, canvas *on, int seat) {
    kw_world_state clock;
    kw_world_def def;
    bool ok = kw_camera_read(&played->players[seat].camera, played->world, &on->view,
                             &played->error) == KW_OK &&
              kw_world_read(played->world, &clock, &played->error) == KW_OK &&
              kw_world_get_def(played->world, &def, &played->error) == KW_OK;
    canvas_clear(on);
    const level *land = &played->level;
    for (int i = 0; ok && i < land->tile_count; i++) {
        ok = draw_land(played, on, &land->tiles[i]);
    }
    for (int i = 0; ok && i < played->player_count; i++) {
        ok = draw_vehicle(played, on, i);
    }
    for (int i = 0; ok && i < land->tile_count; i++) {
        ok = draw_water(played, on, &land->tiles[i], clock.time - clock.display_lag / def.tick_hz);
    }
    return ok && draw_gauge(played, on, seat);
}

bool draw_game(game *played, picture *out) {
    int height = PICTURE_HEIGHT / played->player_count;
    bool ok = true;
    for (int seat = 0; ok && seat < played->player_count; seat++) {
        int first = seat * height * PICTURE_WIDTH;
        canvas view = {.pixels = &out->pixels[first],
                       .nearness = &out->nearness[first],
                       .width = PICTURE_WIDTH,
                       .height = height,
                       .fog = LOAD_REACH * TILE_METRES};
        ok = draw_view(played, &view, seat);
    }
    return ok;
}
