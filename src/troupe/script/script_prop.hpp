#pragma once

#include "troupe/script/script.hpp"
#include "troupe/script/script_value.hpp"

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// A variable whose starting value a scene may override.
struct ScriptProp {
    /// Its default decides this. `Vec2` is a map of `x` and `y`, and `Color` one of `r`, `g`, `b` and perhaps `a`.
    enum class Type : std::uint8_t { Float, Int, Bool, String, Vec2, Vec3, Color };

    std::string name;
    Type type = Type::Float;
    ScriptValue value;
    /// For an inspector.
    std::string hint;
    std::string tab;

    /// What `overrides` gives it, converted to its type; nothing if that is absent or cannot be converted.
    [[nodiscard]] std::optional<ScriptValue> override_in(const ScriptProps* overrides) const;
};

/// Reads the map that a script's `props()` returned. The result is in order of name.
[[nodiscard]] std::expected<std::vector<ScriptProp>, std::string> read_props(const ScriptValue& returned);

} // namespace troupe
