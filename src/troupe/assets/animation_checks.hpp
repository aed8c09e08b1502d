#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/ron/value.hpp"

namespace troupe {

class TypeRegistry;

/// How `check_file` reaches the formats of the animation module, which makes this a resource. Without it, a clip file
/// need only be RON.
struct AnimationChecks {
    Diagnostics (*clip)(const SourceFile& file, const ron::Value& root, const TypeRegistry& types) = nullptr;
    /// What reading the component does not find. It `stands_alone` if no prefab or model adds to it.
    Diagnostics (*animator)(const SourceFile& file, const ron::Value& component, bool stands_alone) = nullptr;
};

} // namespace troupe
