# The web player: a project of its own, for Emscripten's toolchain, which can link none of the native packages.
cmake_minimum_required(VERSION 3.28)
project(troupe_web LANGUAGES CXX)

set(TROUPE_NATIVE_BUILD "" CACHE PATH "A native build of Troupe in which troupe_web_inputs is built")
set(TROUPE_WEB_DESTINATION "" CACHE PATH "Where to leave the player")
set(TROUPE_WEB_SETUP "" CACHE STRING "The sources of a game's own modules, one of which defines `void setup(troupe::App&)`")
set(TROUPE_PREFIXES "" CACHE STRING "The environments that have the header-only packages")

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH app)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Links to these alone, since the rest of a native environment's headers would be taken for Emscripten's.
set(packages ${PROJECT_BINARY_DIR}/packages)
file(MAKE_DIRECTORY ${packages})
foreach(name entt fast_float glm nlohmann utf8proc.h xxhash.h)
    unset(found)
    find_path(found ${name} PATHS ${TROUPE_PREFIXES} PATH_SUFFIXES include
        REQUIRED NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    file(CREATE_LINK ${found}/${name} ${packages}/${name} SYMBOLIC)
endforeach()
include_directories(${root}/src ${app}/compat)
include_directories(SYSTEM ${packages})

# As in cmake/toolchain.cmake, so that both players reach the same bits.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
# std::jthread is still experimental in this libc++. The pool starts none, but must compile.
add_compile_options(-fwasm-exceptions -msimd128 -D_LIBCPP_ENABLE_EXPERIMENTAL -DNDEBUG -Wno-pass-failed)

# web_part(name level sources...): compiles them as one source.
function(web_part name level)
    add_library(${name} OBJECT ${ARGN})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 UNITY_BUILD_RELOCATABLE ON)
    target_compile_options(${name} PRIVATE ${level})
    set(parts ${parts} ${name} PARENT_SCOPE)
endfunction()

# What a frame spends its time in is made fast, and the rest small.
set(fast_rooms vm rhai script world render api backends/rhai audio)
foreach(room IN LISTS fast_rooms ITEMS base ron reflect graph assets baked backends/graph colliders animation player)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/troupe/${room}/*.cpp)
    string(REPLACE / _ name ${room})
    if(room IN_LIST fast_rooms)
        web_part(${name} -O2 ${sources})
    else()
        web_part(${name} -Os ${sources})
    endif()
endforeach()
target_compile_definitions(player PRIVATE
    TROUPE_HAS_ANIMATION=1 TROUPE_HAS_AUDIO=1 TROUPE_HAS_PLATFORM=1 TROUPE_HAS_RENDER=1
    TROUPE_HAS_BACKEND_LUA=0 TROUPE_HAS_BACKEND_WASM=0 TROUPE_HAS_IMPORTERS=0 TROUPE_HAS_NAVIGATION=0
    TROUPE_HAS_OBJECTS=0 TROUPE_HAS_PHYSICS=0)

file(GLOB sources CONFIGURE_DEPENDS ${app}/*.cpp)
web_part(page -Os ${sources} ${root}/src/troupe/platform/game_input.cpp)

set(atlas ${TROUPE_NATIVE_BUILD}/src/troupe/render/font.atlas)
file(CONFIGURE OUTPUT linked_in.cpp @ONLY CONTENT [[
#define XXH_STATIC_LINKING_ONLY
#define XXH_IMPLEMENTATION
#include <xxhash.h>

#pragma clang diagnostic ignored "-Wc23-extensions"
extern "C" const unsigned char troupe_font_atlas[]{
#embed "@atlas@"
};
]])
add_executable(player_program ${TROUPE_WEB_SETUP}
    ${PROJECT_BINARY_DIR}/linked_in.cpp ${app}/compat/utf8proc.cpp ${TROUPE_NATIVE_BUILD}/apps/web_player/unicode_tables.cpp)
target_compile_options(player_program PRIVATE -O2)
target_link_libraries(player_program PRIVATE ${parts})

# At -O2 the link would run wasm-opt, and conda-forge's is too old for this Emscripten. The stack is a native thread's,
# which the interpreter's own check counts on.
set(exports create set_flag load advance report_unsaved take_errors report mix)
list(TRANSFORM exports PREPEND _troupe_)
list(JOIN exports , exports)
target_link_options(player_program PRIVATE
    -O1 -fwasm-exceptions -msimd128 --no-entry -Wl,--strip-all -Wno-version-check
    -sASSERTIONS=0 -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createPlayer -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -Wl,--stack-first
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0 -sAUTO_NATIVE_LIBRARIES=0 -lGL
    -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=ccall,FS,GL,HEAPF32,getExceptionMessage
    --js-library=${app}/page/imports.js)
set_target_properties(player_program PROPERTIES
    OUTPUT_NAME player RUNTIME_OUTPUT_DIRECTORY ${TROUPE_WEB_DESTINATION} LINK_DEPENDS ${app}/page/imports.js)

# The page's scripts are joined, and are no modules, which a browser takes only with the right MIME type.
set(script "\"use strict\";\n{\n")
foreach(name screen input sound saves download main)
    file(READ ${app}/page/${name}.js text)
    string(APPEND script "${text}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${app}/page/${name}.js)
endforeach()
file(WRITE ${TROUPE_WEB_DESTINATION}/page.js "${script}}\n")
configure_file(${app}/page/index.html ${TROUPE_WEB_DESTINATION}/index.html COPYONLY)

include(licenses.cmake)
