#include "chart.h"

#include <float.h>
#include <math.h>

const range no_range = {DBL_MAX, -DBL_MAX};

void range_include(range *span, double value) {
    span->low = fmin(span->low, value);
    span->high = fmax(span->high, value);
}

void svg_begin(FILE *file, int width, int height, const char *title) {
    (void)fprintf(file,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                  "viewBox='0 0 %d %d' font-family='sans-serif' font-size='12' fill='#333'>\n"
                  "<rect width='100%%' height='100%%' fill='white'/>\n"
                  "<text x='20' y='28' font-size='17'>",
                  width, height, width, height);
    output_xml(file, title);
    (void)fputs("</text>\n", file);
}

void svg_end(FILE *file) {
    (void)fputs("</svg>\n", file);
}

void svg_legend(FILE *file, double x, double y, const char *style, const char *name) {
    (void)fprintf(file, "<path d='M%.0f %.0fh20' %s/><text x='%.0f' y='%.0f'>", x, y - 4, style,
                  x + 26, y);
    output_xml(file, name);
    (void)fputs("</text>\n", file);
}

static range widened(range span, double least_width) {
    static const double margin = 1.08;
    span = span.low <= span.high ? span : (range){0.0, 0.0};
    double middle = 0.5 * (span.low + span.high);
    double half = 0.5 * fmax(margin * (span.high - span.low), least_width);
    return (range){middle - half, middle + half};
}

// 1, 2 or 5 times a power of ten, which puts about six marks on an axis.
static double mark_spacing(range span) {
    double rough = (span.high - span.low) / 6.0;
    double power = pow(10.0, floor(log10(rough)));
    if (rough < 3.5 * power) {
        return rough < 1.5 * power ? power : 2.0 * power;
    }
    return rough < 7.5 * power ? 5.0 * power : 10.0 * power;
}

static double pixel_x(const chart *plot, double x) {
    return plot->width * (x - plot->x.low) / (plot->x.high - plot->x.low);
}

static double pixel_y(const chart *plot, double y) {
    double share = (y - plot->y.low) / (plot->y.high - plot->y.low);
    return plot->height * (plot->view == FROM_ABOVE ? share : 1.0 - share);
}

static void draw_marks(const chart *plot, bool along_x) {
    range span = along_x ? plot->x : plot->y;
    double spacing = mark_spacing(span);
    for (long long i = (long long)ceil(span.low / spacing); (double)i * spacing <= span.high; i++) {
        double value = (double)i * spacing;
        double x = along_x ? pixel_x(plot, value) : 0.0, y = along_x ? 0.0 : pixel_y(plot, value);
        (void)fprintf(plot->file,
                      "<path d='M%.1f %.1f%c%.0f' stroke='#eee'/>"
                      "<text x='%.1f' y='%.1f' text-anchor='%s'>%.9g</text>\n",
                      x, y, along_x ? 'v' : 'h', along_x ? plot->height : plot->width,
                      along_x ? x : -6.0, along_x ? plot->height + 16.0 : y + 4.0,
                      along_x ? "middle" : "end", value);
    }
}

void chart_begin(chart *plot, const char *x_label, const char *y_label) {
    static const double narrowest = 0.1, smallest_map = 10.0;
    plot->x = widened(plot->x, plot->view != GRAPH ? smallest_map : narrowest);
    plot->y = widened(plot->y, narrowest);
    if (plot->view != GRAPH) {
        double per_pixel = fmax((plot->x.high - plot->x.low) / plot->width,
                                (plot->y.high - plot->y.low) / plot->height);
        plot->x = widened(plot->x, 1.1 * per_pixel * plot->width);
        plot->y = widened(plot->y, 1.1 * per_pixel * plot->height);
    }
    (void)fprintf(plot->file, "<g transform='translate(%.0f %.0f)'>\n", plot->left, plot->top);
    draw_marks(plot, true);
    draw_marks(plot, false);
    (void)fprintf(plot->file,
                  "<rect width='%.0f' height='%.0f' fill='none' stroke='#999'/>\n"
                  "<text x='%.0f' y='%.0f' text-anchor='middle'>%s</text><text y='-8'>%s</text>\n"
                  "<svg width='%.0f' height='%.0f'>\n",
                  plot->width, plot->height, 0.5 * plot->width, plot->height + 34.0, x_label,
                  y_label, plot->width, plot->height);
}

void chart_end(const chart *plot) {
    (void)fputs("</svg></g>\n", plot->file);
}

void chart_begin_path(const chart *plot, const char *style) {
    (void)fprintf(plot->file, "<path fill='none' stroke-linejoin='round' %s d='", style);
}

void chart_point(const chart *plot, double x, double y, bool first) {
    (void)fprintf(plot->file, "%c%.1f %.1f", first ? 'M' : 'L', pixel_x(plot, x), pixel_y(plot, y));
}

void chart_end_path(const chart *plot) {
    (void)fputs("'/>\n", plot->file);
}
