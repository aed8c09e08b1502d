troupe_room(cli
    USES player launcher watch rhai checker authoring tester differ exporter
    PRIVATE PkgConfig::libedit
    HEADERS program_main.hpp)
troupe_use_if_built(troupe_cli ROOMS control editor SOURCES commands/control.cpp commands/edit.cpp commands/run.cpp)
