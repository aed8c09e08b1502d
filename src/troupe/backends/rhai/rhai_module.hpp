#pragma once

#include "troupe/world/app.hpp"

namespace troupe {

/// Lets an app's `ScriptHost` run `.rhai` files. It adds a `ScriptModule` if there is none.
class RhaiModule final : public Module {
public:
    [[nodiscard]] std::string_view name() const override { return "rhai"; }
    void build(App& app) override;
    void remove(App& app) override;
};

} // namespace troupe
