troupe_tests(render USES render platform importers objects animation PRIVATE PkgConfig::EPOXY)
