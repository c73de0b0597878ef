#include "program.h"

int main(void) {
    EXPECT(KW_VERSION_MAJOR == 1 && strncmp(kw_version(), "1.", 2) == 0);
    OK(kw_self_check(&error));
    use_blocks();
    use_world();
    use_vehicles();
    use_host();
    use_race();
    use_jelly();
    use_files();
#ifdef KW_HAS_JSON
    use_json();
#endif
    open_stored();
    return 0;
}
