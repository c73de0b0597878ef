// kartwheel-sim: runs scenes and tests vehicles, with no window. This file reads the command line.
#include "sim.h"

#include <signal.h>

static const char usage[] =
    "Usage:\n"
    "  kartwheel-sim SCENE.json [--csv FILE] [--events FILE] [--svg FILE]\n"
    "                [--frame-ms MS [--jitter-ms MS]] [--threads N] [--explain]\n"
    "                [--record FILE [--snapshots N] | --replay FILE]\n"
    "      Runs a scene, and prints a summary.\n"
    "  kartwheel-sim check SCENE.json\n"
    "      Lists collision rules that are shadowed, tied or ambiguous, and exits 1 if there are "
    "any.\n"
    "  kartwheel-sim report PRESET|FILE [--svg FILE]\n"
    "      A road test: drives a vehicle, and prints measured beside requested.\n"
    "  kartwheel-sim tuning PRESET|FILE [--whole] [--output FILE]\n"
    "  kartwheel-sim save SCENE.json [--whole] [--pack] [--output FILE]\n"
    "      Writes a vehicle file, or a scene, as plain JSON.\n"
    "  kartwheel-sim schema|reference [--output FILE]\n"
    "      Writes the JSON Schema, or a page that describes every key.\n"
    "\n"
    "  --csv FILE      A row for everything that moves, at every tick.\n"
    "  --events FILE   A row for each event.\n"
    "  --svg FILE      A plot.\n"
    "  --frame-ms MS   Feeds the world frames of this length, 0.01 to 60000, as a game would.\n"
    "  --jitter-ms MS  Makes each frame up to this much longer or shorter.\n"
    "  --threads N     1 to 256. Neither frames nor threads change the results.\n"
    "  --explain       Prints, for each contact, how every collision rule in scope fared.\n"
    "  --record FILE   A recording of the run.\n"
    "  --snapshots N   Keeps a snapshot in it every N ticks. 1 names exactly what differs.\n"
    "  --replay FILE   Plays a recording on the scene's level, and exits 1 if a tick differs.\n"
    "  --whole         Writes every field, not only those that differ from the preset.\n"
    "  --pack          Copies a scene's meshes and tables into it: one file for a bug report.\n"
    "  --help, --version\n"
    "\n"
    "FILE may be - for standard output. Files are written whole or not at all.\n"
    "Exit status: 0 done, 2 for a bad call or file, 1 for anything else.\n";

typedef struct command {
    const char *name;
    int (*run)(const options *given, output outputs[OUTPUT_COUNT]);
    // What it needs after its name, or NULL.
    const char *input;
    // Those that it takes, each with a space on both sides.
    const char *flags;
} command;

static const command commands[] = {
    {"run", run_scene, "a scene file",
     " --csv --events --svg --frame-ms --jitter-ms --threads --explain --record --snapshots "
     "--replay "},
    {"check", check_rules, "a scene file", " "},
    {"report", road_test, "a preset or a vehicle file", " --svg "},
    {"tuning", save_tuning, "a preset or a vehicle file", " --whole --output "},
    {"save", save_scene, "a scene file", " --whole --pack --output "},
    {"schema", write_schema, NULL, " --output "},
    {"reference", write_reference, NULL, " --output "},
};

static const char *const output_flags[OUTPUT_COUNT] = {"--csv", "--events", "--svg", "--record",
                                                       "--output"};

static volatile sig_atomic_t stop_requested;

static void request_stop(int number) {
    (void)number;
    stop_requested = 1;
}

bool interrupted(void) {
    return stop_requested != 0;
}

// Stopping between ticks, and not at once, leaves no draft behind. A closed pipe or a file that is
// too large becomes a failed write.
static void catch_signals(void) {
    (void)signal(SIGINT, request_stop);
    (void)signal(SIGTERM, request_stop);
#ifndef _WIN32
    if (signal(SIGHUP, request_stop) == SIG_IGN) {
        (void)signal(SIGHUP, SIG_IGN); // Under nohup.
    }
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
}

static int read_number(const char *flag, const char *text, double min, double max, bool whole,
                       double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    if (end == text || *end != '\0' || !(*value >= min && *value <= max) ||
        (whole && *value != (int)*value)) {
        return complain(SIM_BAD_INPUT, "%s is \"%s\", but must be a %snumber from %g to %g", flag,
                        text, whole ? "whole " : "", min, max);
    }
    return SIM_DONE;
}

static int set_option(options *given, const char *flag, const char *value) {
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        if (strcmp(flag, output_flags[i]) == 0) {
            bool repeated = given->paths[i] != NULL;
            given->paths[i] = value;
            return repeated ? complain(SIM_BAD_INPUT, "%s is given twice", flag) : SIM_DONE;
        }
    }
    if (strcmp(flag, "--replay") == 0) {
        given->replay = value;
        return SIM_DONE;
    }
    if (strcmp(flag, "--snapshots") == 0) {
        return read_number(flag, value, 1, 1e9, true, &given->snapshot_interval);
    }
    if (strcmp(flag, "--threads") == 0) {
        return read_number(flag, value, 1, 256, true, &given->threads);
    }
    return strcmp(flag, "--frame-ms") == 0
               ? read_number(flag, value, 0.01, 60000, false, &given->frame_ms)
               : read_number(flag, value, 0, 60000, false, &given->jitter_ms);
}

// NULL for a flag that takes a value.
static bool *switch_named(options *given, const char *flag) {
    if (strcmp(flag, "--whole") == 0) {
        return &given->whole;
    }
    if (strcmp(flag, "--pack") == 0) {
        return &given->pack;
    }
    return strcmp(flag, "--explain") == 0 ? &given->explain : NULL;
}

// Reads "--flag value" or "--flag=value" at `words`, which it moves to the last word that it used.
static int read_option(const command *chosen, options *given, char ***words) {
    const char *word = **words;
    int length = (int)strcspn(word, "=");
    char flag[KW_NAME_SIZE];
    (void)snprintf(flag, sizeof flag, " %.*s ", length, word);
    if (strstr(chosen->flags, flag) == NULL || strchr(flag + 1, ' ') != flag + 1 + length) {
        return complain(SIM_BAD_INPUT, "there is no option %.*s here, only:%s(see --help)", length,
                        word, chosen->flags);
    }
    (void)snprintf(flag, sizeof flag, "%.*s", length, word);
    if (switch_named(given, flag) != NULL) {
        *switch_named(given, flag) = true;
        return word[length] == '\0' ? SIM_DONE : complain(SIM_BAD_INPUT, "%s takes no value", flag);
    }
    const char *value = word[length] == '=' ? word + length + 1 : *++*words;
    if (value == NULL || strncmp(value, "--", 2) == 0) {
        return complain(SIM_BAD_INPUT, "%s needs a value after it", flag);
    }
    return set_option(given, flag, value);
}

static int read_options(const command *chosen, options *given, char **words) {
    for (; *words != NULL; words++) {
        int status = SIM_DONE;
        if ((*words)[0] == '-') {
            status = read_option(chosen, given, &words);
        } else if (given->input == NULL && chosen->input != NULL) {
            given->input = *words;
        } else {
            status = complain(SIM_BAD_INPUT, "\"%s\" is one word too many (see --help)", *words);
        }
        if (status != SIM_DONE) {
            return status;
        }
    }
    if (given->input == NULL && chosen->input != NULL) {
        return complain(SIM_BAD_INPUT, "expected %s (see --help)", chosen->input);
    }
    if (given->jitter_ms > 0.0 && given->frame_ms == 0.0) {
        return complain(SIM_BAD_INPUT, "--jitter-ms needs --frame-ms");
    }
    if (given->snapshot_interval > 0.0 && given->paths[TO_RECORDING] == NULL) {
        return complain(SIM_BAD_INPUT, "--snapshots needs --record");
    }
    if (given->replay != NULL && (given->frame_ms > 0.0 || given->paths[TO_RECORDING] != NULL)) {
        return complain(SIM_BAD_INPUT, "--replay cannot go with --frame-ms or --record");
    }
    if (given->paths[TO_OUTPUT] == NULL && strstr(chosen->flags, "--output") != NULL) {
        given->paths[TO_OUTPUT] = "-";
    }
    return SIM_DONE;
}

// Neither target need exist yet, but one's draft does: the other's name leads to it if they clash.
static bool same_target(const output *a, const output *b) {
    if (a->draft[0] == '\0' || b->draft[0] == '\0') {
        return a->file == stdout && b->file == stdout;
    }
    char twin[2 * sizeof a->draft];
    (void)snprintf(twin, sizeof twin, "%s%s", b->target, a->draft + strlen(a->target));
    return same_file(a->draft, twin);
}

static int open_outputs(const options *given, output outputs[OUTPUT_COUNT]) {
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        const char *path = given->paths[i];
        // Only --output may rewrite its input, as it writes the same kind of file.
        if (path != NULL && i != TO_OUTPUT &&
            (same_file(path, given->input) ||
             (given->replay != NULL && same_file(path, given->replay)))) {
            return complain(SIM_BAD_INPUT, "%s: %s would overwrite the input", path,
                            output_flags[i]);
        }
        if (!output_open(&outputs[i], path)) {
            return complain(SIM_BAD_INPUT, "%s: cannot be written: %s", path, strerror(errno));
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (same_target(&outputs[earlier], &outputs[i])) {
                return complain(SIM_BAD_INPUT, "%s: %s and %s cannot share one file", path,
                                output_flags[earlier], output_flags[i]);
            }
        }
    }
    return SIM_DONE;
}

// All are flushed before any is put in place, so that a full disk replaces none.
static int commit_outputs(const options *given, output outputs[OUTPUT_COUNT]) {
    bool (*const steps[])(output *) = {output_flush, output_commit};
    for (size_t step = 0; step < 2; step++) {
        for (size_t i = 0; i < OUTPUT_COUNT; i++) {
            if (!steps[step](&outputs[i])) {
                return complain(SIM_FAILED, "%s: cannot be written: %s", given->paths[i],
                                strerror(errno));
            }
        }
    }
    return SIM_DONE;
}

static int run_command(const command *chosen, char **words) {
    options given = {.threads = 1};
    output outputs[OUTPUT_COUNT] = {0};
    int status = read_options(chosen, &given, words);
    status = status == SIM_DONE ? open_outputs(&given, outputs) : status;
    catch_signals();
    status = status == SIM_DONE ? chosen->run(&given, outputs) : status;
    if (status == SIM_DONE) {
        status = interrupted() ? complain(SIM_FAILED, "interrupted; no file was written")
                               : commit_outputs(&given, outputs);
    }
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        output_discard(&outputs[i]);
    }
    return status;
}

int main(int count, char **words) {
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            return fputs(usage, stdout) >= 0 ? SIM_DONE : SIM_FAILED;
        }
        if (strcmp(words[i], "--version") == 0) {
            return printf("kartwheel-sim %s\n", kw_version()) > 0 ? SIM_DONE : SIM_FAILED;
        }
    }
    for (size_t i = 0; count > 1 && i < sizeof commands / sizeof commands[0]; i++) {
        if (strcmp(words[1], commands[i].name) == 0) {
            return run_command(&commands[i], words + 2);
        }
    }
    return run_command(&commands[0], words + (count > 0));
}
