// For .ci/determinism: exits with 0 if the build passes its self-check.
#include <kartwheel/self_check.h>

#include <stdio.h>

int main(void) {
    kw_error error;
    if (kw_self_check(&error) != KW_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    return 0;
}
