# shellcheck shell=bash
# Sourced by ./dev and the scripts beside it: creates and enters the pinned environment, and builds presets.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/troupe
# Named by content, so that checkouts with different pins never change the packages under each other's programs.
prefix=$cache/env-$(sha256sum <"$root/environment.yml" | cut -c1-12)
cores=$(nproc)

# shellcheck source=tools/debian_packages.sh
source "$root/tools/debian_packages.sh"
# shellcheck source=tools/npm_packages.sh
source "$root/tools/npm_packages.sh"
# shellcheck source=tools/system_packages.sh
source "$root/tools/system_packages.sh"
# shellcheck source=tools/web.sh
source "$root/tools/web.sh"

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 2
}

find_installer() {
    local installer
    # A shell hook makes these commands functions, which scripts do not inherit, and exports where the programs are.
    for installer in micromamba mamba "${MAMBA_EXE:-}" conda "${CONDA_EXE:-}"; do
        command -v "$installer" && return
    done
    fail "the compiler and libraries come from conda-forge, and none of micromamba, mamba or conda is on PATH.
Install one and run this again. micromamba is a single program that needs no root: get it from your system's
package manager, or follow \"Micromamba Installation\" in the Mamba documentation. Miniforge has mamba and conda."
}

# Installers leave licences in their package cache, which people clean, and an exported game must carry them.
keep_licenses() {
    local record package name
    for record in "$1"/conda-meta/*.json; do
        package=$(sed -nE 's/.*"extracted_package_dir": *"([^"]+)".*/\1/p' "$record")
        [[ -d $package/info/licenses ]] || continue
        name=${record##*/}
        mkdir -p "$1/share/package-licenses"
        cp -r "$package/info/licenses" "$1/share/package-licenses/${name%-*-*}"
    done
}

# create_environment FOLDER FILE SIZE
# An environment cannot be moved once made, so it is made in place, under a lock, and marked when it is whole.
create_environment() (
    [[ $cache != *[[:space:]]* ]] ||
        fail "the compiler cannot run from '$cache', which has a space in it; set XDG_CACHE_HOME to another folder"
    installer=$(find_installer) || exit
    mkdir -p "$cache"
    exec 9>"$1.lock"
    flock --nonblock 9 || { echo "Waiting for another run to create $1" >&2 && flock 9; }
    [[ -e $1/.complete ]] && exit

    echo "Creating the environment in $1 (once; about $3)" >&2
    rm -rf "$1"
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
        "$installer" env create --quiet --prefix "$1" --file "$2" >&2 ||
        fail "$installer could not create the environment; the next run starts it afresh"
    keep_licenses "$1"
    touch "$1/.complete"
)

enter_environment() {
    [[ -e $prefix/.complete ]] || create_environment "$prefix" "$root/environment.yml" "3 GB"

    # Not the installer's own activation: that exports -O2 and other flags which would override the presets.
    unset CFLAGS CXXFLAGS CPPFLAGS
    export PATH=$prefix/bin:$PATH CONDA_PREFIX=$prefix CMAKE_PREFIX_PATH=$prefix
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$prefix/share/pkgconfig
    # By these names ccache knows GCC. Under `c++` it ties a precompiled header to file times, and so to one checkout.
    export CC=$prefix/bin/x86_64-conda-linux-gnu-gcc CXX=$prefix/bin/x86_64-conda-linux-gnu-g++
    export LDFLAGS="-Wl,-rpath,$prefix/lib -Wl,-rpath-link,$prefix/lib -L$prefix/lib"

    # Relative paths let checkouts share results; ccache refuses precompiled headers without the sloppiness.
    export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_COMPRESSLEVEL=1 CCACHE_MAXSIZE=10G
    export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

    fetch_debian_packages
    fetch_npm_packages
}

build_folder() {
    if [[ $1 == release ]]; then echo "$root/build"; else echo "$root/build/$1"; fi
}

# configure PRESET [CMAKE_OPTION...]
configure() {
    local preset=$1 folder output origin="$root $CXX" options=("${@:2}")
    folder=$(build_folder "$preset")
    # CMake remembers where it found the sources, the compiler and each package.
    [[ -f $folder/.origin && $(<"$folder/.origin") == "$origin" ]] || options+=(--fresh)
    if [[ $preset == release ]]; then
        options=(-U TROUPE_JOIN ${TROUPE_JOIN:+"-DTROUPE_JOIN=$TROUPE_JOIN"} "${options[@]}")
    fi
    if ! output=$(cmake -S "$root" --preset "$preset" "${options[@]}" 2>&1); then
        printf '%s\n' "$output" >&2
        fail "could not configure the $preset preset"
    fi
    echo "$origin" >"$folder/.origin"
}

# build PRESET [TARGET...]
# Progress goes to standard error, so that the output of what runs next can be piped.
build() {
    configure "$1"
    ninja -C "$(build_folder "$1")" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" "${@:2}" >&2
}

# run_tests PRESET [CTEST_OPTION...]
run_tests() {
    fetch_npm_test_packages
    ctest --test-dir "$(build_folder "$1")" --parallel "$cores" --output-on-failure --no-tests=error \
        --no-label-summary --progress "${@:2}"
}
