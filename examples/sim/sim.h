// What the parts of kartwheel-sim share.
#ifndef KARTWHEEL_SIM_H
#define KARTWHEEL_SIM_H

#include "../common/output.h"

#include <kartwheel/data.h>
#include <kartwheel/kartwheel.h>
#include <kartwheel/scene.h>

// The exit statuses. Functions that return an int return one of these.
enum {
    SIM_DONE = 0,
    SIM_FAILED = 1,
    SIM_BAD_INPUT = 2
};

// The files that a command may write.
enum {
    TO_CSV,
    TO_EVENTS,
    TO_SVG,
    TO_RECORDING,
    TO_OUTPUT,
    OUTPUT_COUNT
};

typedef struct options {
    // The scene, vehicle file or preset.
    const char *input;
    // NULL where none was asked for.
    const char *paths[OUTPUT_COUNT];
    // The recording to play in place of the scene's script, or NULL.
    const char *replay;
    double frame_ms, jitter_ms, threads, snapshot_interval;
    bool whole, pack, explain;
} options;

// The commands. main() opens `outputs`, and puts them in place if the command succeeds.
int run_scene(const options *given, output outputs[OUTPUT_COUNT]);
int check_rules(const options *given, output outputs[OUTPUT_COUNT]);
int road_test(const options *given, output outputs[OUTPUT_COUNT]);
int save_scene(const options *given, output outputs[OUTPUT_COUNT]);
int save_tuning(const options *given, output outputs[OUTPUT_COUNT]);
int write_schema(const options *given, output outputs[OUTPUT_COUNT]);
int write_reference(const options *given, output outputs[OUTPUT_COUNT]);

// Each prints one line on standard error, and returns the exit status.
int complain(int status, const char *format, ...);
int refuse_input(const kw_error *error);

// Whether the user has asked to stop, as with Ctrl-C.
bool interrupted(void);
bool uses_standard_output(const output outputs[OUTPUT_COUNT]);

// Loads the scene. NULL, with the exit status, if it is bad or an output would overwrite a file
// that it names.
kw_scene *open_scene(const options *given, const kw_scene_def *def, int *status);
// A preset by its name, or else a file.
kw_tuning *open_tuning(const char *input, kw_error *error);

double length_of(kw_vec3 v);

#endif
