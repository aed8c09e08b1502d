#include "troupe/backends/rhai/rhai_backend.hpp"

#include "troupe/backends/rhai/api_natives.hpp"
#include "troupe/backends/rhai/rhai_program.hpp"
#include "troupe/backends/rhai/waits.hpp"
#include "troupe/base/problem_text.hpp"
#include "troupe/base/text.hpp"
#include "troupe/rhai/compiler/compile.hpp"

#include <format>

namespace troupe::rhai {
namespace {

std::expected<ScriptCompilation::File, std::string> find_module(ScriptCompilation& compilation,
                                                                const SourceFile& importer, std::string_view path) {
    const bool has_extension = ascii_lower(path).ends_with(".rhai");
    const auto file = compilation.import(std::format("{}{}", path, has_extension ? "" : ".rhai"), importer.name());
    if (file) return *file;
    const Diagnostic& error = file.error();
    if (!has_extension && error.code == "FileNotFound") {
        if (const auto upper = compilation.import(std::format("{}.RHAI", path), importer.name())) return *upper;
    }
    return std::unexpected{message_with_hint(error)};
}

class RhaiBackend final : public ScriptBackend {
public:
    [[nodiscard]] std::string_view name() const override { return backend_name; }
    [[nodiscard]] std::vector<std::string> extensions() const override { return {"rhai"}; }
    [[nodiscard]] bool is_parallel() const override { return true; }

    void begin_frame(const Limits& limits, unsigned workers) override {
        if (limits != limits_) runners_.clear();
        limits_ = limits;
        while (runners_.size() < workers) runners_.push_back(std::make_unique<vm::Runner>(limits));
    }

    [[nodiscard]] std::expected<std::unique_ptr<ScriptProgram>, Diagnostics>
    compile(ScriptCompilation& compilation) override {
        if (auto bound = bind(compilation.bindings()); !bound) {
            bound.error().file = compilation.main_file()->name();
            return std::unexpected{Diagnostics{std::move(bound.error())}};
        }
        const auto resolver = [&compilation](const SourceFile& importer, std::string_view path) {
            return find_module(compilation, importer, path);
        };
        return RhaiProgram::compile(compilation, natives_,
                                    {.mode = Mode::Entity, .limits = limits_, .resolver = resolver}, runners_);
    }

private:
    std::expected<void, Diagnostic> bind(std::shared_ptr<const ScriptBindings> bindings) {
        if (bindings == bindings_) return {};
        auto natives = std::make_shared<vm::Natives>();
        add_wait(*natives);
        if (auto added = add_library_and_api(*natives, bindings); !added) return added;
        natives_ = std::move(natives);
        bindings_ = std::move(bindings);
        return {};
    }

    Limits limits_;
    Runners runners_;
    std::shared_ptr<const vm::Natives> natives_;
    std::shared_ptr<const ScriptBindings> bindings_;
};

} // namespace

std::unique_ptr<ScriptBackend> make_backend() {
    return std::make_unique<RhaiBackend>();
}

} // namespace troupe::rhai
