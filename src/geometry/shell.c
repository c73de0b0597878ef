#include "geometry/shell.h"

// A new vertex may bury old ones, so reaching the limit can take more steps than the limit.
#define MOST_STEPS (8 * KW_SHELL_VERTICES)

static kw_point area_of(const kw_shell *shell, const uint32_t corners[3]) {
    const kw_shell_point *points = shell->points;
    return kw_area_vector(points[corners[0]].at, points[corners[1]].at, points[corners[2]].at);
}

static bool is_outside(const kw_shell *shell, const uint32_t corners[3], uint32_t point) {
    kw_point n = area_of(shell, corners);
    kw_point d = kw_dsub(shell->points[point].at, shell->points[corners[0]].at);
    return (int64_t)n.x * (int64_t)d.x + (int64_t)n.y * (int64_t)d.y + (int64_t)n.z * (int64_t)d.z >
           0;
}

static void add_face(kw_shell *shell, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t slot = 0;
    while (slot < shell->face_count && shell->faces[slot].size > 0.0) {
        slot++;
    }
    shell->face_count = kw_max_u32(shell->face_count, slot + 1);
    kw_shell_face *face = &shell->faces[slot];
    *face = (kw_shell_face){.corners = {a, b, c}};
    kw_point area = area_of(shell, face->corners);
    face->normal = kw_dunit(area);
    face->size = kw_dlength(area);
}

// Finds the face that a point is furthest outside.
static void assign(const kw_shell *shell, kw_shell_point *point) {
    point->face = KW_NONE;
    point->height = shell->tolerance;
    for (uint32_t f = 0; f < shell->face_count; f++) {
        double height = kw_shell_height(shell, &shell->faces[f], point->at);
        if (shell->faces[f].size > 0.0 && height > point->height) {
            point->face = f;
            point->height = height;
        }
    }
}

bool kw_shell_holds(const kw_shell *shell, kw_point point) {
    kw_shell_point trial = {.at = point};
    assign(shell, &trial);
    return trial.face == KW_NONE;
}

uint32_t kw_shell_face_along(const kw_shell *shell, uint32_t from, uint32_t to, uint32_t *apex) {
    for (uint32_t f = 0; f < shell->face_count; f++) {
        const uint32_t *corners = shell->faces[f].corners;
        for (uint32_t k = 0; k < 3; k++) {
            if (corners[k] == from && corners[(k + 1) % 3] == to && shell->faces[f].size > 0.0) {
                *apex = corners[(k + 2) % 3];
                return f;
            }
        }
    }
    return KW_NONE;
}

// The point furthest from the point, line or plane through `base` that the unit vectors span. They
// are at right angles, or zero. `away` gets the shortest way from there to it.
static uint32_t furthest_from(const kw_shell *shell, kw_point base, kw_point u, kw_point v,
                              kw_point *away) {
    uint32_t best = 0;
    *away = (kw_point){0};
    for (uint32_t i = 0; i < shell->point_count; i++) {
        kw_point d = kw_dsub(shell->points[i].at, base);
        d = kw_dadd_scaled(kw_dadd_scaled(d, u, -kw_ddot(d, u)), v, -kw_ddot(d, v));
        if (kw_ddot(d, d) > kw_ddot(*away, *away)) {
            best = i;
            *away = d;
        }
    }
    return best;
}

static bool start_tetrahedron(kw_shell *shell) {
    const kw_point none = {0};
    kw_point along, across, up;
    uint32_t a = furthest_from(shell, none, none, none, &along);
    kw_point base = shell->points[a].at;
    uint32_t b = furthest_from(shell, base, none, none, &along);
    uint32_t c = furthest_from(shell, base, kw_dunit(along), none, &across);
    uint32_t d = furthest_from(shell, base, kw_dunit(along), kw_dunit(across), &up);
    if (kw_dlength(across) <= shell->tolerance || kw_dlength(up) <= shell->tolerance) {
        return false;
    }
    bool inside_out = is_outside(shell, (const uint32_t[]){a, b, c}, d);
    uint32_t second = inside_out ? c : b, third = inside_out ? b : c;
    shell->face_count = 0;
    add_face(shell, a, second, third);
    add_face(shell, second, a, d);
    add_face(shell, third, second, d);
    add_face(shell, a, third, d);
    return true;
}

// Replaces the faces that `eye` sees with a fan from their rim to it. Returns the vertex count.
static uint32_t add_vertex(kw_shell *shell, uint32_t eye) {
    bool seen[KW_SHELL_FACES] = {false};
    uint32_t old_count = shell->face_count, kept = 0;
    for (uint32_t f = 0; f < old_count; f++) {
        if (shell->faces[f].size > 0.0) {
            seen[f] = is_outside(shell, shell->faces[f].corners, eye);
            kept += seen[f] ? 0U : 1U;
        }
    }
    uint32_t rim[KW_SHELL_VERTICES][2], rim_count = 0;
    for (uint32_t f = 0; f < old_count; f++) {
        for (uint32_t k = 0; seen[f] && k < 3; k++) {
            uint32_t from = shell->faces[f].corners[k], to = shell->faces[f].corners[(k + 1) % 3];
            uint32_t apex, beyond = kw_shell_face_along(shell, to, from, &apex);
            if (beyond != KW_NONE && !seen[beyond]) {
                rim[rim_count][0] = from;
                rim[rim_count++][1] = to;
            }
        }
    }
    for (uint32_t f = 0; f < old_count; f++) {
        shell->faces[f].size = seen[f] ? 0.0 : shell->faces[f].size;
    }
    for (uint32_t i = 0; i < rim_count; i++) {
        add_face(shell, rim[i][0], rim[i][1], eye);
    }
    for (uint32_t i = 0; i < shell->point_count; i++) {
        if (shell->points[i].face != KW_NONE && seen[shell->points[i].face]) {
            assign(shell, &shell->points[i]);
        }
    }
    // Euler's formula, for a closed surface of triangles.
    return (kept + rim_count) / 2 + 2;
}

static uint32_t furthest_outside(const kw_shell *shell) {
    uint32_t best = KW_NONE;
    double most = shell->tolerance;
    for (uint32_t i = 0; i < shell->point_count; i++) {
        if (shell->points[i].height > most) {
            best = i;
            most = shell->points[i].height;
        }
    }
    return best;
}

bool kw_shell_wrap(kw_shell *shell, uint32_t most) {
    if (!start_tetrahedron(shell)) {
        return false;
    }
    for (uint32_t i = 0; i < shell->point_count; i++) {
        assign(shell, &shell->points[i]);
    }
    for (uint32_t step = 0; step < MOST_STEPS; step++) {
        uint32_t eye = furthest_outside(shell);
        if (eye == KW_NONE || add_vertex(shell, eye) >= most) {
            break;
        }
    }
    return true;
}
