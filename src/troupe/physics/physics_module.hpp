#pragma once

#include "troupe/world/app.hpp"

namespace troupe {

/// Steps rigid bodies in `Schedule::FixedUpdate`, after the scripts, and gives scripts the physics functions. C++
/// drives it as they do: through `RigidBody`, `Collider`, the actions, and the components of read_states.hpp.
class PhysicsModule final : public Module {
public:
    static constexpr std::string_view module_name = "physics";

    [[nodiscard]] std::string_view name() const override { return module_name; }
    void build(App& app) override;
};

} // namespace troupe
