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
javascript=()
while IFS= read -r file; do
    case $file in
    tests/package/frozen/*) ;;
    *.cpp | *.hpp) cpp_files+=("$file") ;;
    *.sh | dev | .ci/run) scripts+=("$file") ;;
    tests/*) ;;
    *.js | *.mjs | *.d.ts) javascript+=("$file") ;;
    esac
done < <(find "${paths[@]}" \( -path ./build -o -name .git -o -name node_modules \) -prune -o -type f -print |
    cut -c3- | LC_ALL=C sort -u)

failed=()
check() {
    echo "lint: $1"
    "${@:2}" || failed+=("$1")
}

# Checks all of it, since files share types. tsc looks for packages above each file, so it reads a copy beside them.
check_javascript() (
    fetch_npm_lint_packages || exit
    copy=$(mktemp -d "$npm_prefix-lint/check.XXXXXX") || exit
    trap 'rm -rf "$copy"' EXIT
    find . \( -path ./build -o -name .git -o -name node_modules \) -prune -o -type f \
        \( -name '*.js' -o -name '*.mjs' -o -name '*.d.ts' -o -name tsconfig.json -o -name package.json \) \
        -exec cp --parents -t "$copy" {} + || exit
    cd "$copy" || exit
    status=0
    while IFS= read -r project; do
        ../node_modules/.bin/tsc --pretty false --project "$project" || status=1
    done < <(find . -name tsconfig.json)
    exit $status
)

if ((${#scripts[@]})); then
    check shellcheck shellcheck --external-sources "${scripts[@]}"
fi
if ((${#javascript[@]})); then
    check tsc check_javascript
fi
if ((${#cpp_files[@]})); then
    check format clang-format --dry-run --Werror "${cpp_files[@]}"
    check layering awk -f tools/layering.awk docs/architecture.md "${cpp_files[@]}"
    check clang-tidy tools/tidy.sh "${cpp_files[@]}"
fi

if ((${#failed[@]})); then
    echo "lint failed: ${failed[*]}" >&2
    exit 1
fi
echo "lint passed: ${#cpp_files[@]} C++ files, ${#javascript[@]} JavaScript files, ${#scripts[@]} shell scripts"
