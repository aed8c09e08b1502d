#pragma once

#include "troupe/backends/lua/source/outline.hpp"
#include "troupe/backends/lua/version.hpp"

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace troupe::lua {

/// A file of a script while that is being compiled.
struct OutlinedChunk {
    Chunk* chunk = nullptr;
    /// What `outline` points into.
    std::unique_ptr<const std::string> text;
    Outline outline;
    /// What its calls of `require` load, by their place among the outline's `calls`.
    std::map<std::uint32_t, const Chunk*> modules;
    /// Those that will fail if they are reached, and why.
    std::vector<std::pair<Span, std::string>> missing_modules;

    [[nodiscard]] std::string_view text_at(Span span) const {
        return std::string_view{*text}.substr(span.offset, span.length);
    }
};

} // namespace troupe::lua
