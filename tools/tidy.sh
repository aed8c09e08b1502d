#!/usr/bin/env bash
# Runs clang-tidy on those of the given files, named from the root, that have not passed before as they now stand.
#
# Most of clang-tidy's time on a file goes to the standard library and GoogleTest, precompiled or not. So the
# sources of a room are joined and read as one, which pays that once. Joining can only pass files: one that draws an
# error there, perhaps just a clash of private names, is judged alone.
set -euo pipefail

# shellcheck source=tools/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

batch_size=24
database=$(build_folder lint)
passed=$cache/lint
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

tidy() {
    clang-tidy --quiet -p "$database" "$@" 2>&1
}

# An entry is "KEY SOURCE"; a file named KEY records that it passed.
tidy_alone() {
    local output
    if output=$(tidy "${1#* }"); then
        touch "$passed/${1%% *}"
    else
        grep -v ' generated\.$' <<<"$output"
        return 1
    fi
}

# tidy_batch FILE: lints the entries that FILE lists.
tidy_batch() {
    local joined=$1.cpp overlay=$1.json entries suspects=() others entry first output first_line last_line status=0
    mapfile -t entries <"$1"
    while ((${#entries[@]} > 1)); do
        # The joined text stands in for the first source, and so gets its flags and its folder.
        first=$root/${entries[0]#* }
        awk 1 "${entries[@]#* }" >"$joined"
        printf '{"version": 0, "use-external-names": false, "roots": [%s]}' \
            "{\"type\": \"file\", \"name\": \"$first\", \"external-contents\": \"$joined\"}" >"$overlay"
        if output=$(tidy --vfsoverlay="$overlay" --extra-arg=-ferror-limit=0 "$first"); then
            for entry in "${entries[@]}"; do touch "$passed/${entry%% *}"; done
            entries=()
            break
        fi

        others=()
        last_line=0
        for entry in "${entries[@]}"; do
            first_line=$((last_line + 1))
            last_line=$((last_line + $(grep -c '' "${entry#* }")))
            if grep -F "$first:" <<<"$output" | sed -nE 's/.*:([0-9]+):[0-9]+: error: .*/\1/p' |
                awk -v from="$first_line" -v to="$last_line" '$1 >= from && $1 <= to { hit = 1 } END { exit !hit }'; then
                suspects+=("$entry")
            else
                others+=("$entry")
            fi
        done
        # The fault is in a header.
        ((${#others[@]} < ${#entries[@]})) || break
        entries=("${others[@]}")
    done
    for entry in "${suspects[@]}" "${entries[@]}"; do tidy_alone "$entry" || status=1; done
    return "$status"
}

cd "$root"
mkdir -p "$passed" "$scratch/batches"
configure lint "-DTROUPE_BUILD_FUZZ=$([[ -d fuzz ]] && echo ON || echo OFF)"

status=0
printf '%s\n' "$@" >"$scratch/wanted"
clang-scan-deps -compilation-database "$database/compile_commands.json" -j "$cores" >"$scratch/rules" || status=1
ROOT=$root awk -f tools/tidy_inputs.awk "$scratch/wanted" "$database/compile_commands.json" "$scratch/rules" |
    LC_ALL=C sort >"$scratch/inputs" || status=1

declare -A group_sizes
stale=0
while IFS=$'\t' read -ra fields; do
    flags=${fields[0]} source=${fields[1]}
    # The environment's folder is named after its pins, so it stands for the tool and for every system header.
    key=$({ echo "$prefix $flags" && sha256sum .clang-tidy "${fields[@]:1}"; } | sha256sum | cut -c1-40)
    [[ -e $passed/$key ]] && continue
    # Within a room, private names are unique and no include is relative.
    folder=${source%/*}
    [[ ! $source =~ ^(src/troupe|tests)/(backends/)?[^/]+/ ]] || folder=${BASH_REMATCH[0]}
    group=$(sha256sum <<<"$flags $folder" | cut -c1-16)
    size=${group_sizes[$group]:-0}
    echo "$key $source" >>"$scratch/batches/$group-$((size / batch_size))"
    group_sizes[$group]=$((size + 1))
    stale=$((stale + 1))
done <"$scratch/inputs"
echo "  $stale of $(wc -l <"$scratch/inputs") sources need checking"

if ((stale > 0)); then
    export root database passed
    export -f tidy tidy_alone tidy_batch
    # shellcheck disable=SC2016 # The inner shell expands it.
    printf '%s\0' "$scratch"/batches/* | xargs -0 -n 1 -P "$cores" bash -c 'tidy_batch "$1"' tidy || status=1
fi
((status == 0))
