troupe_tests(api USES api backend_rhai)
