#include "troupe/script/script_check.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/assets/prefab_folder.hpp"
#include "troupe/base/text.hpp"
#include "troupe/script/check/strictness.hpp"
#include "troupe/script/check/subjects.hpp"
#include "troupe/script/script_function.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <format>
#include <tuple>
#include <utility>

namespace troupe {
namespace {

constexpr std::size_t most_findings = 100;
/// Of a misspelt name with a real one, in one script.
constexpr std::size_t most_comparisons = 1'000'000;
constexpr std::size_t most_bytes_read = std::size_t{32} << 20U;
/// Each may cost a search of the disk.
constexpr std::size_t most_faulty_literals = 1'000;

/// All that the verdict on a call's literals depends on. Empty if it has none to test.
std::string text_of_call(const ScriptFunction& function, std::span<const WrittenArgument> arguments) {
    std::string text;
    for (std::size_t index = 0; index < std::min(arguments.size(), function.parameters.size()); ++index) {
        const std::optional<ScriptValue>& literal = arguments[index].literal;
        if (!literal || function.parameters[index].subject.empty()) continue;
        text += std::format("{} {} {} ", function.name, index, literal->hash());
    }
    return text;
}

} // namespace

void ScriptCheck::add(const SourceFile& file, const Diagnostic& problem) {
    std::size_t& count = counts_[problem.severity];
    if (count >= most_findings || shared_externs_.contains(name_at_fault(problem))) return;
    const auto [externs, is_new] = externs_.try_emplace(file.name());
    if (is_new) externs->second = extern_names(file.text());
    if (!externs->second.contains(name_at_fault(problem))) {
        if (problems_.add(problem)) ++count;
    } else if (app_->resource<script::RequireExterns>() != nullptr) {
        Diagnostic error = problem;
        error.severity = Severity::Error;
        error.notes.emplace_back("the script declares it `extern`, so use the game's own program, which adds it");
        if (problems_.add(error)) ++count;
    }
}

void ScriptCheck::report(const SourceFile& file, Span span, Certainty certainty, std::string_view code,
                         std::string message, std::string hint) {
    if (certainty == Certainty::Doubtful && hint.empty() && app_->resource<script::KeepDoubts>() == nullptr) return;
    const bool is_error = certainty == Certainty::Certain || (certainty == Certainty::Likely && !hint.empty());
    const Severity severity = is_error ? Severity::Error : Severity::Warning;
    if (counts_[severity] >= most_findings) return;
    Diagnostic problem = file.error(span, Phase::Compile, std::string{code}, std::move(message), std::move(hint));
    problem.severity = severity;
    add(file, problem);
}

std::string ScriptCheck::suggest(std::string_view name, std::span<const std::string_view> candidates) {
    if (comparisons_ > most_comparisons) return {};
    comparisons_ += candidates.size();
    return did_you_mean(name, candidates);
}

bool ScriptCheck::may_read(std::size_t bytes) {
    bytes_read_ += bytes;
    return bytes_read_ <= most_bytes_read;
}

Diagnostics ScriptCheck::faults_in(const SourceFile& file, const ScriptFunction& function,
                                   std::span<const WrittenArgument> arguments) {
    std::string call = text_of_call(function, arguments);
    if (call.empty() || passed_.contains(call) || faulty_literals_ >= most_faulty_literals) return {};
    Diagnostics faults = script::test_subjects(*app_, file, function, arguments, links.scenes);
    if (faults.empty()) passed_.insert(std::move(call));
    faulty_literals_ += faults.size();
    return faults;
}

void ScriptCheck::check_literals(const SourceFile& file, const ScriptFunction& function,
                                 std::span<const WrittenArgument> arguments) {
    for (const Diagnostic& fault : faults_in(file, function, arguments)) add(file, fault);
}

bool ScriptCheck::has_project() const {
    return has_project_file(database_of(*app_).root());
}

Diagnostics ScriptCheck::problems() const {
    Diagnostics sorted = problems_.all();
    std::ranges::stable_sort(sorted, {},
                             [](const Diagnostic& each) { return std::tie(each.file, each.line, each.column); });
    return sorted;
}

ScriptLinks::Names extern_names(std::string_view text) {
    constexpr std::string_view directive = "troupe: extern ";
    constexpr std::string_view separators = " ,\t\r";
    ScriptLinks::Names names;
    for (std::size_t at = text.find(directive); at != std::string_view::npos; at = text.find(directive)) {
        text.remove_prefix(at + directive.size());
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(line.size());
        while (!line.empty()) {
            const std::string_view name = line.substr(0, line.find_first_of(separators));
            if (!name.empty()) names.emplace(name);
            line.remove_prefix(std::min(name.size() + 1, line.size()));
        }
    }
    return names;
}

std::string_view name_at_fault(const Diagnostic& problem) {
    const std::size_t quote = problem.message.find('`');
    if (quote == std::string::npos) return {};
    const std::string_view rest = std::string_view{problem.message}.substr(quote + 1);
    return rest.substr(0, rest.find('`'));
}

std::string describe_wrong_count(std::string_view function, const std::set<std::size_t>& counts, std::size_t given) {
    std::string listed;
    for (const std::size_t count : counts) {
        if (!listed.empty()) listed += count == *counts.rbegin() ? " or " : ", ";
        listed += std::to_string(count);
    }
    return std::format("`{:.200}` takes {} argument{}, not {}", function, listed, listed == "1" ? "" : "s", given);
}

} // namespace troupe
