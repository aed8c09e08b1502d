troupe_tests(render USES render platform importers objects animation PRIVATE PkgConfig::EPOXY SDL3::SDL3)
