#include "game.h"

#include <kartwheel/rally.h>
#include <kartwheel/ship.h>

#include <math.h>

// In metres.
#define DROP_HEIGHT 1.0
#define FLYING_HEIGHT 40.0
#define BOAT_DEPTH 5.0f
#define SEARCH_STEP 4.0
#define PLAYER_GAP 6.0
#define LOST_DEPTH 10.0

const char *kind_name(int kind) {
    if (kind == KIND_RALLY) {
        return "rally car";
    }
    return kind < KIND_SKIMMER ? kw_vehicle_preset_name(kind)
                               : kw_ship_preset_name(kind - KIND_SKIMMER);
}

static bool is_boat(int kind) {
    return kind == KW_PRESET_SPEEDBOAT || kind == KW_PRESET_SUBMARINE;
}

static bool flies(int kind) {
    return kind == KW_PRESET_PLANE || kind == KIND_STARFIGHTER;
}

static bool stream_level(game *it, int most_tiles) {
    kw_point places[MOST_PLAYERS];
    for (int i = 0; i < it->player_count; i++) {
        kw_vehicle_state state = {0};
        // Before a player has a vehicle, the origin stands in for it.
        (void)kw_vehicle_read(it->world, it->players[i].vehicle, &state, NULL);
        places[i] = state.pose.position;
    }
    return level_stream(&it->level, it->world, places, it->player_count, most_tiles, &it->error);
}

static bool is_clear(const game *it, kw_pose pose) {
    kw_shape room = kw_shape_box((kw_vec3){6.0f, 1.0f, 10.0f});
    kw_body first;
    uint32_t count = 0;
    pose.position.y += 1.5;
    return kw_world_overlap(it->world, &room, &pose, NULL, &first, 1, &count, NULL) == KW_OK &&
           count == 0;
}

// On the ground or the water. The search spirals outward, and the land always has both in reach.
static kw_pose find_start(const game *it, int kind, kw_point around, float heading) {
    const double golden_angle = 2.39996;
    for (int step = 0;; step++) {
        double radius = SEARCH_STEP * sqrt(step);
        double x = around.x + radius * cos(golden_angle * step);
        double z = around.z + radius * sin(golden_angle * step);
        float ground = level_height(x, z);
        kw_pose pose = kw_pose_at(x, fmaxf(ground, 0.0f), z, heading);
        bool suits = flies(kind) || (is_boat(kind) ? ground < -BOAT_DEPTH : ground > 1.0f);
        if (suits && is_clear(it, pose)) {
            pose.position.y += flies(kind) ? FLYING_HEIGHT : 0.0;
            return pose;
        }
    }
}

// The only place where the three models differ. From here on each is a kw_vehicle.
static player make_player(kw_world *world, int kind, kw_pose pose, kw_error *error) {
    player made = {.kind = kind};
    if (kind == KIND_RALLY) {
        kw_rally_def def = kw_rally_defaults();
        made.size = def.chassis.size;
        made.wheel_radius = def.suspension.wheel_radius;
        pose.position.y += DROP_HEIGHT + made.size.y / 2.0f;
        made.vehicle = kw_rally_create(world, &def, &pose, error);
    } else if (kind >= KIND_SKIMMER) {
        kw_ship_def def = kw_ship_preset(kind - KIND_SKIMMER);
        made.size = (kw_vec3){4.0f, 1.2f, 6.0f};
        pose.position.y += DROP_HEIGHT + made.size.y;
        made.vehicle = kw_ship_create(world, &def, &pose, error);
    } else {
        kw_vehicle_def def = kw_vehicle_preset(kind);
        made.size = def.chassis.size;
        made.wheel_radius = is_boat(kind) || flies(kind) || kind == KW_PRESET_HOVER_RACER
                                ? 0.0f
                                : def.suspension.wheel_radius;
        pose.position.y += DROP_HEIGHT + made.size.y / 2.0f;
        made.vehicle = kw_vehicle_create(world, &def, &pose, error);
    }
    return made;
}

static bool launch(game *it, kw_vehicle vehicle) {
    kw_vehicle_state state;
    if (kw_vehicle_read(it->world, vehicle, &state, &it->error) != KW_OK) {
        return false;
    }
    kw_vec3 cruise = {0.0f, 0.0f, 0.7f * state.limits.top_speed};
    return kw_body_set_velocity(it->world, state.body, kw_quat_rotate(state.pose.rotation, cruise),
                                (kw_vec3){0}, &it->error) == KW_OK;
}

bool game_choose(game *it, int seat, int kind) {
    player *who = &it->players[seat];
    kw_vehicle_state old = {.pose = kw_pose_at(-PLAYER_GAP * seat, 0.0, 0.0, 0.0f)};
    if (who->vehicle.generation != 0 &&
        (kw_vehicle_read(it->world, who->vehicle, &old, &it->error) != KW_OK ||
         kw_vehicle_destroy(it->world, who->vehicle, &it->error) != KW_OK)) {
        return false;
    }
    kw_vec3 nose = kw_quat_rotate(old.pose.rotation, (kw_vec3){0.0f, 0.0f, 1.0f});
    kw_pose start = find_start(it, kind, old.pose.position, atan2f(nose.x, nose.z));
    *who = make_player(it->world, kind, start, &it->error);
    kw_camera_def camera = kw_camera_defaults(who->size);
    return who->vehicle.generation != 0 && (!flies(kind) || launch(it, who->vehicle)) &&
           stream_level(it, MOST_TILES) &&
           kw_camera_start(&who->camera, &camera, it->world, who->vehicle, &it->error) == KW_OK;
}

static bool has_sunk(const player *who, const kw_vehicle_state *state) {
    kw_point at = state->pose.position;
    bool swims = is_boat(who->kind) || who->kind == KW_PRESET_AMPHIBIAN;
    return at.y < level_height(at.x, at.z) - LOST_DEPTH || (!swims && at.y < -who->size.y);
}

// All that changes the world belongs here, where the frame rate cannot affect it.
static void on_tick(void *context, kw_world *world, uint64_t tick) {
    game *it = context;
    (void)tick;
    // One tile a tick spreads the work, and still outruns the fastest vehicle.
    bool ok = stream_level(it, 1);
    for (int i = 0; ok && i < it->player_count; i++) {
        player *who = &it->players[i];
        kw_vehicle_state state;
        ok = kw_vehicle_read(world, who->vehicle, &state, &it->error) == KW_OK &&
             (!has_sunk(who, &state) || game_choose(it, i, who->kind)) &&
             kw_camera_update(&who->camera, world, &it->error) == KW_OK;
    }
}

bool game_start(game *it, int player_count) {
    *it = (game){.player_count = player_count};
    kw_world_def def = kw_world_defaults();
    def.on_tick = on_tick;
    def.tick_context = it;
    it->world = kw_world_create(&def, &it->error);

    kw_water_def sea = kw_water_defaults();
    sea.wave_count = 1;
    sea.waves[0] = (kw_wave){.amplitude = 0.25f, .wavelength = 40.0f, .heading = 0.6f};
    bool ok = it->world != NULL && kw_water_create(it->world, &sea, &it->error).generation != 0 &&
              stream_level(it, MOST_TILES);
    for (int seat = 0; ok && seat < player_count; seat++) {
        ok = game_choose(it, seat, KW_PRESET_KART);
    }
    return ok;
}

void game_stop(game *it) {
    kw_world_destroy(it->world);
    it->world = NULL;
}

bool game_advance(game *it, double seconds) {
    return kw_world_advance(it->world, seconds, &it->error) == KW_OK && it->error.status == KW_OK;
}
