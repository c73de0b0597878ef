#ifndef KW_DATA_HEIGHT_MAP_H
#define KW_DATA_HEIGHT_MAP_H

#include "data/text.h"

// Whether a height map's bytes are a binary PGM image, and not a table.
bool kw_is_height_image(const char *bytes, size_t size);

#endif
