find_package(EnTT REQUIRED)

troupe_tests(animation USES animation api backend_rhai backend_lua PRIVATE EnTT::EnTT)
