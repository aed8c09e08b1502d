#include "troupe/editor/terminal/screen/control_sequence.hpp"

#include <algorithm>
#include <format>
#include <span>

namespace troupe::editor::terminal {
namespace {

using Parameters = std::span<const ControlSequence::Parameter>;
using SequenceSink = FunctionRef<void(std::string_view)>;

constexpr int largest_number = 9'999;
/// libvterm has room for no more.
constexpr std::size_t most_parameters = 16;

/// How many make up the first attribute of a "select graphic rendition".
std::size_t attribute_length(Parameters rest) {
    std::size_t length = 1;
    while (length < rest.size() && rest[length].is_joined) ++length;
    const int code = rest[0].number;
    if (length > 1 || rest.size() == 1 || (code != 38 && code != 48 && code != 58)) return length;
    return std::min<std::size_t>(rest[1].number == 2 ? 5 : 3, rest.size());
}

/// Empty for one that is better left out. libvterm takes the colour space of `38:2::R:G:B` for the red, and the numbers
/// of an underline's colour (58) for bold, italic and so on.
std::string spell_attribute(Parameters attribute) {
    const auto at = [&](std::size_t index) { return std::clamp(attribute[index].number, 0, 255); };
    const int code = at(0);
    const std::size_t size = attribute.size();
    if (code == 38 || code == 48) {
        if (size == 3 && at(1) == 5) return std::format("{};5;{}", code, at(2));
        // With colons, a colour space may come before the red.
        const std::size_t red = size > 5 ? 3 : 2;
        if (size >= 5 && at(1) == 2) return std::format("{};2;{};{};{}", code, at(red), at(red + 1), at(red + 2));
        return {};
    }
    if (code == 4 && size > 1) return std::format("4:{}", at(1) > 3 ? 1 : at(1));
    if (code == 2) return std::to_string(10 + faint_font);
    if (code == 22) return "22;10";
    const bool picks_font = code >= 10 && code <= 19;
    return picks_font || size > 1 ? std::string{} : std::to_string(code);
}

/// Each by itself, so that any number of them fit.
void spell_attributes(Parameters rest, SequenceSink sink) {
    while (!rest.empty()) {
        const std::size_t length = attribute_length(rest);
        if (const std::string one = spell_attribute(rest.first(length)); !one.empty()) sink("\x1b[" + one + 'm');
        rest = rest.subspan(length);
    }
}

} // namespace

std::optional<ControlSequence> ControlSequence::parse(std::string_view text) {
    const std::size_t numbers = text.find_first_not_of("<=>?");
    const std::size_t ending = text.find_first_not_of("0123456789:;", numbers);
    if (numbers > 1 || ending == std::string_view::npos || text.back() < '@') return std::nullopt;
    if (const std::size_t length = text.size() - ending; length > 2 || (length == 2 && text[ending] >= '0')) {
        return std::nullopt;
    }
    ControlSequence control{std::string{text.substr(0, numbers)}, {{}}, std::string{text.substr(ending)}};
    for (const char byte : text.substr(numbers, ending - numbers)) {
        if (byte == ':' || byte == ';') {
            control.parameters.push_back({.is_joined = byte == ':'});
        } else {
            int& number = control.parameters.back().number;
            number = std::min((std::max(number, 0) * 10) + (byte - '0'), largest_number);
        }
    }
    return control;
}

void spell_for_libvterm(const ControlSequence& control, SequenceSink sink) {
    constexpr int missing = ControlSequence::Parameter::missing;
    if (control.is("m")) return spell_attributes(control.parameters, sink);
    // Save and restore the cursor, in the spelling that it does not know.
    if (control.parameters.size() == 1 && control.number(0) == missing && (control.is("s") || control.is("u"))) {
        return sink(control.is("s") ? "\0337" : "\0338");
    }
    const bool sets_modes = control.leader == "?" && (control.ending == "h" || control.ending == "l");
    std::string text = "\x1b[" + control.leader;
    for (std::size_t index = 0; index < std::min(control.parameters.size(), most_parameters); ++index) {
        if (index > 0) text += ';';
        // It does not know 47, an older number for the alternate screen.
        const int number = sets_modes && control.number(index) == 47 ? 1047 : control.number(index);
        if (number != missing) text += std::to_string(number);
    }
    sink(text + control.ending);
}

} // namespace troupe::editor::terminal
