#include "dynamics/body_def.h"
#include "vehicle/conditions.h"

#include "kartwheel/ship.h"

#include <string.h>

#define WHILE_ON(what) .when = (what), .between = {0.5f, 1.0f}

// clang-format off
static const kw_ship_behavior behaviors[] = {
    {.depth = 0, .type = KW_SHIP_BEHAVIOR_STATES, .name = "modes"},

    {.depth = 1, .type = KW_SHIP_BEHAVIOR_SEQUENCE, .name = "skimming", .seconds = 0.8f},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_STATES},
    {.depth = 3, .type = KW_SHIP_BEHAVIOR_REPULSOR, .seconds = 0.3f},
    {.depth = 3, .type = KW_SHIP_BEHAVIOR_REPULSOR, .set = "combat", WHILE_ON(KW_SHIP_PARAM_COMBAT),
     .seconds = 0.3f},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_STATES},
    {.depth = 3, .type = KW_SHIP_BEHAVIOR_SEQUENCE, .name = "gripping", .seconds = 0.5f},
    {.depth = 4, .type = KW_SHIP_BEHAVIOR_STEERING},
    {.depth = 4, .type = KW_SHIP_BEHAVIOR_BANK},
    {.depth = 4, .type = KW_SHIP_BEHAVIOR_THRUSTER},
    {.depth = 3, .type = KW_SHIP_BEHAVIOR_SEQUENCE, .name = "drifting", .set = "drift",
     WHILE_ON(KW_SHIP_PARAM_DRIFT), .seconds = 0.2f},
    {.depth = 4, .type = KW_SHIP_BEHAVIOR_STEERING},
    {.depth = 4, .type = KW_SHIP_BEHAVIOR_BANK},
    {.depth = 4, .type = KW_SHIP_BEHAVIOR_THRUSTER},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_TERRAIN},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_ALIGN},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_LOOK_AHEAD},

    {.depth = 1, .type = KW_SHIP_BEHAVIOR_SEQUENCE, .name = "flying", .set = "flight",
     WHILE_ON(KW_SHIP_PARAM_ENGINES), .seconds = 0.8f},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_CONSTANT, .parameter = KW_SHIP_PARAM_FLIGHT,
     .values = {1.0f}},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_STEERING},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_HORIZON},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_BANK},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_BLEND, .parameter = KW_SHIP_PARAM_SPEED,
     .span = {5.0f, 30.0f}},
    {.depth = 3, .type = KW_SHIP_BEHAVIOR_ALIGN, .set = "slow"},
    {.depth = 3, .type = KW_SHIP_BEHAVIOR_ALIGN},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_THRUSTER},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_LOOK_AHEAD},

    {.depth = 1, .type = KW_SHIP_BEHAVIOR_SEQUENCE, .name = "in space", .set = "space",
     .when = KW_SHIP_PARAM_ALTITUDE, .between = {1.0f, 1e9f}, .margin = 0.05f, .seconds = 2.0f},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_CONSTANT, .parameter = KW_SHIP_PARAM_FLIGHT,
     .values = {1.0f}},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_CONSTANT, .parameter = KW_SHIP_PARAM_SPACE,
     .values = {1.0f}},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_STEERING},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_ECLIPTIC},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_BANK},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_ALIGN},
    {.depth = 2, .type = KW_SHIP_BEHAVIOR_THRUSTER},

    {.depth = 0, .type = KW_SHIP_BEHAVIOR_DASH},
};
// clang-format on

enum {
    BECOMES,
    TIMES
};

static const kw_ship_tweak tweaks[] = {
    {"combat", "repulsor.frequency", 4.0f, BECOMES},
    {"combat", "repulsor.pull", 400.0f, BECOMES},
    {"combat", "repulsor.reach", 3.0f, TIMES},

    {"drift", "thruster.carve", 0.3f, BECOMES},
    {"drift", "thruster.slide_time", 0.7f, BECOMES},
    {"drift", "steering.yaw_rate", 1.2f, TIMES},
    {"drift", "bank.angle", 1.4f, TIMES},

    {"flight", "thruster.lift", 1.0f, BECOMES},
    {"flight", "drive.top_speed", 1.5f, TIMES},
    {"flight", "steering.yaw_rate", 0.7f, TIMES},
    {"flight", "steering.pitch_rate", 1.2f, BECOMES},
    {"flight", "steering.roll_rate", 2.5f, BECOMES},
    {"flight", "bank.angle", 1.7f, TIMES},
    {"slow", "align.frequency", 0.6f, TIMES},

    {"space", "thruster.lift", 1.0f, BECOMES},
    {"space", "thruster.carve", 0.7f, BECOMES},
    {"space", "thruster.slide_time", 0.6f, BECOMES},
    {"space", "drive.top_speed", 4.0f, TIMES},
    {"space", "drive.time_to_top_speed", 2.0f, TIMES},
    {"space", "steering.yaw_rate", 0.6f, TIMES},
    {"space", "steering.pitch_rate", 1.0f, BECOMES},
    {"space", "steering.roll_rate", 2.5f, BECOMES},

    {"stalled", "thruster.power", 0.0f, BECOMES},
    {"stalled", "repulsor.power", 0.0f, BECOMES},
    {"stalled", "look_ahead.time", 0.0f, BECOMES},

    {"frozen", "drive.top_speed", 0.3f, TIMES},
    {"frozen", "drive.overspeed_time", 0.3f, TIMES},
    {"frozen", "steering.yaw_rate", 0.3f, TIMES},
    {"frozen", "steering.pitch_rate", 0.3f, TIMES},
    {"frozen", "dash.distance", 0.3f, TIMES},

    {"motorcycle", "drive.time_to_top_speed", 0.6f, TIMES},
    {"motorcycle", "steering.yaw_rate", 1.5f, TIMES},
    {"motorcycle", "align.frequency", 1.4f, TIMES},
    {"motorcycle", "bank.angle", 1.4f, TIMES},

    {"tank", "drive.top_speed", 0.75f, TIMES},
    {"tank", "drive.time_to_top_speed", 1.8f, TIMES},
    {"tank", "steering.yaw_rate", 0.55f, TIMES},
    {"tank", "align.frequency", 0.6f, TIMES},
    {"tank", "bank.angle", 0.3f, TIMES},
};

static const kw_ship_clip clips[] = {
    {"shudder",
     0,
     5,
     {{0.06f, {0.0f, 0.05f, -0.12f}, {-0.04f, 0.0f, 0.05f}},
      {0.14f, {0.0f, -0.04f, -0.05f}, {0.02f, 0.0f, -0.06f}},
      {0.24f, {0.0f, 0.02f, 0.0f}, {-0.01f, 0.0f, 0.03f}},
      {0.36f, {0.0f, -0.01f, 0.0f}, {0.0f, 0.0f, -0.01f}},
      {.time = 0.5f}}},
    {"barrel roll",
     0,
     2,
     {{0.5f, {0.0f, 1.2f, 0.0f}, {0.0f, 0.0f, 3.14159265f}},
      {1.0f, {0.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 6.28318531f}}}},
};

// What both presets have.
static void fill_common(kw_ship_def *def) {
    def->size = sizeof *def;
    def->thruster = (kw_ship_thruster_def){.power = 1.0f, .carve = 0.9f, .slide_time = 0.2f};
    def->terrain = (kw_ship_terrain_def){.share = 1.0f, .time = 0.05f};
    def->dash =
        (kw_ship_dash_def){.distance = 8.0f, .height = 5.0f, .time = 0.45f, .cooldown = 0.4f};
    def->look_ahead = (kw_ship_look_ahead_def){
        .time = 0.9f, .max_height = 8.0f, .clearance = 0.8f, .max_acceleration = 120.0f};
    def->horizon.roll_rate = 1.2f;
    def->ecliptic = (kw_ship_level_def){.roll_rate = 0.3f, .pitch_rate = 0.03f};
    def->reactions = (kw_ship_reactions_def){.shift_time = 0.2f,
                                             .turn_time = 0.15f,
                                             .fade_time = 0.25f,
                                             .frequency = 5.0f,
                                             .planet = {0.7f, 0.4f},
                                             .space = {2.0f, 0.8f},
                                             .press_speed = 5.0f,
                                             .stall_speed = 12.0f,
                                             .tumble_speed = 20.0f,
                                             .press = 0.8f,
                                             .stall_time = 1.0f,
                                             .tumble_time = 0.6f,
                                             .max_spin = 12.0f,
                                             .part_speed = 1.5f};
    def->recovery = (kw_ship_recovery_def){.time = 1.0f, .max_acceleration = 80.0f, .jolt = 5.0f};
    def->boost = KW_USUAL_BOOST;
    def->slipstream = KW_NO_SLIPSTREAM;
    def->friction = 0.1f;
    def->bounce = 0.2f;
    def->filter = KW_MEETS_EVERYTHING;
    def->planet = (kw_ship_planet_def){
        .gravity = 9.81f, .atmosphere = 10000.0f, .ecliptic = {0.0f, 1.0f, 0.0f}};
    def->behavior_count = KW_COUNT_OF(behaviors);
    def->tweak_count = KW_COUNT_OF(tweaks);
    def->clip_count = KW_COUNT_OF(clips);
    memcpy(def->behaviors, behaviors, sizeof behaviors);
    memcpy(def->tweaks, tweaks, sizeof tweaks);
    memcpy(def->clips, clips, sizeof clips);
}

static kw_drive_def drive_to(float top_speed, float seconds) {
    return (kw_drive_def){.top_speed = top_speed,
                          .time_to_top_speed = seconds,
                          .curve = {4, {{0.0f, 0.0f}, {0.25f, 0.45f}, {0.6f, 0.82f}, {1.0f, 1.0f}}},
                          .reverse_speed = 12.0f,
                          .time_to_reverse_speed = 1.5f,
                          .time_to_stop = 1.8f,
                          .coasting = 6.0f,
                          .overspeed_time = 1.5f,
                          .hill_effect = 0.2f};
}

// Adds a part that is made for the left side, and its mirror image.
static void add_pair(kw_ship_def *def, kw_ship_part part, const char *twin, const char *twin_on) {
    def->parts[def->part_count++] = part;
    memset(part.name, 0, sizeof part.name);
    memcpy(part.name, twin, strlen(twin));
    // On a mirrored part, it is mirrored already.
    if (twin_on != NULL) {
        memset(part.on, 0, sizeof part.on);
        memcpy(part.on, twin_on, strlen(twin_on));
    } else {
        part.offset.x = -part.offset.x;
        part.mirrored = 1;
    }
    def->parts[def->part_count++] = part;
}

static void fill_skimmer(kw_ship_def *def) {
    def->drive = drive_to(55.0f, 3.5f);
    def->steering.yaw_rate = 1.5f;
    def->align = (kw_ship_align_def){.frequency = 2.5f, .damping = 0.9f, .max_acceleration = 50.0f};
    def->repulsor = (kw_ship_repulsor_def){.height = 1.6f,
                                           .frequency = 1.4f,
                                           .damping = 0.8f,
                                           .reach = 1.5f,
                                           .max_jump = 12.0f,
                                           .spread = 0.05f,
                                           .power = 1.0f};
    def->bank = (kw_ship_bank_def){.angle = 0.4f, .time = 0.15f};
    def->plow = (kw_ship_plow_def){.size = {3.0f, 1.2f, 1.0f}, .offset = {0.0f, -0.9f, 1.2f}};
    def->parts[def->part_count++] =
        (kw_ship_part){.name = "hull",
                       .type = KW_SHIP_PART_HULL,
                       .mass = 500.0f,
                       .capsule_count = 1,
                       .capsules = {{{0.0f, 0.0f, -1.4f}, {0.0f, 0.0f, 1.6f}, 0.45f}}};
    kw_ship_part wing = {.name = "left wing",
                         .on = "hull",
                         .type = KW_SHIP_PART_WING,
                         .offset = {0.4f, 0.0f, -0.3f},
                         .mass = 90.0f,
                         .capsule_count = 2,
                         .capsules = {{{0.0f, 0.0f, 0.3f}, {1.1f, 0.0f, -0.4f}, 0.18f},
                                      {{1.1f, 0.0f, -0.9f}, {1.1f, 0.0f, 0.3f}, 0.2f}}};
    add_pair(def, wing, "right wing", NULL);
}

static void fill_starfighter(kw_ship_def *def) {
    def->starts_flying = 1;
    def->drive = drive_to(70.0f, 4.0f);
    def->steering.yaw_rate = 1.3f;
    def->align = (kw_ship_align_def){.frequency = 2.0f, .damping = 0.9f, .max_acceleration = 40.0f};
    def->repulsor = (kw_ship_repulsor_def){.height = 1.9f,
                                           .frequency = 1.2f,
                                           .damping = 0.8f,
                                           .reach = 1.8f,
                                           .max_jump = 12.0f,
                                           .spread = 0.05f,
                                           .power = 1.0f};
    def->bank = (kw_ship_bank_def){.angle = 0.45f, .time = 0.2f};
    def->plow = (kw_ship_plow_def){.size = {3.6f, 1.4f, 1.0f}, .offset = {0.0f, -1.1f, 2.0f}};
    def->parts[def->part_count++] =
        (kw_ship_part){.name = "hull",
                       .type = KW_SHIP_PART_HULL,
                       .mass = 1400.0f,
                       .capsule_count = 2,
                       .capsules = {{{0.0f, 0.0f, -2.0f}, {0.0f, 0.0f, 0.6f}, 0.6f},
                                    {{0.0f, -0.1f, 0.6f}, {0.0f, -0.1f, 2.8f}, 0.35f}}};
    kw_ship_part wing = {.name = "left wing",
                         .on = "hull",
                         .type = KW_SHIP_PART_WING,
                         .offset = {0.5f, 0.0f, -0.8f},
                         .mass = 180.0f,
                         .capsule_count = 2,
                         .capsules = {{{0.0f, 0.0f, 0.6f}, {1.25f, 0.1f, -0.4f}, 0.2f},
                                      {{0.0f, 0.0f, -0.7f}, {1.25f, 0.1f, -0.7f}, 0.2f}}};
    kw_ship_part gun = {.name = "left gun",
                        .on = "left wing",
                        .type = KW_SHIP_PART_WEAPON,
                        .offset = {1.2f, -0.15f, -0.4f},
                        .mass = 60.0f,
                        .capsule_count = 1,
                        .capsules = {{{0.0f, 0.0f, -0.3f}, {0.0f, 0.0f, 1.4f}, 0.15f}}};
    add_pair(def, wing, "right wing", NULL);
    add_pair(def, gun, "right gun", "right wing");
}

static const struct {
    const char *name;
    void (*fill)(kw_ship_def *def);
} presets[] = {
    [KW_SHIP_PRESET_SKIMMER] = {"skimmer", fill_skimmer},
    [KW_SHIP_PRESET_STARFIGHTER] = {"starfighter", fill_starfighter},
};

const char *kw_ship_preset_name(int32_t preset) {
    return preset >= 0 && (size_t)preset < KW_COUNT_OF(presets) ? presets[preset].name : NULL;
}

kw_ship_def kw_ship_preset(int32_t preset) {
    kw_ship_def def = {0};
    if (kw_ship_preset_name(preset) != NULL) {
        fill_common(&def);
        presets[preset].fill(&def);
    }
    return def;
}
