#include "troupe/backends/lua/lua_backend.hpp"

#include "troupe/backends/lua/compiler.hpp"
#include "troupe/backends/lua/errors.hpp"
#include "troupe/backends/lua/extensions.hpp"
#include "troupe/backends/lua/library/library.hpp"
#include "troupe/backends/lua/lua_group.hpp"

namespace troupe::lua {
namespace {

/// The newest version of a runtime.
class LuaProgram final : public ScriptProgram {
public:
    explicit LuaProgram(std::shared_ptr<Runtime> runtime)
        : runtime_(std::move(runtime)), version_(runtime_->versions.back().get()) {}

    [[nodiscard]] const std::shared_ptr<Runtime>& runtime() const { return runtime_; }

    [[nodiscard]] bool has_hook(ScriptHook hook) const override {
        return hook < ScriptHook::Init || runtime_->may_have(hook, 0) || runtime_->may_have(hook, 1);
    }
    [[nodiscard]] std::span<const ScriptProp> props() const override { return version_->props; }
    /// A script can reach any function by a name that it computes.
    [[nodiscard]] bool reads_world() const override { return true; }
    [[nodiscard]] std::unique_ptr<ScriptGroup> make_group() override { return std::make_unique<LuaGroup>(runtime_); }
    void set_instance_count(std::size_t count) override { runtime_->meter.set_instance_count(count); }
    [[nodiscard]] std::string why_not_batched() const override { return "Lua runs one instance at a time"; }

private:
    std::shared_ptr<Runtime> runtime_;
    const Version* version_;
};

class LuaBackend final : public ScriptBackend {
public:
    [[nodiscard]] std::string_view name() const override { return backend_name; }
    [[nodiscard]] std::vector<std::string> extensions() const override { return {"lua"}; }
    [[nodiscard]] bool is_parallel() const override { return false; }
    void begin_frame(const Limits& limits, unsigned /*workers*/) override { limits_ = limits; }

    [[nodiscard]] std::expected<std::unique_ptr<ScriptProgram>, Diagnostics>
    compile(ScriptCompilation& compilation) override {
        std::shared_ptr<Runtime> runtime;
        try {
            const auto* previous = static_cast<const LuaProgram*>(compilation.previous());
            runtime = previous != nullptr ? previous->runtime() : make_runtime(compilation);
        } catch (...) {
            const Failure failure = current_failure();
            return std::unexpected{
                Diagnostics{compilation.main_file()->error({}, Phase::Compile, failure.code, failure.message)}};
        }
        if (Diagnostics errors = add_version(*runtime, compilation); !errors.empty()) {
            return std::unexpected{std::move(errors)};
        }
        return std::make_unique<LuaProgram>(std::move(runtime));
    }

private:
    [[nodiscard]] std::shared_ptr<Runtime> make_runtime(const ScriptCompilation& compilation) const {
        auto runtime = std::make_shared<Runtime>(limits_, compilation.bindings());
        runtime->protect([](lua_State* lua) { open_libraries(lua); });
        add_extensions(*runtime);
        runtime->meter.set_baseline();
        return runtime;
    }

    Limits limits_;
};

} // namespace

std::unique_ptr<ScriptBackend> make_backend() {
    return std::make_unique<LuaBackend>();
}

} // namespace troupe::lua
