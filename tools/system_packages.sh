# shellcheck shell=bash
# Sourced by environment.sh. The tests that draw need a GL driver and an X server, which only the system can supply.
# Those of the editor's terminal need vi, and those of the web player Chromium.

# Prints those that are missing, by Debian's names, one a line.
missing_system_packages() {
    local program package
    for program in Xvfb xauth xdotool chromium; do
        command -v "$program" >/dev/null || echo "${program,,}"
    done
    command -v vi >/dev/null || echo vim-tiny
    command -v dpkg-query >/dev/null || return 0
    for package in libgl1-mesa-dri libegl-mesa0 libglx-mesa0; do
        [[ $(dpkg-query --listfiles "$package:amd64" 2>/dev/null) == */lib/* ]] || echo "$package"
    done
}

note_missing_system_packages() {
    local missing
    mapfile -t missing < <(missing_system_packages)
    ((${#missing[@]} == 0)) ||
        echo "note: tests that draw, open a window, or run vi or a browser may be skipped. On Debian or Ubuntu: sudo apt install ${missing[*]}" >&2
}

install_system_packages() {
    local missing as_root=(env DEBIAN_FRONTEND=noninteractive)
    mapfile -t missing < <(missing_system_packages)
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo -n "${as_root[@]}")
    echo "Installing ${missing[*]}" >&2
    # One source that fails need not be the one that has them.
    "${as_root[@]}" apt-get --quiet --quiet update >&2 || true
    "${as_root[@]}" apt-get --quiet --quiet --yes --no-install-recommends install "${missing[@]}" >&2 ||
        fail "could not install ${missing[*]}, which takes apt-get, and root or sudo with no password"
}
