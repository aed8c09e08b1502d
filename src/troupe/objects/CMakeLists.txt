troupe_optional_room(objects)

# ./dev sets the variable; without it, `npm install` in the checkout serves.
if(DEFINED ENV{TROUPE_NODE_MODULES})
    set(TROUPE_THREE_DIR $ENV{TROUPE_NODE_MODULES}/three CACHE PATH "The npm package three" FORCE)
endif()
find_path(TROUPE_THREE_DIR build/three.module.js PATHS ${PROJECT_SOURCE_DIR}/node_modules/three NO_DEFAULT_PATH)
troupe_needs(TROUPE_THREE_DIR "the npm package three")

troupe_room(objects
    USES base ron reflect world assets
    PRIVATE troupe_quickjs
    HEADERS module_loader.hpp script_object.hpp script_object_module.hpp script_object_system.hpp)

# three.js and our glue are linked in, so the program needs no file beside it. Bytecode is read only by the very build
# of QuickJS that wrote it.
add_executable(troupe_pack_javascript ${PROJECT_SOURCE_DIR}/tools/pack_javascript.cpp)
target_link_libraries(troupe_pack_javascript PRIVATE troupe_quickjs)
set_target_properties(troupe_pack_javascript PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(pack ${CMAKE_CURRENT_BINARY_DIR}/javascript.pack)
file(GLOB glue CONFIGURE_DEPENDS glue/*.js)
add_custom_command(OUTPUT ${pack}
    COMMAND troupe_pack_javascript ${pack} ${TROUPE_THREE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/glue
    DEPENDS troupe_pack_javascript ${glue} ${TROUPE_THREE_DIR}/package.json
    VERBATIM)
troupe_embed(troupe_objects troupe_javascript_pack ${pack})
configure_file(${TROUPE_THREE_DIR}/LICENSE ${PROJECT_BINARY_DIR}/bin/licenses/three.js.txt COPYONLY)
