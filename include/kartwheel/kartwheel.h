/// @file
/// Kartwheel: arcade vehicle physics. This header brings in the whole 3D core.
#ifndef KARTWHEEL_KARTWHEEL_H
#define KARTWHEEL_KARTWHEEL_H

#include "kartwheel/arcade.h"
#include "kartwheel/body.h"
#include "kartwheel/buoyancy.h"
#include "kartwheel/clock.h"
#include "kartwheel/convert.h"
#include "kartwheel/curve.h"
#include "kartwheel/draw.h"
#include "kartwheel/effects.h"
#include "kartwheel/error.h"
#include "kartwheel/events.h"
#include "kartwheel/fields.h"
#include "kartwheel/geometry.h"
#include "kartwheel/host.h"
#include "kartwheel/items.h"
#include "kartwheel/landing.h"
#include "kartwheel/pose.h"
#include "kartwheel/query.h"
#include "kartwheel/replay.h"
#include "kartwheel/rules.h"
#include "kartwheel/self_check.h"
#include "kartwheel/smoother.h"
#include "kartwheel/snapshot.h"
#include "kartwheel/surface.h"
#include "kartwheel/turn_plan.h"
#include "kartwheel/types.h"
#include "kartwheel/vehicle.h"
#include "kartwheel/water.h"
#include "kartwheel/world.h"

#endif
