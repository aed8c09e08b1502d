troupe_optional_room(navigation)

# Recast has no CMake package. A compiler from conda-forge does not know Debian's library folder by itself.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
troupe_needs(RECAST_INCLUDE_DIR "Recast (Debian's librecast-dev)")
foreach(name Recast Detour)
    find_library(${name}_LIBRARY ${name} PATH_SUFFIXES ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
    troupe_needs(${name}_LIBRARY "${name} (Debian's librecast-dev)")
endforeach()

# Linked from a folder of links: with the system's folder on the run path, its libraries would hide the pinned ones.
add_library(troupe_recast INTERFACE)
target_include_directories(troupe_recast SYSTEM INTERFACE ${RECAST_INCLUDE_DIR})
set(links ${CMAKE_CURRENT_BINARY_DIR}/recast)
file(MAKE_DIRECTORY ${links})
foreach(library ${Recast_LIBRARY} ${Detour_LIBRARY})
    file(GLOB versions ${library}.*)
    foreach(file IN LISTS versions library)
        cmake_path(GET file FILENAME name)
        file(CREATE_LINK ${file} ${links}/${name} SYMBOLIC)
    endforeach()
    cmake_path(GET library FILENAME name)
    target_link_libraries(troupe_recast INTERFACE ${links}/${name})
endforeach()

troupe_room(navigation
    USES base reflect world assets script colliders
    PRIVATE troupe_recast
    HEADERS components.hpp navigation_module.hpp)
