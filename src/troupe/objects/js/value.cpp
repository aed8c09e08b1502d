#include "troupe/objects/js/value.hpp"

#include <array>
#include <memory>

namespace troupe::js {
namespace {

/// QuickJS numbers the classes of typed arrays in the order of `JSTypedArrayEnum`, but does not publish the first.
JSClassID first_typed_array_class(JSContext* context) {
    std::array arguments{JS_NewInt32(context, 0), JS_UNDEFINED, JS_UNDEFINED};
    return JS_GetClassID(Value{context, JS_NewTypedArray(context, 1, arguments.data(), JS_TYPED_ARRAY_UINT8C)}.raw());
}

} // namespace

Value Value::string(JSContext* context, std::string_view text) {
    return {context, JS_NewStringLen(context, text.empty() ? "" : text.data(), text.size())};
}

Value Value::buffer(JSContext* context, std::span<const std::byte> bytes) {
    const void* first = bytes.empty() ? static_cast<const void*>("") : bytes.data();
    return {context, JS_NewArrayBufferCopy(context, static_cast<const std::uint8_t*>(first), bytes.size())};
}

Value Value::array(JSContext* context, std::span<const Value> items) {
    Value result{context, JS_NewArray(context)};
    std::uint32_t index = 0;
    for (Value item : items) {
        if (JS_DefinePropertyValueUint32(context, result.value_, index++, item.release(), JS_PROP_C_W_E) < 0) {
            throw Thrown{};
        }
    }
    return result;
}

Value Value::object(JSContext* context, std::initializer_list<std::pair<std::string_view, Value>> fields) {
    Value result{context, JS_NewObject(context)};
    for (const auto& [key, value] : fields) result.define(key, value);
    return result;
}

double Value::converted() const {
    double number = 0;
    if (JS_ToFloat64(context_, &number, value_) < 0) throw Thrown{};
    return number;
}

std::string Value::to_string() const {
    if (context_ == nullptr) return "undefined";
    std::size_t size = 0;
    const auto free = [this](const char* text) { JS_FreeCString(context_, text); };
    const std::unique_ptr<const char, decltype(free)> text{JS_ToCStringLen(context_, &size, value_), free};
    if (!text) throw Thrown{};
    return {text.get(), size};
}

Elements Value::elements() const {
    static const JSClassID first_class = first_typed_array_class(context_);
    std::size_t offset = 0;
    std::size_t length = 0;
    std::size_t size_of_one = 1;
    const Value storage{context_, JS_GetTypedArrayBuffer(context_, value_, &offset, &length, &size_of_one)};
    std::size_t capacity = 0;
    const std::uint8_t* bytes = JS_GetArrayBuffer(context_, &capacity, storage.value_);
    if (bytes == nullptr) throw Thrown{};
    const auto type = static_cast<JSTypedArrayEnum>(JS_GetClassID(value_) - first_class);
    if (offset + length > capacity) return {type, bytes, 0};
    return {type, bytes + offset, length / size_of_one};
}

std::vector<Value> Value::own_objects() const {
    JSPropertyEnum* keys = nullptr;
    std::uint32_t count = 0;
    if (JS_GetOwnPropertyNames(context_, &keys, &count, value_, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) < 0) {
        throw Thrown{};
    }
    const auto free = [&](JSPropertyEnum* list) { JS_FreePropertyEnum(context_, list, count); };
    const std::unique_ptr<JSPropertyEnum, decltype(free)> owned{keys, free};
    std::vector<Value> found;
    for (const JSPropertyEnum& key : std::span{keys, count}) {
        JSPropertyDescriptor property;
        const int has_it = JS_GetOwnProperty(context_, &property, value_, key.atom);
        if (has_it < 0) throw Thrown{};
        if (has_it == 0) continue;
        JS_FreeValue(context_, property.getter);
        JS_FreeValue(context_, property.setter);
        if (Value value{context_, property.value}; value.is_object()) found.push_back(std::move(value));
    }
    return found;
}

void Value::define(std::string_view key, Value value, int flags) const {
    const JSAtom atom = JS_NewAtomLen(context_, key.empty() ? "" : key.data(), key.size());
    if (atom == JS_ATOM_NULL) throw Thrown{};
    const int done = JS_DefinePropertyValue(context_, value_, atom, value.release(), flags);
    JS_FreeAtom(context_, atom);
    if (done < 0) throw Thrown{};
}

Value Value::call(const Value& self, std::initializer_list<JSValue> arguments) const {
    // `JS_Call` copies the arguments before a function can change them.
    auto* first = const_cast<JSValue*>(arguments.begin());
    return {context_, JS_Call(context_, value_, self.value_, static_cast<int>(arguments.size()), first)};
}

Value take_exception(JSContext* context) {
    const JSValue thrown = JS_GetException(context);
    return {context, JS_IsUninitialized(thrown) != 0 ? JS_NULL : thrown};
}

} // namespace troupe::js
