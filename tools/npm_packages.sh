# shellcheck shell=bash
# shellcheck disable=SC2154 # environment.sh, which sources this file, sets `root` and `cache`.
# Installs the packages of package.json in the cache folder. Sourced by environment.sh.

npm_prefix=$cache/npm-$(sha256sum <"$root/package.json" | cut -c1-12)

# install_npm_packages MANIFEST FOLDER [NPM_OPTION...]
install_npm_packages() (
    folder=$2
    mkdir -p "$cache"
    exec 9>"$folder.lock"
    flock --nonblock 9 || { echo "Waiting for another run to fill $folder" >&2 && flock 9; }
    [[ -e $folder/.complete ]] && exit

    echo "Installing npm packages in $folder (once)" >&2
    rm -rf "$folder" && mkdir "$folder" && cp "$1" "$folder" && cd "$folder" &&
        npm install --no-package-lock --ignore-scripts --no-audit --no-fund --no-update-notifier --fetch-retries=1 \
            --loglevel=error "${@:3}" >&2 &&
        touch .complete
)

# What the build needs. CMake finds it through the variable.
fetch_npm_packages() {
    if [[ -e $npm_prefix/.complete ]] || install_npm_packages "$root/package.json" "$npm_prefix" --omit=dev; then
        export TROUPE_NODE_MODULES=$npm_prefix/node_modules
    else
        echo "warning: npm could not install its packages, so script objects and the editor are left out;" \
            "the next run tries again" >&2
    fi
}

# TypeScript and its declarations, in a folder of their own so that a build does not wait for them.
fetch_npm_lint_packages() {
    [[ -e $npm_prefix-lint/.complete ]] || install_npm_packages "$root/package.json" "$npm_prefix-lint" --include=dev
}

# fetch_npm_test_manifest VARIABLE MANIFEST
fetch_npm_test_manifest() {
    local folder
    folder=$cache/npm-$(sha256sum <"$2" | cut -c1-12)-tests
    if [[ -e $folder/.complete ]] || install_npm_packages "$2" "$folder"; then
        export "$1=$folder/node_modules"
    fi
}

# The official MCP client and Playwright, which only tests need. Without them, those tests say so and are skipped.
fetch_npm_test_packages() {
    fetch_npm_test_manifest TROUPE_TEST_NODE_MODULES "$root/tests/control/package.json"
    [[ -d $root/build/web ]] || return 0
    fetch_npm_test_manifest TROUPE_WEB_NODE_MODULES "$root/tests/web/package.json"
}
