/// @file
/// Scenes: a world, what is in it and a script of inputs, from one JSON file. Like json.h, whose
/// rules for text hold here too, it needs Jansson. A scene belongs to the thread that has its
/// world.
#ifndef KARTWHEEL_SCENE_H
#define KARTWHEEL_SCENE_H

#include "kartwheel/jelly_world.h"
#include "kartwheel/json.h"
#include "kartwheel/world.h"

#define KW_MAX_SCENE_BODIES 100000
#define KW_MAX_SCENE_VEHICLES 10000

typedef struct kw_scene kw_scene;

/// What the game brings to a scene's world. Each member is optional, and is as in kw_world_def.
typedef struct kw_scene_def {
    uint32_t size;
    kw_allocator allocator;
    kw_parallel_for *parallel_for;
    void *parallel_context;
    /// Runs before the scene's script does. The world's own `on_tick` is the scene's: leave it.
    kw_tick_callback *on_tick;
    void *tick_context;
} kw_scene_def;

KW_API kw_scene_def kw_scene_defaults(void);

/// Reads the file at the UTF-8 `path`, and builds its world. `def` may be NULL.
KW_API kw_scene *kw_scene_load(const char *path, const kw_scene_def *def, kw_error *error);

/// The same from memory. Messages name `path`, and the scene's files are found relative to it. If
/// it is NULL the scene may use only files that are packed into it, which suits text from a
/// stranger.
KW_API kw_scene *kw_scene_parse(const void *text, size_t text_size, const char *path,
                                const kw_scene_def *def, kw_error *error);

/// Frees the scene and its world. NULL is ignored.
KW_API void kw_scene_destroy(kw_scene *scene);

typedef struct kw_scene_info {
    /// Step it or advance it: the script runs between its ticks. It lives as long as the scene.
    kw_world *world;
    /// NULL unless the file has "jelly". Each tick of `world` runs one of this, so do not step it.
    kw_jelly *jelly;
    /// How many ticks the file's `seconds` come to.
    uint64_t ticks;
    /// The things that it names, in the order of their making.
    uint32_t actors;
} kw_scene_info;

/// Also reports the first failure, if any, that the script met between ticks.
KW_API kw_status kw_scene_read(const kw_scene *scene, kw_scene_info *info, kw_error *error);

/// One body or vehicle of a scene, at the last tick.
typedef struct kw_scene_actor {
    /// It lives as long as the scene.
    const char *name;
    kw_pose pose;
    kw_vec3 velocity;
    kw_vec3 angular_velocity;
    kw_body body;
    /// Null unless it is a vehicle.
    kw_vehicle vehicle;
    /// Null unless it is in the jelly world, which is the plane z = 0. A car's is its chassis.
    kw_jelly_body jelly_body;
    /// 0 if the file made it static.
    int32_t moves;
    /// Wheels that carry load.
    int32_t grounded;
} kw_scene_actor;

/// Gives KW_ERROR_HANDLE once the actor's body has been destroyed.
KW_API kw_status kw_scene_read_actor(const kw_scene *scene, uint32_t index, kw_scene_actor *actor,
                                     kw_error *error);

/// The name of `body`, even after it is destroyed, or "" if the scene did not make it.
KW_API const char *kw_scene_name(const kw_scene *scene, kw_body body);
KW_API const char *kw_scene_jelly_name(const kw_scene *scene, kw_jelly_body body);

/// The path of each file that the scene read from disk besides its own, then NULL: those to watch
/// for changes. It lives as long as the scene.
KW_API const char *kw_scene_file(const kw_scene *scene, uint32_t index);

/// Add it to a scene's KW_SAVE_ value to copy the files that the scene names into it, as they are
/// now. The result is one file that replays anywhere.
#define KW_SAVE_PACKED 2

/// Writes the scene from its start, with the defs that its world, bodies and vehicles have now.
/// Shapes stay as the file gave them, and comments are not kept. `style` is a KW_SAVE_ value.
/// `folder`, unless NULL, goes in front of each relative path, for a copy that is kept elsewhere.
KW_API kw_status kw_scene_save(const kw_scene *scene, int32_t style, const char *folder,
                               char *buffer, size_t capacity, size_t *size, kw_error *error);

#endif
