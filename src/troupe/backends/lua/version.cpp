#include "troupe/backends/lua/version.hpp"

#include <algorithm>

namespace troupe::lua {

Chunk::Chunk(ScriptCompilation::File source) : file(std::move(source)), line_starts{0} {
    const std::string_view text = file->text();
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        line_starts.push_back(static_cast<std::uint32_t>(at + 1));
    }
}

Span Chunk::span_of_line(int line) const {
    const std::string_view text = file->text();
    const std::size_t index = std::min<std::size_t>(std::max(line, 1) - 1, line_starts.size() - 1);
    const std::size_t end = index + 1 < line_starts.size() ? line_starts[index + 1] - 1 : text.size();
    const std::size_t start = std::min(text.find_first_not_of(" \t", line_starts[index]), end);
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
}

} // namespace troupe::lua
