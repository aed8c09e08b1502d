troupe_room(rhai USES base vm PRIVATE PkgConfig::utf8proc HEADERS engine.hpp engine_binding.hpp)
