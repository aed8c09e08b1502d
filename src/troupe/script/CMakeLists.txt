pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

troupe_room(script
    USES base ron vm reflect world assets
    PRIVATE PkgConfig::xxhash
    HEADERS script.hpp script_api.hpp script_backend.hpp script_binding.hpp script_context.hpp script_error.hpp
            script_function.hpp script_host.hpp script_loader.hpp script_module.hpp)
