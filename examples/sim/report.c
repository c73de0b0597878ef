// The results of a road test, as a table, a plot in text and a plot in SVG.
#include "chart.h"
#include "road_test.h"

#include <math.h>

enum {
    COLUMNS = 60,
    ROWS = 12
};

static const struct {
    const char *name, *unit;
} labels[FIGURES] = {
    [TOP_SPEED] = {"top speed", "m/s"},
    [TIME_TO_TOP_SPEED] = {"time to top speed", "s"},
    [BRAKING_DISTANCE] = {"braking distance", "m"},
    [TIME_TO_STOP] = {"time to stop", "s"},
    [TURN_RADIUS] = {"turn radius", "m"},
    [RIDE_HEIGHT] = {"ride height", "m"},
    [DRAUGHT] = {"draught", "m"},
};

static const char *const course_names[COURSES] = {"On land", "On water", "In the air"};

static void print_cell(double value, bool percent) {
    if (!isfinite(value)) {
        (void)printf(" %11s", "-");
    } else if (percent) {
        // Adding zero turns -0 into 0.
        (void)printf(" %+10.1f%%", round(1000.0 * value) / 10.0 + 0.0);
    } else {
        (void)printf(" %11.3f", value);
    }
}

static void print_table(const road_results *results, course where) {
    (void)printf("%-24s %11s %11s %11s\n", course_names[where], "requested", "measured",
                 "difference");
    for (size_t i = 0; i < FIGURES; i++) {
        comparison figure = results->figures[i];
        if (isnan(figure.requested) && isnan(figure.measured)) {
            continue;
        }
        (void)printf("%-19s %-4s", labels[i].name, labels[i].unit);
        print_cell(figure.requested, false);
        print_cell(figure.measured, false);
        print_cell(figure.measured / figure.requested - 1.0, true);
        (void)putchar('\n');
    }
    (void)printf("\nThe turn is at full lock and %.1f m/s.\n", results->turn_speed);
}

static range speed_range(const road_results *results) {
    range speeds = {0.0, 0.001};
    for (uint32_t i = 0; i < results->samples; i++) {
        range_include(&speeds, results->speeds[i].requested);
        range_include(&speeds, results->speeds[i].measured);
    }
    return speeds;
}

static void print_plot(const road_results *results) {
    if (results->samples == 0) {
        return;
    }
    double top = speed_range(results).high, worst = (double)NAN;
    for (uint32_t i = 0; i < results->samples; i++) {
        worst = fmax(worst, fabs(results->speeds[i].measured - results->speeds[i].requested));
    }
    if (!isnan(worst)) {
        (void)printf("Speed stays within %.2f m/s of the curve.\n", worst);
    }
    (void)printf("\nSpeed in m/s: o measured%s\n",
                 isnan(worst) ? "" : ", . the designer's curve where it differs");
    for (int row = ROWS; row >= 0; row--) {
        (void)printf("%7.1f |", top * row / ROWS);
        for (uint32_t column = 0; column <= COLUMNS; column++) {
            comparison speed = results->speeds[column * (results->samples - 1) / COLUMNS];
            int mark = round(ROWS * speed.requested / top) == row ? '.' : ' ';
            (void)putchar(round(ROWS * speed.measured / top) == row ? 'o' : mark);
        }
        (void)putchar('\n');
    }
    (void)printf("%9s0%*.1f s\n", "", COLUMNS - 2, results->times[results->samples - 1]);
}

static void draw_speeds(const chart *axes, const road_results *results, bool measured,
                        const char *style) {
    chart_begin_path(axes, style);
    for (uint32_t i = 0; i < results->samples; i++) {
        double speed = measured ? results->speeds[i].measured : results->speeds[i].requested;
        if (isfinite(speed)) {
            chart_point(axes, results->times[i], speed, i == 0);
        }
    }
    chart_end_path(axes);
}

static void draw_plot(const road_results *results, FILE *file, const char *title) {
    static const char curve[] = "stroke='#b9d7ea' stroke-width='8'";
    static const char measured[] = "stroke='#d55e00' stroke-width='2'";
    range times = {0.0, results->times[results->samples - 1]};
    chart axes = {file, 70, 70, 620, 340, times, speed_range(results), GRAPH};
    svg_begin(file, 720, 460, title);
    chart_begin(&axes, "time at full throttle (s)", "speed (m/s)");
    draw_speeds(&axes, results, false, curve);
    draw_speeds(&axes, results, true, measured);
    chart_end(&axes);
    if (!isnan(results->speeds[0].requested)) {
        svg_legend(file, 530, 370, curve, "the designer's curve");
    }
    svg_legend(file, 530, 390, measured, "measured");
    svg_end(file);
}

// The picture is of the first course that has a run from rest.
static int report(const kw_tuning *tuning, const char *name, output outputs[OUTPUT_COUNT]) {
    FILE *picture = outputs[TO_SVG].file;
    const char *gap = "";
    for (course where = ON_LAND; where < COURSES; where++) {
        road_results results;
        kw_error error;
        if (!suits_course(tuning, where)) {
            continue;
        }
        if (drive_road_test(tuning, where, &results, &error) != KW_OK) {
            return complain(SIM_FAILED, "%s: %s", name, error.message);
        }
        if (picture != NULL && results.samples > 0) {
            draw_plot(&results, picture, name);
            picture = NULL;
        }
        if (!uses_standard_output(outputs) && !interrupted()) {
            (void)fputs(gap, stdout);
            gap = "\n";
            print_table(&results, where);
            print_plot(&results);
        }
    }
    return picture == NULL
               ? SIM_DONE
               : complain(SIM_BAD_INPUT, "%s: it only flies, so --svg has no run from rest to plot",
                          name);
}

int road_test(const options *given, output outputs[OUTPUT_COUNT]) {
    kw_error error;
    kw_tuning *tuning = open_tuning(given->input, &error);
    int status = tuning != NULL ? report(tuning, given->input, outputs) : refuse_input(&error);
    kw_tuning_destroy(tuning);
    return status;
}
