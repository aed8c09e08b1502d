pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

troupe_room(rhai USES base vm PRIVATE PkgConfig::utf8proc HEADERS engine.hpp engine_binding.hpp)
