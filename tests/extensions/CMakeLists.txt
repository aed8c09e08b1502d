troupe_tests(extensions USES api backend_rhai backend_lua)
