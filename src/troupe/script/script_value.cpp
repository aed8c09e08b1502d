#include "troupe/script/script_value.hpp"

#include "troupe/ron/visitor.hpp"
#include "troupe/script/hash.hpp"

#include <array>
#include <utility>

namespace troupe {
namespace {

constexpr std::size_t bytes_per_value = 16;

std::size_t bytes_within(const std::string& text) {
    return text.size();
}

std::size_t bytes_within(const ScriptValue::List& items) {
    std::size_t size = 0;
    for (const ScriptValue& item : items) size += item.bytes();
    return size;
}

std::size_t bytes_within(const ScriptValue::Map& entries) {
    std::size_t size = 0;
    for (const auto& [key, value] : entries) size += bytes_per_value + key.size() + value.bytes();
    return size;
}

std::optional<Vec3> vector_of(const ScriptValue* x, const ScriptValue* y, const ScriptValue* z) {
    if (x == nullptr || y == nullptr || z == nullptr) return std::nullopt;
    if (!x->as_float() || !y->as_float() || !z->as_float()) return std::nullopt;
    return Vec3{static_cast<float>(*x->as_float()), static_cast<float>(*y->as_float()),
                static_cast<float>(*z->as_float())};
}

template <class T, class Variant>
std::optional<T> alternative(const Variant& held) {
    const T* value = std::get_if<T>(&held);
    return value != nullptr ? std::optional{*value} : std::nullopt;
}

} // namespace

template <class T>
struct ScriptValue::Measured {
    explicit Measured(T given) : content(std::move(given)), bytes(bytes_within(content)) {}

    T content;
    std::size_t bytes;
};

template <class T>
const T* ScriptValue::content() const {
    const Shared<T>* shared = std::get_if<Shared<T>>(&held_);
    return shared != nullptr ? &(*shared)->content : nullptr;
}

ScriptValue::ScriptValue(std::string text) : held_(std::make_shared<const Measured<std::string>>(std::move(text))) {}
ScriptValue::ScriptValue(List items) : held_(std::make_shared<const Measured<List>>(std::move(items))) {}
ScriptValue::ScriptValue(Map entries) : held_(std::make_shared<const Measured<Map>>(std::move(entries))) {}

std::optional<bool> ScriptValue::as_bool() const {
    return alternative<bool>(held_);
}

std::optional<std::int64_t> ScriptValue::as_int() const {
    return alternative<std::int64_t>(held_);
}

std::optional<double> ScriptValue::as_float() const {
    if (const std::optional<std::int64_t> whole = as_int()) return static_cast<double>(*whole);
    return alternative<double>(held_);
}

std::optional<std::string_view> ScriptValue::as_string() const {
    const auto* text = content<std::string>();
    return text != nullptr ? std::optional<std::string_view>{*text} : std::nullopt;
}

std::optional<Vec3> ScriptValue::as_vec3() const {
    if (const List* items = content<List>(); items != nullptr && items->size() == 3) {
        return vector_of(&items->at(0), &items->at(1), &items->at(2));
    }
    return kind() == Kind::Map ? vector_of(find("x"), find("y"), find("z")) : alternative<Vec3>(held_);
}

std::optional<Entity> ScriptValue::as_entity() const {
    return alternative<Entity>(held_);
}

const ScriptValue::List* ScriptValue::as_list() const {
    static const List none;
    const Map* entries = content<Map>();
    return entries != nullptr && entries->empty() ? &none : content<List>();
}

const ScriptValue::Map* ScriptValue::as_map() const {
    static const Map none;
    const List* items = content<List>();
    return items != nullptr && items->empty() ? &none : content<Map>();
}

const ScriptValue* ScriptValue::find(std::string_view key) const {
    const Map* entries = content<Map>();
    if (entries == nullptr) return nullptr;
    const auto found = entries->find(key);
    return found != entries->end() ? &found->second : nullptr;
}

std::size_t ScriptValue::bytes() const {
    const auto beyond = [](const auto& held) -> std::size_t {
        if constexpr (requires { held->bytes; }) return held->bytes;
        return 0;
    };
    return bytes_per_value + std::visit(beyond, held_);
}

void ScriptValue::visit(ron::Visitor& visitor) const {
    switch (kind()) {
    case Kind::Nil: return visitor.none();
    case Kind::Bool: return visitor.boolean(*as_bool());
    case Kind::Int: return visitor.integer(*as_int());
    case Kind::Float: return visitor.float64(*as_float());
    case Kind::String: return visitor.string(*as_string());
    case Kind::Entity: return visitor.unsigned_integer(as_entity()->id);
    case Kind::Vec3:
        visitor.begin(ron::Kind::Tuple, {});
        for (const float part : {as_vec3()->x, as_vec3()->y, as_vec3()->z}) visitor.float32(part);
        return visitor.end(ron::Kind::Tuple);
    case Kind::List:
        visitor.begin(ron::Kind::List, {});
        for (const ScriptValue& item : *as_list()) item.visit(visitor);
        return visitor.end(ron::Kind::List);
    case Kind::Map:
        visitor.begin(ron::Kind::Map, {});
        for (const auto& [key, value] : *as_map()) {
            visitor.string(key);
            value.visit(visitor);
        }
        return visitor.end(ron::Kind::Map);
    }
}

std::uint64_t ScriptValue::hash() const {
    std::uint64_t sum = std::to_underlying(kind());
    const auto add = [&sum](std::uint64_t part) { sum = script::mix(sum, part); };
    switch (kind()) {
    case Kind::Nil: break;
    case Kind::Bool: add(*as_bool() ? 1 : 0); break;
    case Kind::Int: add(static_cast<std::uint64_t>(*as_int())); break;
    case Kind::Float: add(script::word_of(*as_float())); break;
    case Kind::String: add(script::mix(0, *as_string())); break;
    case Kind::Entity: add(as_entity()->id); break;
    case Kind::Vec3:
        for (const float part : {as_vec3()->x, as_vec3()->y, as_vec3()->z}) add(script::word_of(part));
        break;
    case Kind::List:
        for (const ScriptValue& item : *as_list()) add(item.hash());
        break;
    case Kind::Map:
        for (const auto& [key, value] : *as_map()) add(script::mix(value.hash(), key));
        break;
    }
    return sum;
}

bool ScriptValue::operator==(const ScriptValue& other) const {
    if (held_ == other.held_) return true;
    if (kind() != other.kind()) return false;
    if (kind() == Kind::String) return as_string() == other.as_string();
    if (kind() == Kind::List) return *as_list() == *other.as_list();
    return kind() == Kind::Map && *as_map() == *other.as_map();
}

std::string_view describe(ScriptValue::Kind kind) {
    constexpr std::array<std::string_view, 9> phrases{"nil",    "a bool",    "an integer", "a float", "a string",
                                                      "a Vec3", "an entity", "a list",     "a map"};
    return phrases.at(std::to_underlying(kind));
}

} // namespace troupe
