troupe_room(backend_rhai USES base ron vm rhai world script HEADERS rhai_extension.hpp rhai_module.hpp script_engine.hpp)
