#include "troupe/backends/lua/check/arguments.hpp"

#include "troupe/backends/lua/check/library_arities.hpp"
#include "troupe/backends/lua/check/literals.hpp"
#include "troupe/backends/lua/declared.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace troupe::lua {
namespace {

/// As `fit_of` judges a value when the call is made.
bool may_suit(Term::Kind kind, const ScriptParameter& parameter) {
    using enum ScriptType;
    const ScriptType type = parameter.type;
    if (type == Bool || type == Any) return true;
    switch (kind) {
    case Term::Kind::Nil: return parameter.is_optional || type == Nil;
    case Term::Kind::Bool:
    case Term::Kind::Function: return false;
    case Term::Kind::Number: return type == Int || type == Float || type == Name || type == Who;
    case Term::Kind::String: return type == String || type == Name || type == Who;
    case Term::Kind::Table: return type == Vec3 || type == List || type == Map || type == Pair;
    default: return true;
    }
}

/// The arguments of one call.
struct Passed {
    /// Those that are one value each.
    std::vector<Placed> values;
    /// Whether a call or `...` adds any number of others.
    bool has_more = false;

    /// How many may suit `form`, before one that cannot.
    [[nodiscard]] std::size_t suited(const ScriptFunction& form) const {
        const std::size_t both = std::min(values.size(), form.parameters.size());
        std::size_t count = 0;
        while (count < both && may_suit(values[count].term.kind, form.parameters[count])) ++count;
        return count;
    }
    [[nodiscard]] bool are_as_many_as(const ScriptFunction& form) const {
        return has_more ? form.parameters.size() >= values.size() : form.parameters.size() == values.size();
    }
    /// The form that takes them all, if any may.
    [[nodiscard]] const ScriptFunction* form_in(const Overloads& overloads) const {
        for (const Overloads::Form& form : overloads.forms() | std::views::reverse) {
            if (are_as_many_as(*form.function) && suited(*form.function) == values.size()) return form.function.get();
        }
        return nullptr;
    }
};

class ArgumentChecker {
public:
    ArgumentChecker(const Survey& survey, ScriptCheck& check) : survey_(survey), check_(check) {
        for (const OutlinedChunk& file : survey.files) find_needed_parameters(file);
    }

    void check(const OutlinedChunk& file) {
        file_ = &file;
        for (const Outline::Call& call : file.outline.calls) {
            call_ = &call;
            const Placed callee = survey_.resolve_callee({&file, call.callee});
            if (callee.is(Term::Kind::Function)) {
                check_script_call(callee);
            } else if (const Overloads* overloads = overloads_of(callee)) {
                check_declared_call(*overloads);
            } else if (const std::string name = library_name_of(callee); !name.empty() && !call.is_method) {
                check_count(name, library_arity(name), passed_by(file, call));
            }
        }
    }

private:
    [[nodiscard]] const Overloads* overloads_of(const Placed& callee) const {
        const std::string_view name = survey_.host_name(callee);
        return name.empty() ? nullptr : survey_.host.at(name).overloads;
    }

    [[nodiscard]] std::string library_name_of(const Placed& callee) const {
        if (!callee.is(Term::Kind::Member)) return std::string{survey_.host_name(callee)};
        const Outline::Mention& member = callee.file->outline.members[callee.term.index];
        const std::string_view library = survey_.host_name({callee.file, member.owner});
        return library.empty() ? "" : std::format("{}.{}", library, member.name.text);
    }

    /// A declared function gives one value, unless it gives a pair or nothing.
    [[nodiscard]] bool may_be_several(const OutlinedChunk& file, const Term& term) const {
        if (term.kind != Term::Kind::Call) return term.kind == Term::Kind::Varargs;
        const Overloads* overloads = overloads_of({&file, file.outline.calls[term.index].callee});
        return overloads == nullptr || std::ranges::any_of(overloads->forms(), [](const Overloads::Form& form) {
                   return form.function->result == ScriptType::Pair || form.function->result == ScriptType::Nil;
               });
    }

    [[nodiscard]] Passed passed_by(const OutlinedChunk& file, const Outline::Call& call) const {
        Passed passed;
        if (call.is_method) passed.values.emplace_back();
        for (const Term& argument : call.arguments) {
            const Placed value = survey_.resolve({&file, argument});
            // A variable that stands for "none" is tested before it is passed.
            const bool is_none = value.is(Term::Kind::Nil) || value.is(Term::Kind::Bool);
            passed.values.push_back(is_none && value.term.kind != argument.kind ? Placed{} : value);
        }
        passed.has_more = !call.arguments.empty() && may_be_several(file, call.arguments.back());
        if (passed.has_more) passed.values.pop_back();
        return passed;
    }

    /// A parameter cannot be left out if the first thing that its function does with it fails on nil.
    void find_needed_parameters(const OutlinedChunk& file) {
        const Outline& outline = file.outline;
        std::vector<bool>& needed = needed_[&file];
        needed.resize(outline.declarations.size());
        std::vector<const Outline::Mention*> first(outline.declarations.size());
        for (const Outline::Mention& local : outline.locals) {
            if (first[local.declaration] != nullptr) continue;
            first[local.declaration] = &local;
            needed[local.declaration] = local.is_certain && local.needs_value();
        }
        for (const Outline::Call& call : outline.calls) {
            const Overloads* overloads = overloads_of({&file, call.callee});
            if (overloads == nullptr) continue;
            const Passed passed = passed_by(file, call);
            const ScriptFunction* form = passed.has_more ? nullptr : passed.form_in(*overloads);
            if (form == nullptr) continue;
            for (const auto [argument, parameter] : std::views::zip(call.arguments, form->parameters)) {
                if (argument.kind != Term::Kind::Local) continue;
                const Outline::Mention& local = outline.locals[argument.index];
                if (first[local.declaration] != &local || !local.is_certain) continue;
                needed[local.declaration] =
                    !may_suit(Term::Kind::Nil, parameter) && !may_be_left_out(*overloads, *form, parameter);
            }
        }
    }

    /// As `x`, `y` and `z` may be, where they stand for a vector that is optional.
    static bool may_be_left_out(const Overloads& overloads, const ScriptFunction& form,
                                const ScriptParameter& parameter) {
        return std::ranges::any_of(overloads.forms(), [&](const Overloads::Form& other) {
            return std::ssize(other.function->parameters) <= &parameter - form.parameters.data() &&
                   extends(form, *other.function);
        });
    }

    void report(Certainty certainty, std::string message, std::string hint = {}) {
        survey_.report(check_, *file_, call_->callee.span, certainty, finding::wrong_arguments, std::move(message),
                       std::move(hint));
    }

    void check_script_call(const Placed& callee) {
        const Outline::Function& function = callee.file->outline.functions[callee.term.index];
        const std::vector<bool>& needed = needed_.at(callee.file);
        Arity arity{function.parameters};
        while (arity.least > 0 && !needed[function.first_parameter + arity.least - 1]) --arity.least;
        if (!function.is_variadic) arity.most = function.parameters;

        const Term& written = call_->callee;
        const bool is_member = written.kind == Term::Kind::Member;
        const bool takes_self =
            function.parameters > 0 && callee.file->outline.declarations[function.first_parameter].name.text == "self";
        std::string hint;
        if (is_member && takes_self != call_->is_method) {
            hint = takes_self ? "it is a method: call it with `:`" : "a call with `:` passes the table first";
        }
        check_count(is_member ? file_->outline.members[written.index].name.text : file_->text_at(written.span), arity,
                    passed_by(*file_, *call_), std::move(hint), takes_self && call_->is_method ? 1 : 0);
    }

    /// The message leaves `receivers` out of its counts.
    void check_count(std::string_view name, const Arity& arity, const Passed& passed, std::string hint = {},
                     std::size_t receivers = 0) {
        const std::size_t given = passed.values.size();
        const bool is_short = given < arity.least && !passed.has_more;
        if (!is_short && given <= arity.most.value_or(given)) return;
        const std::size_t bound = (is_short ? arity.least : *arity.most) - receivers;
        const std::string_view how = is_short ? "at least " : "at most ";
        report(is_short ? Certainty::Certain : Certainty::Suspect,
               std::format("`{:.200}` takes {}{} argument{}, not {}", name, arity.least == arity.most ? "" : how, bound,
                           bound == 1 ? "" : "s", given - receivers),
               is_short || !hint.empty() ? std::move(hint) : "the rest are ignored");
    }

    void check_declared_call(const Overloads& overloads) {
        const ScriptFunction& longest = *overloads.forms().front().function;
        if (longest.is_absent) {
            return survey_.report(check_, *file_, call_->callee.span, Certainty::Certain, finding::unknown_function,
                                  longest.documentation);
        }
        Passed passed = passed_by(*file_, *call_);
        const ScriptFunction* form = passed.form_in(overloads);
        while (form == nullptr && !passed.has_more && !passed.values.empty() &&
               passed.values.back().is(Term::Kind::Nil)) {
            passed.values.pop_back();
            form = passed.form_in(overloads);
        }
        if (form == nullptr) form = explain_mismatch(overloads, passed_by(*file_, *call_));
        if (form == nullptr || (form->is_read_only && survey_.is_protected(*file_, call_->callee.span))) return;

        std::vector<WrittenArgument> arguments;
        for (const auto [written, value, parameter] :
             std::views::zip(call_->arguments, passed.values, form->parameters)) {
            const bool is_read = !parameter.subject.empty() && check_.may_read(value.term.span.length);
            arguments.push_back({written.span, is_read ? literal_of(value) : std::nullopt});
        }
        check_.check_literals(*file_->chunk->file, *form, arguments);
    }

    /// For a call that no form takes as it is. Gives the form that runs all the same, with surplus arguments, or null.
    const ScriptFunction* explain_mismatch(const Overloads& overloads, const Passed& passed) {
        const std::size_t given = passed.values.size();
        const ScriptFunction* as_many = nullptr;
        const ScriptFunction* shorter = nullptr;
        std::set<std::size_t> counts;
        for (const auto& [form, is_extended] : overloads.forms()) {
            const std::size_t count = form->parameters.size();
            counts.insert(count);
            if (passed.are_as_many_as(*form) &&
                (as_many == nullptr || passed.suited(*form) > passed.suited(*as_many))) {
                as_many = form.get();
            }
            if (shorter == nullptr && count < given && !is_extended && passed.suited(*form) == count)
                shorter = form.get();
        }

        const std::string& name = overloads.forms().front().function->name;
        if (as_many != nullptr) {
            const ScriptParameter& parameter = as_many->parameters[passed.suited(*as_many)];
            report(Certainty::Certain, std::format("`{}` needs {} as its parameter `{}`", name,
                                                   phrase_for(parameter.type), parameter.name));
            return nullptr;
        }
        // `translate(a, b)` would run if `a` were a vector, but is surely two numbers of three.
        const bool is_surplus = shorter != nullptr && (given > *counts.rbegin() ||
                                                       !may_suit(passed.values[shorter->parameters.size()].term.kind,
                                                                 {.type = ScriptType::Float}));
        report(is_surplus ? Certainty::Suspect : Certainty::Certain, describe_wrong_count(name, counts, given),
               is_surplus ? "the rest are ignored" : "");
        return is_surplus ? shorter : nullptr;
    }

    const Survey& survey_;
    ScriptCheck& check_;
    /// For each of a file's `declarations`.
    std::map<const OutlinedChunk*, std::vector<bool>> needed_;
    const OutlinedChunk* file_ = nullptr;
    const Outline::Call* call_ = nullptr;
};

} // namespace

void check_arguments(const Survey& survey, ScriptCheck& check) {
    ArgumentChecker checker{survey, check};
    for (const OutlinedChunk& file : survey.files) checker.check(file);
}

} // namespace troupe::lua
