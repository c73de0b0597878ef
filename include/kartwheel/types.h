/// @file
/// The values that every other header uses: vectors, poses, handles and the allocator.
///
/// Units are metres, kilograms, seconds and radians. Axes are right-handed with +Y up and +Z
/// forward, so +X is the driver's left.
#ifndef KARTWHEEL_TYPES_H
#define KARTWHEEL_TYPES_H

#include <stddef.h>
#include <stdint.h>

#define KW_VERSION_MAJOR 1
#define KW_VERSION_MINOR 0
#define KW_VERSION_PATCH 0

/// Starts the declaration of every public function.
#ifdef __cplusplus
#define KW_API extern "C" KW_VISIBLE
#else
#define KW_API extern KW_VISIBLE
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define KW_VISIBLE __attribute__((visibility("default")))
#else
#define KW_VISIBLE
#endif

/// Room for a name, with its terminating zero.
#define KW_NAME_SIZE 64

typedef struct kw_vec2 {
    float x, y;
} kw_vec2;

/// A direction, a velocity or an offset.
typedef struct kw_vec3 {
    float x, y, z;
} kw_vec3;

/// A place in the world, in metres. Each coordinate is within KW_MAX_COORDINATE of zero.
typedef struct kw_point {
    double x, y, z;
} kw_point;

#define KW_MAX_COORDINATE 1e7

/// A rotation. Any length but zero is accepted, and normalised on the way in.
typedef struct kw_quat {
    float x, y, z, w;
} kw_quat;

typedef struct kw_pose {
    kw_point position;
    kw_quat rotation;
} kw_pose;

/// A simulation. See world.h.
typedef struct kw_world kw_world;

/// A body in one world. A generation of zero is the null handle.
typedef struct kw_body {
    uint32_t index, generation;
} kw_body;

/// A vehicle in one world. A generation of zero is the null handle.
typedef struct kw_vehicle {
    uint32_t index, generation;
} kw_vehicle;

/// Where memory comes from. All zero means malloc and free.
typedef struct kw_allocator {
    /// Returns memory aligned as malloc's is, or NULL. `size` is never zero.
    void *(*allocate)(void *context, size_t size);
    /// Takes back a block, with the size that it was asked for.
    void (*release)(void *context, void *block, size_t size);
    void *context;
} kw_allocator;

/// The version of the linked library, as "major.minor.patch". The text lives for ever.
KW_API const char *kw_version(void);

#endif
