# shellcheck shell=bash
# Sourced by environment.sh.

fetch_npm_packages() {
    :
}
