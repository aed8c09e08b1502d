#include "troupe/ron/value.hpp"

#include "troupe/ron/write.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <memory>
#include <stdexcept>
#include <utility>

namespace troupe::ron {
namespace {

static_assert(sizeof(Value) <= 24, "a large scene has tens of millions of nodes");

bool holds_text(Kind kind) {
    return kind == Kind::String || kind == Kind::Bytes || kind == Kind::Name;
}

bool holds_items(Kind kind) {
    return kind == Kind::Some || kind == Kind::List || kind == Kind::Tuple;
}

bool holds_entries(Kind kind) {
    return kind == Kind::Struct || kind == Kind::Map;
}

std::uint32_t checked_size(std::size_t size) {
    if (size >= std::numeric_limits<std::uint32_t>::max()) throw std::length_error{"a RON value is too large"};
    return static_cast<std::uint32_t>(size);
}

template <class T>
T* allocate(std::size_t count) {
    return count == 0 ? nullptr : new T[count];
}

template <class T>
T* duplicate(const T* original, std::size_t count) {
    std::unique_ptr<T[]> copy{allocate<T>(count)};
    std::copy_n(original, count, copy.get());
    return copy.release();
}

template <class Float>
bool same_float(Float a, Float b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

} // namespace

std::string_view describe(Kind kind) {
    switch (kind) {
    case Kind::Bool: return "a bool";
    case Kind::Integer: return "an integer";
    case Kind::Float: return "a float";
    case Kind::Char: return "a character";
    case Kind::String: return "a string";
    case Kind::Bytes: return "a byte string";
    case Kind::Name: return "a name";
    case Kind::None: return "`None`";
    case Kind::Some: return "`Some(...)`";
    case Kind::List: return "a list";
    case Kind::Tuple: return "a tuple";
    case Kind::Struct: return "a struct";
    case Kind::Map: break;
    }
    return "a map";
}

Value::Value(Kind kind, std::uint64_t bits, bool marked) : payload_{.bits = bits}, kind_(kind), marked_(marked) {}

Value::Value(Kind kind, std::string_view text) : size_(checked_size(text.size())), kind_(kind) {
    if (text.size() > sizeof(Payload)) {
        payload_.long_text = duplicate(text.data(), text.size());
    } else {
        payload_.short_text = {};
        std::ranges::copy(text, payload_.short_text.begin());
    }
}

// Both group constructors delegate, so that the destructor frees the children if making the name throws.
Value::Value(Kind kind, std::span<Value> children, std::string_view name) : Value() {
    if (kind == Kind::Struct && children.empty()) kind = Kind::Tuple;
    const std::uint32_t size = checked_size(holds_entries(kind) ? children.size() / 2 : children.size());
    const std::size_t slots = size + (name.empty() ? 0 : 1);
    if (holds_entries(kind)) {
        payload_.entries = allocate<Entry>(slots);
        for (std::size_t i = 0; i < size; ++i) {
            payload_.entries[i].key = std::move(children[2 * i]);
            payload_.entries[i].value = std::move(children[(2 * i) + 1]);
        }
    } else {
        payload_.items = allocate<Value>(slots);
        std::ranges::move(children, payload_.items);
    }
    kind_ = kind;
    size_ = size;
    marked_ = !name.empty();
    if (marked_) (holds_entries(kind) ? payload_.entries[size].key : payload_.items[size]) = identifier(name);
}

Value::Value(Kind kind, std::span<Entry> entries, std::string_view name) : Value() {
    size_ = checked_size(entries.size());
    marked_ = !name.empty();
    payload_.entries = allocate<Entry>(entries.size() + (marked_ ? 1 : 0));
    kind_ = kind;
    std::ranges::move(entries, payload_.entries);
    if (marked_) payload_.entries[size_].key = identifier(name);
}

Value::Value(const Value& other)
    : payload_(other.payload_), span_(other.span_), size_(other.size_), kind_(other.kind_), marked_(other.marked_) {
    const std::size_t slots = std::size_t{size_} + (marked_ ? 1 : 0);
    if (holds_text(kind_) && size_ > sizeof(Payload)) payload_.long_text = duplicate(payload_.long_text, size_);
    if (holds_items(kind_)) payload_.items = duplicate(payload_.items, slots);
    if (holds_entries(kind_)) payload_.entries = duplicate(payload_.entries, slots);
}

Value::Value(Value&& other) noexcept
    : payload_(other.payload_), span_(other.span_), size_(other.size_), kind_(other.kind_), marked_(other.marked_) {
    other.payload_.items = nullptr;
    other.size_ = 0;
    other.kind_ = Kind::Tuple;
    other.marked_ = false;
}

Value& Value::operator=(Value other) noexcept {
    std::swap(payload_, other.payload_);
    span_ = other.span_;
    std::swap(size_, other.size_);
    std::swap(kind_, other.kind_);
    std::swap(marked_, other.marked_);
    return *this;
}

Value::~Value() {
    if (holds_items(kind_)) {
        delete[] payload_.items;
    } else if (holds_entries(kind_)) {
        delete[] payload_.entries;
    } else if (holds_text(kind_) && size_ > sizeof(Payload)) {
        delete[] payload_.long_text;
    }
}

Value Value::boolean(bool value) {
    return {Kind::Bool, std::uint64_t{value}};
}

Value Value::integer(std::int64_t value) {
    return {Kind::Integer, static_cast<std::uint64_t>(value), value < 0};
}

Value Value::unsigned_integer(std::uint64_t value) {
    return {Kind::Integer, value};
}

Value Value::float32(float value) {
    Value result = float64(value);
    result.marked_ = true;
    return result;
}

Value Value::float64(double value) {
    Value result{Kind::Float, std::bit_cast<std::uint64_t>(value)};
    result.size_ = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    return result;
}

Value Value::character(char32_t value) {
    return {Kind::Char, std::uint64_t{value}};
}

Value Value::string(std::string_view text) {
    return {Kind::String, text};
}

Value Value::bytes(std::string_view bytes) {
    return {Kind::Bytes, bytes};
}

Value Value::identifier(std::string_view name) {
    return {Kind::Name, name};
}

Value Value::none() {
    return {Kind::None, std::uint64_t{0}};
}

Value Value::some(Value inner) {
    return {Kind::Some, std::span{&inner, 1}, {}};
}

Value Value::list(std::vector<Value> items) {
    return {Kind::List, std::span{items}, {}};
}

Value Value::tuple(std::vector<Value> items, std::string_view name) {
    return {Kind::Tuple, std::span{items}, name};
}

Value Value::structure(std::vector<Entry> fields, std::string_view name) {
    return fields.empty() ? tuple({}, name) : Value{Kind::Struct, std::span{fields}, name};
}

Value Value::map(std::vector<Entry> entries) {
    return {Kind::Map, std::span{entries}, {}};
}

std::optional<bool> Value::as_bool() const {
    if (kind_ != Kind::Bool) return std::nullopt;
    return payload_.bits != 0;
}

std::optional<std::int64_t> Value::as_int() const {
    if (kind_ != Kind::Integer || !(marked_ || std::in_range<std::int64_t>(payload_.bits))) return std::nullopt;
    return static_cast<std::int64_t>(payload_.bits);
}

std::optional<std::uint64_t> Value::as_unsigned() const {
    if (kind_ != Kind::Integer || marked_) return std::nullopt;
    return payload_.bits;
}

std::optional<double> Value::as_double() const {
    if (kind_ == Kind::Float) return std::bit_cast<double>(payload_.bits);
    if (kind_ != Kind::Integer) return std::nullopt;
    return marked_ ? static_cast<double>(*as_int()) : static_cast<double>(payload_.bits);
}

std::optional<float> Value::as_float() const {
    if (kind_ == Kind::Integer) return marked_ ? static_cast<float>(*as_int()) : static_cast<float>(payload_.bits);
    if (kind_ != Kind::Float) return std::nullopt;
    const auto narrow = std::bit_cast<float>(size_);
    if (std::isinf(narrow) && !std::isinf(*as_double())) return std::nullopt;
    return narrow;
}

std::optional<char32_t> Value::as_char() const {
    if (kind_ != Kind::Char) return std::nullopt;
    return static_cast<char32_t>(payload_.bits);
}

std::optional<std::string_view> Value::as_string() const {
    if (kind_ != Kind::String) return std::nullopt;
    return text();
}

std::string_view Value::text() const {
    if (!holds_text(kind_)) return {};
    return {size_ > sizeof(Payload) ? payload_.long_text : payload_.short_text.data(), size_};
}

std::string_view Value::name() const {
    if (kind_ == Kind::Name) return text();
    if (kind_ == Kind::Tuple && marked_) return payload_.items[size_].text();
    if (kind_ == Kind::Struct && marked_) return payload_.entries[size_].key.text();
    return {};
}

std::span<const Value> Value::items() const {
    return const_cast<Value*>(this)->items();
}

std::span<Value> Value::items() {
    return holds_items(kind_) ? std::span{payload_.items, size_} : std::span<Value>{};
}

std::span<const Entry> Value::entries() const {
    return const_cast<Value*>(this)->entries();
}

std::span<Entry> Value::entries() {
    return holds_entries(kind_) ? std::span{payload_.entries, size_} : std::span<Entry>{};
}

const Value* Value::find(std::string_view key) const {
    return const_cast<Value*>(this)->find(key);
}

Value* Value::find(std::string_view key) {
    const std::span<Entry> all = entries();
    for (std::size_t i = all.size(); i-- > 0;) {
        const Value& candidate = all[i].key;
        const bool named = candidate.kind_ == Kind::Name || candidate.kind_ == Kind::String;
        if (named && candidate.text() == key) return &all[i].value;
    }
    return nullptr;
}

bool Value::set(std::string_view key, Value value) {
    if (Value* existing = find(key)) {
        *existing = std::move(value);
        return true;
    }
    const bool is_map = kind_ == Kind::Map;
    if (!is_map && !(is_struct() && is_name(key))) return false;
    Entry added{is_map ? string(key) : identifier(key), std::move(value)};
    std::vector<Entry> grown{std::make_move_iterator(entries().begin()), std::make_move_iterator(entries().end())};
    grown.push_back(std::move(added));
    const Span place = span_;
    *this = Value{is_map ? Kind::Map : Kind::Struct, std::span{grown}, name()};
    span_ = place;
    return true;
}

bool Value::operator==(const Value& other) const {
    if (kind_ != other.kind_) return false;
    if (kind_ == Kind::Float) {
        if (!marked_ && !other.marked_) return same_float(*as_double(), *other.as_double());
        return as_float() && other.as_float() && same_float(*as_float(), *other.as_float());
    }
    if (holds_text(kind_)) return text() == other.text();
    if (holds_items(kind_)) return name() == other.name() && std::ranges::equal(items(), other.items());
    if (holds_entries(kind_)) return name() == other.name() && std::ranges::equal(entries(), other.entries());
    return payload_.bits == other.payload_.bits && marked_ == other.marked_;
}

} // namespace troupe::ron
