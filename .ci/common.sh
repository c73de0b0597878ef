# shellcheck shell=bash
# Sourced by every check: strict mode, the top of the checkout, and what they share.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# The project's files that match the patterns, committed or not.
project_files() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# Runs a command once for each line of the input, on every core.
on_each() {
    xargs --no-run-if-empty --delimiter='\n' --max-args=1 --max-procs="$cores" "$@"
}

faults=0
fault() {
    echo "$*" >&2
    faults=$((faults + 1))
}

# The build under clang and its sanitizers. clang-tidy reads its compile commands.
sanitized=build/ci/sanitized
configure_sanitized() {
    local flags='-O1 -gline-tables-only -fno-omit-frame-pointer'
    flags+=' -fsanitize=address,undefined -fno-sanitize-recover=all'
    cmake -B "$sanitized" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS="$flags" \
        -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="$flags" \
        -DKARTWHEEL_WERROR=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
}
