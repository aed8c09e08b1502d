#pragma once

#include "troupe/script/script_extension.hpp"

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// All that scripts can name: the extensions as they stood at one moment, with the later of two names kept.
/// A program that points into it keeps a share of it, which keeps the extensions alive.
class ScriptBindings {
public:
    using Function = ScriptApi::Function;

    /// Notes each name that is hidden in `log`, which must outlive it.
    ScriptBindings(std::span<const ScriptExtensions::Entry> extensions, const Log& log);

    [[nodiscard]] std::span<const ScriptExtensions::Entry> extensions() const { return extensions_; }
    /// As they were declared, for a reference.
    [[nodiscard]] std::span<const Function> functions() const { return functions_; }
    [[nodiscard]] std::span<const Function> globals() const { return globals_; }
    /// For a backend: each way to call each function, with a fixed number of arguments. An optional parameter that is
    /// still there takes nil too. Where two of one name take the same arguments, the later wins. It includes
    /// those that are `is_absent`.
    [[nodiscard]] std::span<const Function> overloads() const { return overloads_; }

    /// Whether a function that `owner` registers for one language wins over what is declared under that name, and so
    /// hides all of it. Either way the log notes a clash, once. Call it in the order of `extensions`, on the stepping
    /// thread.
    [[nodiscard]] bool admit(const ScriptExtension& owner, std::string_view name) const;

private:
    void note_clash(std::string_view name, std::size_t winner, std::size_t loser) const;

    const Log* log_;
    std::vector<ScriptExtensions::Entry> extensions_;
    std::vector<Function> functions_;
    std::vector<Function> globals_;
    std::vector<Function> overloads_;
    /// The index of the last extension that gave each function's name: by declaring it, and for one language.
    std::map<std::string, std::size_t, std::less<>> declarers_;
    mutable std::map<std::string, std::size_t, std::less<>> registrars_;
    mutable std::set<std::string> noted_;
};

} // namespace troupe
