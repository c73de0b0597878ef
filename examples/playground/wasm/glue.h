// All that the page needs beside the library's own API. tools/bind.ts binds both.
#ifndef PLAYGROUND_GLUE_H
#define PLAYGROUND_GLUE_H

#include <kartwheel/race.h>
#include <kartwheel/world.h>

// JavaScript cannot make a C function pointer. These are for a def's callbacks, and each calls the
// page's listener whose number is the context.
typedef void play_line_callback(void *context, kw_point from, kw_point to, uint32_t color);
typedef void play_record_callback(void *context, const void *record);

// It also serves a jelly world, as all pointers are alike in WebAssembly.
KW_API kw_tick_callback *play_on_tick(void);
KW_API play_line_callback *play_on_line(void);
// For any hook that is handed one pointer.
KW_API play_record_callback *play_on_record(void);

// The examples' own circuit.
KW_API kw_track_def play_circuit(void);

#endif
