#pragma once

#include "troupe/backends/lua/runtime.hpp"

namespace troupe::lua {

/// Matches one of Lua's patterns, charging for each step: Lua's own matcher can backtrack for years, and its count hook
/// does not reach there. It is on the Lua side, and classes of characters ignore the locale.
class Matcher {
public:
    static constexpr std::size_t none = std::string_view::npos;

    /// `pattern` has no anchor in front. Both texts must stay on the stack.
    Matcher(lua_State* lua, std::string_view subject, std::string_view pattern)
        : lua_(lua), subject_(subject), pattern_(pattern) {}

    /// Where a match that begins at `start` ends, or `none`.
    [[nodiscard]] std::size_t match_at(std::size_t start);

    // Of the last match. Where the pattern has no captures, the first is `whole`.
    void push_capture(std::size_t index, std::string_view whole) const;
    [[nodiscard]] int push_captures(std::string_view whole) const;
    [[nodiscard]] bool has_captures() const { return capture_count_ != 0; }

private:
    struct Capture {
        enum class State : std::uint8_t { Open, Closed, Position };

        std::size_t start;
        std::size_t end;
        State state;
    };

    std::size_t attempt(std::size_t at, std::size_t item);
    std::size_t match_items(std::size_t at, std::size_t item);
    std::size_t open_capture(std::size_t at, std::size_t item);
    std::size_t close_capture(std::size_t at, std::size_t item);
    std::size_t repeat_greedily(std::size_t at, std::size_t least, std::string_view single, std::size_t rest);
    std::size_t repeat_lazily(std::size_t at, std::string_view single, std::size_t rest);
    /// For `%b`, `%f` and `%1`; steps `item` past it.
    std::size_t match_escape(std::size_t at, std::size_t& item);
    std::size_t match_balanced(std::size_t at, char opener, char closer);

    /// The part of the pattern at `item` that stands for one character.
    [[nodiscard]] std::string_view single_at(std::size_t item) const;
    bool accepts(std::string_view single, std::size_t at);
    void spend(std::size_t steps);
    [[noreturn]] void fail(const char* problem) const;

    lua_State* lua_;
    std::string_view subject_;
    std::string_view pattern_;
    std::size_t steps_ = 0;
    int depth_ = 0;
    std::size_t capture_count_ = 0;
    std::array<Capture, 32> captures_;
};

} // namespace troupe::lua
