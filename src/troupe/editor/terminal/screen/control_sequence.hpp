#pragma once

#include "troupe/base/function_ref.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor::terminal {

/// libvterm has no faint text, but it does keep a choice of font with its pen. This one stands for faint.
inline constexpr int faint_font = 1;

/// What follows `ESC [`, such as `?25h` or `38:5:208m`.
struct ControlSequence {
    struct Parameter {
        static constexpr int missing = -1;

        int number = missing;
        /// A colon, not a semicolon, comes before it.
        bool is_joined = false;
    };

    [[nodiscard]] static std::optional<ControlSequence> parse(std::string_view text);

    [[nodiscard]] bool is(std::string_view command) const { return leader.empty() && ending == command; }
    [[nodiscard]] int number(std::size_t index) const {
        return index < parameters.size() ? parameters[index].number : Parameter::missing;
    }

    std::string leader;
    std::vector<Parameter> parameters;
    /// The final letter, and the punctuation before it.
    std::string ending;
};

/// Gives the sequences, none or many, that make libvterm do what xterm would for this one.
void spell_for_libvterm(const ControlSequence& control, FunctionRef<void(std::string_view)> sink);

} // namespace troupe::editor::terminal
