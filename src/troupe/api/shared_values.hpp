#pragma once

#include "troupe/base/limits.hpp"
#include "troupe/script/script_value.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <string>
#include <string_view>

namespace troupe {

/// The values of `shared_get`, which every script sees and which outlive a scene: a resource.
/// Together they count as one map against `Limits::value_bytes`. A change that fails says why, and changes nothing.
class SharedValues {
public:
    /// Nil if there is none.
    [[nodiscard]] ScriptValue get(std::string_view key) const;
    /// Nil removes the key.
    std::expected<void, std::string> set(std::string_view key, ScriptValue value, const Limits& limits = {});
    /// A missing value counts as 0. The sum of two integers is an integer, and must fit in one.
    std::expected<void, std::string> add(std::string_view key, const ScriptValue& number, const Limits& limits = {});

    [[nodiscard]] const ScriptValue::Map& entries() const { return entries_; }
    /// Part of the state of the game.
    [[nodiscard]] std::uint64_t state_hash() const;

private:
    ScriptValue::Map entries_;
    std::size_t bytes_ = 0;
};

} // namespace troupe
