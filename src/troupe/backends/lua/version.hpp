#pragma once

#include "troupe/script/script_backend.hpp"

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::lua {

/// One compiled file.
struct Chunk {
    explicit Chunk(ScriptCompilation::File source);

    /// Without its indentation.
    [[nodiscard]] Span span_of_line(int line) const;

    ScriptCompilation::File file;
    std::vector<std::uint32_t> line_starts;
    /// The registry's key for its top level, a function that takes the environment; 0 until it is compiled.
    int top_level = 0;
    /// Whether the top level's first result is a function whose upvalues are its locals.
    bool gives_locals = false;
};

/// A script with its modules, as they were at one compilation.
struct Version {
    /// Its place among the runtime's versions.
    std::size_t number = 0;
    /// Valid only while this is the newest version.
    ScriptCompilation* compilation = nullptr;
    /// By path.
    std::map<std::string, Chunk, std::less<>> chunks;
    Chunk* main = nullptr;
    /// By the path of the file that asked, and the name that it gave.
    std::map<std::pair<std::string, std::string>, Chunk*> required;
    std::vector<ScriptProp> props;
    /// The names of the main file's variables, in the order in which it first gives them.
    std::vector<std::string> declared;
    /// A bit for each name of a hook that its text may define.
    std::uint32_t hooks_named = 0;
};

/// Numbers the names of the hooks, from 0 to 31. `which` is 0 for a hook's first name and 1 for its other.
[[nodiscard]] constexpr int number_of_name(ScriptHook hook, int which) {
    return (2 * std::to_underlying(hook)) + which;
}
static_assert(2 * script_hook_count <= 32);

[[nodiscard]] constexpr std::uint32_t bit_of_name(ScriptHook hook, int which) {
    return 1U << static_cast<unsigned>(number_of_name(hook, which));
}

} // namespace troupe::lua
