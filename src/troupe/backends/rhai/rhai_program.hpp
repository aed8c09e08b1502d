#pragma once

#include "troupe/backends/rhai/relinking.hpp"
#include "troupe/backends/rhai/script_version.hpp"
#include "troupe/backends/rhai/value_hasher.hpp"
#include "troupe/script/script_backend.hpp"
#include "troupe/vm/runner.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace troupe::rhai {

/// One for each worker.
using Runners = std::vector<std::unique_ptr<vm::Runner>>;

/// A compiled script whose groups are chunks of the VM.
class RhaiProgram final : public ScriptProgram {
public:
    /// As `ScriptBackend::compile`. `runners` must outlive the result.
    [[nodiscard]] static std::expected<std::unique_ptr<ScriptProgram>, Diagnostics>
    compile(ScriptCompilation& compilation, std::shared_ptr<const vm::Natives> natives, CompileOptions options,
            const Runners& runners);

    /// `version` is the latest of `lineage`.
    RhaiProgram(std::shared_ptr<Lineage> lineage, SharedVersion version, const Runners& runners);

    [[nodiscard]] bool has_hook(ScriptHook hook) const override;
    [[nodiscard]] std::span<const ScriptProp> props() const override { return version_->props.declared(); }
    [[nodiscard]] bool reads_world() const override { return lineage_->reads_world(); }
    [[nodiscard]] std::unique_ptr<ScriptGroup> make_group() override;
    void set_instance_count(std::size_t count) override { lineage_->allowance().set_instances(count); }
    [[nodiscard]] std::string why_not_batched() const override;

private:
    class Group;

    [[nodiscard]] const vm::Reach* reach_of(const vm::Function& hook) const;

    std::shared_ptr<Lineage> lineage_;
    SharedVersion version_;
    const Runners* runners_;
    std::optional<vm::Hook> update_;
    std::optional<vm::Hook> fixed_update_;
    /// Of the hooks' functions, where it is known.
    std::map<const vm::Function*, vm::Reach> reaches_;
    Successors successors_;
    /// See `Migration`.
    std::atomic<unsigned> runaways_ = 0;
    ValueHasher hasher_;
};

} // namespace troupe::rhai
