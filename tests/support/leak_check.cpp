// Linked into every test program that is built with ASan, so that LSan blames only Troupe.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are the libraries'.

/// SDL unloads the GL driver with the last window. What the driver's globals pointed to would then count as leaked,
/// from an unknown module, and to suppress those would hide any leak of ours with one garbled frame in its stack.
extern "C" int dlclose(void* /*library*/) noexcept {
    return 0;
}

/// Nothing of ours is ever called from these, so no leak of ours can pass through them.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:_dri.so\n"
           "leak:libgallium\n"
           "leak:libEGL_mesa.so\n"
           "leak:libGLX_mesa.so\n"
           "leak:libLLVM\n"
           "leak:libnvidia-\n"
           "leak:libdbus-1.so\n";
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
