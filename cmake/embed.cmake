# Files that are linked into a program, so that it needs nothing beside it.

# troupe_embed(target symbol file)
# Gives `target` the bytes of `file`, from `extern "C" const char symbol[]` up to `symbol_end`.
function(troupe_embed target symbol file)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
asm(R"(
    .pushsection .rodata
    .global @symbol@, @symbol@_end
    .hidden @symbol@, @symbol@_end
    .balign 16
@symbol@:
    .incbin "@file@"
@symbol@_end:
    .popsection
)");
]])
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES
        OBJECT_DEPENDS ${file} SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# troupe_find_font(variable name): a TrueType file from the environment, or from the system's folders.
function(troupe_find_font variable name)
    find_file(${variable} ${name} PATH_SUFFIXES fonts share/fonts/truetype/ubuntu share/fonts/truetype share/fonts/TTF)
endfunction()
