// A regatta among floating crates, and an air race from a runway. It prints both results.
//
//     sea_and_air [PICTURE.svg]
#include "common/output.h"

#include "kartwheel/kartwheel.h"
#include "kartwheel/pilot.h"

enum {
    RACERS = 4,
    CRATES = 60,
    LAPS = 2,
    TICK_HZ = 60,
    MOST_TICKS = 150 * TICK_HZ,
    TICKS_TO_A_MARK = 4,
    MOST_MARKS = MOST_TICKS / TICKS_TO_A_MARK
};

static const char *const names[RACERS] = {"red", "blue", "green", "purple"};

static const kw_waypoint buoys[] = {{{0, 0, 140}, 9},   {{-70, 0, 190}, 9},  {{-170, 0, 130}, 9},
                                    {{-110, 0, 60}, 9}, {{-150, 0, -20}, 9}, {{0, 0, 0}, 9}};
static const kw_waypoint rings[] = {{{0, 40, 350}, 14},     {{-180, 130, 520}, 14},
                                    {{-430, 60, 380}, 14},  {{-300, 20, 150}, 14},
                                    {{-380, 110, -90}, 14}, {{0, 30, 0}, 14}};

typedef struct race {
    const char *title;
    kw_route route;
    kw_world *world;
    kw_vehicle vehicles[RACERS];
    kw_pilot pilots[RACERS];
    // In seconds, or 0 until it finishes.
    double times[RACERS];
    int jumps[RACERS];
    kw_point marks[RACERS][MOST_MARKS];
    int mark_counts[RACERS];
    kw_body crates[CRATES];
    int crate_count;
} race;

static kw_error error;

static void require(bool succeeded) {
    if (!succeeded) {
        (void)fprintf(stderr, "sea_and_air: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void line_up(race *r, int32_t preset, double height) {
    kw_world_def world_def = kw_world_defaults();
    world_def.tick_hz = TICK_HZ;
    r->world = kw_world_create(&world_def, &error);
    require(r->world != NULL);
    for (int i = 0; i < RACERS; i++) {
        kw_vehicle_def def = kw_vehicle_preset(preset);
        def.user_data = (uint64_t)i;
        kw_pose pose = kw_pose_at(8.0 * i - 12.0, height, 0.0, 0.0f);
        r->vehicles[i] = kw_vehicle_create(r->world, &def, &pose, &error);
        require(r->vehicles[i].generation != 0);

        kw_pilot_def pilot = kw_pilot_defaults();
        pilot.pace = 1.0f - 0.05f * (float)i;
        require(kw_pilot_start(&r->pilots[i], &pilot, pose.position, &error) == KW_OK);
    }
}

static void build_regatta(race *r) {
    r->title = "Regatta";
    r->route = (kw_route){buoys, sizeof buoys / sizeof *buoys, 1};
    line_up(r, KW_PRESET_SPEEDBOAT, 1.0);

    kw_water_def sea = kw_water_defaults();
    sea.wave_count = 3;
    sea.waves[0] =
        (kw_wave){.amplitude = 0.7f, .wavelength = 38, .heading = 3.3f, .steepness = 0.2f};
    sea.waves[1] =
        (kw_wave){.amplitude = 0.2f, .wavelength = 15, .heading = 2.4f, .steepness = 0.1f};
    sea.waves[2] = (kw_wave){.amplitude = 0.06f, .wavelength = 6, .heading = 4.2f};
    require(kw_water_create(r->world, &sea, &error).generation != 0);

    // A spilt cargo across the first leg. Each crate floats as it is told to, whatever it weighs.
    kw_body_def crate = kw_body_defaults();
    crate.motion = KW_MOTION_DYNAMIC;
    kw_buoyancy_def buoyancy = kw_buoyancy_defaults();
    for (int i = 0; i < CRATES; i++) {
        int row = i / 10;
        crate.mass = 10.0f + 5.0f * (float)(i % 4);
        buoyancy.rest_height = 0.2f + 0.1f * (float)(i % 7);
        kw_pose pose =
            kw_pose_at(5.0 * (i % 10) + 1.3 * row - 26.0, 1.0, 60.0 + 9.0 * row, (float)i);
        r->crates[r->crate_count] = kw_body_create(r->world, &crate, &pose, &error);
        require(kw_body_set_buoyancy(r->world, r->crates[r->crate_count++], &buoyancy, &error) ==
                KW_OK);
    }
}

static void build_air_race(race *r) {
    r->title = "Air race";
    r->route = (kw_route){rings, sizeof rings / sizeof *rings, 1};
    line_up(r, KW_PRESET_PLANE, 1.0);

    kw_body_def ground = kw_body_defaults();
    ground.shape = kw_shape_box((kw_vec3){4000, 2, 4000});
    kw_pose pose = kw_pose_at(0.0, -1.0, 0.0, 0.0f);
    require(kw_body_create(r->world, &ground, &pose, &error).generation != 0);
}

// Returns how many are still racing.
static int steer(race *r, int tick) {
    kw_vehicle_state field[RACERS];
    for (int i = 0; i < RACERS; i++) {
        require(kw_vehicle_read(r->world, r->vehicles[i], &field[i], &error) == KW_OK);
    }
    int racing = 0;
    for (uint32_t i = 0; i < RACERS; i++) {
        kw_input input;
        require(kw_pilot_update(&r->pilots[i], &r->route, field, RACERS, i, 1.0f / TICK_HZ, &input,
                                &error) == KW_OK);
        require(kw_vehicle_set_input(r->world, r->vehicles[i], &input, &error) == KW_OK);
        if (r->times[i] == 0.0 && r->pilots[i].laps == LAPS) {
            r->times[i] = (double)tick / TICK_HZ;
        }
        racing += r->times[i] == 0.0;
        if (r->times[i] == 0.0 && tick % TICKS_TO_A_MARK == 0) {
            r->marks[i][r->mark_counts[i]++] = field[i].pose.position;
        }
    }
    return racing;
}

// Returns whether all finished.
static bool run(race *r) {
    int tick = 0;
    for (; tick < MOST_TICKS && steer(r, tick) > 0; tick++) {
        require(kw_world_step(r->world, &error) == KW_OK);
        for (kw_event event; kw_world_poll_events(r->world, &event, 1) > 0;) {
            r->jumps[event.source.user_data] += event.type == KW_EVENT_TAKEOFF;
        }
    }
    return tick < MOST_TICKS;
}

static void print_result(FILE *file, const race *r) {
    (void)fprintf(file, "%s, %d laps\n", r->title, LAPS);
    for (int i = 0; i < RACERS; i++) {
        (void)fprintf(file, "  %-7s %6.2f s  %2u waypoints  take-offs: %d\n", names[i], r->times[i],
                      (unsigned)r->pilots[i].passed, r->jumps[i]);
    }
}

// Where a race is drawn: the origin of its map and of its chart of height, and pixels to a metre.
typedef struct panel {
    double x, y, scale, chart_y, height_scale;
} panel;

static void draw_map(FILE *file, const race *r, panel p) {
    (void)fprintf(file,
                  "<g transform='translate(%g %g) scale(%g)' fill='none' stroke-width='%g'>\n", p.x,
                  p.y, -p.scale, 1.0 / p.scale);
    for (uint32_t i = 0; i < r->route.count; i++) {
        const kw_waypoint *w = &r->route.waypoints[i];
        (void)fprintf(file, "<circle cx='%g' cy='%g' r='%g' fill='#fd8'/>\n", w->position.x,
                      w->position.z, (double)w->radius);
    }
    for (int i = 0; i < r->crate_count; i++) {
        kw_body_state crate;
        require(kw_body_read(r->world, r->crates[i], &crate, &error) == KW_OK);
        (void)fprintf(file, "<circle cx='%.1f' cy='%.1f' r='1' fill='#852'/>\n",
                      crate.pose.position.x, crate.pose.position.z);
    }
    for (int i = 0; i < RACERS; i++) {
        (void)fprintf(file, "<polyline stroke='%s' points='", names[i]);
        for (int k = 0; k < r->mark_counts[i]; k++) {
            (void)fprintf(file, "%.1f,%.1f ", r->marks[i][k].x, r->marks[i][k].z);
        }
        (void)fputs("'/>\n", file);
    }
    (void)fputs("</g>\n", file);
}

static void draw_race(FILE *file, const race *r, double left, panel p) {
    static const double chart_width = 520.0;
    (void)fprintf(file, "<text x='%g' y='30'>%s, from above</text>\n", left, r->title);
    draw_map(file, r, p);
    (void)fprintf(file, "<text x='%g' y='600'>Height of %s over time</text>\n", left, names[0]);
    (void)fprintf(file, "<path d='M%g %gh%g' stroke='#aaa'/>\n", left, p.chart_y, chart_width);
    (void)fprintf(file, "<polyline fill='none' stroke='%s' points='", names[0]);
    for (int k = 0; k < r->mark_counts[0]; k++) {
        (void)fprintf(file, "%.1f,%.1f ", left + chart_width * k / r->mark_counts[0],
                      p.chart_y - p.height_scale * r->marks[0][k].y);
    }
    (void)fputs("'/>\n", file);
}

static void draw(FILE *file, const race *regatta, const race *air_race) {
    (void)fputs("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1140 760' "
                "font-family='sans-serif'>\n<rect width='1140' height='760' fill='white'/>\n",
                file);
    draw_race(file, regatta, 25.0, (panel){120.0, 420.0, 1.8, 700.0, 25.0});
    draw_race(file, air_race, 595.0, (panel){700.0, 430.0, 0.68, 745.0, 1.0});
    (void)fputs("</svg>\n", file);
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-' && argv[1][1] != '\0')) {
        (void)fputs("Usage: sea_and_air [PICTURE.svg]\n", stderr);
        return 2;
    }
    static race regatta, air_race;
    build_regatta(&regatta);
    build_air_race(&air_race);
    bool finished = run(&regatta);
    finished = run(&air_race) && finished;

    static output picture;
    bool written = output_open(&picture, argc == 2 ? argv[1] : NULL);
    FILE *results = picture.file == stdout ? stderr : stdout;
    print_result(results, &regatta);
    print_result(results, &air_race);
    if (picture.file != NULL) {
        draw(picture.file, &regatta, &air_race);
    }
    if (!written || !output_commit(&picture)) {
        (void)fprintf(stderr, "sea_and_air: %s: %s\n", argv[1], strerror(errno));
        finished = false;
    }
    kw_world_destroy(regatta.world);
    kw_world_destroy(air_race.world);
    return finished ? EXIT_SUCCESS : EXIT_FAILURE;
}
