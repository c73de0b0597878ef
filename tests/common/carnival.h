// A scene with some of everything that a world keeps: 8 vehicles of every model, on and round an
// island, with waves, surfaces, effects, rules, items, and things that come and go.
#ifndef KW_TESTS_CARNIVAL_H
#define KW_TESTS_CARNIVAL_H

#include "kartwheel/kartwheel.h"

enum {
    // Their handles are (i, 1). A ninth comes and goes.
    CARNIVAL_VEHICLES = 8
};

// `error` is never NULL in either.
kw_status carnival_build(kw_world *world, kw_error *error);

// Makes the calls that come before the next tick. They follow from the world alone, so the script
// goes wherever a restore takes that.
kw_status carnival_script(kw_world *world, kw_error *error);

#endif
