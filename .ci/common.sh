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

# Installs those of the named Debian packages that are missing.
install_packages() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>&1) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}"
    as_root "${apt[@]}" update || echo 'Some package lists are not up to date.'
    as_root "${apt[@]}" install -y --no-install-recommends -o Dpkg::Options::=--force-unsafe-io \
        "${missing[@]}" >/dev/null
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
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
        -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -DKARTWHEEL_WERROR=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
}
