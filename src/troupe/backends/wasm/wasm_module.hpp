#pragma once

#include "troupe/graph/script_vm.hpp"
#include "troupe/world/app.hpp"

#include <optional>

namespace troupe {

/// Lets an app's `ScriptHost` run `.wasm` files that follow docs/wasm.md. It adds a `ScriptModule` if there is none.
class WasmModule final : public Module {
public:
    /// Takes its limits from `VmConfig::from_env`. While a variable is wrong, each file fails to load with that error.
    WasmModule() = default;
    explicit WasmModule(const graph::VmConfig& config) : config_(config) {}

    [[nodiscard]] std::string_view name() const override { return "wasm"; }
    void build(App& app) override;
    void remove(App& app) override;

private:
    std::optional<graph::VmConfig> config_;
};

} // namespace troupe
