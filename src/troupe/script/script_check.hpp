#pragma once

#include "troupe/assets/problem_list.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/script/script_value.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace troupe {

class App;
struct ScriptFunction;

/// The codes of what a backend finds. The first name that such a message has in backquotes is the one at fault.
namespace finding {
inline constexpr std::string_view unknown_function = "FunctionNotFound";
inline constexpr std::string_view unknown_variable = "VariableNotFound";
inline constexpr std::string_view wrong_arguments = "WrongArguments";
inline constexpr std::string_view unused_hook = "UnusedHook";
} // namespace finding

enum class Certainty : std::uint8_t {
    /// The line fails if it is reached: an error.
    Certain,
    /// An error if there is a hint, since a real name is near. Otherwise a warning.
    Likely,
    /// A warning.
    Suspect,
    /// A warning if there is a hint. Otherwise nothing.
    Doubtful,
};

/// One argument of a call, as it is written.
struct WrittenArgument {
    Span span;
    /// Nothing unless it is known without running.
    std::optional<ScriptValue> literal;
};

/// How a script is tied to the other files of a project.
struct ScriptLinks {
    using Names = std::set<std::string, std::less<>>;

    /// The paths of the modules that it is known to reach.
    Names imports;
    /// Whether it may reach others too.
    bool computes_imports = false;
    /// The functions and variables that its modules can use.
    Names definitions;
    bool has_hooks = false;
    /// The names of its props, if they are known without running `props`.
    std::optional<Names> props;
    /// The paths of the scenes that it loads.
    Names scenes;
};

/// Gathers what is found in one script and its modules. Its work is bounded, however many mistakes they hold.
class ScriptCheck {
public:
    /// `app` must outlive it, and have an `AssetModule`. `externs` are as if each file declared them.
    explicit ScriptCheck(App& app, ScriptLinks::Names externs = {}) : app_(&app), shared_externs_(std::move(externs)) {}

    /// Keeps the first 100 errors and the first 100 warnings, but none of a name that `file` declares `extern`.
    void add(const SourceFile& file, const Diagnostic& problem);
    void report(const SourceFile& file, Span span, Certainty certainty, std::string_view code, std::string message,
                std::string hint = {});
    /// For what the compiler itself gives.
    void add_unconditionally(const Diagnostics& problems) { problems_.add(problems); }

    /// "did you mean `x`?", or nothing.
    [[nodiscard]] std::string suggest(std::string_view name, std::span<const std::string_view> candidates);

    /// Whether there is time left to read a literal of that size. One constant may be given to any number of calls.
    [[nodiscard]] bool may_read(std::size_t bytes);
    /// What is wrong with the literals that a call gives to parameters that have a subject.
    [[nodiscard]] Diagnostics faults_in(const SourceFile& file, const ScriptFunction& function,
                                        std::span<const WrittenArgument> arguments);
    /// Adds those.
    void check_literals(const SourceFile& file, const ScriptFunction& function,
                        std::span<const WrittenArgument> arguments);

    /// Whether the script lies in a project, as opposed to a mere folder.
    [[nodiscard]] bool has_project() const;
    /// In order of file and place.
    [[nodiscard]] Diagnostics problems() const;

    ScriptLinks links;

private:
    App* app_;
    ProblemList problems_;
    std::map<Severity, std::size_t> counts_;
    std::size_t comparisons_ = 0;
    std::size_t bytes_read_ = 0;
    std::size_t faulty_literals_ = 0;
    /// Each call that has passed, as text. A script names the same few things many times.
    std::set<std::string> passed_;
    ScriptLinks::Names shared_externs_;
    /// By path.
    std::map<std::string, ScriptLinks::Names> externs_;
};

/// The names after each `troupe: extern` in `text`, to the end of that line.
[[nodiscard]] ScriptLinks::Names extern_names(std::string_view text);

/// The first name that its message has in backquotes, or nothing.
[[nodiscard]] std::string_view name_at_fault(const Diagnostic& problem);

/// "`translate` takes 1 or 3 arguments, not 2".
[[nodiscard]] std::string describe_wrong_count(std::string_view function, const std::set<std::size_t>& counts,
                                               std::size_t given);

} // namespace troupe
