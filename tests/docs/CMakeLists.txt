troupe_tests(docs USES api backend_lua backend_rhai)
