#include "troupe/ron/write.hpp"

#include "troupe/base/text.hpp"
#include "troupe/ron/names.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <format>
#include <vector>

namespace troupe::ron {
namespace {

template <class Number, class... Format>
std::string_view append_number(std::string& out, Number value, Format... format) {
    std::array<char, 32> buffer{};
    const std::size_t start = out.size();
    out.append(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr);
    return std::string_view{out}.substr(start);
}

template <class Float>
void append_float(std::string& out, Float value) {
    if (std::isnan(value)) {
        out += "NaN";
        return;
    }
    const Float size = std::abs(value);
    const bool everyday = size == 0 || (size >= 1e-6 && size < 1e15);
    const std::string_view digits =
        append_number(out, value, everyday ? std::chars_format::fixed : std::chars_format::scientific);
    if (everyday && !digits.contains('.')) out += ".0";
}

void append_escaped(std::string& out, char32_t code, char32_t quote) {
    if (code == quote || code == '\\') out += '\\';
    if (code == '\n') {
        out += "\\n";
    } else if (code == '\r') {
        out += "\\r";
    } else if (code == '\t') {
        out += "\\t";
    } else if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
        out += std::format("\\u{{{:x}}}", static_cast<std::uint32_t>(code));
    } else {
        append_utf8(out, code);
    }
}

class TextVisitor final : public Visitor {
public:
    explicit TextVisitor(Style style) : style_(style) {}

    void boolean(bool value) override { next() += value ? "true" : "false"; }
    void integer(std::int64_t value) override { append_number(next(), value); }
    void unsigned_integer(std::uint64_t value) override { append_number(next(), value); }
    void float32(float value) override { append_float(next(), value); }
    void float64(double value) override { append_float(next(), value); }
    void none() override { next() += "None"; }
    void identifier(std::string_view name) override { append_name(name, is_keyword(name)); }
    void field(std::string_view name) override { append_name(name, false); }

    void string(std::string_view text) override {
        next() += '"';
        for (std::size_t at = 0; at < text.size();) append_escaped(out_, decode_utf8(text, at), '"');
        out_ += '"';
    }

    void character(char32_t value) override {
        next() += '\'';
        append_escaped(out_, value, '\'');
        out_ += '\'';
    }

    void bytes(std::string_view bytes) override {
        next() += "b\"";
        for (const char byte : bytes) {
            const auto code = static_cast<unsigned char>(byte);
            if (code >= ' ' && code <= '~') {
                append_escaped(out_, code, '"');
            } else {
                out_ += std::format("\\x{:02x}", code);
            }
        }
        out_ += '"';
    }

    void begin(Kind kind, std::string_view name) override {
        if (name.empty()) {
            next() += kind == Kind::Some ? "Some" : "";
        } else {
            identifier(name);
        }
        out_ += brackets_of(kind).front();
        const bool tall = style_ == Style::Pretty && kind != Kind::Tuple && kind != Kind::Some;
        open_.push_back({.keyed = kind == Kind::Struct || kind == Kind::Map, .tall = tall});
        if (tall) ++indent_;
    }

    void end(Kind kind) override {
        const Group group = open_.back();
        open_.pop_back();
        if (group.tall) --indent_;
        if (group.tall && group.written > 0) {
            out_ += ',';
            break_line();
        }
        out_ += brackets_of(kind).back();
    }

    std::string take() { return std::move(out_); }

private:
    struct Group {
        bool keyed = false;
        bool tall = false;
        /// Keys count too.
        std::size_t written = 0;
    };

    static std::string_view brackets_of(Kind kind) {
        if (kind == Kind::List) return "[]";
        return kind == Kind::Map ? "{}" : "()";
    }

    /// Writes what must stand between the last thing and the next.
    std::string& next() {
        if (open_.empty()) return out_;
        Group& group = open_.back();
        const std::size_t index = group.written++;
        if (group.keyed && index % 2 == 1) return out_ += ": ";
        if (index > 0) out_ += group.tall ? "," : ", ";
        if (group.tall) break_line();
        return out_;
    }

    void break_line() {
        out_ += '\n';
        out_.append(4 * indent_, ' ');
    }

    void append_name(std::string_view name, bool reserved) {
        next() += reserved || identifier_length(name) != name.size() ? "r#" : "";
        out_ += name;
    }

    Style style_;
    std::string out_;
    std::vector<Group> open_;
    std::size_t indent_ = 0;
};

} // namespace

std::string write(const Value& value, Style style) {
    return write([&](Visitor& visitor) { visit(value, visitor); }, style);
}

std::string write(FunctionRef<void(Visitor&)> produce, Style style) {
    TextVisitor text{style};
    produce(text);
    return text.take();
}

} // namespace troupe::ron
