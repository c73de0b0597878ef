#include "plot.h"

#include "chart.h"

#include <kartwheel/jelly_query.h>

#include <math.h>

// These keep the file to a size that a browser opens at once.
enum {
    MOST_TRACES = 64,
    MOST_SAMPLES = 1500,
    MOST_LEVEL_LINES = 60000,
    MOST_GHOST_LINES = 20000,
    GHOSTS = 12
};

enum {
    TIME,
    X,
    HEIGHT,
    Z,
    SPEED,
    QUANTITIES
};

// Okabe and Ito's colours, which most colour-blind people can tell apart. Later traces are grey.
static const char *const colors[] = {"#d55e00", "#0072b2", "#009e73", "#cc79a7",
                                     "#e69f00", "#56b4e9", "#000000"};

enum {
    COLORS = sizeof colors / sizeof colors[0],
    STYLE_SIZE = 64
};

typedef struct trace {
    const char *name;
    uint32_t actor, count;
    double samples[MOST_SAMPLES + 2][QUANTITIES];
} trace;

typedef struct ghost_line {
    kw_point from, to;
} ghost_line;

struct plot {
    const kw_scene *scene;
    kw_scene_info info;
    range ranges[QUANTITIES];
    // Things that move, and how many of them are followed.
    uint32_t movers, count;
    trace traces[MOST_TRACES];
    // The outlines of what moves, at even intervals.
    uint32_t ghost_count;
    ghost_line ghosts[MOST_GHOST_LINES];
};

static void follow(plot *picture, bool vehicles) {
    for (uint32_t i = 0; i < picture->info.actors; i++) {
        kw_scene_actor actor;
        if (kw_scene_read_actor(picture->scene, i, &actor, NULL) == KW_OK && actor.moves &&
            (actor.vehicle.generation != 0) == vehicles && picture->movers++ < MOST_TRACES) {
            picture->traces[picture->count].name = actor.name;
            picture->traces[picture->count++].actor = i;
        }
    }
}

plot *plot_start(const kw_scene *scene) {
    plot *picture = calloc(1, sizeof *picture);
    if (picture != NULL) {
        picture->scene = scene;
        (void)kw_scene_read(scene, &picture->info, NULL);
        for (size_t i = 0; i < QUANTITIES; i++) {
            picture->ranges[i] = i == SPEED ? (range){0.0, 0.0} : no_range;
        }
        follow(picture, true);
        follow(picture, false);
    }
    return picture;
}

void plot_stop(plot *picture) {
    free(picture);
}

static void draw_scene(const plot *picture, kw_drawer drawer) {
    (void)kw_world_draw(picture->info.world, &drawer, NULL);
    if (picture->info.jelly != NULL) {
        (void)kw_jelly_draw(picture->info.jelly, &drawer, NULL);
    }
}

static void keep_ghost_line(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)color;
    plot *picture = context;
    if (picture->ghost_count < MOST_GHOST_LINES) {
        picture->ghosts[picture->ghost_count++] = (ghost_line){from, to};
    }
}

void plot_record(plot *picture, uint64_t tick, double time) {
    if (tick % (picture->info.ticks / GHOSTS + 1) == 0 || tick == picture->info.ticks) {
        draw_scene(picture, (kw_drawer){keep_ghost_line, picture, KW_DRAW_MOVING});
    }
    if (tick % (picture->info.ticks / MOST_SAMPLES + 1) != 0 && tick != picture->info.ticks) {
        return;
    }
    for (trace *one = picture->traces; one < picture->traces + picture->count; one++) {
        kw_scene_actor actor;
        if (kw_scene_read_actor(picture->scene, one->actor, &actor, NULL) == KW_OK) {
            kw_point at = actor.pose.position;
            double sample[QUANTITIES] = {time, at.x, at.y, at.z, length_of(actor.velocity)};
            for (size_t i = 0; i < QUANTITIES; i++) {
                one->samples[one->count][i] = sample[i];
                range_include(&picture->ranges[i], sample[i]);
            }
            one->count++;
        }
    }
}

static const char *style_of(uint32_t index, char style[STYLE_SIZE]) {
    (void)snprintf(style, STYLE_SIZE, "stroke='%s' stroke-width='%s'",
                   index < COLORS ? colors[index] : "#8a8a8a", index < COLORS ? "1.8" : "1");
    return style;
}

// The first trace is drawn last, on top.
static void draw_traces(const plot *picture, const chart *axes, size_t across, size_t up) {
    for (uint32_t i = picture->count; i-- > 0;) {
        const trace *one = &picture->traces[i];
        char style[STYLE_SIZE];
        chart_begin_path(axes, style_of(i, style));
        for (uint32_t k = 0; k < one->count; k++) {
            chart_point(axes, one->samples[k][across], one->samples[k][up], k == 0);
        }
        chart_end_path(axes);
    }
    chart_end(axes);
}

typedef struct level_pen {
    const chart *map;
    uint32_t lines;
} level_pen;

static bool misses(range span, double a, double b) {
    return fmax(a, b) < span.low || fmin(a, b) > span.high;
}

static void draw_level_line(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)color;
    level_pen *pen = context;
    const chart *map = pen->map;
    double pixel = (map->x.high - map->x.low) / map->width;
    double from_y = map->view == FROM_ABOVE ? from.z : from.y;
    double to_y = map->view == FROM_ABOVE ? to.z : to.y;
    if (!misses(map->x, from.x, to.x) && !misses(map->y, from_y, to_y) &&
        fabs(to.x - from.x) + fabs(to_y - from_y) > 0.5 * pixel &&
        pen->lines++ < MOST_LEVEL_LINES) {
        chart_point(map, from.x, from_y, true);
        chart_point(map, to.x, to_y, false);
    }
}

static void draw_level(const plot *picture, const chart *map) {
    level_pen pen = {map, 0};
    chart_begin_path(map, "stroke='#b9c2cc' stroke-width='0.6'");
    draw_scene(picture, (kw_drawer){draw_level_line, &pen, KW_DRAW_STATIC});
    chart_end_path(map);
    pen.lines = 0;
    chart_begin_path(map, "stroke='#66707a' stroke-width='0.6'");
    for (uint32_t i = 0; i < picture->ghost_count; i++) {
        draw_level_line(&pen, picture->ghosts[i].from, picture->ghosts[i].to, 0);
    }
    chart_end_path(map);
}

static void draw_map(const plot *picture, FILE *file) {
    bool side = picture->info.jelly != NULL;
    size_t up = side ? HEIGHT : Z;
    chart map = {file,
                 70,
                 70,
                 520,
                 520,
                 picture->ranges[X],
                 picture->ranges[up],
                 side ? FROM_SIDE : FROM_ABOVE};
    chart_begin(&map, "x (m)",
                side ? "y (m), seen from the side; dots mark the start"
                     : "z (m), seen from above; dots mark the start");
    draw_level(picture, &map);
    chart_begin_path(&map, "stroke='#555' stroke-width='6' stroke-linecap='round'");
    for (const trace *one = picture->traces; one < picture->traces + picture->count; one++) {
        chart_point(&map, one->samples[0][X], one->samples[0][up], true);
        chart_point(&map, one->samples[0][X], one->samples[0][up], false);
    }
    chart_end_path(&map);
    draw_traces(picture, &map, X, up);
}

static void draw_legend(const plot *picture, FILE *file) {
    for (uint32_t i = 0; i < picture->count && i <= COLORS; i++) {
        char style[STYLE_SIZE], others[KW_NAME_SIZE];
        (void)snprintf(others, sizeof others, "%lu of %lu others",
                       (unsigned long)(picture->count - COLORS),
                       (unsigned long)(picture->movers - COLORS));
        svg_legend(file, 1110, 80 + 20 * i, style_of(i, style),
                   i < COLORS ? picture->traces[i].name : others);
    }
}

void plot_write(const plot *picture, FILE *file, const char *title) {
    const range *ranges = picture->ranges;
    svg_begin(file, 1280, 640, title);
    draw_map(picture, file);
    chart speed = {file, 660, 70, 430, 225, ranges[TIME], ranges[SPEED], GRAPH};
    chart_begin(&speed, "time (s)", "speed (m/s)");
    draw_traces(picture, &speed, TIME, SPEED);
    chart height = {file, 660, 365, 430, 225, ranges[TIME], ranges[HEIGHT], GRAPH};
    chart_begin(&height, "time (s)", "height, y (m)");
    draw_traces(picture, &height, TIME, HEIGHT);
    draw_legend(picture, file);
    svg_end(file);
}
