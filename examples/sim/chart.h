// Line charts in SVG.
#ifndef KARTWHEEL_SIM_CHART_H
#define KARTWHEEL_SIM_CHART_H

#include "sim.h"

typedef struct range {
    double low, high;
} range;

// The range that holds nothing yet.
extern const range no_range;
void range_include(range *span, double value);

// A view has one scale on both axes. From above, its y runs down the page.
typedef enum chart_view {
    GRAPH,
    FROM_ABOVE,
    FROM_SIDE
} chart_view;

typedef struct chart {
    FILE *file;
    // Of the area inside the axes, in pixels.
    double left, top, width, height;
    range x, y;
    chart_view view;
} chart;

void svg_begin(FILE *file, int width, int height, const char *title);
void svg_end(FILE *file);
// A short line in the `style` of a series, and its name.
void svg_legend(FILE *file, double x, double y, const char *style, const char *name);

// Widens the ranges a little, and draws the axes. What comes before chart_end is clipped to them.
void chart_begin(chart *plot, const char *x_label, const char *y_label);
void chart_end(const chart *plot);

// `style` is SVG attributes. Points go between the two.
void chart_begin_path(const chart *plot, const char *style);
void chart_point(const chart *plot, double x, double y, bool first);
void chart_end_path(const chart *plot);

#endif
