# shellcheck shell=bash
# shellcheck disable=SC2154 # environment.sh, which sources this file, sets `root`, `cache`, `prefix` and `cores`.
# Builds the web player, in a second environment that has Emscripten. Sourced by environment.sh.

# build_web_player [DESTINATION SETUP_SOURCES]
# Call it in the native environment, which has CMake, the header-only packages, and what makes the font and tables.
build_web_player() {
    local web_prefix folder options output in_web
    web_prefix=$cache/env-web-$(sha256sum <"$root/environment-web.yml" | cut -c1-12)
    [[ -e $web_prefix/.complete ]] || create_environment "$web_prefix" "$root/environment-web.yml" "2 GB"
    build release troupe_web_inputs

    folder=$(build_folder web)
    options=("-DTROUPE_WEB_DESTINATION=${1:-$root/build/share/troupe/player/web}"
        "-DTROUPE_WEB_SETUP=${2:-$root/apps/web_player/no_setup/setup.cpp}")
    [[ -f $folder/.origin && $(<"$folder/.origin") == "$root $web_prefix" ]] || options+=(--fresh)
    in_web=(env -u CC -u CXX -u LDFLAGS -u CMAKE_PREFIX_PATH "PATH=$web_prefix/bin:$PATH" CCACHE_COMPILERTYPE=clang)
    if ! output=$("${in_web[@]}" emcmake cmake -S "$root/apps/web_player/wasm" -B "$folder" -G Ninja \
        -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "-DTROUPE_NATIVE_BUILD=$(build_folder release)" \
        "-DTROUPE_PREFIXES=$web_prefix;$prefix" "${options[@]}" 2>&1); then
        printf '%s\n' "$output" >&2
        fail "could not configure the web player"
    fi
    echo "$root $web_prefix" >"$folder/.origin"
    echo "Building the web player. The first time, its link builds Emscripten's own libraries too." >&2
    "${in_web[@]}" ninja -C "$folder" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" >&2
}

note_missing_web_player() {
    [[ -d $(build_folder web) ]] || echo "note: the tests of the web player are skipped until ./dev web has built it" >&2
}
