# Troupe as it reaches other people: installed, fetched and archived. Each test works in a folder outside the checkout.
if(TROUPE_SANITIZE OR NOT TROUPE_INSTALL OR NOT TARGET troupe)
    return()
endif()

# Not built: it tells the linter and editors how the example is compiled.
add_library(embed_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/embed/main.cpp)
target_link_libraries(embed_example PRIVATE troupe::api troupe::backend_rhai troupe::watch EnTT::EnTT)
target_compile_definitions(embed_example PRIVATE EMBED_FOLDER="")

# The projects that the tests build get this build's tools and packages.
string(JOIN : prefixes ${CMAKE_PREFIX_PATH} $ENV{CMAKE_PREFIX_PATH})
cmake_path(GET CMAKE_COMMAND PARENT_PATH tools)
set(environment
    "CXX=set:${CMAKE_CXX_COMPILER}" "LDFLAGS=set:${CMAKE_EXE_LINKER_FLAGS}" "CMAKE_GENERATOR=set:${CMAKE_GENERATOR}"
    "CMAKE_CXX_COMPILER_LAUNCHER=set:${CMAKE_CXX_COMPILER_LAUNCHER}" "CMAKE_PREFIX_PATH=set:${prefixes}"
    "PATH=path_list_prepend:${tools}")

function(troupe_package_test name script function)
    add_test(NAME Package.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${function})
    set_tests_properties(Package.${name} PROPERTIES
        LABELS package TIMEOUT 1200 SKIP_RETURN_CODE 77 ENVIRONMENT_MODIFICATION "${environment}" ${ARGN})
endfunction()

troupe_package_test(ItInstallsWithNoPathOfThisMachine installed.sh install_and_move FIXTURES_SETUP installed)
troupe_package_test(TheExampleBuildsFromTheInstall installed.sh example FIXTURES_REQUIRED installed)
troupe_package_test(AnOwnProgramBuildsFromTheInstall installed.sh own_program FIXTURES_REQUIRED installed)
troupe_package_test(OnlyLinkedRoomsNeedTheirPackages installed.sh components FIXTURES_REQUIRED installed)
troupe_package_test(EachPublicHeaderCompilesAlone installed.sh headers FIXTURES_REQUIRED installed)
troupe_package_test(TheFrozenProgramStillWorks installed.sh frozen FIXTURES_REQUIRED installed)
# It takes longest, so it starts first.
troupe_package_test(TheExampleBuildsFromAGitUrl fetched.sh example COST 1000)
troupe_package_test(TheArchiveRunsWithTheCheckoutOutOfReach archive.sh archive)
