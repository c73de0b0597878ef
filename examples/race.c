// Eight AI drivers race, with drifts, boost pads and items, round the built-in circuit or a centre
// line from a CSV file.
// `set_up` and `on_tick` are what a game would copy. The rest loads the track and reports.
#include "common/output.h"

#include "common/circuit.h"
#include "common/race_items.h"
#include "common/race_options.h"
#include "common/race_plot.h"

#include <kartwheel/centerline.h>

enum {
    RACERS = ITEM_RACERS,
    TICK_HZ = 60,
    TICKS_PER_SAMPLE = 6,
    // Off the road. Only items can throw a racer there, so a plain race rescues nobody.
    SECONDS_TO_RESCUE = 2,
    SECONDS_TO_RETIRE = 30, // Without gaining ground.
    EXIT_BAD_INPUT = 2
};

static const char *const names[RACERS] = {"Amber", "Cobalt", "Coral", "Indigo",
                                          "Jade",  "Olive",  "Plum",  "Slate"};

typedef struct racer {
    kw_vehicle vehicle;
    kw_driver driver;
    double lap_times[MAX_LAPS];
    bool retired;
    unsigned wall_hits, boosts, ticks_off;
    plot_sample *samples;
    size_t sample_count, sample_room;
} racer;

typedef struct race {
    kw_track *track;
    kw_track_info info;
    kw_world *world;
    uint32_t laps;
    racer racers[RACERS];
    kw_progress progress[RACERS];
    kw_standing standings[RACERS];
    // Where each racer is on the track.
    kw_track_place places[RACERS];
    items items;
    // Stays KW_OK until something fails.
    kw_error error;
} race;

// ---- The race ----

static bool build_road(race *r) {
    kw_road_def road_def = kw_road_defaults();
    road_def.wall_height = 2.5f;
    kw_road *road = kw_road_create(r->track, &road_def, &r->error);
    kw_geometry *mesh = road != NULL ? kw_mesh_create(&road->mesh, NULL, &r->error) : NULL;
    if (mesh != NULL) {
        kw_body_def body = kw_body_defaults();
        body.shape = kw_shape_geometry(mesh);
        kw_body_create(r->world, &body, &road->pose, &r->error);
    }
    kw_geometry_release(mesh);
    kw_road_destroy(road);
    return r->error.status == KW_OK;
}

static bool add_racer(race *r, uint32_t slot, const options *chosen) {
    racer *it = &r->racers[slot];
    kw_vehicle_def def = kw_vehicle_preset(chosen->preset);
    def.user_data = slot;
    float resting_height = def.suspension.ride_height + def.chassis.size.y / 2.0f;
    kw_pose pose;
    if (kw_track_grid(r->track, slot, def.chassis.size.z, resting_height, &pose, &r->error) !=
        KW_OK) {
        return false;
    }
    it->vehicle = kw_vehicle_create(r->world, &def, &pose, &r->error);

    // The better drivers start at the back.
    kw_driver_def driver = kw_driver_defaults(&def);
    driver.skill =
        chosen->skill >= 0.0f ? chosen->skill : 1.0f - 0.05f * (float)(RACERS - 1 - slot);
    driver.seed = slot;
    kw_progress_def rules = kw_progress_defaults();
    rules.laps = r->laps;
    return it->vehicle.generation != 0 &&
           kw_driver_start(&it->driver, &driver, r->track, pose.position, &r->error) == KW_OK &&
           kw_progress_start(&r->progress[slot], &rules, r->track, pose.position, 0.0, &r->error) ==
               KW_OK &&
           kw_track_locate(r->track, pose.position, NULL, &r->places[slot], &r->error) == KW_OK;
}

static void add_sample(race *r, racer *it, const kw_vehicle_state *state) {
    if (it->sample_count == it->sample_room) {
        size_t room = 2 * it->sample_room + 1024;
        plot_sample *grown = realloc(it->samples, room * sizeof *grown);
        if (grown == NULL) {
            r->error = (kw_error){KW_ERROR_MEMORY, "out of memory"};
            return;
        }
        it->samples = grown;
        it->sample_room = room;
    }
    it->samples[it->sample_count++] =
        (plot_sample){state->pose.position.x, state->pose.position.z,
                      hypotf(state->speed, state->side_speed), state->drift.side != 0};
}

// Puts a racer back where it last earned any ground.
static void rescue(race *r, uint32_t index) {
    racer *it = &r->racers[index];
    double distance = r->info.start + r->progress[index].distance;
    kw_pose pose;
    kw_track_pose(r->track, distance, 0.0f, r->items.size.z, &pose, &r->error);
    kw_track_at(r->track, distance, &r->places[index], &r->error);
    kw_vehicle_reset(r->world, it->vehicle, &pose, &r->error);
    kw_driver_start(&it->driver, &it->driver.def, r->track, pose.position, &r->error);
}

static void keep_score(race *r, uint32_t index, const kw_vehicle_state *state, uint64_t tick) {
    racer *it = &r->racers[index];
    kw_progress *progress = &r->progress[index];
    double hint = r->places[index].distance;
    kw_track_locate(r->track, state->pose.position, &hint, &r->places[index], &r->error);
    if (progress->finished || it->retired) {
        return;
    }
    kw_progress_update(progress, r->track, state->pose.position, (double)tick / TICK_HZ, &r->error);
    if (progress->laps > 0) {
        it->lap_times[progress->laps - 1] = progress->last_lap;
    }
    it->ticks_off = progress->off_road || progress->cutting ? it->ticks_off + 1 : 0;
    if (r->items.count > 0 && it->ticks_off > SECONDS_TO_RESCUE * TICK_HZ) {
        rescue(r, index);
    }
    it->retired = it->driver.lost_time > SECONDS_TO_RETIRE;
    if (tick % TICKS_PER_SAMPLE == 0 || progress->finished) {
        add_sample(r, it, state);
    }
}

// Every vehicle's user data is its index.
static void take_event(race *r, const kw_event *event) {
    uint32_t index = (uint32_t)event->source.user_data, place = 0;
    if (event->source.vehicle.generation == 0 || r->progress[index].finished) {
        return;
    }
    racer *it = &r->racers[index];
    it->wall_hits += event->type == KW_EVENT_COLLISION && event->target.vehicle.generation == 0;
    it->boosts += event->type == KW_EVENT_BOOST;
    if (event->type == KW_EVENT_ENTER) {
        while (r->standings[place].racer != index) {
            place++;
        }
        items_touch(&r->items, event, place, &r->error);
    }
}

// All that decides the race runs here, once a tick, so it is the same at any frame rate.
static void on_tick(void *context, kw_world *world, uint64_t tick) {
    const float seconds = 1.0f / TICK_HZ;
    race *r = context;
    kw_vehicle_state field[RACERS + ITEM_MAX_LOOSE];
    for (uint32_t i = 0; i < RACERS; i++) {
        if (kw_vehicle_read(world, r->racers[i].vehicle, &field[i], &r->error) != KW_OK) {
            return;
        }
        keep_score(r, i, &field[i], tick);
    }
    if (kw_race_standings(r->track, r->progress, RACERS, r->standings, &r->error) != KW_OK) {
        return;
    }
    for (kw_event event; kw_world_poll_events(world, &event, 1) == 1;) {
        take_event(r, &event);
    }
    items_move(&r->items, r->places, seconds, &r->error);
    uint32_t count = RACERS + items_hazards(&r->items, &field[RACERS]);
    for (uint32_t i = 0; i < RACERS; i++) {
        racer *it = &r->racers[i];
        kw_input input = {0};
        items_aim(&r->items, &it->driver, r->places[i].distance);
        kw_driver_update(&it->driver, r->track, field, count, i, seconds, &input, &r->error);
        kw_vehicle_set_input(world, it->vehicle, &input, &r->error);
        if (!r->progress[i].finished) {
            items_use(&r->items, r->places, i, it->vehicle, &input, seconds, &r->error);
        }
    }
}

static bool set_up(race *r, const options *chosen) {
    kw_world_def def = kw_world_defaults();
    def.tick_hz = TICK_HZ;
    def.on_tick = on_tick;
    def.tick_context = r;
    r->world = kw_world_create(&def, &r->error);
    bool ready = r->world != NULL && build_road(r);
    for (uint32_t slot = 0; ready && slot < RACERS; slot++) {
        ready = add_racer(r, slot, chosen);
    }
    if (ready && !chosen->is_plain) {
        kw_vehicle_def vehicle = kw_vehicle_preset(chosen->preset);
        items_lay_out(&r->items, r->world, r->track, &vehicle, &r->error);
    }
    return ready && r->error.status == KW_OK;
}

// How much of the race the last racer still running has done, or 1 when it is over.
static double share_done(const race *r) {
    double least = 1.0;
    for (int i = 0; i < RACERS; i++) {
        if (!r->progress[i].finished && !r->racers[i].retired) {
            double share = r->progress[i].distance / (r->laps * (r->info.finish - r->info.start));
            least = fmin(least, fmin(fmax(share, 0.0), 0.999));
        }
    }
    return least;
}

static bool run(race *r) {
    static const char bar[] = "========================================";
    const int width = (int)sizeof bar - 1;
    bool shows_progress = is_terminal(stderr);
    int shown = -1;
    double done = 0.0;
    while (done < 1.0 && r->error.status == KW_OK) {
        kw_world_step(r->world, &r->error);

        done = share_done(r);
        if (shows_progress && (int)(100.0 * done) != shown) {
            shown = (int)(100.0 * done);
            (void)fprintf(stderr, "\r[%-*.*s] %3d%%", width, (int)(done * width), bar, shown);
            (void)fflush(stderr);
        }
    }
    if (shows_progress) {
        (void)fprintf(stderr, "\r%*s\r", width + 7, "");
    }
    return r->error.status == KW_OK;
}

// ---- The report ----

static void format_time(char text[32], double seconds) {
    long long ms = llround(seconds * 1000.0);
    (void)snprintf(text, 32, "%lld:%02lld.%03lld", ms / 60000, ms / 1000 % 60, ms % 1000);
}

static plot_entry entry_of(const race *r, uint32_t index) {
    const racer *it = &r->racers[index];
    plot_entry entry = {names[index], "retired", "-", it->samples, it->sample_count};
    if (r->progress[index].finished) {
        format_time(entry.time, r->progress[index].lap_start);
    }
    if (r->progress[index].laps > 0) {
        format_time(entry.best_lap, r->progress[index].best_lap);
    }
    return entry;
}

static void print_row(FILE *to, const race *r, int place, const plot_entry *entry) {
    uint32_t index = r->standings[place].racer, laps = r->progress[index].laps;
    const racer *it = &r->racers[index];
    char text[32] = "";
    if (r->progress[index].finished && place > 0) {
        (void)snprintf(text, sizeof text, "+%.3f", r->standings[place].gap);
    }
    int indent = fprintf(to, "%2d  %-7s %9s %8s %6u %5u %6u %5u ", place + 1, entry->name,
                         entry->time, text, it->boosts, r->items.racers[index].used,
                         r->items.racers[index].struck, it->wall_hits);
    for (uint32_t lap = 0; lap < laps; lap++) {
        format_time(text, it->lap_times[lap]);
        (void)fprintf(to, "%*s %s", lap > 0 && lap % 3 == 0 ? indent : 0, "", text);
        (void)fputs(lap % 3 == 2 && lap + 1 < laps ? "\n" : "", to);
    }
    (void)fputc('\n', to);
}

// Prints the standings and draws the picture. False if anyone retired.
static bool report(const race *r, FILE *console, FILE *picture, const char *title,
                   const char *subtitle) {
    plot_entry entries[RACERS];
    (void)fprintf(console, "    Driver       Time      Gap Boosts Items Struck Walls  Laps\n");
    for (int place = 0; place < RACERS; place++) {
        entries[place] = entry_of(r, r->standings[place].racer);
        print_row(console, r, place, &entries[place]);
    }
    plot_mark marks[ITEM_MAX_THINGS];
    int mark_count = 0;
    for (uint32_t i = ITEM_MAX_LOOSE; i < r->items.count; i++) {
        const item_thing *thing = &r->items.things[i];
        marks[mark_count++] = (plot_mark){thing->distance, thing->offset, thing->kind == ITEM_PAD};
    }
    plot_race(picture, r->track, title, subtitle, entries, RACERS, marks, mark_count);
    return r->progress[r->standings[RACERS - 1].racer].finished;
}

// ---- The program ----

static bool load_track(race *r, const options *chosen) {
    kw_track_def def = circuit_def();
    kw_centerline *file = NULL;
    if (chosen->circuit != NULL) {
        file = kw_centerline_load(chosen->circuit, NULL, &r->error);
        if (file == NULL) {
            (void)fprintf(stderr, "race: %s\n", r->error.message);
            return false;
        }
        def = file->track;
        def.bridge_clearance = 5.0f;
    }
    def.closed = chosen->closed >= 0 ? chosen->closed : def.closed;
    r->track = kw_track_create(&def, NULL, &r->error);
    kw_centerline_destroy(file);
    if (r->track == NULL) {
        (void)fprintf(stderr, "race: %s: %s\n", chosen->circuit, r->error.message);
        return false;
    }
    kw_track_read(r->track, &r->info, NULL);
    if (!def.closed && chosen->laps > 1) {
        (void)fputs("race: an open track has one lap. To join its ends, add --closed.\n", stderr);
        return false;
    }
    double usual = def.closed ? fmin(ceil(3000.0 / r->info.length), 3.0) : 1.0;
    r->laps = chosen->laps > 0 ? (uint32_t)chosen->laps : (uint32_t)usual;
    return true;
}

static const char *title_of(const char *path) {
    const char *title = path != NULL ? path : CIRCUIT_NAME;
    for (const char *at = title; *at != '\0'; at++) {
        title = *at == '/' || *at == '\\' ? at + 1 : title;
    }
    return title;
}

static void describe(const race *r, int32_t preset, char text[128]) {
    char laps[32] = "one run of";
    if (r->info.closed) {
        (void)snprintf(laps, sizeof laps, "%u lap%s of", (unsigned)r->laps, r->laps > 1 ? "s" : "");
    }
    (void)snprintf(text, 128, "%s %.0f m, %s class%s", laps, r->info.finish - r->info.start,
                   kw_vehicle_preset_name(preset),
                   r->info.bridges > 0 ? ", bridged where it crosses" : "");
}

static int cannot_write(const char *path) {
    (void)fprintf(stderr, "race: cannot write %s: %s\n", path, strerror(errno));
    return EXIT_FAILURE;
}

static int hold_race(race *r, const options *chosen, output *picture) {
    if (chosen->circuit != NULL && same_file(chosen->circuit, chosen->output)) {
        refuse("--output", "a file other than the circuit", chosen->output);
        return EXIT_BAD_INPUT;
    }
    if (!load_track(r, chosen)) {
        return EXIT_BAD_INPUT;
    }
    const char *title = title_of(chosen->circuit);
    if (!set_up(r, chosen)) {
        (void)fprintf(stderr, "race: %s: %s\n", title, r->error.message);
        return r->error.status == KW_ERROR_MEMORY ? EXIT_FAILURE : EXIT_BAD_INPUT;
    }
    char subtitle[128];
    describe(r, chosen->preset, subtitle);
    if (!output_open(picture, chosen->output)) {
        return cannot_write(chosen->output);
    }
    FILE *console = picture->file == stdout ? stderr : stdout;
    (void)fprintf(console, "%s: %s\n\n", title, subtitle);
    (void)fflush(console);
    if (!run(r)) {
        (void)fprintf(stderr, "race: %s\n", r->error.message);
        return EXIT_FAILURE;
    }
    bool all_finished = report(r, console, picture->file, title, subtitle);
    if (!output_commit(picture)) {
        return cannot_write(chosen->output);
    }
    if (console == stdout) {
        printf("\nThe lines driven are in %s\n", chosen->output);
    }
    if (!all_finished) {
        (void)fputs("race: not all finished. The road may be too narrow or too tight.\n", stderr);
    }
    return all_finished ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    options chosen = {
        .output = "race.svg", .preset = KW_PRESET_KART, .laps = -1, .closed = -1, .skill = -1.0f};
    for (char **argument = argv + 1; argc > 0 && *argument != NULL; argument++) {
        if (strcmp(*argument, "--help") == 0 || strcmp(*argument, "-h") == 0) {
            return fputs(usage, stdout) < 0;
        }
        if (strcmp(*argument, "--version") == 0) {
            return printf("race (Kartwheel) %s\n", kw_version()) < 0;
        }
        if (!take_argument(&chosen, &argument)) {
            return EXIT_BAD_INPUT;
        }
    }
    race r = {0};
    output picture = {0};
    int status = hold_race(&r, &chosen, &picture);
    output_discard(&picture);
    for (int i = 0; i < RACERS; i++) {
        free(r.racers[i].samples);
    }
    kw_world_destroy(r.world);
    kw_track_destroy(r.track);
    return status;
}
