# shellcheck shell=bash
# Sourced by environment.sh. conda-forge has no Recast, so Debian's package is unpacked into the cache. That needs no
# root and changes nothing in the system.

debian=${cache:?}/debian-recast

# download_recast [APT_OPTION...], into the current folder. The library's name changes with its version.
download_recast() {
    local library
    library=$(LC_ALL=C apt-cache "$@" depends librecast-dev | awk '$1 == "Depends:" && $2 ~ /^librecast/ { print $2 }')
    [[ -n $library ]] && apt-get "$@" download librecast-dev "$library"
}

# conda-forge's assimp lacks the notices of the libraries that are compiled into it. Only these are taken from Debian's.
unpack_assimp_notices() {
    local library
    library=$(LC_ALL=C apt-cache -c apt.conf depends libassimp-dev |
        awk '$1 == "Depends:" && $2 ~ /^libassimp/ && !seen++ { print $2 }')
    [[ -n $library ]] && apt-get -c apt.conf download "$library" && dpkg -x "$library"_*.deb assimp &&
        install -D -m 644 {assimp,files}"/usr/share/doc/$library/copyright"
}

# Works in the current folder, and leaves the files in `files`.
unpack_recast() {
    local package
    command -v apt-get && command -v dpkg || return
    mkdir -p lists/partial archives/partial
    # The hooks that follow an update would act on the system's own folders.
    cat >apt.conf <<END
Dir::Cache "$PWD";
Acquire::Retries "1";
Acquire::http::Timeout "15";
Acquire::Languages "none";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
    if ! download_recast -c apt.conf; then
        # The system's lists are empty or stale. One source that fails need not be the one that has Recast.
        rm -f ./*.deb
        echo "Dir::State::Lists \"$PWD/lists\";" >>apt.conf
        apt-get -c apt.conf update || true
        download_recast -c apt.conf || return
    fi
    for package in ./*.deb; do dpkg -x "$package" files || return; done
    unpack_assimp_notices || true
}

fetch_recast() (
    exec 9>"$debian.lock"
    flock 9
    [[ -d $debian ]] && exit
    if [[ -z $(find "$debian.failed" -mtime 0 2>/dev/null) ]]; then
        echo "Unpacking Debian's librecast-dev into $debian (once)" >&2
        rm -rf "$debian.work"
        mkdir "$debian.work"
        # The folder appears whole or not at all.
        if (cd "$debian.work" && unpack_recast) >"$debian.log" 2>&1 && mv "$debian.work/files/usr" "$debian"; then
            rm -rf "$debian.work" "$debian.log" "$debian.failed"
            exit
        fi
        rm -rf "$debian.work"
        echo "apt-get and dpkg could not provide librecast-dev" >>"$debian.log"
        mv "$debian.log" "$debian.failed"
    fi
    echo "note: navigation is left out, since Debian's librecast-dev could not be had. Install Recast, or delete" \
        "$debian.failed (which says why) to try again before tomorrow." >&2
)

fetch_debian_packages() {
    if [[ ! -d $debian ]]; then
        [[ -e /usr/include/recastnavigation/Recast.h || -e /usr/local/include/recastnavigation/Recast.h ]] && return
        fetch_recast
    fi
    export CMAKE_PREFIX_PATH=$CMAKE_PREFIX_PATH:$debian
}
