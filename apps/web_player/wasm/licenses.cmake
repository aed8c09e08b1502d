# Gives the web player the licence of each package that it holds code or data from.

include(${root}/cmake/bundle/licenses.cmake)

set(folder ${TROUPE_WEB_DESTINATION}/licenses)
file(MAKE_DIRECTORY ${folder})
file(COPY_FILE ${root}/LICENSE ${folder}/troupe.txt)
file(COPY_FILE ${root}/src/troupe/render/text/font_notice.txt ${folder}/ubuntu-font.txt)
set(index "player.wasm and player.js hold Troupe (troupe.txt), a font (ubuntu-font.txt), and parts of these:\n")

copy_font_license(${folder} ubuntu ${TROUPE_PREFIXES})
foreach(name emscripten entt fast_float glm libutf8proc nlohmann_json xxhash)
    copy_package_license(${folder} ${name} ${TROUPE_PREFIXES})
    string(APPEND index "  ${package}\n")
endforeach()

set(system ${EMSCRIPTEN_ROOT_PATH}/system/lib)
file(COPY ${system}/libc/musl/COPYRIGHT DESTINATION ${folder}/musl NO_SOURCE_PERMISSIONS)
file(COPY ${system}/libcxx/LICENSE.TXT DESTINATION ${folder}/llvm NO_SOURCE_PERMISSIONS)
string(APPEND index
    "  musl, Emscripten's C library: see musl/\n"
    "  libc++, libc++abi, libunwind and compiler-rt, as Emscripten has them: see llvm/\n")
file(WRITE ${folder}/README.txt "${index}")
