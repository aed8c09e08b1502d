#pragma once

#include "troupe/script/script.hpp"
#include "troupe/script/script_extension.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/app.hpp"

namespace troupe {

/// Adds `Script`, `Scripts`, `ScriptExtensions`, the `ScriptHost` and its systems. A language and the functions are
/// modules of their own:
///
///     App app;
///     app.add_module<AssetModule>("my_game");
///     app.add_module<ScriptModule>();
///     app.add_module<BaseApiModule>();
///     app.add_module<RhaiModule>();
///     app.scene().insert(*app.scene().spawn("Door"), Script{"scripts/door.rhai"});
///
/// If the app has no `AssetModule` yet, it adds one for the current folder.
class ScriptModule final : public Module {
public:
    explicit ScriptModule(const ScriptOptions& options = {}) : options_(options) {}

    [[nodiscard]] std::string_view name() const override { return "script"; }
    void build(App& app) override;

private:
    ScriptOptions options_;
};

} // namespace troupe
