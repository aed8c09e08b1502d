#include "troupe/backends/lua/check/names.hpp"

#include "troupe/backends/lua/declared.hpp"
#include "troupe/backends/lua/hints.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace troupe::lua {
namespace {

using Mention = Outline::Mention;
using NameList = std::vector<std::string_view>;

class NameChecker {
public:
    NameChecker(const Runtime& runtime, const Survey& survey, ScriptCheck& check)
        : runtime_(runtime), survey_(survey), check_(check), member_names_(survey.library_members) {
        std::set<std::string_view> variables{std::from_range, std::views::keys(survey.globals)};
        for (const OutlinedChunk& file : survey.files) {
            for (const Outline::Declaration& local : file.outline.declarations) variables.insert(local.name.text);
            note_tested(file.outline.globals, tested_globals_);
            note_tested(file.outline.members, tested_members_);
        }
        variable_names_.append_range(variables);
        for (const auto& [name, global] : survey.host) {
            (global.kind == HostGlobal::Kind::ContextGlobal ? variable_names_ : global_names_).push_back(name);
        }
        global_names_.append_range(variable_names_);
        member_names_.append_range(std::views::keys(survey.members));
    }

    void check(const OutlinedChunk& file) {
        file_ = &file;
        const auto is_environment = [](const auto& each) { return each.name.text == "_ENV"; };
        if (std::ranges::any_of(file.outline.declarations, is_environment)) return;
        for (const Mention& global : file.outline.globals) check_global(global);
        for (const Mention& member : file.outline.members) check_member(member);
    }

private:
    static void note_tested(const std::vector<Mention>& mentions, std::set<std::string_view>& names) {
        for (const Mention& each : mentions) {
            if (each.use == Mention::Use::Tested) names.insert(each.name.text);
        }
    }

    /// `name` is the mention's own, or that with its library's.
    void report_missing(const Mention& mention, Certainty certainty, std::string_view noun, std::string_view name,
                        std::string hint, std::string_view where = {}) {
        const bool is_call = mention.use == Mention::Use::Call;
        survey_.report(check_, *file_, mention.name.span(), certainty,
                       is_call ? finding::unknown_function : finding::unknown_variable,
                       std::format("no {} named `{:.200}`{}", is_call ? "function" : noun, name, where),
                       std::move(hint));
    }

    void check_global(const Mention& global) {
        const std::string_view name = global.name.text;
        if (survey_.globals.contains(name) || name == "_ENV") return;
        const bool may_be_prop = !survey_.props && global.use != Mention::Use::Call;
        const bool is_open = survey_.computes_globals || may_be_prop;
        if (is_open && (survey_.strings.contains(name) || survey_.members.contains(name))) return;
        if (const auto host = survey_.host.find(name); host != survey_.host.end()) {
            if (!is_open) check_use_of(host->second, global);
            return;
        }

        const std::string_view advice = advice_on_absent(name);
        if (tested_globals_.contains(name)) {
            // The script knows that it may be missing. A short name is near too many others to tell a slip.
            if (global.use != Mention::Use::Tested || !advice.empty() || name.size() < 5) return;
            return report_missing(global, Certainty::Doubtful, "variable", name, check_.suggest(name, variable_names_));
        }
        // Portable code falls back on these.
        if (!global.needs_value() && !advice.empty()) return;
        Certainty certainty = global.needs_value() ? Certainty::Certain : Certainty::Likely;
        if (!global.needs_value() && name.size() < 3) certainty = Certainty::Suspect;
        if (is_open && advice.empty()) certainty = Certainty::Doubtful;
        report_missing(global, certainty, "variable", name,
                       advice.empty() ? check_.suggest(name, global_names_) : std::string{advice});
    }

    /// `dt * 2`, `position.x` and `elapsed()`.
    void check_use_of(const HostGlobal& host, const Mention& global) {
        const std::string_view name = global.name.text;
        const bool is_call = global.use == Mention::Use::Call;
        if (host.kind == HostGlobal::Kind::ContextGlobal && is_call) {
            survey_.report(check_, *file_, global.name.span(), Certainty::Certain, finding::unknown_function,
                           std::format("`{}` is a variable, not a function", name), "leave out the brackets");
        } else if (host.kind == HostGlobal::Kind::Function && global.needs_value() && !is_call) {
            const bool takes_nothing =
                host.overloads != nullptr && host.overloads->forms().back().function->parameters.empty();
            survey_.report(check_, *file_, global.name.span(), Certainty::Certain, finding::unknown_variable,
                           std::format("`{}` is a function, not a variable", name),
                           takes_nothing ? std::format("did you mean `{}()`?", name) : "");
        }
    }

    void check_member(const Mention& member) {
        const std::string_view name = member.name.text;
        const Placed owner{file_, member.owner};
        if (name.empty() || tested_members_.contains(name)) return;
        if (const std::string_view library = survey_.host_name(owner); !library.empty()) {
            return check_library_member(library, member);
        }
        // An owner that is missing has been reported itself.
        if (member.is_store() || survey_.resolve(owner).is(Term::Kind::Global)) return;

        if (const Survey::Table* table = survey_.closed_table(owner); table != nullptr && !survey_.is_loose(name)) {
            if (table->members.contains(name)) return;
            NameList& names = table_names_[table];
            if (names.empty()) names.append_range(std::views::keys(table->members));
            return report_missing(member, member.needs_value() ? Certainty::Certain : Certainty::Doubtful, "field",
                                  name, check_.suggest(name, names),
                                  std::format(" in `{:.80}`", file_->text_at(member.owner.span)));
        }
        // Data may come from the host under any name, but a function can be only where the script has put it.
        if (member.use != Mention::Use::Call || survey_.members.contains(name) || survey_.strings.contains(name) ||
            std::ranges::binary_search(survey_.library_members, name)) {
            return;
        }
        // What is not a table of the script's may be an extension's userdata.
        const Certainty certainty =
            survey_.resolve(owner).is(Term::Kind::Table) ? Certainty::Certain : Certainty::Likely;
        report_missing(member, survey_.computes_members ? Certainty::Doubtful : certainty, "field", name,
                       check_.suggest(name, member_names_), " in any table");
    }

    void check_library_member(std::string_view library, const Mention& member) {
        const auto [entry, is_new] = libraries_.try_emplace(library);
        if (is_new) entry->second = names_in_library(runtime_, library);
        if (entry->second.empty()) return;
        const std::string name = std::format("{}.{}", library, member.name.text);
        if (member.is_store()) {
            survey_.report(check_, *file_, member.name.span(), Certainty::Certain, "ConstantModified",
                           std::format("`{:.200}` cannot be assigned", name),
                           std::format("`{}` is read-only, since all instances share it", library));
        } else if (!std::ranges::contains(entry->second, member.name.text)) {
            report_missing(member, member.needs_value() ? Certainty::Certain : Certainty::Likely, "field", name,
                           check_.suggest(member.name.text, entry->second));
        }
    }

    const Runtime& runtime_;
    const Survey& survey_;
    ScriptCheck& check_;
    const OutlinedChunk* file_ = nullptr;
    std::set<std::string_view> tested_globals_;
    std::set<std::string_view> tested_members_;
    // For hints.
    NameList variable_names_;
    NameList global_names_;
    NameList member_names_;
    std::map<std::string_view, NameList> libraries_;
    std::map<const Survey::Table*, NameList> table_names_;
};

} // namespace

void check_names(const Runtime& runtime, const Survey& survey, ScriptCheck& check) {
    NameChecker checker{runtime, survey, check};
    for (const OutlinedChunk& file : survey.files) checker.check(file);
}

} // namespace troupe::lua
