#include "troupe/rhai/library/formatting.hpp"

#include "troupe/rhai/library/host_types.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/rhai/library/maps.hpp"
#include "troupe/rhai/library/number_text.hpp"
#include "troupe/rhai/library/text.hpp"
#include "troupe/rhai/library/unicode.hpp"
#include "troupe/vm/heap.hpp"

#include <array>
#include <cmath>
#include <format>
#include <vector>

namespace troupe::rhai {
namespace library {
namespace {

enum class Style : std::uint8_t { Display, Debug, Json };

/// Writes one value as text. It keeps a stack of its own, so values may nest to any depth; and it stops once the text
/// is longer than `max_bytes`, since a small value that shares its parts can have a vast text.
class Writer {
public:
    /// With no `machine`, nothing is charged and no native is called.
    Writer(Machine* machine, Style style, std::size_t max_bytes)
        : machine_(machine), style_(style), max_bytes_(max_bytes) {}

    [[nodiscard]] std::string write(const Value& value) && {
        start(value);
        for (std::size_t steps = 1; !open_.empty() && !is_full(); ++steps) {
            if (machine_ != nullptr && steps % 16 == 0) machine_->charge(1);
            continue_innermost();
        }
        return std::move(text_);
    }

private:
    /// An array or map of which `written` items are out.
    struct Open {
        const Value* container;
        std::vector<std::uint32_t> slots;
        std::size_t written = 0;
    };

    [[nodiscard]] bool is_full() const { return text_.size() > max_bytes_; }
    [[nodiscard]] bool is_json() const { return style_ == Style::Json; }
    /// The items of a container are in their debug form even when it is displayed.
    [[nodiscard]] bool is_display() const { return style_ == Style::Display && open_.empty(); }

    void continue_innermost() {
        Open& open = open_.back();
        const bool is_map = open.container->is(Type::Map);
        const std::span<const Value> items =
            is_map ? open.container->as<Map>().values() : open.container->as<Array>().items();
        if (open.written == items.size()) {
            text_ += is_map ? '}' : ']';
            open_.pop_back();
            return;
        }
        if (open.written > 0) text_ += is_json() ? "," : ", ";
        const std::size_t slot = is_map ? open.slots[open.written] : open.written;
        ++open.written;
        if (is_map) {
            write_quoted(open.container->as<Map>().key(slot).view());
            text_ += is_json() ? ":" : ": ";
        }
        start(items[slot]);
    }

    void start(const Value& value) {
        switch (value.type()) {
        case Type::Unit: text_ += is_display() ? "" : (is_json() ? "null" : "()"); break;
        case Type::Bool: text_ += value.as_bool() ? "true" : "false"; break;
        case Type::Int: append_int(text_, value.as_int()); break;
        case Type::Float: write_float(value.as_float()); break;
        case Type::Vec3: write_vec3(value.as_vec3()); break;
        case Type::Blob: write_blob(value.as<Blob>().items()); break;
        case Type::String:
            if (is_display()) {
                write_plain(vm::text_of(value));
            } else {
                write_quoted(vm::text_of(value));
            }
            break;
        case Type::Array:
            text_ += '[';
            open_.push_back({&value});
            break;
        case Type::Map: {
            const auto& map = value.as<Map>();
            text_ += is_json() ? "{" : "#{";
            open_.push_back({&value, machine_ != nullptr ? slots_in_order(*machine_, map) : map.sorted_slots()});
            break;
        }
        default:
            if (is_json()) {
                write_quoted(value.is(Type::Fn) ? vm::text_of(value.as<vm::Fn>().name) : label_of(value));
            } else {
                write_plain(label_of(value));
            }
        }
    }

    /// The text of a type that JSON has no form for.
    [[nodiscard]] std::string label_of(const Value& value) const {
        switch (value.type()) {
        case Type::Char: return std::string{Text{value}.view()};
        case Type::Entity: return std::format("Entity({})", value.as_entity().id);
        case Type::Timestamp: return "<timestamp>";
        case Type::Fn: return std::format("Fn({})", vm::text_of(value.as<vm::Fn>().name));
        case Type::Range: {
            const auto& range = value.as<vm::Range>();
            return std::format("{}{}{}", range.start, range.inclusive ? "..=" : "..", range.end);
        }
        default: return foreign_text(value);
        }
    }

    /// A host's type that has only one of the two functions uses it for both styles.
    [[nodiscard]] std::string foreign_text(const Value& value) const {
        if (machine_ != nullptr) {
            for (const bool display : {is_display(), !is_display()}) {
                Value object = value;
                const std::optional<Value> text = call_host(*machine_, display ? "to_string" : "to_debug", object, {});
                if (text && text->is(Type::String)) return std::string{vm::text_of(*text)};
            }
        }
        return std::string{language().type_name(value)};
    }

    void write_plain(std::string_view text) {
        if (machine_ != nullptr) machine_->charge_bytes(text.size());
        text_ += text;
    }

    void write_float(double number) {
        if (is_display()) {
            append_display_float(text_, number);
        } else if (is_json() && !std::isfinite(number)) {
            text_ += "null";
        } else {
            append_debug_float(text_, number);
        }
    }

    void write_vec3(Vec3 vector) {
        std::string_view separator = is_json() ? "[" : "(";
        for (const float part : {vector.x, vector.y, vector.z}) {
            text_ += std::exchange(separator, is_json() ? "," : ", ");
            if (is_json() && !std::isfinite(part)) {
                text_ += "null";
            } else {
                append_debug_float(text_, part);
            }
        }
        text_ += is_json() ? ']' : ')';
    }

    void write_blob(std::span<const std::uint8_t> bytes) {
        constexpr std::string_view hex_digits = "0123456789abcdef";
        if (machine_ != nullptr) machine_->charge_items(bytes.size());
        text_ += '[';
        for (std::size_t index = 0; index < bytes.size() && !is_full(); ++index) {
            if (is_json()) {
                if (index > 0) text_ += ',';
                append_int(text_, bytes[index]);
            } else {
                if (index > 0 && index % 8 == 0) text_ += ' ';
                text_ += hex_digits[bytes[index] / 16];
                text_ += hex_digits[bytes[index] % 16];
            }
        }
        text_ += ']';
    }

    void write_quoted(std::string_view text) {
        if (machine_ != nullptr) charge_decoding(*machine_, text.size());
        text_ += '"';
        for (std::size_t at = 0; at < text.size() && !is_full();) {
            const char byte = text[at];
            if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
                text_ += text[at++];
            } else {
                write_escaped(decode_utf8(text, at));
            }
        }
        text_ += '"';
    }

    void write_escaped(char32_t code) {
        if (const std::size_t known = std::u32string_view{U"\"\\\n\r\t"}.find(code); known != std::string_view::npos) {
            text_ += '\\';
            text_ += "\"\\nrt"[known];
        } else if (is_json() ? code >= ' ' : is_printable(code)) {
            append_utf8(text_, code);
        } else if (is_json()) {
            text_ += std::format("\\u{:04x}", std::uint32_t{code});
        } else {
            text_ += code == 0 ? "\\0" : std::format("\\u{{{:x}}}", std::uint32_t{code});
        }
    }

    Machine* machine_;
    Style style_;
    std::size_t max_bytes_;
    std::string text_;
    std::vector<Open> open_;
};

std::string whole_text(Machine& machine, const Value& value, Style style) {
    const auto most = static_cast<std::size_t>(std::min<std::uint64_t>(machine.limits().value_bytes, SIZE_MAX));
    std::string text = Writer{&machine, style, most}.write(value);
    machine.heap().check_size(text.size());
    return text;
}

std::string cut_text(const Value& value, Style style, std::size_t max_bytes) {
    std::string text = Writer{nullptr, style, max_bytes}.write(value);
    if (text.size() <= max_bytes) return text;
    while (max_bytes > 0 && is_utf8_continuation(text[max_bytes])) --max_bytes;
    text.resize(max_bytes);
    return text + "...";
}

} // namespace

std::string json_text(Machine& machine, const Value& value) {
    return whole_text(machine, value, Style::Json);
}

} // namespace library

std::string display_text(vm::Machine& machine, const vm::Value& value) {
    return library::whole_text(machine, value, library::Style::Display);
}

std::string debug_text(vm::Machine& machine, const vm::Value& value) {
    return library::whole_text(machine, value, library::Style::Debug);
}

std::string display_text(const vm::Value& value, std::size_t max_bytes) {
    return library::cut_text(value, library::Style::Display, max_bytes);
}

std::string debug_text(const vm::Value& value, std::size_t max_bytes) {
    return library::cut_text(value, library::Style::Debug, max_bytes);
}

} // namespace troupe::rhai
