// A picture of a race, as SVG: the track from above, the lines driven coloured by speed, and the
// standings. The world's X runs to the right and its Z down the page, so nothing is mirrored.
#ifndef KARTWHEEL_EXAMPLES_RACE_PLOT_H
#define KARTWHEEL_EXAMPLES_RACE_PLOT_H

#include "output.h"

#include <kartwheel/kartwheel.h>
#include <kartwheel/race.h>

#include <math.h>

typedef struct plot_sample {
    double x, z;
    float speed;
    bool is_drifting;
} plot_sample;

// A boost pad or an item box.
typedef struct plot_mark {
    double distance;
    float offset;
    bool is_pad;
} plot_mark;

// One row of the standings, and the line that it drove.
typedef struct plot_entry {
    const char *name;
    char time[32], best_lap[32];
    const plot_sample *samples;
    size_t count;
} plot_entry;

enum {
    PLOT_WIDTH = 1280,
    PLOT_HEIGHT = 800,
    PLOT_MARGIN = 48,
    PLOT_MAP_TOP = 120,
    PLOT_MAP_BOTTOM = 730,
    PLOT_PANEL = 1000, // Where the standings begin.
    PLOT_SHADES = 32
};

#define PLOT_DRIFT_COLOR "#1f8fb8"

typedef struct plot {
    FILE *file;
    const kw_track *track;
    kw_track_info info;
    // Pixels in a metre, and the pixel at which the world's origin lies.
    double scale, x, y;
    // The speeds at the ends of the legend.
    float slow, fast;
} plot;

// From violet through red to pale yellow. It only ever brightens, so it reads without colour too.
static inline unsigned plot_color(int shade) {
    static const double stops[5][3] = {
        {98, 84, 243}, {190, 70, 200}, {250, 95, 105}, {255, 170, 60}, {250, 245, 150}};
    double at = 4.0 * (shade + 0.5) / PLOT_SHADES;
    int stop = (int)at;
    unsigned color = 0;
    for (int i = 0; i < 3; i++) {
        double rise = stops[stop + 1][i] - stops[stop][i];
        color = color << 8U | (unsigned)(stops[stop][i] + rise * (at - stop));
    }
    return color;
}

static inline int plot_shade(const plot *p, float speed) {
    float share = (speed - p->slow) / (p->fast - p->slow);
    return (int)fminf(fmaxf(share * PLOT_SHADES, 0.0f), PLOT_SHADES - 1);
}

static inline void plot_text(const plot *p, double x, double y, const char *style,
                             const char *text) {
    (void)fprintf(p->file, "<text x='%.1f' y='%.1f' %s>", x, y, style);
    output_xml(p->file, text);
    (void)fputs("</text>\n", p->file);
}

static inline void plot_point(const plot *p, double x, double z) {
    (void)fprintf(p->file, "%.2f,%.2f ", p->x + x * p->scale, p->y + z * p->scale);
}

// `side` is 1 for the left edge and -1 for the right.
static inline void plot_edge_point(const plot *p, double distance, float side, float beyond) {
    kw_track_place place = {0};
    kw_pose pose = {0};
    (void)kw_track_at(p->track, distance, &place, NULL);
    float width = (side > 0.0f ? place.left : place.right) + beyond;
    (void)kw_track_pose(p->track, distance, side * width, 0.0f, &pose, NULL);
    plot_point(p, pose.position.x, pose.position.z);
}

// The outline is stroked first and filled over, which leaves it only where no road covers it.
static inline void plot_road(const plot *p) {
    int steps = (int)fmin(p->info.length * p->scale / 2.0, 20000.0) + 1;
    (void)fputs("<polygon fill='#2b303c' stroke='#8891a5' stroke-width='2.5' paint-order='stroke' "
                "stroke-linejoin='round' points='",
                p->file);
    for (int i = 0; i <= steps; i++) {
        plot_edge_point(p, p->info.length * i / steps, 1.0f, 0.0f);
    }
    for (int i = steps; i >= 0; i--) {
        plot_edge_point(p, p->info.length * i / steps, -1.0f, 0.0f);
    }
    (void)fputs("'/>\n", p->file);
}

// One polyline for each run of samples of one shade.
static inline void plot_line(const plot *p, const plot_entry *entry) {
    const plot_sample *samples = entry->samples;
    (void)fputs("<g fill='none' stroke-width='1.6' stroke-linecap='round' stroke-linejoin='round'>"
                "<title>",
                p->file);
    output_xml(p->file, entry->name);
    (void)fputs("</title>\n", p->file);
    for (size_t i = 1; i < entry->count;) {
        int shade = plot_shade(p, samples[i].speed);
        (void)fprintf(p->file, "<polyline stroke='#%06x' points='", plot_color(shade));
        plot_point(p, samples[i - 1].x, samples[i - 1].z);
        for (; i < entry->count && plot_shade(p, samples[i].speed) == shade; i++) {
            plot_point(p, samples[i].x, samples[i].z);
        }
        (void)fputs("'/>\n", p->file);
    }
    (void)fputs("</g>\n", p->file);
}

// Skid marks, under the lines.
static inline void plot_drifts(const plot *p, const plot_entry *entry) {
    (void)fputs("<path fill='none' stroke='" PLOT_DRIFT_COLOR
                "' stroke-width='6' stroke-linecap='round' d='",
                p->file);
    for (size_t i = 1; i < entry->count; i++) {
        if (entry->samples[i].is_drifting) {
            (void)fputc(i > 1 && entry->samples[i - 1].is_drifting ? 'L' : 'M', p->file);
            plot_point(p, entry->samples[i].x, entry->samples[i].z);
        }
    }
    (void)fputs("'/>\n", p->file);
}

static inline void plot_symbol(const plot *p, double x, double y, bool is_pad) {
    (void)fprintf(
        p->file,
        is_pad ? "<circle cx='%.1f' cy='%.1f' r='5' fill='#3ee08a' stroke='#12151c'/>\n"
               : "<path d='M%.1f,%.1f m0,-4 l4,4 -4,4 -4,-4z' fill='#fff' stroke='#12151c'/>\n",
        x, y);
}

static inline void plot_key(const plot *p, int y, bool has_marks) {
    int left = PLOT_PANEL + 24;
    (void)fprintf(p->file,
                  "<path d='M%d,%d h12' stroke='" PLOT_DRIFT_COLOR "' stroke-width='6'/>\n", left,
                  y - 5);
    plot_text(p, left + 22, y, "fill='#98a1b3'", "Drift");
    for (int i = 1; i <= 2 && has_marks; i++) {
        plot_symbol(p, left + 6, y + 26 * i - 5, i == 1);
        plot_text(p, left + 22, y + 26 * i, "fill='#98a1b3'", i == 1 ? "Boost pad" : "Item box");
    }
}

// A line across the road, and beside it an arrow that shows which way the race runs.
static inline void plot_gate(const plot *p, double distance) {
    float pixel = (float)(1.0 / p->scale);
    (void)fputs("<polyline stroke='#fff' stroke-width='3' points='", p->file);
    plot_edge_point(p, distance, 1.0f, 4.0f * pixel);
    plot_edge_point(p, distance, -1.0f, 4.0f * pixel);
    (void)fputs("'/>\n<polygon fill='#fff' points='", p->file);
    plot_edge_point(p, distance, -1.0f, 9.0f * pixel);
    plot_edge_point(p, distance + 14.0 * pixel, -1.0f, 14.0f * pixel);
    plot_edge_point(p, distance, -1.0f, 19.0f * pixel);
    (void)fputs("'/>\n", p->file);
}

// The greatest of 1, 2 and 5 times a power of ten that is no more than `most`.
static inline double plot_round_down(double most) {
    double power = pow(10.0, floor(log10(most)));
    if (most >= 5.0 * power) {
        return 5.0 * power;
    }
    return most >= 2.0 * power ? 2.0 * power : power;
}

static inline void plot_ruler(const plot *p) {
    double metres = plot_round_down(160.0 / p->scale);
    char label[32];
    (void)snprintf(label, sizeof label, "%g m", metres);
    (void)fprintf(p->file, "<path d='M%d,%d v5 h%.1f v-5' fill='none' stroke='#8891a5'/>\n",
                  PLOT_MARGIN, PLOT_HEIGHT - 42, metres * p->scale);
    plot_text(p, PLOT_MARGIN + metres * p->scale + 10.0, PLOT_HEIGHT - 35, "fill='#98a1b3'", label);
}

static inline void plot_legend(const plot *p, int y) {
    int left = PLOT_PANEL + 24, shade_width = 7;
    plot_text(p, left, y, "fill='#98a1b3'", "Speed, m/s");
    for (int shade = 0; shade < PLOT_SHADES; shade++) {
        (void)fprintf(p->file, "<rect x='%d' y='%d' width='%d' height='14' fill='#%06x'/>\n",
                      left + shade * shade_width, y + 12, shade_width + 1, plot_color(shade));
    }
    for (int i = 0; i <= 4; i++) {
        char label[32];
        (void)snprintf(label, sizeof label, "%s%g", i == 0 && p->slow > 0.0f ? "\xe2\x89\xa4" : "",
                       p->slow + (p->fast - p->slow) * (float)i / 4.0f);
        plot_text(p, left + PLOT_SHADES * shade_width * i / 4.0, y + 46, "text-anchor='middle'",
                  label);
    }
}

static inline void plot_standings(const plot *p, const plot_entry *entries, int count) {
    int left = PLOT_PANEL + 24, y = 64;
    (void)fprintf(p->file, "<rect x='%d' width='%d' height='%d' fill='#1b1f29'/>\n", PLOT_PANEL,
                  PLOT_WIDTH - PLOT_PANEL, PLOT_HEIGHT);
    plot_text(p, left, y, "fill='#98a1b3'", "Standings");
    plot_text(p, left + 154, y, "fill='#98a1b3' text-anchor='end'", "Time");
    plot_text(p, left + 232, y, "fill='#98a1b3' text-anchor='end'", "Best lap");
    for (int i = 0; i < count; i++) {
        char place[16];
        (void)snprintf(place, sizeof place, "%d", i + 1);
        y += 32;
        plot_text(p, left, y, "fill='#98a1b3'", place);
        plot_text(p, left + 18, y, "font-weight='bold'", entries[i].name);
        plot_text(p, left + 154, y, "text-anchor='end'", entries[i].time);
        plot_text(p, left + 232, y, "text-anchor='end'", entries[i].best_lap);
    }
    plot_legend(p, y + 64);
}

static inline void plot_fit_map(plot *p) {
    kw_point lower = p->info.lower, upper = p->info.upper;
    p->scale = fmin((PLOT_PANEL - 2 * PLOT_MARGIN) / (upper.x - lower.x),
                    (PLOT_MAP_BOTTOM - PLOT_MAP_TOP) / (upper.z - lower.z));
    p->x = (PLOT_PANEL - (lower.x + upper.x) * p->scale) / 2.0;
    p->y = (PLOT_MAP_TOP + PLOT_MAP_BOTTOM - (lower.z + upper.z) * p->scale) / 2.0;
}

// The legend leaves out the standing start, so that its colours tell the corners apart. It spans a
// multiple of 4 m/s, which puts whole numbers on its five marks.
static inline void plot_fit_legend(plot *p, const plot_entry *entries, int count) {
    float slowest = INFINITY, fastest = 1.0f;
    for (int i = 0; i < count; i++) {
        bool under_way = false;
        for (size_t k = 1; k < entries[i].count; k++) {
            float speed = entries[i].samples[k].speed;
            under_way |= k > entries[i].count / 16 && speed < entries[i].samples[k - 1].speed;
            slowest = under_way ? fminf(slowest, speed) : slowest;
            fastest = fmaxf(fastest, speed);
        }
    }
    p->fast = ceilf(fastest - 0.1f);
    p->slow = fmaxf(p->fast - 4.0f * ceilf(fmaxf(p->fast - slowest, 1.0f) / 4.0f), 0.0f);
}

// `entries` are in finishing order.
static inline void plot_race(FILE *file, const kw_track *track, const char *title,
                             const char *subtitle, const plot_entry *entries, int count,
                             const plot_mark *marks, int mark_count) {
    plot p = {.file = file, .track = track};
    (void)kw_track_read(track, &p.info, NULL);
    plot_fit_map(&p);
    plot_fit_legend(&p, entries, count);
    (void)fprintf(file,
                  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' fill='#e8ebf2' "
                  "font-family='Helvetica, Arial, sans-serif' font-size='14'>\n"
                  "<rect width='%d' height='%d' fill='#12151c'/>\n",
                  PLOT_WIDTH, PLOT_HEIGHT, PLOT_WIDTH, PLOT_HEIGHT);
    plot_text(&p, PLOT_MARGIN, 64, "font-size='30' font-weight='bold'", title);
    plot_text(&p, PLOT_MARGIN, 90, "font-size='15' fill='#98a1b3'", subtitle);
    plot_road(&p);
    for (int i = 0; i < count; i++) {
        plot_drifts(&p, &entries[i]);
    }
    for (int i = count - 1; i >= 0; i--) {
        plot_line(&p, &entries[i]);
    }
    for (int i = 0; i < mark_count; i++) {
        kw_pose pose = {0};
        (void)kw_track_pose(track, marks[i].distance, marks[i].offset, 0.0f, &pose, NULL);
        plot_symbol(&p, p.x + pose.position.x * p.scale, p.y + pose.position.z * p.scale,
                    marks[i].is_pad);
    }
    plot_gate(&p, p.info.start);
    if (!p.info.closed) {
        plot_gate(&p, p.info.finish);
    }
    plot_ruler(&p);
    plot_standings(&p, entries, count);
    plot_key(&p, 220 + 32 * count, mark_count > 0);
    (void)fputs("</svg>\n", file);
}

#endif
