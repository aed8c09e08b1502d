troupe_room(watch
    USES assets
    PRIVATE PkgConfig::libuv
    HEADERS file_watcher.hpp watch_module.hpp)
