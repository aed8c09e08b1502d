# Troupe's own build and the installed find_package(troupe) both use this.

# Sets `variable` to what is wrong with the C++ compiler, or to nothing.
function(troupe_check_compiler variable)
    set(suits TRUE)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
            set(suits FALSE)
        endif()
    elseif(CMAKE_CXX_COMPILER_LOADED)
        # Clang's version does not tell which standard library it has found.
        set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
        set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
        try_compile(suits SOURCE_FROM_CONTENT library.cpp [[
#include <version>
#if !defined(__cpp_lib_containers_ranges) || !defined(__cpp_lib_expected)
#error "The standard library lacks parts of C++23"
#endif
]] CXX_STANDARD 23 NO_CACHE)
    endif()
    set(problem "")
    if(NOT suits)
        string(CONCAT problem "Troupe needs GCC 15 or later, or Clang 21 with the standard library of GCC 15, but the "
            "compiler is ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} (${CMAKE_CXX_COMPILER}). Set CXX to a "
            "newer one and configure in an empty folder. In Troupe's checkout, `./dev shell` provides one.")
    endif()
    set(${variable} "${problem}" PARENT_SCOPE)
endfunction()
