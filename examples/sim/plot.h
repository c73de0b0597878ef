// The picture of a run: paths seen from above, and speed and height over time.
#ifndef KARTWHEEL_SIM_PLOT_H
#define KARTWHEEL_SIM_PLOT_H

#include "sim.h"

typedef struct plot plot;

// Chooses what to follow: vehicles first, then other things that move. NULL if memory runs out.
plot *plot_start(const kw_scene *scene);
// Call it for every tick, from 0 to the scene's last.
void plot_record(plot *picture, uint64_t tick, double time);
void plot_write(const plot *picture, FILE *file, const char *title);
// NULL is ignored.
void plot_stop(plot *picture);

#endif
