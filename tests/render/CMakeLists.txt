troupe_tests(render USES render platform importers objects animation PRIVATE PkgConfig::epoxy SDL3::SDL3)
