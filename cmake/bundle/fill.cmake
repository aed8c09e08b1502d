# The script behind troupe_bundle, which gives its variables.
#
# Every library that the program links travels with it, but for glibc. What is loaded only when it is asked for comes
# from the system: the graphics driver, X11, Wayland, PulseAudio, D-Bus and udev. They must match the machine's servers
# and hardware, and a headless run asks for none.
cmake_minimum_required(VERSION 3.28...4.4)
include(${CMAKE_CURRENT_LIST_DIR}/licenses.cmake)

string(REPLACE : ";" PREFIXES "${PREFIXES}")
string(REPLACE : ";" EXCEPT "${EXCEPT}")

function(copy_stripped from to search_path)
    execute_process(COMMAND ${CMAKE_STRIP} --strip-unneeded -o ${to} ${from} COMMAND_ERROR_IS_FATAL ANY)
    file(CHMOD ${to} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    file(READ_ELF ${to} RPATH rpath RUNPATH runpath)
    if(NOT "${rpath}${runpath}" MATCHES "^(\\$ORIGIN/?\\.?)?$")
        file(RPATH_SET FILE ${to} NEW_RPATH ${search_path})
    endif()
endfunction()

# Overwrites a path that is compiled into `file`. Slashes make up the length, and mean nothing in a path.
function(overwrite_path file old new)
    string(LENGTH ${old} room)
    string(LENGTH ${new} length)
    math(EXPR spare "${room} - ${length}")
    string(REGEX REPLACE "[][\\.*^$|]" "\\\\\\0" pattern ${old})
    execute_process(COMMAND grep -q -F -e ${old} ${file} RESULT_VARIABLE absent)
    if(spare GREATER_EQUAL 0 AND NOT absent)
        string(REPEAT / ${spare} padding)
        execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C sed -i "s|${pattern}|${new}${padding}|g" ${file}
            COMMAND_ERROR_IS_FATAL ANY)
    endif()
endfunction()

function(copy_library library folder)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} real)
    copy_stripped(${real} ${folder}/${name} "$ORIGIN")

    # conda writes its prefix into libraries that read data, such as X11's locales. The system has the same data.
    conda_prefix_of(prefix ${real})
    if(prefix)
        overwrite_path(${folder}/${name} ${prefix}/share/terminfo /usr/share/terminfo:/lib/terminfo)
        if(name MATCHES "^libtinfo")
            # conda files a terminal under the code of its first letter, and Linux systems under the letter.
            overwrite_path(${folder}/${name} %s/./%02x/%s %s/./%c/./%s)
        endif()
        overwrite_path(${folder}/${name} ${prefix} /usr)
    endif()
endfunction()

set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM linux+elf)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM}
    RESOLVED_DEPENDENCIES_VAR libraries
    CONFLICTING_DEPENDENCIES_PREFIX conflict
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|util|resolv|anl)\\.so")
# A library with no search path of its own seems to want the system's copy of another. The first found is the one loaded.
foreach(name IN LISTS conflict_FILENAMES)
    list(GET conflict_${name} 0 first)
    list(APPEND libraries ${first})
endforeach()

file(GLOB notices ${NOTICES}/*)
foreach(name IN LISTS EXCEPT)
    list(REMOVE_ITEM notices ${NOTICES}/${name})
endforeach()

# The program changes with every build, and the rest hardly ever.
set(state "${DESTINATION} ${LIBRARIES} ${LICENSES}\n")
foreach(file IN LISTS libraries notices CMAKE_CURRENT_LIST_FILE ITEMS ${CMAKE_CURRENT_LIST_DIR}/licenses.cmake)
    file(TIMESTAMP ${file} time %s)
    string(APPEND state "${file} ${time}\n")
endforeach()
set(old_state "")
if(EXISTS "${STATE}" AND EXISTS ${DESTINATION}/${LIBRARIES} AND EXISTS ${DESTINATION}/${LICENSES})
    file(READ ${STATE} old_state)
    file(REMOVE ${STATE})
endif()
if(NOT state STREQUAL old_state)
    file(REMOVE_RECURSE ${DESTINATION}/${LIBRARIES} ${DESTINATION}/${LICENSES})
    file(MAKE_DIRECTORY ${DESTINATION}/${LIBRARIES} ${DESTINATION}/${LICENSES})
    foreach(library IN LISTS libraries)
        copy_library(${library} ${DESTINATION}/${LIBRARIES})
    endforeach()
    copy_licenses(${DESTINATION}/${LICENSES} LIBRARIES ${libraries} NOTICES ${notices} PREFIXES ${PREFIXES})
endif()

# By way of another name, since the old copy may be running.
set(copy ${DESTINATION}/${AS})
cmake_path(GET copy PARENT_PATH folder)
file(MAKE_DIRECTORY ${folder})
file(RELATIVE_PATH way_to_libraries ${folder} ${DESTINATION}/${LIBRARIES})
copy_stripped(${PROGRAM} ${copy}.new "$ORIGIN/${way_to_libraries}")
# The standard library's assertions name its headers.
foreach(prefix IN LISTS PREFIXES)
    if(IS_DIRECTORY ${prefix}/conda-meta)
        overwrite_path(${copy}.new ${prefix}/lib/gcc /usr/lib/gcc)
    endif()
endforeach()
file(RENAME ${copy}.new ${copy})

if(STATE)
    file(WRITE ${STATE} "${state}")
endif()
