#include <kartwheel/kartwheel.h>

#include <iostream>

int main() {
    std::cout << "Kartwheel " << kw_version() << '\n';
}
