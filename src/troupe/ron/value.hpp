#pragma once

#include "troupe/base/source_file.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::ron {

enum class Kind : std::uint8_t {
    Bool,
    Integer,
    Float,
    Char,
    String,
    Bytes,
    /// A bare identifier: a plain enum variant, a unit struct, or the name of a field.
    Name,
    None,
    Some,
    List,
    /// `(1, 2)`, `Sphere(0.5)`, and the unit `()`.
    Tuple,
    /// `(x: 1)` or `Point(x: 1)`.
    Struct,
    Map,
};

/// For messages: "a string", "an integer".
[[nodiscard]] std::string_view describe(Kind kind);

struct Entry;

/// A RON value that owns all its parts, in 24 bytes a node. The default is the unit, `()`.
/// Any accessor may be called on any kind: one that does not apply gives nothing.
class Value {
public:
    Value() = default;
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(Value other) noexcept;
    ~Value();

    [[nodiscard]] static Value boolean(bool value);
    [[nodiscard]] static Value integer(std::int64_t value);
    [[nodiscard]] static Value unsigned_integer(std::uint64_t value);
    /// Is written in the fewest digits that give the same `float`.
    [[nodiscard]] static Value float32(float value);
    [[nodiscard]] static Value float64(double value);
    [[nodiscard]] static Value character(char32_t value);
    [[nodiscard]] static Value string(std::string_view text);
    [[nodiscard]] static Value bytes(std::string_view bytes);
    [[nodiscard]] static Value identifier(std::string_view name);
    [[nodiscard]] static Value none();
    [[nodiscard]] static Value some(Value inner);
    [[nodiscard]] static Value list(std::vector<Value> items);
    [[nodiscard]] static Value tuple(std::vector<Value> items, std::string_view name = {});
    /// The keys are identifiers. With no fields it is an empty tuple, as its text would be.
    [[nodiscard]] static Value structure(std::vector<Entry> fields, std::string_view name = {});
    [[nodiscard]] static Value map(std::vector<Entry> entries);

    [[nodiscard]] Kind kind() const { return kind_; }
    /// Where it was read from; empty for a value made in code.
    [[nodiscard]] Span span() const { return span_; }
    void set_span(Span span) { span_ = span; }

    [[nodiscard]] std::optional<bool> as_bool() const;
    /// Nothing for an integer that does not fit.
    [[nodiscard]] std::optional<std::int64_t> as_int() const;
    [[nodiscard]] std::optional<std::uint64_t> as_unsigned() const;
    /// An integer serves as a float.
    [[nodiscard]] std::optional<double> as_double() const;
    /// Rounded once, from the digits. Nothing for a finite number that is too large for a `float`.
    [[nodiscard]] std::optional<float> as_float() const;
    [[nodiscard]] std::optional<char32_t> as_char() const;
    [[nodiscard]] std::optional<std::string_view> as_string() const;
    /// Whether it was made by `float32`, or read with the suffix `f32`.
    [[nodiscard]] bool is_float32() const { return kind_ == Kind::Float && marked_; }
    /// Whether it can stand for a struct: `(a: 1)`, or `()` with no fields.
    [[nodiscard]] bool is_struct() const { return kind_ == Kind::Struct || (kind_ == Kind::Tuple && items().empty()); }

    /// The content of a `String`, `Bytes` or `Name`. Like every view below, it lasts until this value moves or changes.
    [[nodiscard]] std::string_view text() const;
    /// A `Name` itself, or the name before a `Tuple` or `Struct`.
    [[nodiscard]] std::string_view name() const;
    /// Of a `List` or `Tuple`; a `Some` has one.
    [[nodiscard]] std::span<const Value> items() const;
    [[nodiscard]] std::span<Value> items();
    /// Of a `Struct` or `Map`, in the order written. A key that was written twice is there twice.
    [[nodiscard]] std::span<const Entry> entries() const;
    [[nodiscard]] std::span<Entry> entries();

    /// The last field, or map entry with a string or identifier key, of this name. A linear search; null if absent.
    [[nodiscard]] const Value* find(std::string_view key) const;
    [[nodiscard]] Value* find(std::string_view key);
    /// Replaces or appends a field or a map entry, in linear time. False if there can be no such key here.
    bool set(std::string_view key, Value value);

    /// Ignores spans. Floats are equal if both are NaN or they have the same bits, as `float`s if either is one.
    [[nodiscard]] bool operator==(const Value& other) const;

private:
    friend class Builder;
    friend class Scanner;

    union Payload {
        Value* items;
        Entry* entries;
        std::uint64_t bits;
        std::array<char, 8> short_text;
        char* long_text;
    };

    Value(Kind kind, std::uint64_t bits, bool marked = false);
    Value(Kind kind, std::string_view text);
    /// Moves from `children`, in which keys and values alternate for a struct or map.
    Value(Kind kind, std::span<Value> children, std::string_view name);
    Value(Kind kind, std::span<Entry> entries, std::string_view name);

    Payload payload_{};
    Span span_;
    /// Bytes of text, or children; for a float, the bits of its nearest `float`.
    std::uint32_t size_ = 0;
    Kind kind_ = Kind::Tuple;
    /// An integer is negative; a float is 32 bits wide; a tuple or struct keeps a name after its children.
    bool marked_ = false;
};

/// A struct's field, whose key is a `Name` with its own span, or a map's entry.
struct Entry {
    Value key;
    Value value;

    bool operator==(const Entry&) const = default;
};

} // namespace troupe::ron
