# Copies of a program that run on a machine with none of the packages that built it.

# troupe_bundle_arguments(variable PROGRAM target [AS path] [LIBRARIES folder] [LICENSES folder] [EXCEPT notices...])
# Sets `variable` to the arguments of cmake that make the bundle, less a `-D DESTINATION=folder` to put before them.
function(troupe_bundle_arguments variable)
    cmake_parse_arguments(ARG "" "PROGRAM;AS;LIBRARIES;LICENSES" "EXCEPT" ${ARGN})
    set(defaults AS ${ARG_PROGRAM} LIBRARIES lib LICENSES licenses)
    while(defaults)
        list(POP_FRONT defaults name default)
        if(NOT ARG_${name})
            set(ARG_${name} ${default})
        endif()
    endwhile()

    # A search path can be rewritten only within the room that the linker gave it. Nothing is in this folder.
    set_property(TARGET ${ARG_PROGRAM} APPEND PROPERTY BUILD_RPATH "$ORIGIN/room-for-the-search-path-of-a-bundle")

    cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST prefixes)
    list(PREPEND prefixes ${CMAKE_PREFIX_PATH})
    list(APPEND prefixes $ENV{CONDA_PREFIX} /usr)
    list(REMOVE_DUPLICATES prefixes)
    list(JOIN prefixes : prefixes)
    list(JOIN ARG_EXCEPT : except)
    get_property(notices GLOBAL PROPERTY TROUPE_NOTICES)
    set(${variable}
        -D "PROGRAM=$<TARGET_FILE:${ARG_PROGRAM}>" -D "AS=${ARG_AS}" -D "LIBRARIES=${ARG_LIBRARIES}"
        -D "LICENSES=${ARG_LICENSES}" -D "NOTICES=${notices}" -D "EXCEPT=${except}" -D "PREFIXES=${prefixes}"
        -D "CMAKE_STRIP=${CMAKE_STRIP}" -D "CMAKE_OBJDUMP=${CMAKE_OBJDUMP}"
        -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle/fill.cmake" PARENT_SCOPE)
endfunction()

# troupe_bundle(name PROGRAM target DESTINATION folder [AS path] [LIBRARIES folder] [LICENSES folder] [EXCEPT notices...])
# Makes the target `name`, which no other depends on. It gives DESTINATION a stripped copy of the program, at AS (by
# default the target's name); the shared libraries that it links, in LIBRARIES (`lib`); and their licences, in LICENSES
# (`licenses`). It owns those two folders and touches nothing else. EXCEPT names the files of `bin/licenses` that are
# about something which this program does not hold.
function(troupe_bundle name)
    cmake_parse_arguments(ARG "" "PROGRAM;DESTINATION" "" ${ARGN})
    troupe_bundle_arguments(arguments PROGRAM ${ARG_PROGRAM} ${ARG_UNPARSED_ARGUMENTS})
    set(state ${CMAKE_CURRENT_BINARY_DIR}/${name}.bundle)
    file(GLOB scripts ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle/*.cmake)
    # The copy is an output too, so that a bundle which was deleted is made again.
    cmake_parse_arguments(ARG "" "AS" "" ${ARG_UNPARSED_ARGUMENTS})
    if(NOT ARG_AS)
        set(ARG_AS ${ARG_PROGRAM})
    endif()
    add_custom_command(OUTPUT ${state} ${ARG_DESTINATION}/${ARG_AS}
        COMMAND ${CMAKE_COMMAND} -D "DESTINATION=${ARG_DESTINATION}" -D "STATE=${state}" ${arguments}
        DEPENDS ${ARG_PROGRAM} ${scripts}
        COMMENT "Bundling ${ARG_PROGRAM} with its libraries"
        VERBATIM)
    add_custom_target(${name} DEPENDS ${state} ${ARG_DESTINATION}/${ARG_AS})
endfunction()
