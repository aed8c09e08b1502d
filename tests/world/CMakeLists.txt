find_package(EnTT REQUIRED)

troupe_tests(world USES world PRIVATE EnTT::EnTT)
