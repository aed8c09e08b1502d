#pragma once

// How assertions compare values, and show them.

#include "troupe/script/script_value.hpp"

#include <optional>
#include <string>

namespace troupe {
class Scene;
} // namespace troupe

namespace troupe::test_api {

struct Mismatch {
    /// Such as `.items[2].x`, with indices from 0. Empty for the values as wholes.
    std::string path;
    /// Nothing for the one that has no such part.
    std::optional<ScriptValue> left;
    std::optional<ScriptValue> right;
};

/// The first part in which they differ, numbers by more than `tolerance`. An integer serves as a float, and three
/// numbers or a map of `x`, `y` and `z` as a vector. NaN differs from everything.
[[nodiscard]] std::optional<Mismatch> find_mismatch(const ScriptValue& left, const ScriptValue& right,
                                                    double tolerance);

/// On one line, with entities by name. A long one is cut short.
[[nodiscard]] std::string text_of(const ScriptValue& value, const Scene& scene);

} // namespace troupe::test_api
