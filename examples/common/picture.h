// The main function of an example whose one argument is an optional SVG file. Include this before
// any other header.
#ifndef KARTWHEEL_EXAMPLES_PICTURE_H
#define KARTWHEEL_EXAMPLES_PICTURE_H

#include "output.h"

#include <kartwheel/error.h>

// Plays the example, and draws all but the closing tag unless `svg` is NULL. Says why if it fails.
typedef bool picture_show(FILE *svg, kw_error *error);

static inline void picture_start(FILE *svg, int width, int height) {
    if (svg != NULL) {
        (void)fprintf(
            svg,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
            "font-family='sans-serif'>\n<rect width='100%%' height='100%%' fill='#fff'/>\n",
            width, height);
    }
}

static inline int picture_main(int argc, char **argv, picture_show *show) {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        (void)fprintf(stderr, "usage: %s [FILE.svg]\n", argv[0]);
        return EXIT_FAILURE;
    }
    output svg;
    if (!output_open(&svg, argc == 2 ? argv[1] : NULL)) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    kw_error error = {0};
    if (!show(svg.file, &error)) {
        (void)fprintf(stderr, "%s\n", error.message);
        output_discard(&svg);
        return EXIT_FAILURE;
    }
    if (svg.file != NULL) {
        (void)fputs("</svg>\n", svg.file);
    }
    if (!output_commit(&svg)) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

#endif
