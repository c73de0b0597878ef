// One ship's bad day. It skims rough ground, takes fire, loses a wing, tumbles, recovers and climbs
// to space. The program prints what happens, and fails if any of that does not.
//
//     starship [flight.svg]
#include "common/picture.h"

#include <kartwheel/kartwheel.h>
#include <kartwheel/ship.h>

#include <math.h>

enum {
    COLUMNS = 41,
    ROWS = 701,
    TICK_HZ = 60,
    FIRST_SHOT = 7 * TICK_HZ,
    LAST_SHOT = 9 * TICK_HZ,
    SHELL = 10 * TICK_HZ,
    MISSILE = 13 * TICK_HZ,
    TAKE_OFF = 19 * TICK_HZ,
    TICKS = 32 * TICK_HZ
};

#define CELL 2.0
#define ATMOSPHERE 400.0f
#define ROCK_Z 250.0
#define ROCK_HEIGHT 7.0

// The picture: three strips that follow the ship along the ground, and one of the whole flight.
enum {
    WIDTH = 1500,
    STRIPS = 3,
    STRIP_HEIGHT = 190,
    STRIP_LENGTH = 300,
    CHART_HEIGHT = 300
};

typedef struct story {
    kw_world *world;
    kw_vehicle ship;
    FILE *svg;
    kw_point last;
    // A bit for each type of event so far, and whether anything was struck before the shell.
    uint32_t events;
    bool scraped;
} story;

static double ground_at(double x, double z) {
    return 1.6 * sin(z / 31.0) + 0.7 * sin(z / 11.0 + x / 9.0) + 0.15 * sin(z / 2.3) * cos(x / 3.1);
}

static bool add_ground(kw_world *world, kw_error *error) {
    static float heights[ROWS * COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            double x = CELL * (column - (COLUMNS - 1) / 2.0);
            heights[row * COLUMNS + column] = (float)ground_at(x, CELL * row - 20.0);
        }
    }
    kw_height_field_def field = kw_height_field_defaults();
    field.columns = COLUMNS;
    field.rows = ROWS;
    field.spacing = (kw_vec2){(float)CELL, (float)CELL};
    field.heights = heights;
    kw_geometry *geometry = kw_height_field_create(&field, NULL, error);
    if (geometry == NULL) {
        return false;
    }
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_geometry(geometry);
    kw_pose pose = kw_pose_at(0.0, 0.0, CELL * (ROWS - 1) / 2.0 - 20.0, 0.0f);
    kw_body ground = kw_body_create(world, &def, &pose, error);
    kw_geometry_release(geometry);

    def.shape = kw_shape_box((kw_vec3){12.0f, 2.0f * (float)ROCK_HEIGHT, 6.0f});
    pose = kw_pose_at(0.0, 0.0, ROCK_Z, 0.0f);
    return ground.generation != 0 && kw_body_create(world, &def, &pose, error).generation != 0;
}

static void announce(int tick, const char *what, kw_point at) {
    printf("%5.2f s  %-26s %6.0f m along, %6.1f m up\n", (double)tick / TICK_HZ, what, at.z, at.y);
}

// `velocity` is what the blow would give the ship, and `where` is in the ship's frame.
static bool strike(const story *s, kw_vec3 velocity, kw_point where, kw_error *error) {
    kw_vehicle_state state;
    kw_ship_state ship;
    if (kw_vehicle_read(s->world, s->ship, &state, error) != KW_OK ||
        kw_ship_read(s->world, s->ship, &ship, error) != KW_OK) {
        return false;
    }
    kw_point at =
        kw_pose_compose(&state.pose, &(kw_pose){where, {0.0f, 0.0f, 0.0f, 1.0f}}).position;
    kw_vec3 impulse = {ship.mass * velocity.x, ship.mass * velocity.y, ship.mass * velocity.z};
    return kw_ship_hit(s->world, s->ship, impulse, &at, error) == KW_OK;
}

static bool take_fire(const story *s, int tick, kw_error *error) {
    if (tick >= FIRST_SHOT && tick <= LAST_SHOT && tick % 30 == 0) {
        float side = tick % 60 == 0 ? 1.0f : -1.0f;
        announce(tick, "shot", s->last);
        return strike(s, (kw_vec3){2.0f * side, -2.0f, -2.0f}, (kw_point){0.0, 0.2, 1.5}, error);
    }
    if (tick == SHELL) {
        announce(tick, "shell", s->last);
        return strike(s, (kw_vec3){0.0f, 0.0f, -14.0f}, (kw_point){0.2, 0.3, 1.8}, error);
    }
    if (tick == MISSILE) {
        announce(tick, "missile takes a wing", s->last);
        return kw_ship_detach(s->world, s->ship, "left wing", error) == KW_OK &&
               strike(s, (kw_vec3){-2.0f, 13.0f, -17.0f}, (kw_point){0.5, 0.0, 1.4}, error);
    }
    return true;
}

static kw_input pilot(int tick) {
    kw_input input = {.throttle = 1.0f, .aim = {0.0f, 0.0f, 1.0f}};
    if (tick >= TAKE_OFF) {
        input.buttons = KW_SHIP_BUTTON_FLY;
        input.aim.y = 0.8f;
    }
    return input;
}

// Seen from the side. Points are moved into the strip that the ship is in.
typedef struct pen {
    FILE *svg;
    int strip;
} pen;

static kw_vec2 in_strip(int strip, double z, double y) {
    double scale = (double)WIDTH / STRIP_LENGTH;
    return (kw_vec2){(float)(scale * (z - strip * STRIP_LENGTH)),
                     (float)((strip + 1) * STRIP_HEIGHT - 25.0 - scale * y)};
}

static kw_vec2 in_chart(kw_point at) {
    return (kw_vec2){(float)(0.55 * at.z),
                     (float)(STRIPS * STRIP_HEIGHT + CHART_HEIGHT - 10.0 - 0.25 * at.y)};
}

static void draw_segment(FILE *svg, kw_vec2 a, kw_vec2 b, const char *color) {
    (void)fprintf(svg, "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s'/>\n", (double)a.x, (double)a.y,
                  (double)b.x, (double)b.y, color);
}

static void draw_label(FILE *svg, kw_vec2 at, const char *text) {
    (void)fprintf(svg, "<text x='%.0f' y='%.0f'>%s</text>\n", (double)at.x, (double)at.y - 22.0,
                  text);
}

static void draw_hull_line(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)color;
    const pen *p = context;
    draw_segment(p->svg, in_strip(p->strip, from.z, from.y), in_strip(p->strip, to.z, to.y),
                 "#234");
}

static void draw_scenery(FILE *svg) {
    (void)fprintf(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' "
        "font-size='14'>\n<rect width='100%%' height='100%%' fill='#fff'/>\n",
        WIDTH, STRIPS * STRIP_HEIGHT + CHART_HEIGHT);
    for (int z = 0; z < STRIPS * STRIP_LENGTH; z++) {
        int strip = z / STRIP_LENGTH;
        double top = fabs(z + 0.5 - ROCK_Z) < 3.0 ? ROCK_HEIGHT : ground_at(0.0, z + 0.5);
        kw_vec2 corner = in_strip(strip, z, top);
        (void)fprintf(svg, "<path d='M%.1f %.1fh%dV%dh-%dz' fill='#cba'/>\n", (double)corner.x,
                      (double)corner.y, WIDTH / STRIP_LENGTH, (strip + 1) * STRIP_HEIGHT - 5,
                      WIDTH / STRIP_LENGTH);
    }
    kw_vec2 edge = in_chart((kw_point){0.0, (double)ATMOSPHERE, 0.0});
    draw_segment(svg, edge, (kw_vec2){(float)WIDTH, edge.y}, "#ccc");
    draw_label(svg, (kw_vec2){5.0f, edge.y + 16.0f}, "space");
}

static void draw_tick(const story *s, int tick, kw_point at, const kw_ship_state *ship) {
    static const char *const phase_colors[] = {"#27c", "#d22", "#2a2"};
    const char *color = ship->stall_time > 0.0f ? "#e90" : phase_colors[ship->phase];
    draw_segment(s->svg, in_chart(s->last), in_chart(at), color);
    pen p = {s->svg, (int)(at.z / STRIP_LENGTH)};
    if (p.strip < STRIPS && tick < TAKE_OFF) {
        draw_segment(s->svg, in_strip(p.strip, s->last.z, s->last.y), in_strip(p.strip, at.z, at.y),
                     color);
        if (tick % 10 == 0) {
            (void)kw_world_draw(s->world, &(kw_drawer){draw_hull_line, &p, KW_DRAW_MOVING}, NULL);
        }
    }
}

static void hear_events(story *s, int tick) {
    for (kw_event event; kw_world_poll_events(s->world, &event, 1) > 0;) {
        s->events |= 1U << event.type;
        s->scraped = s->scraped || (event.type == KW_EVENT_COLLISION && tick < SHELL);
        if (event.type == KW_EVENT_TAKEOFF || event.type == KW_EVENT_LANDING) {
            continue;
        }
        announce(tick, kw_event_name(event.type), event.position);
        int strip = (int)(event.position.z / STRIP_LENGTH);
        if (s->svg != NULL && strip < STRIPS) {
            draw_label(s->svg, in_strip(strip, event.position.z, event.position.y),
                       kw_event_name(event.type));
        }
    }
}

static bool fly(story *s, kw_error *error) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.planet.atmosphere = ATMOSPHERE;
    kw_pose start = kw_pose_at(0.0, 2.0, 0.0, 0.0f);
    s->ship = kw_ship_create(s->world, &def, &start, error);
    s->last = start.position;
    kw_ship_state ship = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        kw_input input = pilot(tick);
        kw_vehicle_state state;
        if (s->ship.generation == 0 ||
            kw_vehicle_set_input(s->world, s->ship, &input, error) != KW_OK ||
            !take_fire(s, tick, error) || kw_world_step(s->world, error) != KW_OK ||
            kw_vehicle_read(s->world, s->ship, &state, error) != KW_OK ||
            kw_ship_read(s->world, s->ship, &ship, error) != KW_OK) {
            return false;
        }
        hear_events(s, tick);
        if (s->svg != NULL) {
            draw_tick(s, tick, state.pose.position, &ship);
        }
        s->last = state.pose.position;
    }
    bool in_space = ship.shared.parameters[KW_SHIP_PARAM_SPACE] == 1.0f;
    announce(TICKS, in_space ? "in space" : "not in space", s->last);
    uint32_t wanted = 1U << KW_EVENT_STALL | 1U << KW_EVENT_TUMBLE | 1U << KW_EVENT_RECOVERY;
    (void)snprintf(error->message, sizeof error->message, "the flight did not go as planned");
    return in_space && !s->scraped && (s->events & wanted) == wanted;
}

static bool show(FILE *svg, kw_error *error) {
    if (svg != NULL) {
        draw_scenery(svg);
    }
    kw_world_def def = kw_world_defaults();
    story s = {.world = kw_world_create(&def, error), .svg = svg};
    bool flown = s.world != NULL && add_ground(s.world, error) && fly(&s, error);
    kw_world_destroy(s.world);
    return flown;
}

int main(int argc, char **argv) {
    return picture_main(argc, argv, show);
}
