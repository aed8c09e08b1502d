#pragma once

#include "troupe/graph/script_vm.hpp"
#include "troupe/world/app.hpp"

#include <optional>

namespace troupe {

/// Lets an app's `ScriptHost` run `.graph` files. It adds a `ScriptModule` if there is none.
class GraphModule final : public Module {
public:
    /// Takes its limits from `VmConfig::from_env`. While a variable is wrong, each graph fails to load with that error.
    GraphModule() = default;
    explicit GraphModule(const graph::VmConfig& config) : config_(config) {}

    [[nodiscard]] std::string_view name() const override { return "graph"; }
    void build(App& app) override;
    void remove(App& app) override;

private:
    std::optional<graph::VmConfig> config_;
};

} // namespace troupe
