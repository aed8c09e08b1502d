#pragma once

// One channel to and from the component that it is in.

#include "troupe/animation/clip_set.hpp"

#include <expected>
#include <string>

namespace troupe::animation {

/// Of a number or a rotation. Gives `unkeyed` if it is not there, or not finite.
void read_numbers(const TypeInfo& type, const void* component, const Channel& channel, double* numbers);

/// An integer is rounded, and held to its range. It changes nothing if it fails, as it does for what is not finite.
[[nodiscard]] std::expected<void, std::string> write_numbers(const TypeInfo& type, void* component,
                                                             const Channel& channel, const double* numbers);

[[nodiscard]] std::expected<void, std::string> write_constant(const TypeInfo& type, void* component,
                                                              const Channel& channel, const ron::Value& value);

} // namespace troupe::animation
