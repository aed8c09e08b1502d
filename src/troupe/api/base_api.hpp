#pragma once

#include "troupe/world/app.hpp"

namespace troupe {

/// Gives scripts the functions and globals that every game has, as the extension `base`, which all others come after.
/// It adds a `ScriptModule` if there is none, and whichever the app lacks of the resources `Input`, `Resolution`,
/// `Overlay`, `SharedValues`, `SavedData` and `SceneLoader`.
class BaseApiModule final : public Module {
public:
    [[nodiscard]] std::string_view name() const override { return "base_api"; }
    void build(App& app) override;
};

} // namespace troupe
