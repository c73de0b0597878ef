// A track's debug drawing.
#include "race/track.h"

enum {
    EDGE_COLOR = 0xffffff,
    CENTER_COLOR = 0x808080,
    LINE_COLOR = 0x30d060,
    START_COLOR = 0xffd030,
    CHECKPOINT_COLOR = 0x30b0ff
};

static void draw_across(const kw_track *track, const kw_drawer *drawer, double distance,
                        uint32_t color) {
    kw_section section = kw_track_blend(track, kw_track_station(track, distance));
    drawer->line(drawer->context, kw_section_point(&section, section.point.left),
                 kw_section_point(&section, -section.point.right), color);
}

static void draw_along(const kw_drawer *drawer, const kw_section *section, float from, float to,
                       uint32_t color) {
    drawer->line(drawer->context, kw_section_point(section, from),
                 kw_section_point(section + 1, to), color);
}

kw_status kw_track_draw(const kw_track *track, const kw_drawer *drawer, kw_error *error) {
    KW_TRY(kw_require(track, "track", error));
    KW_TRY(kw_require(drawer, "drawer", error));
    if (drawer->line == NULL) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "drawer.line is NULL");
    }
    for (uint32_t i = 0; i < track->pieces; i++) {
        const kw_section *s = &track->sections.items[i];
        draw_along(drawer, s, s[0].point.left, s[1].point.left, EDGE_COLOR);
        draw_along(drawer, s, -s[0].point.right, -s[1].point.right, EDGE_COLOR);
        draw_along(drawer, s, 0.0f, 0.0f, CENTER_COLOR);
        draw_along(drawer, s, s[0].line, s[1].line, LINE_COLOR);
    }
    draw_across(track, drawer, track->info.start, START_COLOR);
    for (uint32_t i = 0; i < track->info.checkpoint_count; i++) {
        draw_across(track, drawer, track->info.checkpoints[i], CHECKPOINT_COLOR);
    }
    if (!track->info.closed) {
        draw_across(track, drawer, track->info.finish, START_COLOR);
    }
    return KW_OK;
}
