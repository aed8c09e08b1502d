#pragma once

#include "troupe/backends/rhai/hooks.hpp"
#include "troupe/backends/rhai/value_hasher.hpp"
#include "troupe/backends/rhai/world_reads.hpp"
#include "troupe/script/script_backend.hpp"
#include "troupe/vm/runner.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace troupe::rhai {

/// One for each worker.
using Runners = std::vector<std::unique_ptr<vm::Runner>>;

/// A compiled script whose groups are chunks of the VM.
class RhaiProgram final : public ScriptProgram {
public:
    /// `code` was compiled against `natives`. `runners` must outlive this.
    RhaiProgram(std::shared_ptr<const vm::Natives> natives, std::unique_ptr<vm::Program> code, const Hooks& hooks,
                const Runners& runners, const Limits& limits);

    [[nodiscard]] bool has_hook(ScriptHook hook) const override;
    [[nodiscard]] std::span<const ScriptProp> props() const override { return {}; }
    [[nodiscard]] bool reads_world() const override { return may_read_world(*code_); }
    [[nodiscard]] std::unique_ptr<ScriptGroup> make_group() override;
    void set_instance_count(std::size_t count) override { allowance_.set_instances(count); }
    [[nodiscard]] std::string why_not_batched() const override { return update_->why_not_batched(); }

private:
    class Group;

    std::shared_ptr<const vm::Natives> natives_;
    std::unique_ptr<vm::Program> code_;
    const Runners* runners_;
    const vm::Function* init_;
    std::optional<vm::Hook> update_;
    vm::Allowance allowance_;
    ValueHasher hasher_;
};

} // namespace troupe::rhai
