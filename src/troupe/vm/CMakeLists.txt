# Only the header of xxHash is used, inline.
troupe_room(vm USES base PRIVATE troupe_xxhash_headers)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # A value is written as two words, so a 16-byte load of it would stall; and each opcode keeps a jump of its own,
    # which the processor predicts far better than a shared one.
    set_source_files_properties(interpreter/interpret.cpp PROPERTIES
        COMPILE_OPTIONS "-fno-tree-slp-vectorize;-fno-crossjumping;-fno-gcse")
endif()
