// "race": laps, checkpoints and standings for every vehicle of the scene.
#include "data/json/track.h"

#include "kartwheel/scene_race.h"

extern const kw_section kw_race_section;

// Each has an entry for each vehicle.
typedef struct race {
    kw_index_array actors;
    KW_ARRAY(kw_progress) progress;
    KW_ARRAY(kw_standing) standings;
} race;

static void fill_defaults(void *def) {
    *(kw_progress_def *)def = kw_progress_defaults();
}

static const kw_form form = {
    .name = "race",
    .help = "The rules of a race. It mirrors `kw_progress_def`.",
    .fields = kw_progress_fields,
    .defaults = fill_defaults,
};

static kw_status rank(const kw_scene *scene, race *state, kw_error *error) {
    return state->actors.count > 0
               ? kw_race_standings(kw_scene_track(scene), state->progress.items,
                                   state->actors.count, state->standings.items, error)
               : KW_OK;
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)actor;
    race *state = kw_section_state(scene, &kw_race_section);
    kw_progress_def def = kw_progress_defaults();
    if (kw_scene_track(scene) == NULL) {
        return kw_refuse(node, error, "needs a \"track\" beside it");
    }
    KW_TRY(kw_read_form(node, &form, &def, error));
    for (uint32_t i = 0; i < scene->actors.count; i++) {
        kw_vehicle_state start;
        if (kw_vehicle_read(scene->world, scene->actors.items[i].vehicle, &start, NULL) != KW_OK) {
            continue;
        }
        uint32_t count = state->actors.count + 1;
        KW_TRY(KW_RESERVE(&scene->memory, state->actors, count, error));
        KW_TRY(KW_RESERVE(&scene->memory, state->progress, count, error));
        KW_TRY(KW_RESERVE(&scene->memory, state->standings, count, error));
        *KW_PUSH(state->actors) = i;
        KW_TRY(kw_progress_start(KW_PUSH(state->progress), &def, kw_scene_track(scene),
                                 start.pose.position, 0.0, error));
    }
    return rank(scene, state, error);
}

// A vehicle that has been destroyed keeps the ground that it had earned. After a restore, so does
// every vehicle, until the world has caught up.
static kw_status keep_score(kw_scene *scene, uint64_t tick, kw_error *error) {
    race *state = kw_section_state(scene, &kw_race_section);
    double time = (double)tick / scene->tick_hz;
    for (uint32_t i = 0; i < state->actors.count; i++) {
        kw_progress *progress = &state->progress.items[i];
        kw_vehicle vehicle = scene->actors.items[state->actors.items[i]].vehicle;
        kw_vehicle_state now;
        if (time > progress->last.time &&
            kw_vehicle_read(scene->world, vehicle, &now, NULL) == KW_OK) {
            KW_TRY(kw_progress_update(progress, kw_scene_track(scene), now.pose.position, time,
                                      error));
        }
    }
    return rank(scene, state, error);
}

static void release(kw_scene *scene) {
    race *state = kw_section_state(scene, &kw_race_section);
    KW_FREE(&scene->memory, state->actors);
    KW_FREE(&scene->memory, state->progress);
    KW_FREE(&scene->memory, state->standings);
}

const kw_section kw_race_section = {
    .key = {"race", KW_FORM("race"), "Times every vehicle round the track. `{}` will do."},
    .places = KW_IN_SCENE,
    .forms = (const kw_form *const[]){&form, NULL},
    .state_size = sizeof(race),
    .load = load,
    .tick = keep_score,
    .release = release,
};

kw_status kw_scene_read_racer(const kw_scene *scene, uint32_t place, kw_scene_racer *racer,
                              kw_error *error) {
    KW_TRY(kw_require(scene, "scene", error));
    KW_TRY(kw_require(racer, "racer", error));
    const race *state = kw_section_state(scene, &kw_race_section);
    if (place >= state->actors.count) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "place is %u, but the scene has %u racers",
                       (unsigned)place, (unsigned)state->actors.count);
    }
    kw_standing standing = state->standings.items[place];
    const kw_progress *progress = &state->progress.items[standing.racer];
    standing.racer = state->actors.items[standing.racer];
    *racer = (kw_scene_racer){json_string_value(scene->actors.items[standing.racer].name), standing,
                              *progress};
    return KW_OK;
}
