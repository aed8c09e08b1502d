#pragma once

// What a language implements. The host decides what runs when, and owns transforms, commands and errors; a backend
// compiles, keeps variables, and runs a hook for a whole group of instances at a time.

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/script/script_context.hpp"
#include "troupe/script/script_hook.hpp"
#include "troupe/script/script_prop.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

class ExtensionData;
class ScriptBindings;
class ScriptCheck;
class ScriptGroup;
class ScriptProgram;

namespace ron {
class Visitor;
} // namespace ron

namespace vm {
class LaneHost;
} // namespace vm

inline constexpr std::size_t script_group_size = 128;

/// 1 for each row of a group that takes part, 0 for the rest.
using GroupRows = std::array<std::uint8_t, script_group_size>;

struct ScriptPlace {
    std::shared_ptr<const SourceFile> file;
    Span span;
};

/// The backend's side of a hook call that is in progress.
class CallSite {
public:
    /// Where the script is calling from.
    [[nodiscard]] virtual ScriptPlace place() const = 0;
    /// The span of `place`, if that is in `file`. It may always give nothing; an answer spares threads from counting
    /// their references to one file.
    [[nodiscard]] virtual std::optional<Span> span_in(const SourceFile& /*file*/) const { return std::nullopt; }
    /// Takes from the call's budget, and throws as the backend sees fit if that runs out.
    virtual void charge(std::uint64_t operations) const = 0;

protected:
    ~CallSite() = default;
};

/// The host's side of one hook's run on one group. A context throws a `vm::Fault` when a limit is passed, and a
/// declared function may throw anything.
class GroupRun {
public:
    [[nodiscard]] virtual const GroupRows& rows() const = 0;
    /// Below the number of workers; no two runs with the same number overlap.
    [[nodiscard]] virtual unsigned worker() const = 0;
    /// The argument of `Update` and `FixedUpdate`.
    [[nodiscard]] virtual double dt() const = 0;
    /// Those of any other hook: one for each parameter in `script_hooks`, and for `Resume` the token, as an integer.
    [[nodiscard]] virtual std::span<const ScriptValue> arguments(std::size_t row) const = 0;
    /// The scene's values for the row's props, for `ScriptProp::override_in`; may be null.
    [[nodiscard]] virtual const ScriptProps* overrides(std::size_t row) const = 0;
    /// What `populate_context` gave for the row's entity in this frame.
    [[nodiscard]] virtual const ExtensionData& extension_data(std::size_t row) const = 0;

    /// The group of the same program that this worker runs next, or null: a hint for prefetching.
    [[nodiscard]] virtual const ScriptGroup* next() const = 0;
    /// Where lane forms stage their work; null if batching is off. Use it before the first `begin_call`.
    [[nodiscard]] virtual vm::LaneHost* lanes() = 0;
    /// After `lanes`, and until they are committed: the context for calling a read-only function on behalf of one lane.
    /// It shows that lane's staged edits, and lasts until the next `peek`.
    [[nodiscard]] virtual WorldContext& peek(std::size_t row, const CallSite& site) = 0;

    /// Opens the call for one row, which one of the next three closes. Null means that the script has been stopped, and
    /// that the remaining rows are to be left alone. A row whose call fails or despawns it leaves `rows`.
    [[nodiscard]] virtual WorldContext* begin_call(std::size_t row, const CallSite& site) = 0;
    virtual void end_call() = 0;
    virtual void fail_call(Diagnostic error, bool passed_limit) = 0;
    /// Ends the call for now, at the `wait` that `site` is in. When the time is up, the host runs `Resume` with
    /// `token`. False if it failed the call instead. The backend refuses to wait in `TopLevel`, `Migrate` and
    /// `Destroy`.
    virtual bool suspend_call(double seconds, std::int64_t token) = 0;

    /// Inside a call of `Migrate`: runs `work` so that nothing it does through the call's context lasts, and with the
    /// random stream as the instance first had it.
    virtual void rehearse(FunctionRef<void()> work) = 0;

protected:
    ~GroupRun() = default;
};

/// The variables of up to `script_group_size` instances of one program. One thread uses it at a time.
class ScriptGroup {
public:
    virtual ~ScriptGroup() = default;

    /// Calls a hook that the program has, for `run.rows()`. Returns how many of them finished in lanes.
    ///
    /// `TopLevel` sets the props, runs the top level, and sets them again. `Migrate` rehearses the top level of the new
    /// version, and of the one that each variable was last declared in; a variable or prop takes its new starting value
    /// if that differs, and otherwise keeps what it has. One that has vanished lies dormant. If the new top level
    /// fails, so does the call, and the row is left for a later `Migrate`.
    virtual std::size_t run(ScriptHook hook, GroupRun& run) = 0;
    /// Frees the row's variables and suspended calls, if it has any.
    virtual void release(std::size_t row) = 0;
    /// Hints that a row is about to be released or started. The second comes a little later, so it may follow pointers
    /// that the first has fetched.
    virtual void prefetch() const {}
    virtual void prefetch_further() const {}
    /// Frees its suspended calls, which will not be resumed.
    virtual void drop_waits(std::size_t row) = 0;
    /// The scene has changed the value of one of `ScriptProgram::props` for a row that has started.
    virtual void set_prop(std::size_t row, std::size_t prop, const ScriptValue& value) = 0;
    /// Joins the program that was compiled with this one's as `ScriptCompilation::previous`, keeping its variables and
    /// suspended calls. Each row then gets `Migrate`, or is released, before any other hook.
    virtual void switch_to(ScriptProgram& program) = 0;

    /// Gives each name, then its value, as `ScriptHost::visit_variables` describes. The row may have none.
    virtual void visit_variables(std::size_t row, ron::Visitor& visitor) const = 0;
    /// Depends on the values alone: not on addresses, on what is shared, or on which NaN a NaN is. 0 if it has none.
    [[nodiscard]] virtual std::uint64_t hash_variables(std::size_t row) const = 0;
};

/// One compiled script. It outlives its groups.
class ScriptProgram {
public:
    virtual ~ScriptProgram() = default;

    /// It may say yes where that is not known, or not the same for all instances; `run` then skips the rows without it.
    [[nodiscard]] virtual bool has_hook(ScriptHook hook) const = 0;
    [[nodiscard]] virtual std::span<const ScriptProp> props() const = 0;
    /// False only if nothing that it may run, its older versions included, calls a function whose effect is
    /// `ReadsWorld`.
    [[nodiscard]] virtual bool reads_world() const = 0;
    /// Called on any worker, as the group is about to run for the first time.
    [[nodiscard]] virtual std::unique_ptr<ScriptGroup> make_group() = 0;
    /// Called before instances start, since the limit on a script's heap grows with their number.
    virtual void set_instance_count(std::size_t count) = 0;
    /// Why its updates run one at a time, as "line 4: ...".
    [[nodiscard]] virtual std::string why_not_batched() const = 0;
};

/// What a backend is given to compile one script. It outlives the program.
class ScriptCompilation {
public:
    using File = std::shared_ptr<const SourceFile>;

    /// Its name is its path.
    [[nodiscard]] virtual File main_file() const = 0;
    /// Looks for `path`, which has its extension, beside the file `importer` and then from the project's root. One
    /// file always gives the same object. The script is compiled again when it changes, appears or vanishes.
    /// A running script may call this too, from any worker.
    [[nodiscard]] virtual std::expected<File, Diagnostic> import(std::string_view path, std::string_view importer) = 0;
    /// The same object for as long as the extensions stay as they are.
    [[nodiscard]] virtual std::shared_ptr<const ScriptBindings> bindings() const = 0;
    virtual void warn(const Diagnostic& warning) = 0;

    /// The running version whose variables the new one is to keep, or null; it has the same backend and bindings. If
    /// compiling fails, it runs on unharmed. Otherwise it is destroyed once its groups have switched, so the new one
    /// takes a share of what it needs.
    [[nodiscard]] virtual ScriptProgram* previous() const = 0;
    /// Whether the script is only being checked, so that none of it may run, not even `props()`.
    [[nodiscard]] bool is_check() const { return check() != nullptr; }
    /// Takes what the backend can tell of mistakes that compile. Null unless the script is only being checked.
    [[nodiscard]] virtual ScriptCheck* check() const = 0;
    /// Runs `work`, which calls `props()`, with a context that has no entity and in which nothing has an effect.
    virtual void rehearse(const CallSite& site, FunctionRef<void(WorldContext&)> work) = 0;

protected:
    ~ScriptCompilation() = default;
};

/// One language. It outlives its programs.
class ScriptBackend {
public:
    virtual ~ScriptBackend() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;
    /// In lower case, without the dot.
    [[nodiscard]] virtual std::vector<std::string> extensions() const = 0;
    /// Whether several threads may run its groups at once. If not, they all run on the thread that steps the world.
    [[nodiscard]] virtual bool is_parallel() const = 0;

    /// Called before anything is compiled or run in a frame.
    virtual void begin_frame(const Limits& limits, unsigned workers) = 0;
    /// Fails with at least one error.
    [[nodiscard]] virtual std::expected<std::unique_ptr<ScriptProgram>, Diagnostics>
    compile(ScriptCompilation& compilation) = 0;
};

} // namespace troupe
