#pragma once

// What a `ScriptExtension` gives to Rhai alone. `ScriptExtension::declare` serves every language, and is the usual way.

#include "troupe/script/script_extension.hpp"
#include "troupe/script/script_value.hpp"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

/// For `ScriptExtension::register_rhai_functions`:
///
///     rhai.function("inventory_add", {"item"}, [](CommandContext& self, std::string item) {
///         self.push_command({.name = "inventory_add", .args = {{"item", std::move(item)}}});
///     });
///
/// In Rhai, a name hides all that this extension declares under it, and all that earlier ones gave.
class RhaiFunctions {
public:
    /// Its functions go to `api`, which must outlive it.
    explicit RhaiFunctions(ScriptApi& api) : api_(&api) {}

    /// As `ScriptApi::function`, for Rhai alone. A script calls it as `f(x, y)` or `x.f(y)`.
    template <class Callable>
    void function(std::string_view name, ScriptApi::Names parameters, Callable callable) {
        api_->function(name, parameters, {}, std::move(callable));
    }

private:
    ScriptApi* api_;
};

/// For `ScriptExtension::setup_rhai_scope`: variables of one instance, for one hook call. Every function of the script
/// sees them, unless it has a variable or function of that name, or a context global is declared under it.
class RhaiScope {
public:
    /// It takes the place of any of that name.
    void set(std::string_view name, ScriptValue value);
    /// Null if it has not been set. It lasts until the next `set`.
    [[nodiscard]] const ScriptValue* find(std::string_view name) const;

private:
    std::vector<std::pair<std::string, ScriptValue>> variables_;
};

} // namespace troupe
