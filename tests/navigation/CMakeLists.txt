find_package(EnTT REQUIRED)

troupe_tests(navigation USES navigation api backend_rhai backend_lua PRIVATE troupe_recast EnTT::EnTT)
