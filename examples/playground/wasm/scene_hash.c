// Plays the determinism scene that it is linked with, for tools/goldens.ts.
#include "determinism/scene.h"

// Zero if the scene fails.
KW_API uint64_t scene_hash(void);

uint64_t scene_hash(void) {
    kw_hasher hasher = {0};
    kw_error error;
    bool played = play_scene(&(scene_host){NULL, NULL}, &hasher, &error) == KW_OK;
    return played ? kw_hash_value(&hasher) : 0;
}
