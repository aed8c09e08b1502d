// Rhai reads JSON with its script parser, so it also takes comments, trailing commas, and numbers such as `0xff`
// and `1_000`. No JSON library accepts all of those, hence this reader.

#include "troupe/rhai/library/formatting.hpp"
#include "troupe/rhai/library/number_text.hpp"
#include "troupe/rhai/library/text.hpp"
#include "troupe/rhai/syntax/token.hpp"

#include <algorithm>
#include <format>
#include <vector>

namespace troupe::rhai::library {
namespace {

int radix_of(std::string_view digits) {
    if (digits.starts_with("0x")) return 16;
    if (digits.starts_with("0o")) return 8;
    return digits.starts_with("0b") ? 2 : 10;
}

/// It keeps a stack of its own, so no setting of the nesting limit can overflow the thread's.
class JsonReader {
public:
    JsonReader(Machine& machine, std::string_view text) : machine_(&machine), text_(text) {}

    Value read() {
        accept("\uFEFF");
        skip_space();
        if (peek() != '{') fail("expected an object, starting with `{`");
        start_value();
        for (std::size_t steps = 1;; ++steps) {
            if (steps % 16 == 0) machine_->charge(1);
            skip_space();
            if (!accept(closer())) {
                if (open_.back().container.is(Type::Map)) read_key();
                if (std::optional<Value> scalar = start_value()) finish_item(std::move(*scalar));
                continue;
            }
            Value closed = std::move(open_.back().container);
            open_.pop_back();
            if (open_.empty()) {
                skip_space();
                if (at_ < text_.size()) fail("expected the end of the text");
                return closed;
            }
            finish_item(std::move(closed));
        }
    }

private:
    struct Open {
        Value container;
        /// In a map, of the item being read.
        Value key;
    };

    [[noreturn]] void fail(std::string_view problem) const {
        const std::string_view before = text_.substr(0, at_);
        const std::size_t column = count_code_points(before.substr(before.rfind('\n') + 1)) + 1;
        vm::fail("InvalidJson", std::format("invalid JSON at its line {}, column {}: {}",
                                            std::ranges::count(before, '\n') + 1, column, problem));
    }

    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    [[nodiscard]] std::string_view closer() const { return open_.back().container.is(Type::Map) ? "}" : "]"; }

    bool accept(std::string_view token) {
        if (!text_.substr(at_).starts_with(token)) return false;
        at_ += token.size();
        return true;
    }

    void skip_space() {
        while (true) {
            at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
            if (accept("//")) {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (accept("/*")) {
                const std::size_t end = text_.find("*/", at_);
                if (end == std::string_view::npos) fail("this comment is never closed");
                at_ = end + 2;
            } else {
                return;
            }
        }
    }

    void read_key() {
        const std::size_t start = at_;
        if (!accept("\"")) fail("expected a key in double quotes, or `}`");
        Value key = read_string();
        if (open_.back().container.as<Map>().find(key.as<String>()) != nullptr) {
            at_ = start;
            fail("this key is repeated");
        }
        open_.back().key = std::move(key);
        skip_space();
        if (!accept(":")) fail("expected `:`");
        skip_space();
    }

    /// Reads a scalar, or opens a container.
    std::optional<Value> start_value() {
        if (accept("\"")) return read_string();
        if (accept("true")) return Value::boolean(true);
        if (accept("false")) return Value::boolean(false);
        if (accept("null")) return Value{};
        if (peek() != '{' && peek() != '[') return read_number();
        const std::uint64_t limit = machine_->limits().nesting;
        if (open_.size() >= limit) vm::fail_limit("NestingLimit", "the nesting of this JSON", limit, "nesting");
        open_.push_back({text_[at_++] == '{' ? Map::make(machine_->heap()) : Array::make(machine_->heap())});
        return std::nullopt;
    }

    void finish_item(Value item) {
        Open& open = open_.back();
        if (open.container.is(Type::Map)) {
            machine_->edit<Map>(open.container).at(open.key.as<String>()) = std::move(item);
        } else {
            machine_->edit<Array>(open.container).push(std::move(item));
        }
        skip_space();
        if (peek() != closer().front() && !accept(",")) fail(std::format("expected `,` or `{}`", closer()));
    }

    Value read_number() {
        const std::size_t start = at_;
        std::string number = accept("-") ? "-" : "";
        if (!is_digit(peek())) fail("expected a value");
        const int radix = radix_of(text_.substr(at_));
        if (radix != 10) at_ += 2;
        for (; is_word_part(peek()) || (radix == 10 && std::string_view{".+-"}.contains(peek())); ++at_) {
            if (peek() != '_') number += peek();
        }
        if (const std::optional<std::int64_t> whole = parse_int(number, radix)) return Value::integer(*whole);
        if (const std::optional<double> real = radix == 10 ? parse_float(number) : std::nullopt) {
            return Value::number(*real);
        }
        at_ = start;
        fail("this is not a number");
    }

    Value read_string() {
        std::string text;
        while (!accept("\"")) {
            if (at_ == text_.size() || peek() == '\n') fail("this string is never closed");
            if (accept("\\")) {
                append_utf8(text, read_escape());
            } else {
                text += text_[at_++];
            }
        }
        return new_string(*machine_, text);
    }

    char32_t read_escape() {
        if (const std::size_t known = std::string_view{"\"\\/bfnrt"}.find(peek()); known != std::string_view::npos) {
            ++at_;
            return U"\"\\/\b\f\n\r\t"[known];
        }
        if (accept("x")) return read_hex(2);
        const bool is_long = accept("U");
        if (!is_long && !accept("u")) fail("unknown escape");
        char32_t code = read_hex(is_long ? 8 : 4);
        if (code >= 0xD800 && code < 0xDC00 && accept("\\u")) {
            const char32_t low = read_hex(4);
            if (low >= 0xDC00 && low < 0xE000) code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
        }
        if ((code >= 0xD800 && code < 0xE000) || code > 0x10FFFF) fail("this escape is not a character");
        return code;
    }

    char32_t read_hex(std::size_t count) {
        const std::string_view digits = text_.substr(at_, count);
        const std::optional<std::int64_t> code = parse_int(digits, 16);
        if (!code || digits.size() < count || !is_word_part(digits.front())) {
            fail(std::format("expected {} hexadecimal digits", count));
        }
        at_ += count;
        return static_cast<char32_t>(*code);
    }

    Machine* machine_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::vector<Open> open_;
};

} // namespace

void add_json(Registry& registry) {
    registry.add("parse_json", {{"json", Type::String}}, [](const Call& call) {
        charge_decoding(call.machine, vm::text_of(call[0]).size());
        return JsonReader{call.machine, vm::text_of(call[0])}.read();
    });
    registry.add("to_json", {{"map", Type::Map}},
                 [](const Call& call) { return new_string(call.machine, json_text(call.machine, call[0])); });
}

} // namespace troupe::rhai::library
