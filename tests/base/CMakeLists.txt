troupe_tests(base USES base)
