#include "common/carnival.h"

#include "base/error.h"
#include "base/rotation.h"

#include "kartwheel/rally.h"
#include "kartwheel/ship.h"

// The vehicles, by index.
enum {
    KART,
    BUGGY,
    AMPHIBIAN,
    BIKE,
    BOAT,
    PLANE,
    SHIP,
    RALLY
};

enum {
    ICE = 1,
    PAD,
    MAGNET
};

// Bits of a filter.
enum {
    SHELL = 2,
    CRATE = 4
};

// The script repeats after this many ticks.
enum {
    ROUND = 600
};

static const float island_size = 60.0f;

static kw_status add(kw_world *world, const kw_body_def *def, kw_pose pose, kw_body *body,
                     kw_error *error) {
    *body = kw_body_create(world, def, &pose, error);
    return body->generation != 0 ? KW_OK : error->status;
}

static kw_status add_slab(kw_world *world, kw_vec3 size, uint32_t surface, kw_pose pose,
                          kw_error *error) {
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_box(size);
    def.shape.surface = surface;
    def.trigger = surface == PAD;
    return add(world, &def, pose, &(kw_body){0}, error);
}

static kw_status add_surfaces(kw_world *world, kw_error *error) {
    kw_surface_def ice = kw_surface_defaults(), pad = ice, magnet = ice;
    ice.grip = 0.3f;
    ice.roughness = 0.05f;
    ice.drag = 2.0f;
    pad.boost = 0.5f;
    magnet.magnetic = 1;
    KW_TRY(kw_world_set_surface(world, ICE, &ice, error));
    KW_TRY(kw_world_set_surface(world, PAD, &pad, error));
    return kw_world_set_surface(world, MAGNET, &magnet, error);
}

static kw_status add_level(kw_world *world, kw_error *error) {
    kw_vec3 half_island = {0.5f * island_size, 2.0f, island_size};
    KW_TRY(add_slab(world, half_island, 0, kw_pose_at(15.0, -1.0, 0.0, 0.0f), error));
    KW_TRY(add_slab(world, half_island, ICE, kw_pose_at(-15.0, -1.0, 0.0, 0.0f), error));
    KW_TRY(add_slab(world, kw_v3(30, 1, 2), PAD, kw_pose_at(0.0, 0.5, -10.0, 0.0f), error));
    KW_TRY(add_slab(world, kw_v3(1, 4, 50), 0, kw_pose_at(28.0, 1.0, 0.0, 0.0f), error));
    KW_TRY(add_slab(world, kw_v3(50, 4, 1), 0, kw_pose_at(0.0, 1.0, 28.0, 0.0f), error));
    for (uint32_t i = 0; i < 2; i++) {
        kw_pose ramp = {{8.0 - 16.0 * i, 0.0, 8.0}, kw_quat_from_axis_angle(KW_LEFT, -0.25f)};
        KW_TRY(add_slab(world, kw_v3(8.0f, 0.5f, 14.0f), i * MAGNET, ramp, error));
    }
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_KINEMATIC;
    def.shape = kw_shape_box(kw_v3(8.0f, 0.2f, 8.0f));
    kw_body turntable;
    KW_TRY(add(world, &def, kw_pose_at(0.0, 0.0, -3.0, 0.0f), &turntable, error));
    KW_TRY(kw_body_set_velocity(world, turntable, KW_ZERO, KW_UP, error));

    kw_water_def sea = kw_water_defaults();
    sea.level = -1.0;
    sea.wave_count = 2;
    sea.waves[0] = (kw_wave){.amplitude = 0.5f, .wavelength = 18.0f, .steepness = 0.4f};
    sea.waves[1] = (kw_wave){.amplitude = 0.2f, .wavelength = 7.0f, .heading = 2.0f};
    return kw_water_create(world, &sea, error).generation != 0 ? KW_OK : error->status;
}

static kw_status add_rules(kw_world *world, kw_error *error) {
    kw_rule rules[3] = {kw_rule_defaults(), kw_rule_defaults(), kw_rule_defaults()};
    rules[0].when.source = KW_KIND_VEHICLE;
    rules[0].when.relation = KW_RELATION_ENEMY;
    rules[0].then.target.knock_speed = 6.0f;
    rules[0].then.target.damage = 5.0f;
    rules[1].priority = 1;
    rules[1].when.relation = KW_RELATION_FRIEND;
    rules[1].then.ignore = 1;
    rules[2].when.target = KW_KIND_LOOSE;
    rules[2].when.min_speed = 8.0f;
    rules[2].then.target.remove = 1;
    kw_rule_set set = {sizeof set, KW_SCOPE_MODE, "derby", "", {0, 0}, rules, 3};
    return kw_world_set_rules(world, &set, error);
}

static kw_pose start_of(uint32_t index) {
    if (index == BOAT) {
        return kw_pose_at(-50.0, -0.5, -20.0, 0.0f);
    }
    return kw_pose_at(16.0 - 4.5 * index, index == SHIP ? 3.0 : 1.2, -22.0, 0.0f);
}

static kw_vehicle add_vehicle(kw_world *world, uint32_t index, kw_error *error) {
    static const int32_t presets[] = {KW_PRESET_KART, KW_PRESET_BUGGY,     KW_PRESET_AMPHIBIAN,
                                      KW_PRESET_BIKE, KW_PRESET_SPEEDBOAT, KW_PRESET_PLANE};
    kw_pose pose = start_of(index);
    if (index == SHIP) {
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        return kw_ship_create(world, &def, &pose, error);
    }
    if (index == RALLY) {
        kw_rally_def def = kw_rally_defaults();
        return kw_rally_create(world, &def, &pose, error);
    }
    kw_vehicle_def def = kw_vehicle_preset(index < SHIP ? presets[index] : KW_PRESET_TANK);
    def.tires.at_wheels = index == BUGGY;
    def.user_data = 100 + index;
    return kw_vehicle_create(world, &def, &pose, error);
}

kw_status carnival_build(kw_world *world, kw_error *error) {
    KW_TRY(add_surfaces(world, error));
    KW_TRY(add_level(world, error));
    KW_TRY(add_rules(world, error));
    for (uint32_t i = 0; i < CARNIVAL_VEHICLES; i++) {
        KW_TRY(add_vehicle(world, i, error).generation != 0 ? KW_OK : error->status);
    }
    return KW_OK;
}

// Bits that hold for a while, and look like chance.
static uint32_t whim(uint64_t tick, uint32_t index) {
    uint32_t bits = ((uint32_t)(tick / 50) * 16U + index + 1U) * 2654435761U;
    return (bits ^ bits >> 15U) * 2246822519U >> 8U;
}

// Toward the middle, so that they keep meeting, with a weave and whatever buttons come to mind.
static kw_input input_for(const kw_vehicle_state *state, uint64_t tick, uint32_t index) {
    kw_point goal = {index == BOAT ? -50.0 : 0.0, index == PLANE ? 15.0 : 0.0, 0.0};
    kw_vec3 way = kw_unrotate(state->pose.rotation, kw_offset(state->pose.position, goal));
    uint32_t bits = whim(tick, index);
    kw_input input = {.throttle = bits % 7 == 0 ? -0.5f : 0.8f,
                      .steer = 0.4f * kw_sin(0.05f * (float)(tick % ROUND) + (float)index) -
                               kw_atan2(way.x, way.z),
                      .pitch = 0.05f * way.y,
                      .handbrake = bits % 11 == 0 ? 1.0f : 0.0f};
    input.buttons = whim(tick / 3, index) % 2 == 0 ? KW_BUTTON_DRIFT : 0;
    input.buttons |= bits % 5 == 0 ? KW_BUTTON_SPIN_LEFT | KW_SHIP_BUTTON_DASH_LEFT : 0;
    return input;
}

static kw_status drive(kw_world *world, uint64_t tick, uint32_t index, kw_error *error) {
    kw_vehicle vehicle = {index, 1};
    kw_vehicle_state state;
    KW_TRY(kw_vehicle_read(world, vehicle, &state, error));
    kw_input input = input_for(&state, tick, index);
    KW_TRY(kw_vehicle_set_input(world, vehicle, &input, error));
    if (state.pose.position.y < -6.0 || state.stuck_time > 4.0f) {
        kw_pose start = start_of(index);
        return tick % 2 == 0 ? kw_vehicle_respawn(world, vehicle, error)
                             : kw_vehicle_reset(world, vehicle, &start, error);
    }
    return KW_OK;
}

static kw_status fire(kw_world *world, kw_vehicle from, kw_vehicle at, kw_error *error) {
    kw_vehicle_state state;
    KW_TRY(kw_vehicle_read(world, from, &state, error));
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC;
    def.shape = kw_shape_sphere(0.3f);
    def.bounce = 1.0f;
    def.filter.category = SHELL;
    kw_item_def item = kw_item_defaults();
    item.report_hits = 1;
    item.trigger = from.index % 2 == 0;
    item.owner = state.body;
    item.owner_time = 0.4f;
    item.hug.height = 0.45f;
    item.hug.speed = 25.0f;
    item.hug.turn_rate = 2.0f;
    item.target = kw_vehicle_body(world, at, error);
    kw_body shell;
    KW_TRY(add(world, &def, state.pose, &shell, error));
    return kw_body_set_item(world, shell, &item, error);
}

// Destroys all bodies of a category.
static kw_status clear(kw_world *world, uint32_t category, kw_error *error) {
    enum {
        MOST = 16
    };
    kw_shape everywhere = kw_shape_sphere(5000.0f);
    kw_body found[MOST];
    uint32_t count = 0;
    KW_TRY(kw_world_overlap(world, &everywhere, NULL, &(kw_query_filter){.mask = category}, found,
                            MOST, &count, error));
    for (uint32_t i = 0; i < kw_min_u32(count, MOST); i++) {
        KW_TRY(kw_body_destroy(world, found[i], error));
    }
    return KW_OK;
}

// Two stacks on land, and one crate in the sea.
static kw_status drop_crates(kw_world *world, kw_error *error) {
    KW_TRY(clear(world, CRATE, error));
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC;
    def.filter.category = CRATE;
    kw_buoyancy_def buoyancy = kw_buoyancy_defaults();
    static const kw_point places[] = {
        {1, 0.5, 4}, {1, 1.5, 4}, {24, 0.5, 24}, {24, 1.5, 24}, {-48, 2, 0}};
    for (size_t i = 0; i < KW_COUNT_OF(places); i++) {
        kw_body crate;
        KW_TRY(add(world, &def, (kw_pose){places[i], KW_NO_ROTATION}, &crate, error));
        KW_TRY(kw_body_set_buoyancy(world, crate, &buoyancy, error));
    }
    return KW_OK;
}

static kw_status pick_teams(kw_world *world, uint32_t round, kw_error *error) {
    for (uint32_t i = 0; i < CARNIVAL_VEHICLES; i++) {
        kw_identity identity = kw_identity_defaults();
        identity.team = (i + round) % 3;
        KW_TRY(kw_body_set_identity(world, kw_vehicle_body(world, (kw_vehicle){i, 1}, error),
                                    &identity, error));
    }
    return kw_world_set_mode(world, round % 3 == 2 ? "" : "derby", error);
}

static kw_status afflict(kw_world *world, uint32_t turn, kw_error *error) {
    kw_vehicle one = {turn % CARNIVAL_VEHICLES, 1};
    kw_blast_def blast = kw_blast_defaults();
    blast.radius = 15.0f;
    blast.spin = 3.0f;
    switch (turn % 7) {
    case 0:
        return kw_vehicle_add_modifier(world, one, &(kw_modifier){0, 3.0f, 0.7f, 1.5f, 0.8f},
                                       error);
    case 1:
        return kw_vehicle_spin_out(world, one, 1.0f, 2, error);
    case 2:
        return kw_vehicle_knock_up(world, one, 3.0f, error);
    case 3:
        return kw_world_blast(world, &blast, (kw_point){0.0, 0.0, 0.0}, NULL, 0, NULL, error);
    case 4:
        return kw_vehicle_set_gravity(world, one, &(kw_vec3){0.5f, -14.0f, 0.0f}, error);
    case 5:
        return kw_vehicle_boost(world, one, 1.0f, error);
    default:
        return fire(world, (kw_vehicle){turn % 4, 1}, (kw_vehicle){RALLY, 1}, error);
    }
}

static kw_status follow_calendar(kw_world *world, uint64_t tick, kw_error *error) {
    uint32_t round = (uint32_t)(tick / ROUND);
    kw_vehicle ship = {SHIP, 1};
    switch (tick % ROUND) {
    case 0:
        KW_TRY(drop_crates(world, error));
        return pick_teams(world, round, error);
    case 50:
        return fire(world, (kw_vehicle){KART, 1}, (kw_vehicle){BIKE, 1}, error);
    case 100:
        return add_vehicle(world, CARNIVAL_VEHICLES, error).generation != 0 ? KW_OK : error->status;
    case 150:
        return kw_ship_hit(world, ship, kw_v3(40000.0f, 0.0f, 0.0f), NULL, error);
    case 200:
        return kw_vehicle_resize(world, (kw_vehicle){KART, 1}, round % 2 == 0 ? 0.5f : 2.0f, error);
    case 250:
        KW_TRY(kw_ship_play(world, ship, "shudder", 1.0f, error));
        return kw_ship_set_status(world, ship, "frozen", 1.0f, error);
    case 300:
        return kw_body_set_filter(world, kw_vehicle_body(world, (kw_vehicle){RALLY, 1}, error),
                                  (kw_filter){1, round % 2 == 0 ? 1 : UINT32_MAX}, error);
    case 450:
        return kw_vehicle_destroy(world, (kw_vehicle){CARNIVAL_VEHICLES, 2 * round + 1}, error);
    case 550:
        return clear(world, SHELL, error);
    default:
        return KW_OK;
    }
}

kw_status carnival_script(kw_world *world, kw_error *error) {
    enum {
        TICKS_BETWEEN_EFFECTS = 37
    };
    kw_world_state state;
    KW_TRY(kw_world_read(world, &state, error));
    for (uint32_t i = 0; i < CARNIVAL_VEHICLES; i++) {
        KW_TRY(drive(world, state.tick, i, error));
    }
    if (state.tick % TICKS_BETWEEN_EFFECTS == 0) {
        KW_TRY(afflict(world, (uint32_t)(state.tick / TICKS_BETWEEN_EFFECTS), error));
    }
    return follow_calendar(world, state.tick, error);
}
