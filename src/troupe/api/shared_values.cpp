#include "troupe/api/shared_values.hpp"

#include "troupe/script/hash.hpp"

#include <format>
#include <utility>

namespace troupe {
namespace {

/// As `ScriptValue::bytes` counts an entry of a map.
std::size_t entry_bytes(std::string_view key, const ScriptValue& value) {
    return value.is_nil() ? 0 : ScriptValue{}.bytes() + key.size() + value.bytes();
}

bool is_number(const ScriptValue& value) {
    return value.kind() == ScriptValue::Kind::Int || value.kind() == ScriptValue::Kind::Float;
}

} // namespace

ScriptValue SharedValues::get(std::string_view key) const {
    const auto found = entries_.find(key);
    return found != entries_.end() ? found->second : ScriptValue{};
}

std::expected<void, std::string> SharedValues::set(std::string_view key, ScriptValue value, const Limits& limits) {
    const auto found = entries_.find(key);
    const bool exists = found != entries_.end();
    const std::size_t total = bytes_ - (exists ? entry_bytes(key, found->second) : 0) + entry_bytes(key, value);
    if (total > bytes_ && total > limits.value_bytes) {
        return std::unexpected{std::format(
            "together the values would pass the limit of {} bytes (`limits.value_bytes`)", limits.value_bytes)};
    }
    if (value.is_nil()) {
        if (exists) entries_.erase(found);
    } else if (exists) {
        found->second = std::move(value);
    } else {
        entries_.emplace(key, std::move(value));
    }
    bytes_ = total;
    return {};
}

std::expected<void, std::string> SharedValues::add(std::string_view key, const ScriptValue& number,
                                                   const Limits& limits) {
    if (!is_number(number)) return std::unexpected{std::format("cannot add {}", describe(number.kind()))};
    const auto found = entries_.find(key);
    if (found == entries_.end()) return set(key, number, limits);
    // In place, since all numbers are of one size.
    ScriptValue& held = found->second;
    if (!is_number(held)) {
        return std::unexpected{std::format("`{:.80}` holds {}, not a number", key, describe(held.kind()))};
    }
    if (held.kind() == ScriptValue::Kind::Float || number.kind() == ScriptValue::Kind::Float) {
        held = *held.as_float() + *number.as_float();
        return {};
    }
    std::int64_t sum = 0;
    if (__builtin_add_overflow(*held.as_int(), *number.as_int(), &sum)) {
        return std::unexpected{std::format("`{:.80}` would not fit in an integer", key)};
    }
    held = sum;
    return {};
}

std::uint64_t SharedValues::state_hash() const {
    std::uint64_t hash = 0;
    for (const auto& [key, value] : entries_) hash = script::mix(script::mix(hash, key), value.hash());
    return hash;
}

} // namespace troupe
