find_package(EnTT REQUIRED)
find_package(nlohmann_json REQUIRED)

troupe_tests(backend_rhai USES api backend_rhai PRIVATE EnTT::EnTT nlohmann_json::nlohmann_json)
