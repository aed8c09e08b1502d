#pragma once

#include "troupe/world/app.hpp"

namespace troupe {

/// Declares the components of navigation/components.hpp and the script functions `nav_*`, and walks agents in
/// `Schedule::Update`, after the scripts. It adds `ScriptModule` and `ColliderModule` if they are not there.
class NavigationModule final : public Module {
public:
    static constexpr std::string_view module_name = "navigation";

    [[nodiscard]] std::string_view name() const override { return module_name; }
    void build(App& app) override;
};

} // namespace troupe
