#pragma once

#include "troupe/backends/rhai/rhai_extension.hpp"
#include "troupe/vm/native.hpp"

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace troupe {
class ScriptBindings;
} // namespace troupe

namespace troupe::rhai {

/// What one hook call holds of the variables that extensions give it. Clear it between calls, and before the heap goes.
class CallVariables {
public:
    void clear() {
        cells_.clear();
        scope_.reset();
    }

    /// The cell of one that the script has changed, or null.
    [[nodiscard]] const vm::Value* find_cell(std::string_view name) const;
    /// That cell, which starts with `value` if it is new. `name` is a string.
    [[nodiscard]] vm::Value cell(vm::Machine& machine, const vm::Value& name, const vm::Value& value);
    /// What `setup_rhai_scope` gives under that name, or null. The extensions are asked once.
    [[nodiscard]] const ScriptValue* find_in_scope(const ScriptBindings& bindings, const ExtensionData& data,
                                                   std::string_view name);

private:
    struct Changed {
        vm::Value name;
        vm::Value cell;
    };

    std::vector<Changed> cells_;
    std::optional<RhaiScope> scope_;
};

/// Adds the natives of `host_variable`, but for the readers. They need an `InstanceHost`.
void add_variable_natives(vm::Natives& natives, const std::shared_ptr<const ScriptBindings>& bindings);

} // namespace troupe::rhai
