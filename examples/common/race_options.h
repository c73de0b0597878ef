// The command line of the race.
#ifndef KARTWHEEL_EXAMPLES_RACE_OPTIONS_H
#define KARTWHEEL_EXAMPLES_RACE_OPTIONS_H

#include "output.h"

#include "circuit.h"

static const char usage[] =
    "Usage: race [CIRCUIT.csv] [options]\n"
    "\n"
    "Races 8 AI drivers, prints their lap times, and draws their lines, coloured by speed.\n"
    "With no file the circuit is " CIRCUIT_NAME ". A file has one row for each point of the\n"
    "centre line, seen from above, in metres: x, y, width to the right, width to the left.\n"
    "\n"
    "  --laps N         1 to 100 (default: enough for 3 km, at most 3)\n"
    "  --preset NAME    kart (default), buggy, truck, bike or tank\n"
    "  --skill S        of every driver, 0 to 1 (default: from 0.65 in front to 1 at the back)\n"
    "  --plain          no boost pads and no items\n"
    "  --output FILE    the SVG picture (default: race.svg; - for standard output)\n"
    "  --open           race once from the file's first point to its last\n"
    "  --closed         join its last point to its first (default: if they are near)\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 if all finish, 2 for a bad option or circuit, 1 for anything else.\n";

enum {
    MAX_LAPS = 100
};

typedef struct options {
    const char *circuit, *output;
    int32_t preset;
    // Each is -1 unless it was given.
    int laps, closed;
    float skill;
    bool is_plain;
} options;

static inline bool refuse(const char *option, const char *expected, const char *found) {
    (void)fprintf(stderr, "race: %s: expected %s, found \"%s\". Try --help.\n", option, expected,
                  found);
    return false;
}

static inline bool take_laps(options *chosen, const char *value) {
    char *end = NULL;
    long laps = strtol(value, &end, 10);
    if (*end != '\0' || laps < 1 || laps > MAX_LAPS) {
        return refuse("--laps", "a whole number from 1 to 100", value);
    }
    chosen->laps = (int)laps;
    return true;
}

static inline bool take_skill(options *chosen, const char *value) {
    char *end = NULL;
    chosen->skill = strtof(value, &end);
    return (end != value && *end == '\0' && chosen->skill >= 0.0f && chosen->skill <= 1.0f) ||
           refuse("--skill", "a number from 0 to 1", value);
}

static inline bool take_preset(options *chosen, const char *value) {
    static const int32_t presets[] = {KW_PRESET_KART, KW_PRESET_BUGGY, KW_PRESET_TRUCK,
                                      KW_PRESET_BIKE, KW_PRESET_TANK};
    for (size_t i = 0; i < sizeof presets / sizeof presets[0]; i++) {
        if (strcmp(value, kw_vehicle_preset_name(presets[i])) == 0) {
            chosen->preset = presets[i];
            return true;
        }
    }
    return refuse("--preset", "kart, buggy, truck, bike or tank", value);
}

// The value of `--name VALUE` or `--name=VALUE`, or NULL if `**argument` is not that option.
static inline const char *value_of(char ***argument, const char *name) {
    size_t length = strlen(name);
    if (strncmp(**argument, name, length) != 0) {
        return NULL;
    }
    const char *rest = **argument + length;
    if (*rest == '\0') {
        return (*argument)[1] != NULL ? *++*argument : "";
    }
    return *rest == '=' ? rest + 1 : NULL;
}

static inline bool take_argument(options *chosen, char ***argument) {
    const char *word = **argument;
    const char *value = value_of(argument, "--laps");
    if (value != NULL) {
        return take_laps(chosen, value);
    }
    value = value_of(argument, "--preset");
    if (value != NULL) {
        return take_preset(chosen, value);
    }
    value = value_of(argument, "--output");
    if (value != NULL) {
        chosen->output = value;
        return *value != '\0' || refuse("--output", "a file name", value);
    }
    value = value_of(argument, "--skill");
    if (value != NULL) {
        return take_skill(chosen, value);
    }
    if (strcmp(word, "--plain") == 0) {
        chosen->is_plain = true;
        return true;
    }
    if (strcmp(word, "--open") == 0 || strcmp(word, "--closed") == 0) {
        chosen->closed = strcmp(word, "--closed") == 0;
        return true;
    }
    if (word[0] == '-' || chosen->circuit != NULL) {
        return refuse("arguments", "one circuit and known options", word);
    }
    chosen->circuit = word;
    return true;
}

#endif
