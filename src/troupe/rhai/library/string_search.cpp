// Finding, replacing and splitting in strings.

#include "troupe/rhai/library/text.hpp"
#include "troupe/rhai/library/unicode.hpp"

#include <algorithm>

namespace troupe::rhai::library {
namespace {

constexpr Parameter searched{"string", Type::String};
constexpr Parameter sought{"sought", text_types};

std::int64_t position_of_sought(const Call& call) {
    const auto& string = call[0].as<String>();
    const std::size_t start = clamp_position(int_or(call, 2, 0), string.code_points);
    if (start == string.code_points) return -1;
    const std::string_view rest = string.view().substr(bytes_of(call.machine, string, {start, 0}).start);
    const std::optional<std::size_t> found = Finder{call.machine, rest, Text{call[1]}.view()}.next();
    if (!found) return -1;
    return static_cast<std::int64_t>(start + (string.is_ascii() ? *found : count_code_points(rest.substr(0, *found))));
}

/// An array of strings in the making.
class Pieces {
public:
    explicit Pieces(Machine& machine) : machine_(&machine), array_(Array::make(machine.heap())) {}

    void add(std::string_view piece) {
        auto& pieces = machine_->edit<Array>(array_);
        if (pieces.size() % 16 == 15) machine_->charge(1);
        pieces.push(new_string(*machine_, piece));
    }
    [[nodiscard]] Value take() { return std::move(array_); }

private:
    Machine* machine_;
    Value array_;
};

Value split(const Call& call) {
    const std::string_view text = vm::text_of(call[0]);
    const Text delimiter{call[1]};
    Pieces pieces{call.machine};
    Finder finder{call.machine, text, delimiter.view()};
    std::size_t start = 0;
    for (std::int64_t left = int_or(call, 2, to_the_end); left > 1; --left) {
        const std::optional<std::size_t> found = finder.next();
        if (!found) break;
        pieces.add(text.substr(start, *found - start));
        start = *found + delimiter.view().size();
    }
    pieces.add(text.substr(start));
    return pieces.take();
}

/// Its code points in the opposite order.
std::string mirrored(Machine& machine, std::string_view text) {
    charge_decoding(machine, text.size());
    std::string result;
    result.reserve(text.size());
    for (std::size_t at = text.size(); at > 0;) append_utf8(result, decode_utf8_before(text, at));
    return result;
}

Value split_from_end(const Call& call) {
    const std::string_view text = vm::text_of(call[0]);
    // The C library has no linear search from the end.
    const std::string mirror = mirrored(call.machine, text);
    const std::string delimiter = mirrored(call.machine, Text{call[1]}.view());
    Pieces pieces{call.machine};
    Finder finder{call.machine, mirror, delimiter};
    std::size_t end = text.size();
    for (std::int64_t left = int_or(call, 2, to_the_end); left > 1; --left) {
        const std::optional<std::size_t> found = finder.next();
        if (!found) break;
        const std::size_t start = text.size() - *found;
        pieces.add(text.substr(start, end - start));
        end = start - delimiter.size();
    }
    pieces.add(text.substr(0, end));
    return pieces.take();
}

Value split_words(const Call& call) {
    const std::string_view text = vm::text_of(call[0]);
    charge_decoding(call.machine, text.size());
    Pieces pieces{call.machine};
    std::size_t start = 0;
    for (std::size_t next = 0; next < text.size();) {
        const std::size_t end = next;
        if (!is_whitespace(decode_utf8(text, next))) continue;
        if (start < end) pieces.add(text.substr(start, end - start));
        start = next;
    }
    if (start < text.size()) pieces.add(text.substr(start));
    return pieces.take();
}

Value split_at(const Call& call) {
    const auto& string = call[0].as<String>();
    // Rhai counts 0 from the end, as it does the negative positions.
    const std::int64_t index = call[1].as_int() == 0 ? to_the_end : call[1].as_int();
    const std::size_t cut = bytes_of(call.machine, string, {clamp_position(index, string.code_points), 0}).start;
    Pieces pieces{call.machine};
    pieces.add(string.view().substr(0, cut));
    pieces.add(string.view().substr(cut));
    return pieces.take();
}

std::string_view affix_of(const Call& call) {
    const std::string_view affix = vm::text_of(call[1]);
    call.machine.charge_bytes(affix.size());
    return affix;
}

} // namespace

void add_string_search(Registry& registry) {
    registry.add("contains", {searched, sought}, [](const Call& call) {
        return Finder{call.machine, vm::text_of(call[0]), Text{call[1]}.view()}.next().has_value();
    });
    registry.add("starts_with", {searched, {"prefix", Type::String}},
                 [](const Call& call) { return vm::text_of(call[0]).starts_with(affix_of(call)); });
    registry.add("ends_with", {searched, {"suffix", Type::String}},
                 [](const Call& call) { return vm::text_of(call[0]).ends_with(affix_of(call)); });
    registry.add("index_of", {searched, sought, optional("start", Type::Int)},
                 [](const Call& call) { return position_of_sought(call); });

    registry.add("remove", {searched, sought}, Effect::Mutates,
                 [](const Call& call) { replace_all(call.machine, call[0], Text{call[1]}.view(), ""); });
    registry.add("replace", {searched, sought, {"replacement", text_types}}, Effect::Mutates, [](const Call& call) {
        replace_all(call.machine, call[0], Text{call[1]}.view(), Text{call[2]}.view());
    });

    constexpr Parameter delimiter{"delimiter", text_types};
    constexpr Parameter most_pieces = optional("most_pieces", Type::Int);
    registry.add("split", {searched}, [](const Call& call) { return split_words(call); });
    registry.add("split", {searched, {"index", Type::Int}}, [](const Call& call) { return split_at(call); });
    registry.add("split", {searched, delimiter, most_pieces}, [](const Call& call) { return split(call); });
    registry.add("split_rev", {searched, delimiter, most_pieces},
                 [](const Call& call) { return split_from_end(call); });
}

} // namespace troupe::rhai::library
