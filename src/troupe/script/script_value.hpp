#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/base/math.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace troupe {

namespace ron {
class Visitor;
} // namespace ron

/// A value that passes between C++ and any language, or between scripts. It never changes, so copies share their
/// parts and any thread may read it. Any accessor may be called on any kind: one that does not apply gives nothing.
class ScriptValue {
public:
    enum class Kind : std::uint8_t { Nil, Bool, Int, Float, String, Vec3, Entity, List, Map };
    using List = std::vector<ScriptValue>;
    using Map = std::map<std::string, ScriptValue, std::less<>>;

    ScriptValue() = default;
    template <std::integral T>
    ScriptValue(T value) : held_(static_cast<std::conditional_t<std::same_as<T, bool>, bool, std::int64_t>>(value)) {}
    ScriptValue(double value) : held_(value) {}
    ScriptValue(std::string text);
    ScriptValue(std::string_view text) : ScriptValue(std::string{text}) {}
    ScriptValue(const char* text) : ScriptValue(std::string{text}) {}
    ScriptValue(Vec3 value) : held_(value) {}
    ScriptValue(Entity value) : held_(value) {}
    ScriptValue(List items);
    ScriptValue(Map entries);

    [[nodiscard]] Kind kind() const { return static_cast<Kind>(held_.index()); }
    [[nodiscard]] bool is_nil() const { return kind() == Kind::Nil; }

    [[nodiscard]] std::optional<bool> as_bool() const;
    [[nodiscard]] std::optional<std::int64_t> as_int() const;
    /// An integer serves too.
    [[nodiscard]] std::optional<double> as_float() const;
    [[nodiscard]] std::optional<std::string_view> as_string() const;
    /// So do a map with the numbers `x`, `y` and `z`, and a list of three numbers.
    [[nodiscard]] std::optional<Vec3> as_vec3() const;
    [[nodiscard]] std::optional<Entity> as_entity() const;
    /// Null for another kind. An empty list or map serves as either, since Lua cannot tell them apart.
    [[nodiscard]] const List* as_list() const;
    [[nodiscard]] const Map* as_map() const;
    /// Null unless it is a map with that key.
    [[nodiscard]] const ScriptValue* find(std::string_view key) const;

    /// Roughly what it would take with no part shared, in constant time and the same on every platform.
    [[nodiscard]] std::size_t bytes() const;
    /// As `ScriptHost::visit_variables` shows a value.
    void visit(ron::Visitor& visitor) const;
    /// All NaNs hash alike.
    [[nodiscard]] std::uint64_t hash() const;
    /// Of the same kind, with the same parts.
    [[nodiscard]] bool operator==(const ScriptValue& other) const;

private:
    template <class T>
    struct Measured;
    template <class T>
    using Shared = std::shared_ptr<const Measured<T>>;

    template <class T>
    [[nodiscard]] const T* content() const;

    std::variant<std::monostate, bool, std::int64_t, double, Shared<std::string>, Vec3, Entity, Shared<List>,
                 Shared<Map>>
        held_;
};

/// For messages: "a string", "nil".
[[nodiscard]] std::string_view describe(ScriptValue::Kind kind);

} // namespace troupe
