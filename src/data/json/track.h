// What the "track" section offers to those that race on it.
#ifndef KW_DATA_JSON_TRACK_H
#define KW_DATA_JSON_TRACK_H

#include "data/json/scene.h"

#include "kartwheel/race.h"

// NULL if the scene has none.
const kw_track *kw_scene_track(const kw_scene *scene);

#endif
