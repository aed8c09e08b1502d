#pragma once

#include "troupe/assets/animation_checks.hpp"

namespace troupe::animation {

[[nodiscard]] Diagnostics check_clip(const SourceFile& file, const ron::Value& root, const TypeRegistry& types);

/// That each transition joins states that are there. A prefab may give the states, so only where both are written.
/// If it `stands_alone`, also that it has each clip that it names.
[[nodiscard]] Diagnostics check_animator(const SourceFile& file, const ron::Value& component, bool stands_alone);

} // namespace troupe::animation
