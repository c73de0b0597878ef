// Six rally cars race two laps over hills, washboard, a jump and some loose barrels. It prints the
// result and draws the race.
//
//     off_road [PICTURE.svg]
#include "common/output.h"

#include "common/race_plot.h"

#include <kartwheel/rally.h>

enum {
    RACERS = 6,
    LAPS = 2,
    TICK_HZ = 60,
    MOST_TICKS = 240 * TICK_HZ,
    TICKS_PER_SAMPLE = 4,
    // Of the height field, which has a sample every CELL metres.
    COLUMNS = 241,
    ROWS = 181,
    MOST_JUMPS = 512
};

#define CELL 1.5

static const char *const names[RACERS] = {"Dune", "Flint", "Gorse", "Marl", "Scree", "Tor"};

typedef struct racer {
    kw_vehicle vehicle;
    kw_driver driver;
    kw_progress progress;
    float air_time;
    unsigned hits;
    kw_point took_off;
    size_t sample_count;
    plot_sample samples[MOST_TICKS / TICKS_PER_SAMPLE];
} racer;

typedef struct race {
    kw_track *track;
    kw_world *world;
    racer racers[RACERS];
    int finishers;
    const racer *order[RACERS];
    int jump_count;
    kw_point jumps[MOST_JUMPS][2];
    float heights[COLUMNS * ROWS];
    // Stays KW_OK until something fails.
    kw_error error;
} race;

// ---- The course ----

static double mound(double x, double z, double width, double depth) {
    return exp(-(x * x) / (width * width) - (z * z) / (depth * depth));
}

static double height_at(double x, double z) {
    double hills = 4.0 * sin(x / 47.0 + 1.0) * cos(z / 39.0) + 9.0 * mound(x - 70, z + 70, 45, 40);
    double ruts = 0.05 * sin(x / 1.9 + z / 2.7) * cos(z / 2.1);
    double washboard = 0.16 * sin(x / 1.3) * mound(x + 20, z + 75, 28, 30);
    double jump = 1.3 * mound(x - 20, z - 85, 8, 25);
    return hills + ruts + washboard + jump;
}

static bool build_course(race *r) {
    static const double way[][2] = {{-70, 85},  {-10, 85},  {60, 85},    {115, 75},   {140, 35},
                                    {115, 0},   {105, -35}, {115, -75},  {80, -98},   {35, -80},
                                    {-15, -72}, {-70, -85}, {-120, -80}, {-135, -45}, {-95, -20},
                                    {-70, 10},  {-105, 32}, {-135, 55},  {-118, 82}};
    kw_track_point points[sizeof way / sizeof way[0]];
    kw_track_def track = kw_track_defaults();
    track.points = points;
    track.point_count = sizeof way / sizeof way[0];
    track.line_margin = 3.0f;
    for (uint32_t i = 0; i < track.point_count; i++) {
        kw_point at = {way[i][0], height_at(way[i][0], way[i][1]), way[i][1]};
        points[i] = (kw_track_point){at, 7.0f, 7.0f, 0.0f};
    }
    r->track = kw_track_create(&track, NULL, &r->error);

    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            r->heights[row * COLUMNS + column] = (float)height_at(
                CELL * (column - (COLUMNS - 1) / 2.0), CELL * (row - (ROWS - 1) / 2.0));
        }
    }
    kw_height_field_def field = kw_height_field_defaults();
    field.columns = COLUMNS;
    field.rows = ROWS;
    field.spacing = (kw_vec2){(float)CELL, (float)CELL};
    field.heights = r->heights;
    kw_geometry *ground = kw_height_field_create(&field, NULL, &r->error);
    kw_body_def body = kw_body_defaults();
    body.shape = kw_shape_geometry(ground);
    kw_body_create(r->world, &body, NULL, &r->error);
    kw_geometry_release(ground);

    body = kw_body_defaults();
    body.motion = KW_MOTION_DYNAMIC;
    body.shape = kw_shape_box((kw_vec3){0.6f, 0.9f, 0.6f});
    body.mass = 15.0f;
    for (int i = 0; i < 5; i++) {
        double x = 106.0 + 2.0 * i, z = -14.0;
        kw_pose pose = kw_pose_at(x, height_at(x, z) + 0.6, z, 0.0f);
        kw_body_create(r->world, &body, &pose, &r->error);
    }
    return r->error.status == KW_OK;
}

// ---- The race ----

static bool add_racer(race *r, uint32_t slot) {
    racer *it = &r->racers[slot];
    kw_rally_def def = kw_rally_defaults();
    def.user_data = slot;
    def.axles.front_share = 0.3f + 0.04f * (float)slot;
    kw_pose pose = {0};
    kw_track_grid(r->track, slot, 5.0f, 0.0f, &pose, &r->error);
    pose.position.y = height_at(pose.position.x, pose.position.z) + 1.0;
    it->vehicle = kw_rally_create(r->world, &def, &pose, &r->error);

    // Rough ground takes grip away, so no driver counts on all of it. The bolder start at the back.
    kw_driver_def driver = kw_driver_defaults(NULL);
    driver.vehicle.width = def.chassis.size.x;
    driver.vehicle.length = def.chassis.size.z;
    driver.vehicle.turn_radius = kw_curve_constant(def.steering.turn_radius);
    driver.daring = 0.6f + 0.03f * (float)slot;
    driver.look_ahead = 0.75f;
    driver.lane = slot % 2 == 0 ? 0.7f : -0.7f;
    driver.line = 0.6f + 0.06f * (float)slot;
    kw_driver_start(&it->driver, &driver, r->track, pose.position, &r->error);
    kw_progress_start(&it->progress, NULL, r->track, pose.position, 0.0, &r->error);
    return r->error.status == KW_OK;
}

static void keep_score(race *r, racer *it, const kw_vehicle_state *state, int tick) {
    kw_point at = state->pose.position;
    kw_progress_update(&it->progress, r->track, at, (double)tick / TICK_HZ, &r->error);
    if (tick % TICKS_PER_SAMPLE == 0) {
        it->samples[it->sample_count++] =
            (plot_sample){.x = at.x, .z = at.z, .speed = fabsf(state->speed)};
    }
    if (it->progress.laps == LAPS) {
        r->order[r->finishers++] = it;
    }
}

static void take_events(race *r) {
    for (kw_event event; kw_world_poll_events(r->world, &event, 1) == 1;) {
        racer *it = &r->racers[event.source.user_data];
        if (it->progress.laps == LAPS) {
            continue;
        }
        it->hits += event.type == KW_EVENT_COLLISION;
        if (event.type == KW_EVENT_TAKEOFF) {
            it->took_off = event.position;
        } else if (event.type == KW_EVENT_LANDING && it->progress.distance > 0.0 &&
                   r->jump_count < MOST_JUMPS) {
            it->air_time += event.air_time;
            r->jumps[r->jump_count][0] = it->took_off;
            r->jumps[r->jump_count++][1] = event.position;
        }
    }
}

static void run_tick(race *r, int tick) {
    kw_vehicle_state field[RACERS];
    for (uint32_t i = 0; i < RACERS; i++) {
        kw_vehicle_read(r->world, r->racers[i].vehicle, &field[i], &r->error);
    }
    for (uint32_t i = 0; i < RACERS; i++) {
        racer *it = &r->racers[i];
        kw_input input = {0};
        kw_driver_update(&it->driver, r->track, field, RACERS, i, 1.0f / TICK_HZ, &input,
                         &r->error);
        kw_vehicle_set_input(r->world, it->vehicle, &input, &r->error);
        if (it->progress.laps < LAPS) {
            keep_score(r, it, &field[i], tick);
        }
    }
    kw_world_step(r->world, &r->error);
    take_events(r);
}

static bool run_race(race *r) {
    kw_world_def def = kw_world_defaults();
    def.tick_hz = TICK_HZ;
    r->world = kw_world_create(&def, &r->error);
    bool ready = r->world != NULL && build_course(r);
    for (uint32_t slot = 0; ready && slot < RACERS; slot++) {
        ready = add_racer(r, slot);
    }
    for (int tick = 0; tick < MOST_TICKS && r->finishers < RACERS && r->error.status == KW_OK;
         tick++) {
        run_tick(r, tick);
    }
    if (r->error.status == KW_OK && r->finishers < RACERS) {
        r->error = (kw_error){KW_ERROR_STATE, "not every car finished"};
    }
    return r->error.status == KW_OK;
}

// ---- The picture ----

// Contours, a metre apart: in each triangle of a grid, the line along which the ground has that
// height.
static void plot_contour(const plot *p, const kw_point corners[3]) {
    double low = fmin(corners[0].y, fmin(corners[1].y, corners[2].y));
    double high = fmax(corners[0].y, fmax(corners[1].y, corners[2].y));
    for (int level = (int)floor(low) + 1; level <= high; level++) {
        (void)fputc('M', p->file);
        for (int i = 0; i < 3; i++) {
            kw_point a = corners[i], b = corners[(i + 1) % 3];
            if ((a.y < level) != (b.y < level)) {
                double share = (level - a.y) / (b.y - a.y);
                plot_point(p, a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share);
            }
        }
    }
}

static void plot_ground(const plot *p) {
    const double step = 3.0;
    kw_point lower = p->info.lower, upper = p->info.upper;
    (void)fputs("<path fill='none' stroke='#a08c64' stroke-opacity='0.45' d='", p->file);
    for (int row = -3; lower.z + step * (row - 2) < upper.z; row++) {
        for (int column = -3; lower.x + step * (column - 2) < upper.x; column++) {
            kw_point corners[4];
            for (int i = 0; i < 4; i++) {
                double x = lower.x + step * (column + i % 2), z = lower.z + step * (row + (i > 1));
                corners[i] = (kw_point){x, height_at(x, z), z};
            }
            plot_contour(p, corners);
            plot_contour(p, corners + 1);
        }
    }
    (void)fputs("'/>\n", p->file);
}

static void plot_jumps(const plot *p, const race *r) {
    (void)fputs("<path stroke='#5fe3ff' stroke-width='1.6' stroke-linecap='round' d='", p->file);
    for (int i = 0; i < r->jump_count; i++) {
        (void)fputc('M', p->file);
        plot_point(p, r->jumps[i][0].x, r->jumps[i][0].z);
        plot_point(p, r->jumps[i][1].x, r->jumps[i][1].z);
    }
    (void)fputs("'/>\n", p->file);
}

static void draw(FILE *file, const race *r, const plot_entry entries[RACERS]) {
    plot p = {.file = file, .track = r->track};
    kw_track_read(r->track, &p.info, NULL);
    plot_fit_map(&p);
    plot_fit_legend(&p, entries, RACERS);
    (void)fprintf(file,
                  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' fill='#e8ebf2' "
                  "font-family='Helvetica, Arial, sans-serif' font-size='14'>\n"
                  "<rect width='100%%' height='100%%' fill='#12151c'/>\n",
                  PLOT_WIDTH, PLOT_HEIGHT);
    plot_road(&p);
    plot_ground(&p);
    plot_text(&p, PLOT_MARGIN, 52, "font-size='30' font-weight='bold'", "Off road");
    plot_text(&p, PLOT_MARGIN, 78, "font-size='15' fill='#98a1b3'",
              "Two laps in rally cars. Contours are a metre apart, and blue is in the air.");
    for (int i = RACERS - 1; i >= 0; i--) {
        plot_line(&p, &entries[i]);
    }
    plot_jumps(&p, r);
    plot_gate(&p, p.info.start);
    plot_ruler(&p);
    plot_standings(&p, entries, RACERS);
    (void)fputs("</svg>\n", file);
}

static void report(FILE *picture, const race *r) {
    FILE *console = picture == stdout ? stderr : stdout;
    plot_entry entries[RACERS];
    (void)fputs("    Driver       Time   Best lap  In the air  Hits\n", console);
    for (int i = 0; i < RACERS; i++) {
        const racer *it = r->order[i];
        plot_entry *entry = &entries[i];
        *entry = (plot_entry){
            .name = names[it - r->racers], .samples = it->samples, .count = it->sample_count};
        (void)snprintf(entry->time, sizeof entry->time, "%.2f s", it->progress.lap_start);
        (void)snprintf(entry->best_lap, sizeof entry->best_lap, "%.2f s", it->progress.best_lap);
        (void)fprintf(console, "%2d  %-6s %10s %10s %9.1f s %5u\n", i + 1, entry->name, entry->time,
                      entry->best_lap, it->air_time, it->hits);
    }
    draw(picture, r, entries);
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "off_road.svg";
    if (argc > 2 || (path[0] == '-' && path[1] != '\0')) {
        bool asked = strcmp(path, "--help") == 0;
        (void)fputs("Usage: off_road [PICTURE.svg]\n", asked ? stdout : stderr);
        return asked ? 0 : 2;
    }
    static race r;
    output picture = {0};
    bool raced = run_race(&r);
    bool written = raced && output_open(&picture, path);
    if (written) {
        report(picture.file, &r);
        written = output_commit(&picture);
    }
    if (!raced) {
        (void)fprintf(stderr, "off_road: %s\n", r.error.message);
    } else if (!written) {
        (void)fprintf(stderr, "off_road: cannot write %s: %s\n", path, strerror(errno));
    }
    kw_world_destroy(r.world);
    kw_track_destroy(r.track);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
