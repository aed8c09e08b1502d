#pragma once

#include "troupe/objects/script_object.hpp"
#include "troupe/objects/script_object_system.hpp"
#include "troupe/world/app.hpp"

#include <string_view>

namespace troupe {

/// Adds the `ScriptObject` component and the resource `ScriptObjectSystem`. It needs no `ScriptModule`. Without an
/// `AssetModule` before it, it adds one for the working folder; models and textures need `ImportersModule`.
class ScriptObjectModule final : public Module {
public:
    static constexpr std::string_view module_name = "objects";

    [[nodiscard]] std::string_view name() const override { return module_name; }
    void build(App& app) override;
    /// Disposes every object.
    void remove(App& app) override;
};

} // namespace troupe
