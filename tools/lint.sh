#!/usr/bin/env bash
# Runs every lint check on the given files and folders, or on the whole tree. Called by ./dev lint.
set -euo pipefail

# shellcheck source=tools/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

paths=()
for path in "${@:-$root}"; do
    [[ -e $path ]] || fail "no such file or folder: $path"
    relative=$(realpath --relative-base="$root" -- "$path")
    [[ $relative != /* ]] || fail "$path is outside the project"
    if [[ $relative == . ]]; then paths+=(.); else paths+=("./$relative"); fi
done
cd "$root"

cpp_files=()
scripts=()
while IFS= read -r file; do
    case $file in
    *.cpp | *.hpp) cpp_files+=("$file") ;;
    *.sh | dev | .ci/run) scripts+=("$file") ;;
    esac
done < <(find "${paths[@]}" \( -path ./build -o -name .git -o -name node_modules \) -prune -o -type f -print |
    cut -c3- | LC_ALL=C sort -u)

failed=()
check() {
    echo "lint: $1"
    "${@:2}" || failed+=("$1")
}

if ((${#scripts[@]})); then
    check shellcheck shellcheck --external-sources "${scripts[@]}"
fi
if ((${#cpp_files[@]})); then
    check format clang-format --dry-run --Werror "${cpp_files[@]}"
    check layering awk -f tools/layering.awk docs/contributing.md "${cpp_files[@]}"
    check clang-tidy tools/tidy.sh "${cpp_files[@]}"
fi

if ((${#failed[@]})); then
    echo "lint failed: ${failed[*]}" >&2
    exit 1
fi
echo "lint passed: ${#cpp_files[@]} C++ files, ${#scripts[@]} shell scripts"
