#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/base/math.hpp"

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace troupe::vm {

class Heap;

enum class Type : std::uint8_t {
    // Held in the value itself.
    Unit,
    Bool,
    Int,
    Float,
    Char,
    Vec3,
    Entity,
    Timestamp,
    // Held on a heap.
    String,
    Array,
    Map,
    Blob,
    Fn,
    Cell,
    Range,
    Foreign,
    /// A map's keys. No script sees one.
    Shape,
};

/// The start of everything on a heap.
struct Object {
    Heap* heap;
    /// 0 for a frozen object, which is never counted or changed, so that any thread may read it.
    std::uint32_t references;
    Type type;
    /// The size of its allocation, as `Heap` writes it.
    std::uint8_t size_class;
    /// Whether a container's items have an allocation of their own, rather than following it in memory.
    bool has_storage;
};

/// Frees an object that nothing refers to. Nesting of any depth takes bounded stack.
void destroy(Object* object) noexcept;

/// A script's value. Copies are cheap: containers are shared until one side edits them. All-zero bytes are `()`, and
/// a value may be moved with memcpy. Counts are not atomic, so a counted value stays with its heap's thread.
class Value {
public:
    /// A value's bytes, for loops that must vectorise. It counts no references.
    struct [[gnu::may_alias]] Words {
        std::uint64_t payload;
        /// The type in the low byte, then `counted_bit`; the high half is the tag, or a Vec3's z.
        std::uint64_t head;
    };
    static constexpr std::uint64_t counted_bit = 0x100;

    constexpr Value() = default;
    Value(const Value& other) noexcept : payload_(other.payload_alone()), head_(other.head_) {
        if (is_counted()) ++object()->references;
    }
    Value(Value&& other) noexcept : payload_(other.payload_alone()), head_(std::exchange(other.head_, 0)) {}
    /// The old value is released last, since it may own the new one.
    Value& operator=(Value other) noexcept {
        std::swap(payload_, other.payload_);
        std::swap(head_, other.head_);
        return *this;
    }
    [[gnu::always_inline]] ~Value() {
        if (is_counted() && --object()->references == 0) [[unlikely]]
            destroy(object());
    }

    /// `= other`, with one test where neither is counted, which it expects.
    [[gnu::always_inline]] void assign(const Value& other) noexcept {
        if (((head_ | other.head_) & counted_bit) != 0) [[unlikely]] {
            *this = other;
        } else {
            payload_ = other.payload_alone();
            head_ = other.head_;
        }
    }
    /// Whether any of four in a row is counted.
    [[nodiscard]] static bool any_counted(std::span<const Value, 4> values);

    static Value boolean(bool value) { return {Type::Bool, value ? 1U : 0U}; }
    static Value integer(std::int64_t value) { return {Type::Int, static_cast<std::uint64_t>(value)}; }
    static Value number(double value) { return {Type::Float, std::bit_cast<std::uint64_t>(value)}; }
    static Value character(char32_t value) { return {Type::Char, value}; }
    static Value entity(Entity value) { return {Type::Entity, value.id}; }
    static Value timestamp(double seconds) { return {Type::Timestamp, std::bit_cast<std::uint64_t>(seconds)}; }
    static Value vec3(Vec3 value) {
        Value result{Type::Vec3, bits_of(value.x) | (bits_of(value.y) << 32U)};
        result.head_ |= bits_of(value.z) << 32U;
        return result;
    }
    /// Takes over one reference to `object`.
    static Value adopt(const Object* object) {
        Value result{object->type, std::bit_cast<std::uintptr_t>(object)};
        if (object->references != 0) result.head_ |= counted_bit;
        return result;
    }
    /// Adds a reference to `object`.
    static Value share(const Object* object) {
        Value result = adopt(object);
        if (result.is_counted()) ++result.object()->references;
        return result;
    }

    [[nodiscard]] Type type() const { return static_cast<Type>(head_ & 0xFFU); }
    [[nodiscard]] bool is(Type wanted) const { return type() == wanted; }
    [[nodiscard]] bool is_number() const { return is(Type::Int) || is(Type::Float); }
    [[nodiscard]] bool is_object() const { return type() >= Type::String; }
    [[nodiscard]] bool is_counted() const { return (head_ & counted_bit) != 0; }
    /// Whether this is the only reference to its object, which may then be changed in place.
    [[nodiscard]] bool is_unique() const { return is_counted() && object()->references == 1; }
    /// The same scalar bits or the same object, and the same tag.
    [[nodiscard]] bool is_identical(const Value& other) const {
        return head_ == other.head_ && (payload_ == other.payload_ || is(Type::Unit));
    }

    // Each of these requires the value to be of its type.
    [[nodiscard]] bool as_bool() const { return payload_ != 0; }
    [[nodiscard]] std::int64_t as_int() const { return static_cast<std::int64_t>(payload_); }
    [[nodiscard]] double as_float() const { return std::bit_cast<double>(payload_); }
    [[nodiscard]] char32_t as_char() const { return static_cast<char32_t>(payload_); }
    [[nodiscard]] Entity as_entity() const { return {payload_}; }
    [[nodiscard]] double as_timestamp() const { return as_float(); }
    [[nodiscard]] Vec3 as_vec3() const {
        return {float_of(payload_), float_of(payload_ >> 32U), float_of(head_ >> 32U)};
    }
    /// An Int or a Float, as a float.
    [[nodiscard]] double to_float() const { return is(Type::Int) ? static_cast<double>(as_int()) : as_float(); }

    /// The object, to read: `value.as<Array>()`.
    template <class T>
    [[nodiscard]] const T& as() const {
        return *static_cast<const T*>(object());
    }
    /// An `Array`, `Blob`, `Map` or `Foreign` to change. If it is shared or frozen, it is first copied onto `heap`.
    template <class T>
    [[nodiscard]] T& edit(Heap& heap) {
        if (!is_unique()) [[unlikely]]
            unshare(heap);
        return *static_cast<T*>(object());
    }
    [[nodiscard]] Object* object() const { return std::bit_cast<Object*>(static_cast<std::uintptr_t>(payload_)); }

    /// A number that a script may attach to a value, and that copies carry. A Vec3 has no room for one.
    [[nodiscard]] std::int32_t tag() const { return is(Type::Vec3) ? 0 : static_cast<std::int32_t>(head_ >> 32U); }
    void set_tag(std::int32_t tag) {
        if (!is(Type::Vec3)) head_ = (head_ & 0xFFFF'FFFFU) | (std::uint64_t{static_cast<std::uint32_t>(tag)} << 32U);
    }

private:
    constexpr Value(Type type, std::uint64_t payload) : payload_(payload), head_(static_cast<std::uint64_t>(type)) {}
    static std::uint64_t bits_of(float part) { return std::bit_cast<std::uint32_t>(part); }
    static float float_of(std::uint64_t bits) { return std::bit_cast<float>(static_cast<std::uint32_t>(bits)); }
    /// Keeps a copy from being one 16-byte load, which would wait for the two stores that have just made the value.
    [[nodiscard, gnu::always_inline]] std::uint64_t payload_alone() const {
        std::uint64_t payload = payload_;
#ifdef __x86_64__
        asm("" : "+r"(payload));
#endif
        return payload;
    }
    void unshare(Heap& heap);

    // As in `Words`.
    std::uint64_t payload_ = 0;
    std::uint64_t head_ = 0;
};

static_assert(sizeof(Value) == 16);

inline bool Value::any_counted(std::span<const Value, 4> values) {
    return ((values[0].head_ | values[1].head_ | values[2].head_ | values[3].head_) & counted_bit) != 0;
}

} // namespace troupe::vm
