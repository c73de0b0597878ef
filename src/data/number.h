// Reading decimal numbers whatever the process's locale. kartwheel/print.h prints them.
#ifndef KW_DATA_NUMBER_H
#define KW_DATA_NUMBER_H

#include "data/text.h"

#include "kartwheel/data.h"

// Reads the whole of `span` as a finite number such as 12, -.5 or +1.5E-3, correctly rounded.
// `point` is the decimal mark: '.' or ','.
bool kw_parse_number(kw_span span, char point, double *value);

#endif
