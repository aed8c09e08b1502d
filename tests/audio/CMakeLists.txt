pkg_check_modules(sndfile QUIET IMPORTED_TARGET sndfile)

troupe_tests(audio USES audio importers api backend_rhai PRIVATE PkgConfig::sndfile)
