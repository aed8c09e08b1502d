troupe_tests(watch USES watch)
