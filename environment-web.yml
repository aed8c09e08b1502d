# What ./dev web needs beyond environment.yml.
name: troupe-web
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - binaryen=117
  - clangxx=21.1.8
  - lld=21.1.8
  - nodejs=26.10.0
  # Emscripten's libc++ has no std::from_chars for floats.
  - fast_float=8.1.0
