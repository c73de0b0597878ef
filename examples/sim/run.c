// Running a scene. Everything is recorded between ticks, so frames leave no trace in the output.
#include "explain.h"
#include "plot.h"
#include "pool.h"
#include "recording.h"
#include "tables.h"

#include <kartwheel/scene_race.h>

#include <inttypes.h>
#include <math.h>
#include <time.h>

enum {
    MOST_SUMMARY_ROWS = 10,
    EVENT_BATCH = 64
};

typedef struct run {
    const options *given;
    output *outputs;
    kw_scene *scene;
    kw_scene_info info;
    plot *picture;
    explainer explanation;
    playback played;
    // Ticks recorded, with tick 0.
    uint64_t recorded;
    uint64_t events;
    int status;
    // The actors that move.
    uint32_t *movers;
    uint32_t mover_count;
    // At the scene's last tick, which a long frame may run past.
    kw_world_state end;
    uint64_t hash;
    kw_scene_actor rows[MOST_SUMMARY_ROWS];
    uint32_t row_count;
    kw_scene_racer racers[MOST_SUMMARY_ROWS];
    uint32_t racer_count;
    // When progress was last shown, or the run began, and whether any was.
    time_t shown_at;
    bool shown;
} run;

static bool is_finite(const kw_scene_actor *actor) {
    kw_point at = actor->pose.position;
    kw_quat q = actor->pose.rotation;
    return isfinite(at.x + at.y + at.z + (double)(q.x + q.y + q.z + q.w) +
                    length_of(actor->velocity) + length_of(actor->angular_velocity));
}

static void record_motion(run *now, const kw_world_state *state) {
    FILE *file = now->outputs[TO_CSV].file;
    bool last = state->tick == now->info.ticks;
    for (uint32_t i = 0; (file != NULL || last) && i < now->mover_count; i++) {
        kw_scene_actor actor;
        if (kw_scene_read_actor(now->scene, now->movers[i], &actor, NULL) != KW_OK) {
            continue; // It has been removed.
        }
        if (!is_finite(&actor)) {
            now->status = complain(SIM_FAILED, "%s: \"%s\" is not finite at tick %" PRIu64,
                                   now->given->input, actor.name, state->tick);
            return;
        }
        if (file != NULL) {
            write_motion(file, state->tick, state->time, &actor);
        }
        if (last && now->row_count < MOST_SUMMARY_ROWS) {
            now->rows[now->row_count++] = actor;
        }
    }
}

// Returns how many events have been dropped.
static uint64_t record_jelly_events(run *now, double time) {
    FILE *file = now->outputs[TO_EVENTS].file;
    kw_jelly_event event;
    for (; kw_jelly_poll_events(now->info.jelly, &event, 1) == 1; now->events++) {
        if (file != NULL) {
            write_jelly_event(file, now->scene, time, &event);
        }
    }
    kw_jelly_state state;
    return kw_jelly_read(now->info.jelly, &state, NULL) == KW_OK ? state.dropped_events : 0;
}

static void record_events(run *now, const kw_world_state *state) {
    FILE *file = now->outputs[TO_EVENTS].file;
    kw_event events[EVENT_BATCH];
    for (uint32_t count = EVENT_BATCH; count == EVENT_BATCH; now->events += count) {
        count = kw_world_poll_events(now->info.world, events, EVENT_BATCH);
        for (uint32_t i = 0; file != NULL && i < count; i++) {
            write_event(file, now->scene, state->time, &events[i]);
        }
    }
    uint64_t dropped = state->dropped_events;
    dropped += now->info.jelly != NULL ? record_jelly_events(now, state->time) : 0;
    if (file != NULL && dropped > 0 && now->status == SIM_DONE) {
        now->status =
            complain(SIM_BAD_INPUT, "%s: tick %" PRIu64 " has more events than max_events allows",
                     now->given->input, state->tick);
    }
}

// Records the tick that has just been run, once.
static void record(void *context, kw_world *world, uint64_t tick) {
    run *now = context;
    kw_world_state state;
    if (tick != now->recorded || tick > now->info.ticks || now->status != SIM_DONE ||
        kw_world_read(world, &state, NULL) != KW_OK) {
        return;
    }
    now->recorded++;
    record_motion(now, &state);
    record_events(now, &state);
    if (now->picture != NULL) {
        plot_record(now->picture, tick, state.time);
    }
    if (tick == now->info.ticks) {
        now->end = state;
        now->status = now->status == SIM_DONE
                          ? write_recording(world, now->outputs[TO_RECORDING].file)
                          : now->status;
        now->hash = kw_world_hash(world) ^ kw_jelly_hash(now->info.jelly);
        // Standings are the scene's own, and its script does not run in a replay.
        while (now->given->replay == NULL && now->racer_count < MOST_SUMMARY_ROWS &&
               kw_scene_read_racer(now->scene, now->racer_count, &now->racers[now->racer_count],
                                   NULL) == KW_OK) {
            now->racer_count++;
        }
    }
}

static void show_progress(run *now) {
    time_t present = time(NULL);
    if (present != now->shown_at && is_terminal(stderr) && !uses_standard_output(now->outputs)) {
        (void)fprintf(stderr, "%3.0f%%\r", 100.0 * (double)now->recorded / (double)now->info.ticks);
        now->shown = true;
    }
    now->shown_at = present;
}

// The golden ratio's multiples spread evenly, with no pattern that a clock could lock on to.
static double frame_seconds(const options *given, uint64_t frame) {
    double share = fmod((double)frame * 0.6180339887498949, 1.0);
    return fmax(given->frame_ms + (2.0 * share - 1.0) * given->jitter_ms, 0.0) / 1000.0;
}

// A full disk or a closed pipe ends the run early. main() says why, as it commits the files.
static bool can_go_on(const run *now) {
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        if (now->outputs[i].file != NULL && ferror(now->outputs[i].file)) {
            return false;
        }
    }
    return now->status == SIM_DONE && !interrupted();
}

static kw_status run_frame(run *now, uint64_t frame, kw_error *error) {
    kw_world *world = now->info.world;
    if (now->given->replay != NULL) {
        return kw_world_play(world, &now->played.replay, (double)now->recorded, error);
    }
    kw_status status = now->given->frame_ms > 0.0
                           ? kw_world_advance(world, frame_seconds(now->given, frame), error)
                           : kw_world_step(world, error);
    return status == KW_OK ? kw_scene_read(now->scene, &now->info, error) : status;
}

static void simulate(run *now) {
    kw_world *world = now->info.world;
    record(now, world, now->recorded);
    for (uint64_t frame = 0; now->recorded <= now->info.ticks && can_go_on(now); frame++) {
        kw_error error;
        kw_world_state state;
        if (run_frame(now, frame, &error) != KW_OK ||
            kw_world_read(world, &state, &error) != KW_OK) {
            now->status = complain(SIM_FAILED, "%s: %s", now->given->input, error.message);
            break;
        }
        record(now, world, state.tick);
        show_progress(now);
    }
    if (now->shown) {
        (void)fputs("    \r", stderr);
    }
}

// Pads by characters and not by bytes, and keeps a name from steering the terminal.
static void print_name(const char *name, int width) {
    for (; *name != '\0'; name++) {
        (void)putchar((unsigned char)*name < ' ' ? ' ' : *name);
        width -= (*name & 0xC0) != 0x80;
    }
    (void)printf("%*s", width > 0 ? width : 0, "");
}

static void print_racer(uint32_t place, const kw_scene_racer *racer) {
    const kw_progress *progress = &racer->progress;
    (void)printf("%2" PRIu32 ". ", place + 1);
    print_name(racer->name, 16);
    (void)(progress->finished ? printf(" finished in %.3f s", progress->lap_start)
                              : printf(" has done %.0f m", progress->distance));
    if (progress->laps > 0) {
        (void)printf(", best lap %.3f s", progress->best_lap);
    }
    (void)putchar('\n');
}

static void print_summary(const run *now) {
    (void)printf("%" PRIu64 " ticks, %g s, %" PRIu64 " events, hash %016" PRIx64 "\n",
                 now->end.tick, now->end.time, now->events, now->hash);
    for (const kw_scene_actor *row = now->rows; row < now->rows + now->row_count; row++) {
        kw_point at = row->pose.position;
        print_name(row->name, 16);
        (void)printf(" ends at (%.2f, %.2f, %.2f), at %.2f m/s\n", at.x, at.y, at.z,
                     length_of(row->velocity));
    }
    if (now->mover_count > MOST_SUMMARY_ROWS) {
        (void)printf("and %" PRIu32 " more\n", now->mover_count - now->row_count);
    }
    for (uint32_t place = 0; place < now->racer_count; place++) {
        print_racer(place, &now->racers[place]);
    }
}

static bool prepare(run *now) {
    (void)kw_scene_read(now->scene, &now->info, NULL);
    now->movers = calloc((size_t)now->info.actors + 1, sizeof *now->movers);
    for (uint32_t i = 0; now->movers != NULL && i < now->info.actors; i++) {
        kw_scene_actor actor;
        if (kw_scene_read_actor(now->scene, i, &actor, NULL) == KW_OK && actor.moves) {
            now->movers[now->mover_count++] = i;
        }
    }
    bool plotted = now->outputs[TO_SVG].file != NULL;
    now->picture = plotted ? plot_start(now->scene) : NULL;
    return now->movers != NULL && (!plotted || now->picture != NULL);
}

static int start_tape(run *now) {
    const options *given = now->given;
    if (now->info.jelly != NULL && (given->replay != NULL || given->paths[TO_RECORDING] != NULL)) {
        return complain(SIM_BAD_INPUT, "%s: --record and --replay do not cover jelly",
                        given->input);
    }
    if (given->replay == NULL) {
        return start_recording(given, now->info.world);
    }
    int status = start_playback(&now->played, given->replay, now->info.world);
    now->recorded = now->played.replay.first_tick;
    now->info.ticks = now->played.replay.last_tick;
    return status;
}

static int play(run *now) {
    if (!prepare(now)) {
        return complain(SIM_FAILED, "out of memory");
    }
    now->status = start_tape(now);
    if (now->status != SIM_DONE) {
        return now->status;
    }
    if (now->outputs[TO_CSV].file != NULL) {
        (void)fputs(motion_header, now->outputs[TO_CSV].file);
    }
    if (now->outputs[TO_EVENTS].file != NULL) {
        (void)fputs(events_header, now->outputs[TO_EVENTS].file);
    }
    FILE *free_stream = uses_standard_output(now->outputs) ? stderr : stdout;
    if (now->given->explain && !explain_start(&now->explanation, free_stream, now->scene)) {
        return complain(SIM_FAILED, "out of memory");
    }
    simulate(now);
    explain_finish(&now->explanation);
    if (now->picture != NULL && can_go_on(now)) {
        plot_write(now->picture, now->outputs[TO_SVG].file, now->given->input);
    }
    if (can_go_on(now) && !uses_standard_output(now->outputs)) {
        print_summary(now);
    }
    if (now->status == SIM_DONE && now->played.replay.difference.found) {
        return complain(SIM_FAILED, "%s: %s", now->given->replay,
                        now->played.replay.difference.text);
    }
    return now->status;
}

int run_scene(const options *given, output outputs[OUTPUT_COUNT]) {
    run now = {.given = given, .outputs = outputs, .shown_at = time(NULL)};
    kw_scene_def def = kw_scene_defaults();
    def.on_tick = record;
    def.tick_context = &now;
    if (given->threads > 1) {
        def.parallel_for = pool_parallel_for;
        def.parallel_context = pool_start((uint32_t)given->threads);
        if (def.parallel_context == NULL) {
            return complain(SIM_FAILED, "cannot start %g threads", given->threads);
        }
    }
    int status = SIM_DONE;
    now.scene = open_scene(given, &def, &status);
    status = now.scene != NULL ? play(&now) : status;
    plot_stop(now.picture);
    free(now.movers);
    free(now.played.bytes);
    kw_scene_destroy(now.scene);
    pool_stop(def.parallel_context);
    return status;
}
