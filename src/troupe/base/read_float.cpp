#include "troupe/base/read_float.hpp"

#include "troupe/base/parse_number.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace troupe {

bool is_too_large_for_float(std::string_view number) {
    const std::string_view digits = number.substr(0, number.find_first_of("eE"));
    const auto point = static_cast<std::int64_t>(std::min(digits.find('.'), digits.size()));
    const auto first_digit = static_cast<std::int64_t>(digits.find_first_of("123456789"));
    if (digits.size() == number.size()) return first_digit < point;

    std::string_view exponent = number.substr(digits.size() + 1);
    if (exponent.starts_with('+')) exponent.remove_prefix(1);
    const std::optional<std::int64_t> power = parse_number<std::int64_t>(exponent);
    return power ? *power > first_digit - point : !exponent.starts_with('-');
}

} // namespace troupe
