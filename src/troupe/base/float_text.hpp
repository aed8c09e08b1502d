#pragma once

#include <array>
#include <string_view>

namespace troupe {

/// A number for people to read, in the fewest digits that identify it and never like an integer: `0.1`, `100000.0`,
/// `inf`, `nan`. Below 0.0001 and from 1e16 it has an exponent: `1e+20`. It has no destructor, so a Lua error may pass
/// it.
class FloatText {
public:
    explicit FloatText(double number);
    explicit FloatText(float number);

    [[nodiscard]] const char* c_str() const { return characters_.data(); }
    [[nodiscard]] std::string_view view() const { return c_str(); }

private:
    std::array<char, 32> characters_{};
};

} // namespace troupe
