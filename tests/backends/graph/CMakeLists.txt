troupe_tests(backend_graph USES api backend_graph backend_lua backend_rhai)
troupe_use_if_built(backend_graph_tests ROOMS animation physics SOURCES modules_test.cpp)
