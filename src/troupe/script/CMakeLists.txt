troupe_room(script
    USES base ron vm reflect world assets
    PRIVATE PkgConfig::xxhash
    HEADERS script.hpp script_api.hpp script_backend.hpp script_bindings.hpp script_context.hpp script_error.hpp
            script_extension.hpp script_function.hpp script_hook.hpp script_host.hpp script_module.hpp
            script_prop.hpp script_value.hpp typed_binding.hpp)
