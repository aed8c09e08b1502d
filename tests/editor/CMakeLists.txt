find_package(rapidcheck REQUIRED)

troupe_tests(editor USES editor PRIVATE rapidcheck)
