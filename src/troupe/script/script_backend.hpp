#pragma once

// What a language implements. The host decides what runs when, and owns transforms, commands and errors; a backend
// compiles, keeps variables, and runs a hook for a whole group of instances at a time.

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/script/script_context.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

class ScriptApi;
class ScriptGroup;

namespace ron {
class Visitor;
} // namespace ron

namespace vm {
class LaneHost;
} // namespace vm

inline constexpr std::size_t script_group_size = 128;

/// 1 for each row of a group that takes part, 0 for the rest.
using GroupRows = std::array<std::uint8_t, script_group_size>;

enum class ScriptHook : std::uint8_t {
    /// Gives a row its variables. It comes before any other hook for that row, and every script has it.
    TopLevel,
    Init,
    Update,
};

struct ScriptPlace {
    std::shared_ptr<const SourceFile> file;
    Span span;
};

/// Tells the host which line of a script is calling it.
class CallLocator {
public:
    [[nodiscard]] virtual ScriptPlace place() const = 0;

protected:
    ~CallLocator() = default;
};

/// The host's side of one hook's run on one group.
class GroupRun {
public:
    [[nodiscard]] virtual const GroupRows& rows() const = 0;
    /// Below the number of workers; no two runs with the same number overlap.
    [[nodiscard]] virtual unsigned worker() const = 0;
    [[nodiscard]] virtual double dt() const = 0;
    /// The group of the same program that this worker runs next, or null: a hint for prefetching.
    [[nodiscard]] virtual const ScriptGroup* next() const = 0;
    /// Where lane forms stage their work; null if batching is off. Use it before the first `begin_call`.
    [[nodiscard]] virtual vm::LaneHost* lanes() = 0;

    /// Opens the call for one row, which `end_call` or `fail_call` closes. Null means that the script has been
    /// stopped, and that the remaining rows are to be left alone.
    [[nodiscard]] virtual CommandContext* begin_call(std::size_t row, const CallLocator& locator) = 0;
    virtual void end_call() = 0;
    virtual void fail_call(Diagnostic error, bool passed_limit) = 0;

protected:
    ~GroupRun() = default;
};

/// The variables of up to `script_group_size` instances of one program. One thread uses it at a time.
class ScriptGroup {
public:
    virtual ~ScriptGroup() = default;

    /// Calls a hook that the program has, for `run.rows()`. Returns how many of them finished in lanes.
    virtual std::size_t run(ScriptHook hook, GroupRun& run) = 0;
    /// Frees the row's variables, if it has any.
    virtual void release(std::size_t row) = 0;

    /// Gives each name, then its value, as `ScriptHost::visit_variables` describes. The row may have none.
    virtual void visit_variables(std::size_t row, ron::Visitor& visitor) const = 0;
    /// Depends on the values alone: not on addresses, on what is shared, or on which NaN a NaN is. 0 if it has none.
    [[nodiscard]] virtual std::uint64_t hash_variables(std::size_t row) const = 0;
};

/// One compiled script. It outlives its groups.
class ScriptProgram {
public:
    virtual ~ScriptProgram() = default;

    [[nodiscard]] virtual bool has_hook(ScriptHook hook) const = 0;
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
    [[nodiscard]] virtual const ScriptApi& api() const = 0;
    virtual void warn(const Diagnostic& warning) = 0;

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
