// A program written for version 1.0, which calls every public function. Every later 1.x must build
// and pass it as it stands, so never edit it to suit a change. Its checks leave room for the
// physics to be improved.
#ifndef KW_TESTS_V1_PROGRAM_H
#define KW_TESTS_V1_PROGRAM_H

#include <kartwheel/kartwheel.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Ends the program unless `holds`, with the place and the message in `error`.
void expect(int holds, const char *claim, const char *file, int line);

#define EXPECT(claim) expect((claim) != 0, #claim, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == KW_OK)
#define NEAR(value, wanted, within) EXPECT(fabs((double)(value) - (double)(wanted)) <= (within))
#define SAME_TEXT(text, wanted) EXPECT(strcmp(text, wanted) == 0)

extern kw_error error;

// A world whose floor is at y = 0.
kw_world *flat_world(void);
// At rest on that floor, facing +Z.
kw_vehicle add_kart(kw_world *world, double x);
kw_vehicle_state read_vehicle(const kw_world *world, kw_vehicle vehicle);
void run(kw_world *world, int ticks);
// Adds one to `count` for each line.
kw_drawer counting_drawer(uint32_t *count);

// The path of a file in stored/. It lasts until the next call.
const char *stored_path(const char *name);
// The bytes of that file, for the caller to free.
void *read_stored(const char *name, size_t *size);

void use_blocks(void);
void use_world(void);
void use_vehicles(void);
void use_host(void);
void use_race(void);
void use_jelly(void);
void use_files(void);
void use_json(void);
void open_stored(void);

#endif
