// The commands that tell a designer about the rules: `check`, and --explain.
#include "explain.h"

#include <inttypes.h>

enum {
    MOST_FINDINGS = 100
};

// Keeps names from steering the terminal.
static void put_text(FILE *file, const char *text) {
    for (; *text != '\0'; text++) {
        (void)fputc((unsigned char)*text < ' ' ? ' ' : *text, file);
    }
}

static bool write_findings(FILE *file, const kw_world *world, uint32_t *count) {
    kw_rule_finding *findings = calloc(MOST_FINDINGS, sizeof *findings);
    bool checked = findings != NULL &&
                   kw_world_check_rules(world, findings, MOST_FINDINGS, count, NULL) == KW_OK;
    for (uint32_t i = 0; checked && i < *count && i < MOST_FINDINGS; i++) {
        put_text(file, findings[i].text);
        (void)fputc('\n', file);
    }
    if (checked && *count > MOST_FINDINGS) {
        (void)fprintf(file, "And %" PRIu32 " more.\n", *count - MOST_FINDINGS);
    }
    if (checked && *count == 0) {
        (void)fputs("No rule is shadowed, tied or ambiguous.\n", file);
    }
    free(findings);
    return checked;
}

int check_rules(const options *given, output outputs[OUTPUT_COUNT]) {
    (void)outputs;
    int status = SIM_DONE;
    kw_scene_def def = kw_scene_defaults();
    kw_scene *scene = open_scene(given, &def, &status);
    kw_scene_info info;
    uint32_t count = 0;
    if (scene != NULL && kw_scene_read(scene, &info, NULL) == KW_OK) {
        bool checked = write_findings(stdout, info.world, &count);
        status = checked ? SIM_DONE : complain(SIM_FAILED, "out of memory");
    }
    kw_scene_destroy(scene);
    return count > 0 ? SIM_FAILED : status;
}

static void put_name(const explainer *state, const char *before, kw_body body) {
    (void)fputs(before, state->file);
    put_text(state->file, kw_scene_name(state->scene, body));
}

// A scrape has a contact in every tick. It is written when it begins, and when its rule changes.
static bool is_news(explainer *state, const kw_rule_trial *trial) {
    static const double same_scrape_seconds = 0.5;
    static const uint64_t spread = 0x9E3779B97F4A7C15U;

    uint64_t a = trial->source.body.index, b = trial->target.body.index;
    uint64_t pair = (a < b ? a << 32U | b : b << 32U | a) + 1;
    uint64_t mixed =
        (pair +
         (trial->winner.rule != NULL ? (uint64_t)trial->winner.rule->priority : 0) * spread) *
        spread;
    size_t place = (size_t)(mixed >> 32U) % (sizeof state->recent / sizeof state->recent[0]);
    bool repeated =
        state->recent[place].pair == pair && state->recent[place].winner == trial->winner.rule &&
        (double)(trial->tick - state->recent[place].tick) <= same_scrape_seconds * state->tick_hz;
    state->recent[place].pair = pair;
    state->recent[place].winner = trial->winner.rule;
    state->recent[place].tick = trial->tick;
    return trial->reported || !repeated;
}

static void write_heading(explainer *state, const kw_rule_trial *trial) {
    kw_point at = trial->position;
    (void)fprintf(state->file, "\nTick %" PRIu64 ", %.3f s", trial->tick,
                  (double)trial->tick / state->tick_hz);
    put_name(state, ": ", trial->source.body);
    put_name(state, " and ", trial->target.body);
    (void)fprintf(state->file, " touch at (%.2f, %.2f, %.2f). %s\n", at.x, at.y, at.z,
                  trial->reported ? "A collision is reported." : "No collision is reported.");
    state->written++;
}

static void write_trial(const explainer *state, const kw_rule_trial *trial) {
    static const char *const outcomes[] = {[KW_TRIAL_WON] = "won",
                                           [KW_TRIAL_FAILED] = "failed",
                                           [KW_TRIAL_BEATEN] = "beaten",
                                           [KW_TRIAL_HELD] = "held"};
    (void)fprintf(state->file, "  %-7s", outcomes[trial->outcome]);
    if (trial->tried.rule != NULL) {
        put_text(state->file, trial->tried.label);
        (void)fprintf(state->file, ", priority %" PRId32, trial->tried.rule->priority);
        put_name(state, ", from ", trial->source.body);
        (void)fputs(": ", state->file);
    }
    put_text(state->file, trial->reason);
    (void)fputc('\n', state->file);
}

static void on_trial(void *context, const kw_rule_trial *trial) {
    explainer *state = context;
    if (trial->tick != state->tick || trial->contact != state->contact) {
        state->tick = trial->tick;
        state->contact = trial->contact;
        state->writing = trial->tick <= state->last_tick && is_news(state, trial);
        if (state->writing) {
            write_heading(state, trial);
        }
    }
    if (state->writing) {
        write_trial(state, trial);
    }
}

bool explain_start(explainer *state, FILE *file, const kw_scene *scene) {
    kw_scene_info info;
    kw_world_def def;
    uint32_t count;
    (void)kw_scene_read(scene, &info, NULL);
    (void)kw_world_get_def(info.world, &def, NULL);
    *state = (explainer){
        .file = file, .scene = scene, .tick_hz = (double)def.tick_hz, .last_tick = info.ticks};
    kw_rule_hooks hooks = {.on_trial = on_trial, .trial_context = state};
    (void)kw_world_set_rule_hooks(info.world, &hooks, NULL);
    return write_findings(file, info.world, &count);
}

void explain_finish(const explainer *state) {
    if (state->file != NULL && state->written == 0) {
        (void)fputs("\nNo vehicle's chassis touched anything that a rule was tried on.\n",
                    state->file);
    }
    if (state->file != NULL) {
        (void)fputc('\n', state->file);
    }
}
