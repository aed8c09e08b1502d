#!/usr/bin/env bash
# Tests the archive that ./dev package makes.

# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Runs a command with an empty environment, where the checkout, the build and the packages are empty folders. Only
# that command sees them so.
alone() {
    if ! unshare --map-root-user --mount true 2>/dev/null; then
        echo "note: this system allows no mount namespace, so the checkout is not hidden" >&2
        env -i "$@"
        return
    fi
    # shellcheck disable=SC2016 # The inner shell expands them.
    unshare --map-root-user --mount bash -ec '
        IFS=: read -ra folders <<<"$0"
        for folder in "${folders[@]}"; do
            if [[ -d $folder && $folder != /usr* ]]; then mount -t tmpfs hidden "$folder"; fi
        done
        exec env -i "$@"' "$built:$root:${TROUPE_NODE_MODULES:-}:$CMAKE_PREFIX_PATH" "$@"
}

# Up to its first prompt, the REPL must not complain that it cannot read the system's descriptions of terminals.
knows_the_terminal() {
    local greeting
    command -v script >/dev/null && compgen -G '/usr/*/terminfo/x/xterm' >/dev/null || return 0
    exec 3< <(TERM=xterm exec script --quiet --command "exec '$1' eval" /dev/null </dev/null)
    child=$!
    read -rd '>' greeting <&3
    [[ $greeting == *rhai && $greeting != *dumb* ]] || fail "the REPL says: $greeting"
}

archive() {
    cpack --config "$built/CPackConfig.cmake" -B made >/dev/null
    mkdir "un packed"
    tar -xzf made/troupe-*.tar.gz -C "un packed" --strip-components 1
    rm -r made
    local troupe="$work/un packed/bin/troupe" examples="$work/un packed/share/troupe/examples"

    if ldd "$troupe" | grep -F '=>' | grep -vE '/un packed/|lib(c|m|dl|rt|pthread|util)\.so'; then
        fail "it needs more of the system than glibc"
    fi
    alone "$troupe" new game
    alone "$troupe" export game --target linux -o exported
    alone exported/game --headless --frames 3
    if [[ -d $built/share/troupe/player/web ]]; then alone "$troupe" export game --target web -o page; fi
    knows_the_terminal "$troupe"

    if [[ -z ${TROUPE_REQUIRE_ALL:-} ]] &&
        ! "$built/bin/troupe" edit "$examples/script_objects" --frames 1 --screenshot built.png; then
        echo "skipped the rest: even the build cannot draw script objects here"
        exit 77
    fi
    alone "$troupe" run "$examples/script_objects" --headless --frames 3 --report report.json --screenshot run.png
    grep -qE '"triangles": *[1-9]' report.json || fail "no script object was built"
    "$built/bin/troupe" run "$root/examples/script_objects" --headless --frames 3 --screenshot built.png
    cmp run.png built.png
    alone "$troupe" edit game --frames 3 --screenshot edit.png
    [[ -s edit.png ]] || fail "the editor drew nothing"
}

"$2"
