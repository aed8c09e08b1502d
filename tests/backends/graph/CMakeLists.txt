troupe_tests(backend_graph USES api backend_graph backend_lua backend_rhai)
