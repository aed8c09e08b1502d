#include "troupe/rhai/library/number_text.hpp"

#include "troupe/base/read_float.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/rhai/library/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>

namespace troupe::rhai::library {
namespace {

/// How much of a bad text its error shows.
constexpr std::size_t quoted_bytes = 60;

/// What `std::to_chars` writes. It has room for 64 bits, and for any float that is shown without an exponent.
class Digits {
public:
    template <class... Args>
    explicit Digits(Args... args) {
        end_ = std::to_chars(buffer_.data(), buffer_.data() + buffer_.size(), args...).ptr;
    }
    Digits(const Digits&) = delete;
    Digits& operator=(const Digits&) = delete;

    [[nodiscard]] std::string_view view() const { return {buffer_.data(), end_}; }

private:
    std::array<char, 64> buffer_;
    const char* end_;
};

template <class Float>
void append_float(std::string& text, Float number, bool with_exponent) {
    if (std::isnan(number)) {
        text += "NaN";
    } else if (std::isinf(number)) {
        text += number < 0 ? "-inf" : "inf";
    } else if (with_exponent) {
        // The exponent comes as `e+07`, and is shown as `e7`.
        const Digits digits{number, std::chars_format::scientific};
        const std::size_t exponent = digits.view().find('e') + 1;
        text += digits.view().substr(0, exponent);
        append_int(text, parse_int(digits.view().substr(exponent), 10).value_or(0));
    } else {
        const Digits digits{number, std::chars_format::fixed};
        text += digits.view();
        if (!digits.view().contains('.')) text += ".0";
    }
}

template <class Float>
void append_debug(std::string& text, Float number) {
    const Float size = std::abs(number);
    append_float(text, number, size >= static_cast<Float>(1e16) || (size != 0 && size < static_cast<Float>(1e-4)));
}

/// `std::from_chars` takes no plus sign.
std::string_view without_plus(std::string_view text) {
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

std::string_view number_in(const Call& call) {
    call.machine.charge_bytes(vm::text_of(call[0]).size());
    return trimmed(call.machine, vm::text_of(call[0]));
}

Value digits_of(const Call& call, int radix) {
    return new_string(call.machine, Digits{static_cast<std::uint64_t>(call[0].as_int()), radix}.view());
}

} // namespace

void append_int(std::string& text, std::int64_t number) {
    text += Digits{number}.view();
}

void append_display_float(std::string& text, double number) {
    const double size = std::abs(number);
    // Rhai's two limits are f32 values.
    append_float(text, size == 0 ? 0.0 : number, size > double{1e13F} || (size != 0 && size < double{1e-13F}));
}

void append_debug_float(std::string& text, double number) {
    append_debug(text, number);
}

void append_debug_float(std::string& text, float number) {
    append_debug(text, number);
}

std::optional<std::int64_t> parse_int(std::string_view text, int radix) {
    text = without_plus(text);
    const char* const last = text.data() + text.size();
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number, radix);
    return error == std::errc{} && end == last ? std::optional{number} : std::nullopt;
}

std::optional<double> parse_float(std::string_view text) {
    text = without_plus(text);
    const char* const last = text.data() + text.size();
    double number = 0;
    const auto [end, error] = read_float(text, number);
    // C also reads `nan(payload)`.
    if (error == std::errc::invalid_argument || end != last || text.ends_with(')')) return std::nullopt;
    if (error == std::errc{}) return number;
    return std::copysign(is_too_large_for_float(text) ? std::numeric_limits<double>::infinity() : 0.0,
                         text.starts_with('-') ? -1.0 : 1.0);
}

void add_number_text(Registry& registry) {
    constexpr Parameter string{"string", Type::String};
    registry.add("parse_int", {string, optional("radix", Type::Int)}, [](const Call& call) {
        const std::int64_t radix = int_or(call, 1, 10);
        if (radix < 2 || radix > 36) vm::fail("Arithmetic", std::format("a radix is from 2 to 36, not {}", radix));
        if (const std::optional<std::int64_t> number = parse_int(number_in(call), static_cast<int>(radix))) {
            return *number;
        }
        vm::fail("Arithmetic",
                 std::format("{} is not a 64-bit integer in base {}", debug_text(call[0], quoted_bytes), radix));
    });
    registry.add("parse_float", {string}, [](const Call& call) {
        if (const std::optional<double> number = parse_float(number_in(call))) return *number;
        vm::fail("Arithmetic", std::format("{} is not a number", debug_text(call[0], quoted_bytes)));
    });

    constexpr Parameter number{"number", Type::Int};
    registry.add("to_binary", {number}, [](const Call& call) { return digits_of(call, 2); });
    registry.add("to_octal", {number}, [](const Call& call) { return digits_of(call, 8); });
    registry.add("to_hex", {number}, [](const Call& call) { return digits_of(call, 16); });
}

} // namespace troupe::rhai::library
