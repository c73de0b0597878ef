// What the reader of meshes needs of a scene's "surfaces".
#ifndef KW_DATA_JSON_SURFACES_H
#define KW_DATA_JSON_SURFACES_H

#include "data/json/scene.h"

#include "kartwheel/data.h"

// Gives `def` the materials that the scene names, if it names any.
void kw_use_scene_materials(const kw_scene *scene, kw_obj_def *def);
// Call with an OBJ that was read with those.
void kw_note_materials(kw_scene *scene, const kw_obj *obj);

#endif
