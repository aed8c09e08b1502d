# `./dev fuzz` runs each NAME_fuzzer, with NAME.dict and seeds/NAME.
function(troupe_fuzzer name room)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_libraries(${name}_fuzzer PRIVATE troupe::${room})
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
endfunction()

troupe_fuzzer(graph graph)
troupe_fuzzer(rhai_parse rhai)
troupe_fuzzer(rhai_run rhai)
troupe_fuzzer(ron_parse ron)
