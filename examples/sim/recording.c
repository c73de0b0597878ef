#include "recording.h"

#include <kartwheel/rally.h>
#include <kartwheel/ship.h>

int start_recording(const options *given, kw_world *world) {
    kw_error error;
    return given->paths[TO_RECORDING] == NULL ||
                   kw_world_start_recording(world, (uint32_t)given->snapshot_interval, &error) ==
                       KW_OK
               ? SIM_DONE
               : complain(SIM_FAILED, "%s", error.message);
}

int write_recording(kw_world *world, FILE *file) {
    if (file == NULL) {
        return SIM_DONE;
    }
    kw_error error = {KW_ERROR_MEMORY, "out of memory"};
    size_t size = 0;
    void *bytes =
        kw_world_save_recording(world, NULL, 0, &size, &error) == KW_OK ? malloc(size) : NULL;
    bool made =
        bytes != NULL && kw_world_save_recording(world, bytes, size, &size, &error) == KW_OK;
    if (made) {
        (void)fwrite(bytes, 1, size, file);
    }
    free(bytes);
    return made ? SIM_DONE : complain(SIM_FAILED, "%s", error.message);
}

// In growing pieces, as a pipe has no length to ask for.
static int read_all(playback *played, FILE *file, const char *path, size_t *size) {
    // No recording is longer.
    static const uint64_t longest = UINT64_C(1) << 32U;
    for (uint64_t room = 1U << 16U; !feof(file); room *= 2) {
        unsigned char *grown =
            room <= longest && room <= SIZE_MAX ? realloc(played->bytes, (size_t)room) : NULL;
        if (grown == NULL) {
            return complain(SIM_BAD_INPUT, "%s: is too large to be read", path);
        }
        played->bytes = grown;
        *size += fread(grown + *size, 1, (size_t)room - *size, file);
        if (ferror(file)) {
            return complain(SIM_BAD_INPUT, "%s: cannot be read: %s", path, strerror(errno));
        }
        if (*size >= strlen("KWRC") && memcmp(grown, "KWRC", strlen("KWRC")) != 0) {
            break; // The library says what is wrong with it.
        }
    }
    return SIM_DONE;
}

int start_playback(playback *played, const char *path, kw_world *world) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return complain(SIM_BAD_INPUT, "%s: cannot be read: %s", path, strerror(errno));
    }
    size_t size = 0;
    int status = read_all(played, file, path, &size);
    (void)fclose(file);
    kw_error error;
    if (status == SIM_DONE &&
        (kw_ship_enable(world, NULL, 0, &error) != KW_OK ||
         kw_rally_enable(world, &error) != KW_OK ||
         kw_replay_open(&played->replay, played->bytes, size, &error) != KW_OK ||
         kw_world_play(world, &played->replay, 0.0, &error) != KW_OK)) {
        return complain(SIM_BAD_INPUT, "%s: %s", path, error.message);
    }
    return status;
}
