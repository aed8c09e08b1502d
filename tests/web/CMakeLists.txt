# The web player, in Chromium. Each file is one test to ctest, so that its cases share a browser.
if(NOT TARGET troupe OR TROUPE_SANITIZE)
    return()
endif()
foreach(name playing same_results failures)
    add_test(NAME Web.${name} COMMAND node tests/web/${name}.mjs $<TARGET_FILE:troupe>
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(Web.${name} PROPERTIES LABELS web SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
