#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/base/math.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

namespace troupe {

/// Float, Int, Bool, String, Vec3 or Entity.
using ScriptActionValue = std::variant<double, std::int64_t, bool, std::string, Vec3, Entity>;
using ScriptActionArguments = std::map<std::string, ScriptActionValue, std::less<>>;

/// A named request to native code. `App::observe` receives it.
struct ScriptAction {
    std::string name;
    /// None if no script sent it.
    Entity sender;
    /// The sender, unless another was given.
    Entity target;
    ScriptActionArguments args;

    /// Nothing if it is absent or of another type. An Int serves as a `double`.
    template <class T>
    [[nodiscard]] std::optional<T> get(std::string_view argument) const {
        const auto found = args.find(argument);
        if (found == args.end()) return std::nullopt;
        if (const T* value = std::get_if<T>(&found->second)) return *value;
        if constexpr (std::is_same_v<T, double>) {
            if (const auto* whole = std::get_if<std::int64_t>(&found->second)) return static_cast<double>(*whole);
        }
        return std::nullopt;
    }

    bool operator==(const ScriptAction&) const = default;
};

} // namespace troupe
