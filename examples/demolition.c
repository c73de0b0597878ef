// A demolition arena, made of collision rules: crates that break above a fifth of top speed,
// enemies that fly when rammed, and three bells that open the door. It prints each collision, and
// can draw the run from above.
//
//     demolition [arena.svg]
#include "common/picture.h"

#include <math.h>

#include "kartwheel/kartwheel.h"

enum {
    PLAYERS = 1,
    ENEMIES = 2,
    BELLS = 3,
    MAX_TICKS = 3000,
    TICKS_BETWEEN_PICTURES = 10,
    // Pixels for a metre, and the metres from the middle to each edge of the drawing.
    SCALE = 9,
    HALF_WIDTH = 62,
    HALF_HEIGHT = 34
};

// A body's user data.
enum {
    WALL,
    DOOR,
    CRATE,
    PLANK,
    BELL,
    PLAYER,
    ENEMY
};

static const char *const names[] = {"wall", "door", "crate", "plank", "bell", "player", "enemy"};

typedef struct game {
    kw_world *world;
    kw_vehicle player;
    kw_body door;
    int crates_broken, enemies_rammed, bells_rung;
    size_t waypoint;
    // The first failure, if there has been one.
    kw_error error;
    FILE *svg;
    const char *color;
} game;

// The player's route, as (x, z), and the throttle on the way to each place.
static const struct {
    double x, z;
    float throttle;
} route[] = {
    {-14, -38, 0.15f}, {0, -33, 0.3f},  {0, -14, 0.5f},  {0, 4, 0.8f},    {0, 26, 0.6f},
    {16, 28, 0.4f},    {22, 14, 0.4f},  {36, -12, 0.6f}, {16, -24, 0.4f}, {-4, -8, 0.5f},
    {-20, 6, 0.6f},    {-20, 22, 0.4f}, {-4, 36, 0.5f},  {0, 44, 0.5f},   {0, 58, 0.7f},
};

static kw_rule rule_named(const char *name, int32_t priority) {
    kw_rule rule = kw_rule_defaults();
    (void)snprintf(rule.name, sizeof rule.name, "%s", name);
    rule.priority = priority;
    return rule;
}

static void add_set(game *g, int32_t scope, const char *name, kw_rule rule) {
    kw_rule_set set = {.size = sizeof set, .scope = scope, .rules = &rule, .count = 1};
    (void)snprintf(set.name, sizeof set.name, "%s", name);
    (void)kw_world_set_rules(g->world, &set, &g->error);
}

static void add_rules(game *g) {
    kw_rule smash = rule_named("smash", 10);
    smash.when.source = KW_KIND_VEHICLE;
    smash.when.min_speed_ratio = 0.2f;
    smash.then.ignore = 1;
    smash.then.target.damage = 25;
    smash.then.callback = 1;
    add_set(g, KW_SCOPE_ARCHETYPE, "crate", smash);

    kw_rule ring = rule_named("ring", 10);
    ring.when.source = KW_KIND_PLAYER;
    ring.then.ignore = 1;
    ring.then.target.remove = 1;
    (void)snprintf(ring.then.message, sizeof ring.then.message, "ding");
    add_set(g, KW_SCOPE_ARCHETYPE, "bell", ring);

    kw_rule ram = rule_named("ram", 5);
    ram.when.source = KW_KIND_PLAYER;
    ram.when.target = KW_KIND_AI;
    ram.when.relation = KW_RELATION_ENEMY;
    ram.when.min_speed_ratio = 0.3f;
    ram.then.normal = KW_NORMAL_CENTERS;
    ram.then.source.mass_scale = 20;
    ram.then.source.rotation = 0;
    ram.then.target.damage_per_speed = 3;
    ram.then.target.knock_height = 2.5f;
    ram.then.target.knock_spin = 5;
    add_set(g, KW_SCOPE_MODE, "derby", ram);
    (void)kw_world_set_mode(g->world, "derby", &g->error);
}

static kw_body add_body(game *g, uint64_t kind, kw_shape shape, kw_pose pose) {
    kw_body_def def = kw_body_defaults();
    def.shape = shape;
    def.user_data = kind;
    def.motion = kind == CRATE || kind == PLANK ? KW_MOTION_DYNAMIC : KW_MOTION_STATIC;
    def.mass = kind == CRATE ? 60 : 2;
    kw_body body = kw_body_create(g->world, &def, &pose, &g->error);
    if (kind == CRATE || kind == BELL) {
        kw_identity identity = kw_identity_defaults();
        (void)snprintf(identity.archetype, sizeof identity.archetype, "%s", names[kind]);
        (void)kw_body_set_identity(g->world, body, &identity, &g->error);
    }
    return body;
}

static kw_body add_box(game *g, uint64_t kind, kw_vec3 size, double x, double z) {
    return add_body(g, kind, kw_shape_box(size), kw_pose_at(x, size.y / 2, z, 0));
}

static kw_vehicle add_kart(game *g, uint64_t kind, double x, double z, float heading) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.user_data = kind;
    kw_pose pose = kw_pose_at(x, def.suspension.ride_height + def.chassis.size.y / 2, z, heading);
    kw_vehicle kart = kw_vehicle_create(g->world, &def, &pose, &g->error);
    kw_identity identity = kw_identity_defaults();
    identity.ai = kind == ENEMY;
    identity.team = kind == ENEMY ? ENEMIES : PLAYERS;
    (void)kw_body_set_identity(g->world, kw_vehicle_body(g->world, kart, NULL), &identity,
                               &g->error);
    (void)kw_vehicle_set_input(g->world, kart, &(kw_input){.brake = 1}, NULL);
    return kart;
}

static void build_arena(game *g) {
    (void)add_body(g, WALL, kw_shape_box((kw_vec3){400, 1, 400}), kw_pose_at(0, -0.5, 0, 0));
    (void)add_box(g, WALL, (kw_vec3){61, 6, 1}, 0, -50);
    for (int side = -1; side <= 1; side += 2) {
        (void)add_box(g, WALL, (kw_vec3){1, 6, 100}, 30 * side, 0);
        (void)add_box(g, WALL, (kw_vec3){26, 6, 1}, 17.5 * side, 50);
    }
    g->door = add_box(g, DOOR, (kw_vec3){9, 6, 1}, 0, 50);

    const kw_vec3 crate = {1.2f, 1.2f, 1.2f};
    (void)add_box(g, CRATE, crate, -14, -42);
    for (int i = -2; i <= 2; i++) {
        (void)add_box(g, CRATE, crate, 1.3 * i, -14);
    }
    static const size_t bell_stops[BELLS] = {5, 8, 11};
    for (int i = 0; i < BELLS; i++) {
        kw_pose pose = kw_pose_at(route[bell_stops[i]].x, 1.5, route[bell_stops[i]].z, 0);
        (void)add_body(g, BELL, kw_shape_sphere(2), pose);
    }
    g->player = add_kart(g, PLAYER, -14, -46, 0);
    (void)add_kart(g, ENEMY, 0.4, 4, 0.5f);
    (void)add_kart(g, ENEMY, -12.5, -1.3, 2);
}

// The game's own callback. It runs between ticks, so it may create and destroy bodies.
static void break_crate(void *context, kw_world *world, const kw_event *event) {
    game *g = context;
    kw_body_state crate;
    if (kw_body_read(world, event->target.body, &crate, NULL) != KW_OK) {
        return; // Another vehicle broke it in the same tick.
    }
    (void)kw_body_destroy(world, event->target.body, &g->error);
    g->crates_broken++;
    for (int i = 0; i < 4; i++) {
        kw_pose pose = crate.pose;
        pose.position.y += 0.4 + 0.15 * i;
        kw_body plank = add_body(g, PLANK, kw_shape_box((kw_vec3){1, 0.06f, 0.25f}), pose);
        float push = -0.4f * event->speed, spread = 3 * ((float)i - 1.5f);
        kw_vec3 n = event->normal;
        kw_vec3 velocity = {push * n.x + spread * n.z, 4, push * n.z - spread * n.x};
        (void)kw_body_set_velocity(world, plank, velocity, (kw_vec3){0, spread, 3}, &g->error);
    }
}

static double across(double z) {
    return SCALE * (HALF_WIDTH + z);
}

static double down(double x) {
    return SCALE * (HALF_HEIGHT - x);
}

static void draw_line(void *context, kw_point from, kw_point to, uint32_t color) {
    const game *g = context;
    (void)color;
    (void)fprintf(g->svg, "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s'/>\n", across(from.z),
                  down(from.x), across(to.z), down(to.x), g->color);
}

static void draw(game *g, uint32_t layers, const char *color) {
    g->color = color;
    if (g->svg != NULL) {
        (void)kw_world_draw(g->world, &(kw_drawer){draw_line, g, layers}, NULL);
    }
}

static void handle(game *g, const kw_event *event) {
    if (event->type != KW_EVENT_COLLISION || event->target.user_data == PLANK) {
        return;
    }
    const char *rule = event->rule[0] != '\0' ? event->rule : "none";
    printf("%6.2f s  %-6s %-6s %-6s %5.1f m/s %6.0f\n", (double)event->tick / 60, rule,
           names[event->source.user_data], names[event->target.user_data], event->speed,
           event->on_target.damage);
    if (g->svg != NULL) {
        (void)fprintf(g->svg, "<text x='%.0f' y='%.0f'>", across(event->position.z + 1),
                      down(event->position.x + 1.5));
        output_xml(g->svg, rule);
        (void)fputs("</text>\n", g->svg);
    }
    g->enemies_rammed += strcmp(event->rule, "ram") == 0;
    if (strcmp(event->message, "ding") == 0 && ++g->bells_rung == BELLS) {
        (void)kw_body_destroy(g->world, g->door, &g->error);
        printf("The door opens.\n");
    }
}

// Steers along the route. False at its end.
static bool drive(game *g) {
    const float close_enough = 2.5f;
    kw_vehicle_state kart;
    if (kw_vehicle_read(g->world, g->player, &kart, &g->error) != KW_OK) {
        return false;
    }
    float x = (float)(route[g->waypoint].x - kart.pose.position.x);
    float z = (float)(route[g->waypoint].z - kart.pose.position.z);
    kw_vec3 nose = kw_quat_rotate(kart.pose.rotation, (kw_vec3){0, 0, 1});
    float to_the_right = atan2f(nose.x * z - nose.z * x, nose.x * x + nose.z * z);
    kw_input input = {.throttle = route[g->waypoint].throttle, .steer = 3 * to_the_right};
    (void)kw_vehicle_set_input(g->world, g->player, &input, &g->error);
    // One place lies beyond the wall, so the kart scrapes along until it draws level with it.
    bool level_with_it = fabs(route[g->waypoint].x) > 30 && z > -close_enough;
    g->waypoint += hypotf(x, z) < close_enough || level_with_it;
    return g->waypoint < sizeof route / sizeof route[0];
}

static bool play(game *g) {
    add_rules(g);
    build_arena(g);
    kw_rule_hooks hooks = {.on_impact = break_crate, .impact_context = g};
    (void)kw_world_set_rule_hooks(g->world, &hooks, &g->error);
    draw(g, KW_DRAW_STATIC, "#555");
    printf("%8s  %-6s %-6s %-6s %9s %6s\n", "time", "rule", "source", "target", "speed", "damage");
    int tick = 0;
    for (; tick < MAX_TICKS && g->error.status == KW_OK && drive(g); tick++) {
        if (tick % TICKS_BETWEEN_PICTURES == 0) {
            draw(g, KW_DRAW_MOVING, "#d1495b60");
        }
        (void)kw_world_step(g->world, &g->error);
        for (kw_event event; kw_world_poll_events(g->world, &event, 1) == 1;) {
            handle(g, &event);
        }
    }
    printf("%d crates broken, %d enemies rammed, %d bells rung.\n", g->crates_broken,
           g->enemies_rammed, g->bells_rung);
    if (tick == MAX_TICKS) {
        (void)snprintf(g->error.message, sizeof g->error.message, "the kart never got out");
    }
    return tick < MAX_TICKS && g->error.status == KW_OK;
}

static bool show(FILE *svg, kw_error *error) {
    picture_start(svg, 2 * SCALE * HALF_WIDTH, 2 * SCALE * HALF_HEIGHT);
    game g = {.svg = svg};
    kw_world_def def = kw_world_defaults();
    g.world = kw_world_create(&def, &g.error);
    bool won = g.world != NULL && play(&g);
    kw_world_destroy(g.world);
    *error = g.error;
    return won;
}

int main(int argc, char **argv) {
    return picture_main(argc, argv, show);
}
