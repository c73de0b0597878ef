/// @file
/// kartwheel::data: all of it that needs no other library. json.h and scene.h need Jansson.
#ifndef KARTWHEEL_DATA_H
#define KARTWHEEL_DATA_H

#include "kartwheel/centerline.h"
#include "kartwheel/fit.h"
#include "kartwheel/height_map.h"
#include "kartwheel/obj.h"
#include "kartwheel/print.h"

#endif
