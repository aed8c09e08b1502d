troupe_optional_room(control)

troupe_room(control
    USES base ron reflect world assets script api player checker authoring tester
    PRIVATE OpenSSL::Crypto)
troupe_use_if_built(troupe_control ROOMS objects platform SOURCES methods/script_files.cpp methods/screenshot.cpp)
