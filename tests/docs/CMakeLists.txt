troupe_tests(docs USES api backend_lua backend_rhai)

if(TARGET troupe AND TARGET troupe_editor AND TARGET troupe_exporter)
    add_test(NAME TutorialPage.EveryStepWorks COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/follow_tutorial.sh $<TARGET_FILE:troupe>)
    set_tests_properties(TutorialPage.EveryStepWorks PROPERTIES LABELS examples TIMEOUT 300)
endif()
