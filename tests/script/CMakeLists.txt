troupe_tests(script USES script)
