// The presets of every 3D model behind one struct, for tests that hold for them all.
#ifndef KW_TESTS_ANY_MODEL_H
#define KW_TESTS_ANY_MODEL_H

#include "support/rig.h"

#include "kartwheel/rally.h"
#include "kartwheel/ship.h"

// The arcade presets keep their numbers, and these follow them.
enum {
    ANY_SKIMMER = KW_PRESET_HOVER_RACER + 1,
    ANY_STARFIGHTER,
    ANY_RALLY,
    ANY_PRESETS
};

typedef struct any_def {
    const char *name;
    // Says which member of `as` is in use.
    const kw_field_table *fields;
    union {
        kw_vehicle_def arcade;
        kw_ship_def ship;
        kw_rally_def rally;
    } as;
} any_def;

any_def any_preset(uint32_t preset);
kw_vehicle any_create(kw_world *world, const any_def *def, kw_pose pose, kw_error *error);
kw_status any_get_def(const kw_world *world, kw_vehicle vehicle, any_def *def, kw_error *error);
kw_status any_set_def(kw_world *world, kw_vehicle vehicle, const any_def *def, kw_error *error);

// Lets the world restore a snapshot of any model.
void any_enable(kw_world *world);

#endif
