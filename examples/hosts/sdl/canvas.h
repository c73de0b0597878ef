// Flat-shaded triangles with a depth buffer, in software, so that the game needs no graphics API.
#ifndef SPLIT_SCREEN_CANVAS_H
#define SPLIT_SCREEN_CANVAS_H

#include <kartwheel/camera.h>

#include <stdbool.h>

// One player's part of the picture.
typedef struct canvas {
    // Each is `width` by `height`, row by row. A pixel is 0xRRGGBB.
    uint32_t *pixels;
    float *nearness;
    int width, height;
    kw_camera_view view;
    // The distance at which everything has faded into the sky.
    float fog;
} canvas;

void canvas_clear(const canvas *it);

// Its corners run counter-clockwise from its front, and it has no back. A `glassy` one lets half
// of what is behind it through, and so is drawn last.
void canvas_triangle(const canvas *it, const kw_point corners[3], uint32_t color, bool glassy);

void canvas_box(const canvas *it, kw_pose pose, kw_vec3 size, uint32_t color);

// In pixels, over everything else.
void canvas_bar(const canvas *it, int left, int top, int width, int height, uint32_t color);

#endif
