/// @file
/// The race and the cameras of a scene, which runs both between its ticks.
#ifndef KARTWHEEL_SCENE_RACE_H
#define KARTWHEEL_SCENE_RACE_H

#include "kartwheel/camera.h"
#include "kartwheel/race.h"
#include "kartwheel/scene.h"

typedef struct kw_scene_racer {
    /// It lives as long as the scene.
    const char *name;
    /// Its `racer` is the actor's index.
    kw_standing standing;
    kw_progress progress;
} kw_scene_racer;

/// Reads who was in `place`, from 0 for the leader, as the last tick began. A scene with a "race"
/// has a place for each vehicle. Any other place gives KW_ERROR_ARGUMENT.
KW_API kw_status kw_scene_read_racer(const kw_scene *scene, uint32_t place, kw_scene_racer *racer,
                                     kw_error *error);

/// The camera that the file gives `vehicle`, for kw_camera_read, or NULL. It lives as long as the
/// scene, and its def may be changed.
KW_API kw_camera *kw_scene_camera(kw_scene *scene, kw_vehicle vehicle);

#endif
