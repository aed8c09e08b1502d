# shellcheck shell=bash
# Sourced by the tests beside it, whose arguments are Troupe's build folder and the function to run.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# shellcheck disable=SC2034 # The tests use it.
built=$1
work=$(mktemp -d)
child=""
trap '[[ -z $child ]] || kill "$child" 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
# ccache then sees the same paths in every run.
export CCACHE_BASEDIR=$work CCACHE_NOHASHDIR=1
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# configure PROJECT [OPTION...], into `build`. ccache cannot serve a source that is scanned for modules.
configure() {
    cmake -S "$1" -B build -D CMAKE_CXX_SCAN_FOR_MODULES=OFF "${@:2}"
}

# Reads the engine's output up to a line that matches the pattern.
await() {
    local line
    while IFS= read -r line <&3; do
        printf '%s\n' "$line"
        [[ $line =~ $1 ]] && return
    done
    fail "the example ended without printing /$1/"
}

# Builds a copy of examples/embed with those options for cmake, and edits its script while it runs.
try_example() {
    cp -r "$root/examples/embed" embed
    configure embed "$@"
    cmake --build build
    if ldd build/embed | grep -E 'SDL|lua|libGL'; then fail "the example links more than it uses"; fi

    exec 3< <(exec build/embed 120 2>&1)
    child=$!
    await '^flagship at \(1\.0, 0\.0, 0\.0\); 10000 ships in lanes$'
    echo 'fn update(dt) { translate(0, 0 }' >embed/scripts/ship.rhai
    await 'ship.rhai:1:'
    echo 'fn update(dt) { translate(0, -dt, 0); }' >embed/scripts/ship.rhai
    # They sink from where the first script left them.
    await '^flagship at \([1-9][0-9]*\.[0-9], -[0-9.]+, 0\.0\); 10000 ships in lanes$'
}
