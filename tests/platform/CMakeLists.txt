troupe_tests(platform USES platform PRIVATE SDL3::SDL3)
