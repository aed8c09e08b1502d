#!/usr/bin/env bash
# Tests FetchContent, from a repository that is made of the sources as they are now.

# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

example() {
    # Git sets these for its hooks, and they would point the commands below at the checkout.
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    export GIT_CONFIG_GLOBAL=/dev/null
    mkdir troupe
    cp -r "$root"/{CMakeLists.txt,LICENSE,apps,cmake,src,tools} troupe
    git -C troupe init --quiet --initial-branch main
    git -C troupe add .
    git -C troupe -c user.name=test -c user.email= commit --quiet --message 'The sources'

    # With only the packages that Rhai needs, and in the way that compiles soonest.
    unset TROUPE_NODE_MODULES
    try_example -D "TROUPE_URL=file://$work/troupe" -D TROUPE_JOIN_SOURCES=ON -D TROUPE_OPTIMIZE=OFF \
        -DCMAKE_DISABLE_FIND_PACKAGE_{assimp,CLI11,glm,Lua,OpenSSL,SDL3}=ON -D CMAKE_EXPORT_COMPILE_COMMANDS=ON

    if grep -E '"command".*embed\.dir' build/compile_commands.json | grep -E ' -[wWOf]'; then
        fail "Troupe's flags reached the host"
    fi
    if find build -name '*.a' | grep -E 'physics|graph|animation'; then fail "rooms that are not linked were built"; fi
    cmake --install build --prefix prefix
    [[ ! -e prefix ]] || fail "installing the host installed Troupe"
}

"$2"
