#pragma once

// What a check knows of a component beyond its declaration, such as that a mass must be above zero.

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/ron/value.hpp"

#include <functional>
#include <typeindex>
#include <vector>

namespace troupe {

class App;
struct TypeInfo;

/// What one entity of a file, or one literal of a script, says of a component.
struct WrittenComponent {
    const SourceFile& file;
    const ron::Value& value;
    /// The component that results, with what its prefabs give it.
    const void* merged = nullptr;
};

using ComponentCheck = std::function<void(const WrittenComponent& component, Diagnostics& problems)>;

/// One that a module's `build` adds leaves with the module.
void add_component_check(App& app, std::type_index type, ComponentCheck check);

/// What the checks of its type find in `value`. That is merged over `inherited`, which has the farthest prefab's last.
[[nodiscard]] Diagnostics check_component(const App& app, const TypeInfo& type, const SourceFile& file,
                                          const ron::Value& value,
                                          const std::vector<const ron::Value*>& inherited = {});

} // namespace troupe
