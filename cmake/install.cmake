# What `cmake --install` and the archive hold. The component `program` runs by itself, and `sdk` is for find_package.

function(troupe_install_sdk)
    get_property(rooms GLOBAL PROPERTY TROUPE_ROOMS)
    list(TRANSFORM rooms PREPEND troupe_)
    install(TARGETS ${rooms} EXPORT troupe
        ARCHIVE DESTINATION lib COMPONENT sdk
        FILE_SET HEADERS DESTINATION include COMPONENT sdk)
    if(TARGET troupe)
        # So that building the program is enough before installing.
        add_dependencies(troupe ${rooms})
    endif()

    set(package lib/cmake/troupe)
    install(EXPORT troupe NAMESPACE troupe:: FILE troupe-targets.cmake DESTINATION ${package} COMPONENT sdk)
    include(CMakePackageConfigHelpers)
    # No release breaks a program that was written for an earlier one.
    write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/troupe-config-version.cmake
        COMPATIBILITY AnyNewerVersion)
    install(FILES cmake/troupe-config.cmake ${PROJECT_BINARY_DIR}/package/troupe-config-version.cmake
        cmake/compiler.cmake cmake/packages.cmake cmake/bundle.cmake cmake/program.cmake
        DESTINATION ${package} COMPONENT sdk)
    install(DIRECTORY cmake/bundle DESTINATION ${package} COMPONENT sdk)
    get_property(notices GLOBAL PROPERTY TROUPE_NOTICES)
    install(DIRECTORY ${notices}/ DESTINATION ${package}/notices COMPONENT sdk)
endfunction()

function(troupe_install_program)
    troupe_bundle_arguments(arguments PROGRAM troupe AS bin/troupe LIBRARIES lib/troupe LICENSES share/troupe/licenses)
    list(JOIN arguments "]] [[" arguments)
    string(CONFIGURE [=[
        set(destination "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
        cmake_path(ABSOLUTE_PATH destination)
        message(STATUS "Installing: ${destination}/bin/troupe, with its libraries")
        execute_process(COMMAND [[@CMAKE_COMMAND@]] -D "DESTINATION=${destination}" [[@arguments@]]
            OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
        file(GLOB_RECURSE made RELATIVE ${destination} ${destination}/lib/troupe/* ${destination}/share/troupe/licenses/*)
        foreach(file bin/troupe ${made})
            list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_PREFIX}/${file})
        endforeach()]=] code @ONLY)
    install(CODE "${code}" COMPONENT program)

    # The players that `troupe export` copies.
    install(DIRECTORY ${PROJECT_BINARY_DIR}/share/troupe DESTINATION share USE_SOURCE_PERMISSIONS OPTIONAL
        MESSAGE_NEVER COMPONENT program)
    install(FILES README.md LICENSE DESTINATION share/troupe COMPONENT program)
    install(DIRECTORY docs examples DESTINATION share/troupe MESSAGE_NEVER COMPONENT program
        PATTERN build EXCLUDE PATTERN .* EXCLUDE)
endfunction()

troupe_install_sdk()
if(TARGET troupe)
    troupe_install_program()
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_SOURCE_GENERATOR "")
    set(CPACK_VERBATIM_VARIABLES ON)
    string(TOLOWER troupe-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
    include(CPack)
endif()
