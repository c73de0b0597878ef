// What a scene's drivers and pilots see: every vehicle, read at one moment so that none decides
// from another's choice.
#ifndef KW_DATA_JSON_RIVALS_H
#define KW_DATA_JSON_RIVALS_H

#include "data/json/scene.h"

#include "kartwheel/vehicle.h"

typedef KW_ARRAY(kw_vehicle_state) kw_rivals;

kw_status kw_read_rivals(kw_scene *scene, kw_rivals *rivals, kw_error *error);

// The actor's place among them, or KW_NONE if its vehicle is gone.
uint32_t kw_find_rival(const kw_rivals *rivals, const kw_scene_entry *actor);

#endif
