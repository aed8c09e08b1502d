troupe_tests(colliders USES colliders)
