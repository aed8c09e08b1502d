#include "troupe/backends/wasm/wasm_module.hpp"

#include "troupe/backends/wasm/wasm_program.hpp"
#include "troupe/script/script_module.hpp"

#include <utility>

namespace troupe {
namespace {

constexpr std::string_view backend_name = "wasm";

class WasmBackend final : public ScriptBackend {
public:
    explicit WasmBackend(std::expected<graph::VmConfig, Diagnostics> config) : config_(std::move(config)) {}

    [[nodiscard]] std::string_view name() const override { return backend_name; }
    [[nodiscard]] std::vector<std::string> extensions() const override { return {"wasm"}; }
    [[nodiscard]] bool is_parallel() const override { return true; }
    void begin_frame(const Limits& limits, unsigned /*workers*/) override { limits_ = limits; }

    [[nodiscard]] std::expected<std::unique_ptr<ScriptProgram>, Diagnostics>
    compile(ScriptCompilation& compilation) override {
        const ScriptCompilation::File file = compilation.main_file();
        const auto in_file = [&](Diagnostics errors) {
            for (Diagnostic& error : errors) error.file = file->name();
            return std::unexpected{std::move(errors)};
        };
        if (!config_) return in_file(config_.error());
        if (!functions_ || functions_->bindings() != compilation.bindings()) {
            functions_ = std::make_shared<const graph::FunctionIndex>(compilation.bindings());
        }
        auto program = wasm::load_program(file, functions_, *config_, limits_);
        if (!program) return in_file({std::move(program.error())});
        return std::move(*program);
    }

private:
    std::expected<graph::VmConfig, Diagnostics> config_;
    std::shared_ptr<const graph::FunctionIndex> functions_;
    Limits limits_;
};

} // namespace

void WasmModule::build(App& app) {
    app.add_module<ScriptModule>();
    app.resource<ScriptHost>()->add_backend(
        std::make_unique<WasmBackend>(config_ ? *config_ : graph::VmConfig::from_env()));
}

void WasmModule::remove(App& app) {
    if (auto* host = app.resource<ScriptHost>()) host->remove_backend(backend_name);
}

} // namespace troupe
