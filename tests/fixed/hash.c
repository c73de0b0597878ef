// Prints the hash of a rally in fixed point, for .ci/fixed to compare between machines.
#include "fixed/derby.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    kw_error error;
    uint64_t hash;
    if (play_derby(&hash, &error) != KW_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%016" PRIx64 "\n", hash);
    return 0;
}
