# Flags that every target of ours shares.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    # In joined sources, plain -Wshadow takes one file's private names to be visible in the next.
    add_compile_options(-Wall -Wextra $<IF:$<CXX_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow> -Wno-missing-field-initializers)
else()
    # Our folders inherit the host's flags. Its warnings are not ours, and we cannot do without the rest.
    add_compile_options(-w -fexceptions -frtti -fno-fast-math)
endif()
if(TROUPE_OPTIMIZE)
    # Unoptimised, scripts run many times slower, which is no help in debugging the host.
    add_compile_options($<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O2>)
endif()
if(TROUPE_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()

# Fusing a multiply with an add changes the last bit, and the executors must agree on every bit. Nothing reads errno or
# the floating-point flags, and saying so lets loops with square roots and selects vectorise.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)

if(TROUPE_SANITIZE)
    add_compile_options(-fsanitize=${TROUPE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TROUPE_SANITIZE})
endif()
