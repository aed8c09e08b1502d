#include "troupe/ron/visitor.hpp"

#include "troupe/base/text.hpp"

namespace troupe::ron {

void Visitor::character(char32_t value) {
    std::string text;
    append_utf8(text, value);
    string(text);
}

void Visitor::bytes(std::string_view bytes) {
    begin(Kind::List, {});
    for (const char byte : bytes) integer(static_cast<unsigned char>(byte));
    end(Kind::List);
}

void visit(const Value& value, Visitor& visitor) {
    switch (value.kind()) {
    case Kind::Bool: return visitor.boolean(*value.as_bool());
    case Kind::Integer:
        return value.as_int() ? visitor.integer(*value.as_int()) : visitor.unsigned_integer(*value.as_unsigned());
    case Kind::Float:
        return value.is_float32() ? visitor.float32(*value.as_float()) : visitor.float64(*value.as_double());
    case Kind::Char: return visitor.character(*value.as_char());
    case Kind::String: return visitor.string(value.text());
    case Kind::Bytes: return visitor.bytes(value.text());
    case Kind::Name: return visitor.identifier(value.text());
    case Kind::None: return visitor.none();
    default: break;
    }
    visitor.begin(value.kind(), value.name());
    for (const Value& item : value.items()) visit(item, visitor);
    for (const Entry& entry : value.entries()) {
        if (value.kind() == Kind::Struct) {
            visitor.field(entry.key.text());
        } else {
            visit(entry.key, visitor);
        }
        visit(entry.value, visitor);
    }
    visitor.end(value.kind());
}

} // namespace troupe::ron
