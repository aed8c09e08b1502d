troupe_tests(physics USES physics api backend_lua backend_rhai)
