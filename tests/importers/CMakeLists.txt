find_package(SDL3 QUIET)
find_package(libjpeg-turbo QUIET)

troupe_tests(importers USES importers PRIVATE SDL3::SDL3 libjpeg-turbo::turbojpeg)
