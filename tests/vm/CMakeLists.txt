troupe_tests(vm USES vm)
