// Each name of version 1.0 must still be there, with its type or its value.
#include <kartwheel/centerline.h>
#include <kartwheel/data.h>
#include <kartwheel/kartwheel.h>
#include <kartwheel/scene_race.h>

#include <stdio.h>

static int broken;

static void keep(int holds, const char *name) {
    if (!holds) {
        (void)fprintf(stderr, "%s is not as it was in version 1.0\n", name);
        broken++;
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define HAS_TYPE(value, type) _Generic(value, type : 1, default : 0)
#define FUNCTION(name, result, parameters) keep(HAS_TYPE(&name, result(*) parameters), #name);
#define MEMBER(owner, path, type) keep(HAS_TYPE(((owner *)0)->path, type), #owner "." #path);
#define CALLBACK(owner, path, result, parameters) MEMBER(owner, path, result(*) parameters)
#define CONSTANT(name, value) keep((name) == (value), #name);
#define AT_LEAST(name, value) keep((name) >= (value), #name);
// NOLINTEND(bugprone-macro-parentheses)

int main(void) { // NOLINT(readability-function-size)
#include "names.inc"
    return broken != 0;
}
