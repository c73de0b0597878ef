// The command line and the tables of every benchmark program.
#include "base/error.h"

#include "bench/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: %s [SCENE...] [OPTION...]\n"
    "Runs the scenes named, or all. \"crowd\" names crowd-16, crowd-256 and so on.\n"
    "  --list        name the scenes and their contenders\n"
    "  --only NAME   run only this contender; may be repeated\n"
    "  --rounds N    timed runs of each contender (5)\n"
    "  --ticks N     ticks in a run (600)\n"
    "  --smoke       a few ticks of the first scene, to see that it runs\n";

enum {
    MAX_NAMES = 32,
    MAX_NUMBER = 1000000
};

typedef struct name_list {
    const char *names[MAX_NAMES];
    size_t count;
} name_list;

struct bench_options {
    name_list scenes, contenders;
    uint32_t rounds, ticks;
    bool listing, smoke;
    uint32_t scenes_run;
};

void bench_require(bool succeeded, const kw_error *error) {
    if (!succeeded) {
        (void)fprintf(stderr, "bench: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

void *bench_allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    bench_require(block != NULL, &(kw_error){KW_ERROR_MEMORY, "out of memory"});
    return block;
}

// An empty list picks everything, and a name picks all that it leads up to a hyphen.
static bool picks(const name_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        size_t length = strlen(list->names[i]);
        if (strncmp(name, list->names[i], length) == 0 &&
            (name[length] == '\0' || name[length] == '-')) {
            return true;
        }
    }
    return list->count == 0;
}

static void print_heading(const bench_options *options, const bench_scene *scene) {
    printf("\n%s: microseconds of %s time for each %s in a tick; median of %u runs of %u ticks\n",
           scene->name, scene->wall_time ? "wall" : "CPU", scene->thing, (unsigned)options->rounds,
           (unsigned)options->ticks);
    printf("%-16s %9s %7s %15s %6s", "", "cost", "ratio", "(range)", "spike");
    for (size_t i = 0; i < BENCH_MAX_FACTS && scene->facts[i] != NULL; i++) {
        printf(" %10s", scene->facts[i]);
    }
    printf("\n");
    (void)fflush(stdout);
}

static void print_row(const bench_scene *scene, const char *name, const bench_result *result) {
    char ratio[32] = "-", range[64] = "";
    if (result->ratio > 0.0) {
        (void)snprintf(ratio, sizeof ratio, "%.3f", result->ratio);
        (void)snprintf(range, sizeof range, "(%.3f-%.3f)", result->least_ratio,
                       result->greatest_ratio);
    }
    printf("%-16s %9.3f %7s %15s %6.1f", name, 1e6 * result->seconds / scene->count, ratio, range,
           result->spike);
    for (size_t i = 0; i < BENCH_MAX_FACTS && scene->facts[i] != NULL; i++) {
        printf(" %10.*f", result->facts[i] < 100.0 ? 3 : 0, result->facts[i]);
    }
    printf("\n");
}

static void list_scene(const bench_scene *scene) {
    printf("%s:", scene->name);
    for (size_t i = 0; i < BENCH_MAX_CONTENDERS && scene->contenders[i].name != NULL; i++) {
        printf(" %s%s", scene->contenders[i].name,
               scene->contenders[i].engine == NULL ? " (not built)" : "");
    }
    printf("\n");
}

static void measure_scene(const bench_options *options, const bench_scene *scene) {
    print_heading(options, scene);
    bench_result results[BENCH_MAX_CONTENDERS];
    bench_measure(scene, options->rounds, options->ticks, results);
    for (size_t i = 0; i < BENCH_MAX_CONTENDERS; i++) {
        if (scene->contenders[i].engine != NULL) {
            print_row(scene, scene->contenders[i].name, &results[i]);
        }
    }
}

void bench_run(bench_options *options, const bench_scene *scene) {
    bench_scene picked = *scene;
    bool any = false;
    for (size_t i = 0; i < BENCH_MAX_CONTENDERS && scene->contenders[i].name != NULL; i++) {
        if (!picks(&options->contenders, scene->contenders[i].name)) {
            picked.contenders[i].engine = NULL;
        }
        any = any || picked.contenders[i].engine != NULL;
    }
    if (!any || !picks(&options->scenes, scene->name) ||
        (options->smoke && options->scenes_run > 0)) {
        return;
    }
    options->scenes_run++;
    if (options->listing) {
        list_scene(scene);
    } else {
        measure_scene(options, &picked);
    }
}

static kw_status add_name(name_list *list, const char *name, kw_error *error) {
    if (list->count == MAX_NAMES) {
        return kw_fail(error, KW_ERROR_CAPACITY, "at most %d names may be given", MAX_NAMES);
    }
    list->names[list->count++] = name;
    return KW_OK;
}

static kw_status read_number(const char *option, const char *text, uint32_t *number,
                             kw_error *error) {
    char *end;
    long value = strtol(text, &end, 10);
    if (*end != '\0' || value < 1 || value > MAX_NUMBER) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "%s is \"%s\", but must be a whole number from 1 to %d", option, text,
                       MAX_NUMBER);
    }
    *number = (uint32_t)value;
    return KW_OK;
}

// `words` ends in NULL.
static kw_status read_options(char **words, bench_options *options, kw_error *error) {
    for (; *words != NULL; words++) {
        const char *word = *words;
        bool has_value = words[1] != NULL;
        if (strcmp(word, "--list") == 0) {
            options->listing = true;
        } else if (strcmp(word, "--smoke") == 0) {
            options->smoke = true;
            options->rounds = 1;
            options->ticks = 10;
        } else if (strcmp(word, "--only") == 0 && has_value) {
            KW_TRY(add_name(&options->contenders, *++words, error));
        } else if (strcmp(word, "--rounds") == 0 && has_value) {
            KW_TRY(read_number(word, *++words, &options->rounds, error));
        } else if (strcmp(word, "--ticks") == 0 && has_value) {
            KW_TRY(read_number(word, *++words, &options->ticks, error));
        } else if (word[0] != '-') {
            KW_TRY(add_name(&options->scenes, word, error));
        } else {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "%s is not an option, or lacks its value: try --help", word);
        }
    }
    return KW_OK;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        printf(usage, argv[0]);
        return EXIT_SUCCESS;
    }
    bench_options options = {.rounds = 5, .ticks = 600};
    kw_error error;
    bench_require(read_options(argv + 1, &options, &error) == KW_OK, &error);
    bench_main(&options);
    bench_require(options.scenes_run > 0,
                  &(kw_error){KW_ERROR_ARGUMENT, "no scene has those names: try --list"});
    return EXIT_SUCCESS;
}
