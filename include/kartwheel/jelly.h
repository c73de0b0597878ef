/// @file
/// Jelly: 2D soft bodies, and a car made of them, in a world of their own. This header brings in
/// all of it. +X is right, +Y is up, and angles and spins count anticlockwise.
#ifndef KARTWHEEL_JELLY_H
#define KARTWHEEL_JELLY_H

#include "kartwheel/jelly_body.h"
#include "kartwheel/jelly_car.h"
#include "kartwheel/jelly_query.h"
#include "kartwheel/jelly_replay.h"
#include "kartwheel/jelly_world.h"

#endif
