#include "troupe/backends/rhai/rhai_extension.hpp"

#include <algorithm>

namespace troupe {

void RhaiScope::set(std::string_view name, ScriptValue value) {
    const auto found =
        std::ranges::find(variables_, name, [](const auto& held) -> std::string_view { return held.first; });
    if (found != variables_.end()) {
        found->second = std::move(value);
    } else {
        variables_.emplace_back(name, std::move(value));
    }
}

const ScriptValue* RhaiScope::find(std::string_view name) const {
    const auto found =
        std::ranges::find(variables_, name, [](const auto& held) -> std::string_view { return held.first; });
    return found != variables_.end() ? &found->second : nullptr;
}

} // namespace troupe
