#pragma once

#include "troupe/world/app.hpp"

namespace troupe {

/// Declares `Collider`. Physics and navigation each add it if it is not there, and then take it with them when they are
/// removed; so add it first where one of the two may go and the other stay.
class ColliderModule final : public Module {
public:
    static constexpr std::string_view module_name = "colliders";

    [[nodiscard]] std::string_view name() const override { return module_name; }
    void build(App& app) override;
};

} // namespace troupe
