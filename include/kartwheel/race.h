/// @file
/// Racing: a track, the road along it, laps, and a driver. This header brings in all four.
#ifndef KARTWHEEL_RACE_H
#define KARTWHEEL_RACE_H

#include "kartwheel/driver.h"
#include "kartwheel/progress.h"
#include "kartwheel/road.h"
#include "kartwheel/track.h"

#endif
