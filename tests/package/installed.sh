#!/usr/bin/env bash
# Tests of `cmake --install` and find_package(troupe).

# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

installed="$built/tests/package/moved here"

install_and_move() {
    local folders folder file
    cmake --install "$built" --prefix first >/dev/null
    rm -rf "$installed"
    mv first "$installed"

    IFS=: read -ra folders <<<"$root:$built:$work:$CMAKE_PREFIX_PATH"
    for folder in "${folders[@]}"; do
        [[ $folder == /usr* ]] && continue
        if grep -rlF "$folder/" "$installed"/{bin,lib/cmake,lib/troupe}; then fail "these name $folder"; fi
    done
    for file in "$installed"/lib/troupe/*; do
        grep -F "  ${file##*/}: " "$installed/share/troupe/licenses/README.txt" | grep -q ': see ' ||
            fail "${file##*/} has no licence"
    done
    [[ ! -e $installed/include/troupe/vm ]] || fail "internal headers are installed"
}

example() {
    try_example -D "CMAKE_PREFIX_PATH=$installed"
}

own_program() {
    cp -r "$root/examples/inventory_extension" .
    configure inventory_extension -D "CMAKE_PREFIX_PATH=$installed"
    cmake --build build
    build/bin/inventory_troupe export inventory_extension/game --target linux -o game
    rm -rf build
    env -i game/game --headless --frames 2 --report - | grep treasure
    [[ -e game/licenses/troupe.txt && ! -e game/licenses/lucide.txt ]] || fail "the licences are not the player's"
    grep -rqi 'permission & conditions' game/licenses/font*-ubuntu || fail "the font's licence has no text"
}

# configure_host LINE...: a project with those lines, on a machine that has no SDL or Lua.
configure_host() {
    rm -rf host build
    mkdir host
    cp "$root/examples/embedding/minimal.cpp" host/main.cpp
    printf '%s\n' 'cmake_minimum_required(VERSION 3.28)' 'project(host CXX)' "$@" >host/CMakeLists.txt
    configure host -D "CMAKE_PREFIX_PATH=$installed" --no-warn-unused-cli \
        -DCMAKE_DISABLE_FIND_PACKAGE_{SDL3,Lua,nlohmann_json,EnTT}=ON 2>&1 | tr -s ' \n' ' '
}

# is_refused MESSAGE LINE...
is_refused() {
    local output
    if output=$(configure_host "${@:2}"); then fail "this configured: ${*:2}"; fi
    [[ $output == *"$1"* ]] || fail "'$1' is not in: $output"
}

components() {
    local lines program='add_executable(game main.cpp)'
    # shellcheck disable=SC2016 # The backquotes are Markdown's.
    mapfile -t lines < <(sed -n '/^```cmake$/,/^```$/ { /^```$/q; /^```/d; p; }' "$root/docs/embedding.md" | tail -n +3)
    configure_host "${lines[@]}"
    cmake --build build
    (cd "$root/examples/embedding" && "$work/build/game") | grep -x 'height 2'

    configure_host 'find_package(troupe REQUIRED COMPONENTS rhai OPTIONAL_COMPONENTS backend_lua)' \
        'if(NOT troupe_rhai_FOUND OR troupe_backend_lua_FOUND OR TARGET PkgConfig::libuv)' 'message(FATAL_ERROR)' 'endif()'
    is_refused 'troupe::backend_lua needs Lua 5.4' 'find_package(troupe REQUIRED COMPONENTS backend_lua)'
    is_refused 'troupe::backend_lua needs Lua 5.4' 'find_package(troupe REQUIRED)' "$program" \
        'target_link_libraries(game PRIVATE troupe::backend_lua)'
    is_refused 'no room named rhia' 'find_package(troupe REQUIRED COMPONENTS rhia)'
    is_refused 'requested version "99"' 'find_package(troupe 99 REQUIRED)'
}

headers() {
    local entt=() header
    cp -r "$installed/include" .
    IFS=: read -ra entt <<<"$CMAKE_PREFIX_PATH"
    entt=("${entt[@]/%//include}")
    # A header that another includes before anything else is compiled alone as the start of that one.
    grep -rhm1 '^#include' include | cut -d '"' -f 2 >first_in_another
    find include -name '*.hpp' -printf '%P\n' | grep -vFxf first_in_another | while IFS= read -r header; do
        echo "#include <$header>" >"${header//\//_}.cpp"
    done
    printf '%s\n' ./*.cpp | xargs -P "$CMAKE_BUILD_PARALLEL_LEVEL" -n 1 "${CMAKE_CXX_COMPILER_LAUNCHER:-env}" \
        "$CXX" -std=c++23 -c -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Werror -I include "${entt[@]/#/-idirafter}"
}

frozen() {
    local room
    for room in animation audio backend_wasm importers navigation objects physics platform render; do
        [[ -e $installed/lib/libtroupe_$room.a || -n ${TROUPE_REQUIRE_ALL:-} ]] && continue
        echo "skipped: it uses $room, which this build leaves out"
        exit 77
    done
    cp -r "$root/tests/package/frozen" .
    configure frozen -D "CMAKE_PREFIX_PATH=$installed"
    cmake --build build
    build/frozen
}

"$2"
