# shellcheck shell=bash
# Sourced by environment.sh.

fetch_debian_packages() {
    :
}
