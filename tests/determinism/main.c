// Plays a scene on one thread and on two, and prints, checks or writes its hash.
#include "determinism/scene.h"

#include "common/worker.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Sixteen hexadecimal digits.
typedef struct hash_text {
    char digits[17];
} hash_text;

static kw_status hash_scene(const scene_host *host, hash_text *hash, kw_error *error) {
    kw_hasher hasher = {0};
    KW_TRY(play_scene(host, &hasher, error));
    (void)snprintf(hash->digits, sizeof hash->digits, "%016" PRIx64, kw_hash_value(&hasher));
    return KW_OK;
}

static kw_status check_two_threads(const hash_text *expected, kw_error *error) {
    worker *second = worker_start();
    if (second == NULL) {
        return kw_fail(error, KW_ERROR_STATE, "cannot start a second thread");
    }
    hash_text hash;
    kw_status status = hash_scene(&(scene_host){worker_parallel_for, second}, &hash, error);
    worker_stop(second);
    if (status == KW_OK && strcmp(hash.digits, expected->digits) != 0) {
        return kw_fail(error, KW_ERROR_STATE, "one thread gives %s, but two give %s",
                       expected->digits, hash.digits);
    }
    return status;
}

static kw_status check_golden(const char *path, const hash_text *hash, kw_error *error) {
    hash_text golden = {"nothing"};
    FILE *file = fopen(path, "r");
    if (file != NULL) {
        (void)fread(golden.digits, 1, sizeof golden.digits - 1, file);
        (void)fclose(file);
    }
    if (strcmp(hash->digits, golden.digits) != 0) {
        return kw_fail(error, KW_ERROR_STATE,
                       "the scene gives %s, but %s holds %s. If the physics was meant to change, "
                       "run: cmake --build build --target goldens",
                       hash->digits, path, golden.digits);
    }
    return KW_OK;
}

static kw_status write_golden(const char *path, const hash_text *hash, kw_error *error) {
    FILE *file = fopen(path, "wb");
    if (file != NULL) {
        bool written = fprintf(file, "%s\n", hash->digits) > 0;
        if (fclose(file) == 0 && written) {
            return KW_OK;
        }
    }
    return kw_fail(error, KW_ERROR_IO, "cannot write %s", path);
}

static kw_status run(int argc, char **argv, kw_error *error) {
    bool checking = argc == 3 && strcmp(argv[1], "--check") == 0;
    bool writing = argc == 3 && strcmp(argv[1], "--write") == 0;
    if (argc != 1 && !checking && !writing) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "takes nothing, --check FILE or --write FILE");
    }
    hash_text hash;
    KW_TRY(hash_scene(&(scene_host){NULL, NULL}, &hash, error));
    KW_TRY(check_two_threads(&hash, error));
    (void)puts(hash.digits);
    if (checking) {
        return check_golden(argv[2], &hash, error);
    }
    return writing ? write_golden(argv[2], &hash, error) : KW_OK;
}

int main(int argc, char **argv) {
    kw_error error;
    if (run(argc, argv, &error) != KW_OK) {
        (void)fprintf(stderr, "%s: %s\n", argv[0], error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
