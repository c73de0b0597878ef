// Messages, and the little that differs between systems.
#include "sim.h"

#include <math.h>
#include <stdarg.h>

int complain(int status, const char *format, ...) {
    char message[2 * KW_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (char *next = message; *next != '\0'; next++) {
        *next = (char)((unsigned char)*next < ' ' ? ' ' : *next);
    }
    (void)fprintf(stderr, "kartwheel-sim: %s\n", message);
    return status;
}

int refuse_input(const kw_error *error) {
    return complain(error->status == KW_ERROR_MEMORY ? SIM_FAILED : SIM_BAD_INPUT, "%s",
                    error->message);
}

bool uses_standard_output(const output outputs[OUTPUT_COUNT]) {
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        if (outputs[i].file == stdout) {
            return true;
        }
    }
    return false;
}

static int check_overwriting(const options *given, const kw_scene *scene) {
    const char *path = NULL;
    for (uint32_t file = 0; (path = kw_scene_file(scene, file)) != NULL; file++) {
        for (size_t i = 0; i < OUTPUT_COUNT; i++) {
            if (given->paths[i] != NULL && same_file(given->paths[i], path)) {
                return complain(SIM_BAD_INPUT, "%s: %s reads this file, so it cannot be an output",
                                given->paths[i], given->input);
            }
        }
    }
    return SIM_DONE;
}

kw_scene *open_scene(const options *given, const kw_scene_def *def, int *status) {
    kw_error error;
    kw_scene *scene = kw_scene_load(given->input, def, &error);
    *status = scene != NULL ? check_overwriting(given, scene) : refuse_input(&error);
    if (*status != SIM_DONE) {
        kw_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

kw_tuning *open_tuning(const char *input, kw_error *error) {
    kw_tuning *preset = kw_tuning_create(input, NULL, error);
    struct stat file;
    bool is_path = strpbrk(input, "./\\") != NULL || stat(input, &file) == 0;
    return preset == NULL && is_path ? kw_tuning_load(input, NULL, error) : preset;
}

double length_of(kw_vec3 v) {
    return sqrt((double)v.x * (double)v.x + (double)v.y * (double)v.y + (double)v.z * (double)v.z);
}
