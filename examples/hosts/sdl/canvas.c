#include "canvas.h"

#include <kartwheel/pose.h>

#include <math.h>
#include <string.h>

#define NEAR_PLANE 0.1f

enum {
    SKY_COLOR = 0xb5d8f0
};

static kw_vec3 offset(kw_point from, kw_point to) {
    return (kw_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

static float dot(kw_vec3 a, kw_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static kw_vec3 cross(kw_vec3 a, kw_vec3 b) {
    return (kw_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static kw_vec3 between(kw_vec3 a, kw_vec3 b, float share) {
    return (kw_vec3){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                     a.z + (b.z - a.z) * share};
}

static uint32_t blend(uint32_t from, uint32_t to, float share) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float a = (float)(from >> shift & 0xff), b = (float)(to >> shift & 0xff);
        mixed |= (uint32_t)(a + (b - a) * share) << shift;
    }
    return mixed;
}

void canvas_clear(const canvas *it) {
    canvas_bar(it, 0, 0, it->width, it->height, SKY_COLOR);
    memset(it->nearness, 0, sizeof *it->nearness * (size_t)it->width * (size_t)it->height);
}

void canvas_bar(const canvas *it, int left, int top, int width, int height, uint32_t color) {
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            it->pixels[y * it->width + x] = color;
        }
    }
}

// The first pixel whose middle is at or past `at`, held within 0 to `limit`.
static int pixel_from(float at, int limit) {
    return (int)fminf(fmaxf(ceilf(at - 0.5f), 0.0f), (float)limit);
}

// Each corner is in pixels, with one over its depth as z, which is linear across the picture.
static void fill(const canvas *it, const kw_vec3 *corners, int count, uint32_t color, bool glassy) {
    float top = INFINITY, bottom = -INFINITY;
    for (int i = 0; i < count; i++) {
        top = fminf(top, corners[i].y);
        bottom = fmaxf(bottom, corners[i].y);
    }
    for (int y = pixel_from(top, it->height), stop = pixel_from(bottom, it->height); y < stop;
         y++) {
        float middle = (float)y + 0.5f;
        kw_vec3 left = {INFINITY, 0.0f, 0.0f}, right = {-INFINITY, 0.0f, 0.0f};
        for (int i = 0; i < count; i++) {
            kw_vec3 a = corners[i], b = corners[(i + 1) % count];
            if ((a.y <= middle) != (b.y <= middle)) {
                kw_vec3 edge = between(a, b, (middle - a.y) / (b.y - a.y));
                left = edge.x < left.x ? edge : left;
                right = edge.x > right.x ? edge : right;
            }
        }
        float slope = (right.z - left.z) / (right.x - left.x);
        int end = pixel_from(right.x, it->width);
        for (int x = pixel_from(left.x, it->width); x < end; x++) {
            int at = y * it->width + x;
            float nearness = left.z + slope * ((float)x + 0.5f - left.x);
            if (nearness > it->nearness[at]) {
                const uint32_t even = 0xfefefe;
                it->nearness[at] = nearness;
                it->pixels[at] = glassy ? ((it->pixels[at] & even) + (color & even)) / 2 : color;
            }
        }
    }
}

// Cuts off what is behind the near plane, which leaves at most four corners, and projects the rest.
static int project(const canvas *it, const kw_vec3 seen[3], kw_vec3 corners[4]) {
    int count = 0;
    for (int i = 0; i < 3; i++) {
        kw_vec3 a = seen[i], b = seen[(i + 1) % 3];
        if (a.z >= NEAR_PLANE) {
            corners[count++] = a;
        }
        if ((a.z >= NEAR_PLANE) != (b.z >= NEAR_PLANE)) {
            corners[count++] = between(a, b, (NEAR_PLANE - a.z) / (b.z - a.z));
        }
    }
    float half_width = 0.5f * (float)it->width, half_height = 0.5f * (float)it->height;
    float focal = half_height / tanf(0.5f * it->view.field_of_view);
    for (int i = 0; i < count; i++) {
        // The camera's +X is the left of the picture.
        kw_vec3 c = corners[i];
        corners[i] =
            (kw_vec3){half_width - focal * c.x / c.z, half_height - focal * c.y / c.z, 1.0f / c.z};
    }
    return count;
}

void canvas_triangle(const canvas *it, const kw_point corners[3], uint32_t color, bool glassy) {
    // Subtracting the camera's place in double keeps the picture steady far from the origin.
    kw_point eye = it->view.pose.position;
    kw_vec3 first = offset(eye, corners[0]);
    kw_vec3 normal = cross(offset(corners[0], corners[1]), offset(corners[0], corners[2]));
    float haze = dot(first, first) / (it->fog * it->fog);
    if (dot(normal, first) >= 0.0f || haze >= 1.0f) {
        return;
    }
    kw_quat q = it->view.pose.rotation, inverse = {-q.x, -q.y, -q.z, q.w};
    kw_vec3 seen[3], projected[4];
    for (int i = 0; i < 3; i++) {
        seen[i] = kw_quat_rotate(inverse, offset(eye, corners[i]));
    }
    const kw_vec3 sun = {0.48f, 0.8f, -0.36f};
    float shade = 0.4f * (1.0f - dot(normal, sun) / sqrtf(dot(normal, normal)));
    color = blend(blend(color, 0, fmaxf(shade, 0.0f)), SKY_COLOR, haze);
    fill(it, projected, project(it, seen, projected), color, glassy);
}

void canvas_box(const canvas *it, kw_pose pose, kw_vec3 size, uint32_t color) {
    // Bits 0, 1 and 2 of a corner's number choose its X, Y and Z.
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    kw_point corners[8];
    for (int i = 0; i < 8; i++) {
        kw_pose corner = kw_pose_at(size.x * ((i & 1) - 0.5), size.y * ((i >> 1 & 1) - 0.5),
                                    size.z * ((i >> 2) - 0.5), 0.0f);
        corners[i] = kw_pose_compose(&pose, &corner).position;
    }
    for (int i = 0; i < 6; i++) {
        const int *face = faces[i];
        kw_point fan[] = {corners[face[0]], corners[face[1]], corners[face[2]], corners[face[3]],
                          corners[face[0]]};
        canvas_triangle(it, fan, color, false);
        canvas_triangle(it, fan + 2, color, false);
    }
}
