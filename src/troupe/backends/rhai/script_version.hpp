#pragma once

#include "troupe/backends/rhai/hooks.hpp"
#include "troupe/backends/rhai/props.hpp"
#include "troupe/rhai/compiler/compile.hpp"

#include <expected>
#include <memory>
#include <string>
#include <vector>

namespace troupe::rhai {

/// One compilation of a script. It never changes. After a reload that keeps state, it lasts for as long as a group has
/// a suspended call or a closure in its code, or a variable that it was the last to declare.
struct ScriptVersion {
    struct Variable {
        /// See `Succession::number_global`.
        std::string identity;
        std::uint32_t global = 0;
    };

    std::shared_ptr<const vm::Natives> natives;
    std::unique_ptr<vm::Program> code;
    /// Its own globals, in the order declared. The program's others belong to other versions, or to none.
    std::vector<Variable> variables;
    std::vector<ImportedModule> modules;
    PropGlobals props;
    Hooks hooks;
    bool reads_world = false;
};

using SharedVersion = std::shared_ptr<const ScriptVersion>;

/// The versions of a script that its instances have been carried through, and what they have in common. A variable is
/// the same global in all that are alive, and they share their literals, so a reload leaves chunks and heaps in place.
/// It changes only between passes.
class Lineage {
public:
    explicit Lineage(const Limits& limits) : allowance_(limits) {}
    Lineage(const Lineage&) = delete;
    Lineage& operator=(const Lineage&) = delete;

    /// Compiles the next version and runs its `props`. If that fails, the others are unharmed.
    [[nodiscard]] std::expected<SharedVersion, Diagnostics>
    compile_next(ScriptCompilation& compilation, std::shared_ptr<const vm::Natives> natives, CompileOptions options);

    [[nodiscard]] vm::Allowance& allowance() { return allowance_; }
    /// Those that are alive, oldest first.
    [[nodiscard]] std::vector<SharedVersion> versions() const;
    /// The globals that belonged to no version when the latest was compiled. It may have taken some of them over.
    [[nodiscard]] std::span<const std::uint32_t> abandoned_globals() const { return abandoned_; }
    /// As `ScriptProgram::reads_world`.
    [[nodiscard]] bool reads_world() const;
    /// False if no variable can hold a function.
    [[nodiscard]] bool has_function_values() const { return has_function_values_; }

private:
    void adopt(const SharedVersion& version);

    vm::Allowance allowance_;
    std::shared_ptr<vm::Literals> literals_;
    /// That of the latest compilation, which serves old code too, since its own may have gone.
    ModuleResolver resolver_;
    std::vector<std::weak_ptr<const ScriptVersion>> versions_;
    std::size_t global_count_ = 0;
    std::vector<std::uint32_t> abandoned_;
    bool has_function_values_ = false;
    bool has_reloaded_ = false;
};

} // namespace troupe::rhai
