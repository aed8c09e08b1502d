#pragma once

#include <quickjs/quickjs.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::js {

/// A JavaScript exception is pending in the context. It must be caught before it reaches QuickJS's own frames.
struct Thrown {};

/// The bytes of a typed array, which last only until JavaScript next runs.
struct Elements {
    JSTypedArrayEnum type = JS_TYPED_ARRAY_UINT8;
    const std::uint8_t* bytes = nullptr;
    std::size_t count = 0;
};

/// A counted reference to a JavaScript value; `undefined` by default. It must not outlive its context. Whatever can
/// run a script's code, as reading a property can, throws `Thrown`.
class Value {
public:
    Value() = default;
    /// Takes over the reference, which may be the mark of an exception.
    Value(JSContext* context, JSValue owned) : context_(context), value_(owned) {
        if (JS_IsException(owned) != 0) throw Thrown{};
    }
    Value(const Value& other) : context_(other.context_), value_(JS_DupValue(other.context_, other.value_)) {}
    Value(Value&& other) noexcept : context_(other.context_), value_(other.release()) {}
    Value& operator=(Value other) noexcept {
        std::swap(context_, other.context_);
        std::swap(value_, other.value_);
        return *this;
    }
    ~Value() { JS_FreeValue(context_, value_); }

    [[nodiscard]] static Value borrow(JSContext* context, JSValue value) {
        return {context, JS_DupValue(context, value)};
    }
    [[nodiscard]] static Value number(double number) { return {nullptr, JS_NewFloat64(nullptr, number)}; }
    [[nodiscard]] static Value boolean(bool truth) { return {nullptr, JS_NewBool(nullptr, truth ? 1 : 0)}; }
    [[nodiscard]] static Value null() { return {nullptr, JS_NULL}; }
    [[nodiscard]] static Value string(JSContext* context, std::string_view text);
    [[nodiscard]] static Value buffer(JSContext* context, std::span<const std::byte> bytes);
    [[nodiscard]] static Value array(JSContext* context, std::span<const Value> items);
    [[nodiscard]] static Value object(JSContext* context,
                                      std::initializer_list<std::pair<std::string_view, Value>> fields = {});

    [[nodiscard]] JSContext* context() const { return context_; }
    [[nodiscard]] JSValue raw() const { return value_; }
    [[nodiscard]] JSValue release() { return std::exchange(value_, JS_UNDEFINED); }
    /// Names an object or string for as long as it is held; null for a number and the like.
    [[nodiscard]] const void* identity() const {
        return JS_VALUE_HAS_REF_COUNT(value_) ? JS_VALUE_GET_PTR(value_) : nullptr;
    }

    [[nodiscard]] bool is_object() const { return JS_IsObject(value_) != 0; }
    [[nodiscard]] bool is_string() const { return JS_IsString(value_) != 0; }
    [[nodiscard]] bool is_function() const { return is_object() && JS_IsFunction(context_, value_) != 0; }
    [[nodiscard]] bool is_true() const {
        if (JS_IsBool(value_) != 0) return JS_VALUE_GET_BOOL(value_) != 0;
        return JS_IsUndefined(value_) == 0 && JS_ToBool(context_, value_) > 0;
    }
    [[nodiscard]] bool is_false() const { return JS_IsBool(value_) != 0 && JS_VALUE_GET_BOOL(value_) == 0; }

    /// Converts as JavaScript's arithmetic does, but `undefined` gives `absent`.
    [[nodiscard]] double to_number(double absent) const {
        if (JS_VALUE_GET_TAG(value_) == JS_TAG_INT) return JS_VALUE_GET_INT(value_);
        if (JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(value_))) return JS_VALUE_GET_FLOAT64(value_);
        return JS_IsUndefined(value_) != 0 ? absent : converted();
    }
    [[nodiscard]] std::string to_string() const;
    /// Throws a `TypeError` unless it is a typed array.
    [[nodiscard]] Elements elements() const;

    /// What is not an object has no properties here.
    [[nodiscard]] Value operator[](JSAtom key) const {
        return is_object() ? Value{context_, JS_GetProperty(context_, value_, key)} : Value{};
    }
    [[nodiscard]] Value operator[](const char* key) const {
        return is_object() ? Value{context_, JS_GetPropertyStr(context_, value_, key)} : Value{};
    }
    [[nodiscard]] Value item(std::uint32_t index) const {
        return is_object() ? Value{context_, JS_GetPropertyUint32(context_, value_, index)} : Value{};
    }
    /// Of the enumerable properties that it has itself, with no getter run.
    [[nodiscard]] std::vector<Value> own_objects() const;

    /// Both are for objects. `define` runs no setter.
    void define(std::string_view key, Value value, int flags = JS_PROP_C_W_E) const;
    void set_item(std::uint32_t index, Value value) const {
        if (JS_SetPropertyUint32(context_, value_, index, value.release()) < 0) throw Thrown{};
    }

    /// For a function.
    Value call(const Value& self, std::initializer_list<JSValue> arguments = {}) const;

private:
    [[nodiscard]] double converted() const;

    JSContext* context_ = nullptr;
    JSValue value_ = JS_UNDEFINED;
};

/// Clears the pending exception, and gives it.
Value take_exception(JSContext* context);

} // namespace troupe::js
