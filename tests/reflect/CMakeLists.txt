troupe_tests(reflect USES reflect)
