troupe_tests(graph USES graph)
