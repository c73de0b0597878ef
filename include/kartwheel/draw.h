/// @file
/// Debug drawing, as coloured lines handed to the game.
#ifndef KARTWHEEL_DRAW_H
#define KARTWHEEL_DRAW_H

#include "kartwheel/error.h"

/// Bits that choose what is drawn.
enum {
    KW_DRAW_STATIC = 1,   ///< The shapes of static bodies.
    KW_DRAW_MOVING = 2,   ///< The shapes of all other bodies.
    KW_DRAW_BOUNDS = 4,   ///< The boxes that the broad phase uses.
    KW_DRAW_CONTACTS = 8, ///< Contact points and normals.
    KW_DRAW_CASTS = 16,   ///< The casts that vehicles will make in the next tick.
    KW_DRAW_WHEELS = 32,  ///< Wheels and their travel.
    KW_DRAW_ITEMS = 64,   ///< The ground that an item hugs, its owner and its target.
    KW_DRAW_WATER = 128,  ///< Pools, buoyancy boxes, and the surface round each body.
    KW_DRAW_FORCES = 256, ///< The load on each wheel, and the pull of the tyres.
    /// What a model shows of itself: a landing arc, a ship's ways to recover, a rally car's
    /// springs.
    KW_DRAW_MODELS = 512,
    KW_DRAW_VEHICLES = KW_DRAW_WHEELS | KW_DRAW_FORCES | KW_DRAW_MODELS,
    KW_DRAW_ALL = 0x7fffffff
};

typedef struct kw_drawer {
    /// `color` is 0xRRGGBB. It must not change the world.
    void (*line)(void *context, kw_point from, kw_point to, uint32_t color);
    void *context;
    /// KW_DRAW_ bits.
    uint32_t layers;
} kw_drawer;

KW_API kw_status kw_world_draw(const kw_world *world, const kw_drawer *drawer, kw_error *error);

#endif
