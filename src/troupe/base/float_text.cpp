#include "troupe/base/float_text.hpp"

#include "troupe/base/read_float.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace troupe {
namespace {

/// The double that has the float's own shortest digits: 0.1 for 0.1F, where a cast gives 0.10000000149011612.
double widen_digits(float number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), &digits.back(), number, std::chars_format::scientific).ptr;
    double wide = 0;
    read_float({digits.data(), end}, wide);
    return wide;
}

} // namespace

FloatText::FloatText(float number) : FloatText(widen_digits(number)) {}

FloatText::FloatText(double number) {
    const double size = std::abs(number);
    const bool is_plain = size == 0 || (size >= 1e-4 && size < 1e16);
    const std::chars_format format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
    // The sign of a NaN differs between machines.
    char* end = std::to_chars(characters_.data(), &characters_.back(), std::isnan(number) ? size : number, format).ptr;
    if (is_plain && !view().contains('.')) std::ranges::copy(std::string_view{".0"}, end);
}

} // namespace troupe
