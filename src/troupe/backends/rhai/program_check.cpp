#include "troupe/backends/rhai/program_check.hpp"

#include "troupe/backends/rhai/declared_native.hpp"
#include "troupe/backends/rhai/program_facts.hpp"
#include "troupe/backends/rhai/props.hpp"
#include "troupe/rhai/compiler/host_variables.hpp"
#include "troupe/rhai/compiler/intrinsics.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/rhai/syntax/parse.hpp"
#include "troupe/script/check/hook_names.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace troupe::rhai {
namespace {

/// The type that a node is sure to give. A `()` is left out, since a constant that stands for "none" is tested first.
std::optional<vm::Type> plain_type_of(const vm::Node& node) {
    switch (node.kind) {
    case vm::Kind::Constant: return node.value.is(vm::Type::Unit) ? std::nullopt : std::optional{node.value.type()};
    case vm::Kind::Interpolate: return vm::Type::String;
    case vm::Kind::NewArray: return vm::Type::Array;
    case vm::Kind::NewMap: return vm::Type::Map;
    case vm::Kind::Closure: return vm::Type::Fn;
    default: return std::nullopt;
    }
}

/// How many of a call's arguments may suit `native`, before one that cannot.
std::size_t suited_arguments(const vm::Native& native, const vm::Node& call) {
    std::size_t count = 0;
    for (; count < native.parameters.size(); ++count) {
        const std::optional<vm::Type> type = plain_type_of(call.children[count]);
        if (type && !native.parameters[count].types.has(*type)) break;
    }
    return count;
}

WrittenArgument as_written(const vm::Node& node) {
    if (node.kind != vm::Kind::Constant) return {node.span};
    switch (node.value.type()) {
    case vm::Type::Bool: return {node.span, node.value.as_bool()};
    case vm::Type::Int: return {node.span, node.value.as_int()};
    case vm::Type::Float: return {node.span, node.value.to_float()};
    case vm::Type::String: return {node.span, vm::text_of(node.value)};
    default: return {node.span};
    }
}

/// Not an operator, nor one of the natives that only the compiler calls.
bool is_word(std::string_view name) {
    return name.find_first_of("$+.") == std::string_view::npos;
}

bool is_call_of(const vm::Node& node, std::string_view native) {
    return node.kind == vm::Kind::CallNative && node.natives != nullptr && vm::text_of(node.value) == native;
}

class ProgramChecker {
public:
    ProgramChecker(const vm::Program& program, ScriptCheck& check) : program_(program), check_(check), facts_(program) {
        names_ = program.natives().names();
        std::erase_if(names_, [](std::string_view name) { return !is_word(name); });
        std::set<const vm::Namespace*> seen;
        for (const vm::Function& function : program.functions()) {
            if (!seen.insert(function.names).second) continue;
            names_.append_range(std::views::keys(function.names->all()));
            defined_.insert_range(std::views::keys(function.names->all()));
        }
        method_names_ = names_;
        if (facts_.has_function_values) method_names_.append_range(facts_.words);
    }

    void check_functions() {
        for (const vm::Function& function : program_.functions()) {
            if (takes_scope(function) || function.name.starts_with(closure_prefix)) continue;
            function_ = &function;
            visit(function.body, false);
        }
    }

private:
    /// `is_caught` in the body of a `try`, where a script may be finding out what there is.
    void visit(const vm::Node& node, bool is_caught) {
        is_caught_ = is_caught;
        if (is_call_of(node, intrinsic::fail)) return check_failure(node);
        if (node.kind == vm::Kind::CallNative || node.kind == vm::Kind::Method) check_call(node);
        if (node.kind == vm::Kind::Closure) visit(node.function->body, is_caught);
        for (const vm::Node& child : node.children) {
            const bool is_first = &child == node.children.data();
            if (is_call_of(child, "Fn")) {
                is_caught_ = is_caught;
                check_pointer(child, is_first && (node.kind == vm::Kind::CallValue || node.kind == vm::Kind::Apply));
            }
            visit(child, is_caught || (is_first && node.kind == vm::Kind::Try));
        }
    }

    void report(Span span, Certainty certainty, std::string_view code, std::string message, std::string hint = {}) {
        if (is_caught_ && !hint.contains("did you mean")) return;
        check_.report(*function_->source, span, is_caught_ ? Certainty::Doubtful : certainty, code, std::move(message),
                      std::move(hint));
    }

    /// For what a script has provided against, but which is sure to fail.
    void doubt(Span span, std::string_view code, std::string message) {
        check_.report(*function_->source, span, Certainty::Doubtful, code, std::move(message));
    }

    /// `absent` stands in for a function of a module that the game lacks.
    void report_absent(Span span, Certainty certainty, const ScriptFunction& absent) {
        if (is_caught_ || facts_.tested.contains(absent.name)) {
            return doubt(span, finding::unknown_function, absent.documentation);
        }
        report(span, certainty, finding::unknown_function, absent.documentation);
    }

    /// Null unless a name means nothing but such a stand-in.
    [[nodiscard]] const ScriptFunction* absent_function(std::string_view name) const {
        if (defined_.contains(name)) return nullptr;
        const ScriptFunction* declared = nullptr;
        for (const vm::Native* native : program_.natives().named(name)) {
            declared = declaration_of(*native);
            if (declared == nullptr || !declared->is_absent) return nullptr;
        }
        return declared;
    }

    /// Where the compiler has left code that only fails.
    void check_failure(const vm::Node& node) {
        const std::string_view code = *string_in(node.children[0]);
        const Diagnostic fault{.message = std::string{*string_in(node.children[1])},
                               .hint = std::string{*string_in(node.children[2])}};
        // A module's syntax errors are given in their own places, and the uses of its alias only follow from its
        // import.
        if (code == "Syntax") return;
        if (fault.message.starts_with("no module") && facts_.failed_importers.contains(function_->source.get())) return;

        Certainty certainty = Certainty::Certain;
        if (code == finding::unknown_variable && fault.message.starts_with("no variable")) {
            if (facts_.scoped.contains(function_->name) || (facts_.scopes_any && !function_->name.empty())) return;
            if (!check_.links.props && function_->source == program_.main->source) {
                if (facts_.words.contains(name_at_fault(fault))) return;
                certainty = Certainty::Doubtful;
            }
        }
        report(node.span, certainty, code, fault.message, fault.hint);
    }

    void check_call(const vm::Node& node) {
        const std::string_view name = vm::text_of(node.value);
        const bool is_method = node.kind == vm::Kind::Method;
        if (!is_word(name) || !node.methods.empty()) return;
        if (facts_.tested.contains(name)) {
            const ScriptFunction* absent = is_method ? nullptr : absent_function(name);
            if (absent != nullptr) report_absent(node.span, Certainty::Certain, *absent);
            return;
        }
        if (is_method && facts_.has_function_values && facts_.words.contains(name)) return;
        const bool is_open = is_method && facts_.computes_methods;
        if (node.natives != nullptr) {
            if (!is_open) check_arguments(node);
            return;
        }

        if (node.children.empty() &&
            program_.natives().find(std::format("{}{}", host_variable::reader_prefix, name), 0) != nullptr) {
            return report(node.span, Certainty::Certain, finding::unknown_function,
                          std::format("`{}` is a variable, not a function", name), "leave out the brackets");
        }
        const std::set<std::size_t> counts = counts_taken_by(name, is_method);
        const std::size_t given = node.children.size() - (is_method ? 1 : 0);
        Certainty certainty = is_open ? Certainty::Doubtful : Certainty::Certain;
        if (!counts.empty() && !counts.contains(given)) {
            return report(node.span, certainty, finding::wrong_arguments, describe_wrong_count(name, counts, given));
        }
        if (is_method && facts_.has_function_values && !is_open) certainty = Certainty::Likely;
        report(node.span, certainty, finding::unknown_function,
               std::format("no {} named `{:.200}`", is_method ? "method" : "function", name),
               check_.suggest(name, is_method ? method_names_ : names_));
    }

    [[nodiscard]] std::set<std::size_t> counts_taken_by(std::string_view name, bool is_method) const {
        std::set<std::size_t> counts;
        const std::size_t receivers = is_method ? 1 : 0;
        const std::vector<const vm::Native*> natives = program_.natives().named(name);
        for (const vm::Native* native : natives) {
            if (native->parameters.size() >= receivers) counts.insert(native->parameters.size() - receivers);
        }
        // A module turns to the main script for a name that is neither its own nor a native's.
        const bool is_own = !natives.empty() || function_->names->all().contains(name);
        const vm::Namespace& functions = is_own ? *function_->names : *program_.main->names;
        for (auto [entry, end] = functions.all().equal_range(name); entry != end; ++entry) {
            counts.insert(entry->second->parameters.size());
        }
        return counts;
    }

    void check_arguments(const vm::Node& call) {
        const auto suited = [&](const vm::Native* native) { return suited_arguments(*native, call); };
        const vm::Native& nearest = **std::ranges::max_element(call.natives->all(), {}, suited);
        if (const std::size_t wrong = suited(&nearest); wrong < call.children.size()) {
            const vm::Node& argument = call.children[wrong];
            return report(argument.span, Certainty::Certain, finding::wrong_arguments,
                          std::format("`{}` does not take {} as its parameter `{}`", nearest.name,
                                      language().type_name(*plain_type_of(argument)), nearest.parameters[wrong].name));
        }
        const ScriptFunction* declared = declaration_of(nearest);
        if (declared == nullptr) return;
        if (declared->is_absent) return report_absent(call.span, Certainty::Certain, *declared);
        std::vector<WrittenArgument> arguments;
        for (const auto [argument, parameter] : std::views::zip(call.children, declared->parameters)) {
            const bool is_read = !parameter.subject.empty() && check_.may_read(string_in(argument).value_or("").size());
            arguments.push_back(is_read ? as_written(argument) : WrittenArgument{});
        }
        if (!is_caught_ || !declared->is_read_only) {
            return check_.check_literals(*function_->source, *declared, arguments);
        }
        for (const Diagnostic& fault : check_.faults_in(*function_->source, *declared, arguments)) {
            doubt(call.span, fault.code, fault.message);
        }
    }

    /// `Fn("name")` fails only when it is called, and a module may call it with its own functions in sight.
    void check_pointer(const vm::Node& node, bool is_called) {
        const std::optional<std::string_view> name = string_in(node.children.front());
        if (!name) return;
        const Span span = node.children.front().span;
        const Certainty certainty = is_called ? Certainty::Certain : Certainty::Likely;
        if (const ScriptFunction* absent = absent_function(*name)) return report_absent(span, certainty, *absent);
        if (facts_.tested.contains(*name)) return;
        if (known_.empty()) known_.insert_range(names_);
        if (known_.contains(*name)) return;
        report(span, certainty, finding::unknown_function, std::format("no function named `{:.200}`", *name),
               check_.suggest(*name, names_));
    }

    const vm::Program& program_;
    ScriptCheck& check_;
    ProgramFacts facts_;
    /// Of all that can be called; `known_` has them too, once it is needed.
    std::vector<std::string_view> names_;
    std::set<std::string_view> known_;
    std::vector<std::string_view> method_names_;
    /// Of the functions that the script and its modules define.
    std::set<std::string_view> defined_;
    /// The named function or top level that is being read.
    const vm::Function* function_ = nullptr;
    bool is_caught_ = false;
};

/// Nothing unless `props` is absent, or ends with a map that is written out.
std::optional<ScriptLinks::Names> plain_props_of(const vm::Program& program) {
    const vm::Function* function = find_props_function(program);
    if (function == nullptr) return ScriptLinks::Names{};
    const vm::Node* result = &function->body;
    while ((result->kind == vm::Kind::Block || result->kind == vm::Kind::Return) && !result->children.empty()) {
        result = &result->children.back();
    }
    if (!result->value.is(vm::Type::Map)) return std::nullopt;
    const std::vector<std::string> names = guess_prop_names(*function);
    return ScriptLinks::Names{names.begin(), names.end()};
}

} // namespace

void check_program(const vm::Program& program, std::span<const std::shared_ptr<const SourceFile>> imported,
                   const Limits& limits, ScriptCheck& check) {
    ScriptLinks& links = check.links;
    links.computes_imports = has_late_code(program);
    links.props = plain_props_of(program);
    for (const auto& [name, function] : program.main->names->all()) {
        links.definitions.emplace(name);
        links.has_hooks = links.has_hooks || script::is_hook(name, function->parameters.size());
    }
    for (const ImportedModule& module : imported_modules(program))
        links.imports.insert(module.top_level->source->name());
    for (const std::shared_ptr<const SourceFile>& file : imported) {
        if (!links.imports.insert(file->name()).second) continue;
        if (const auto parsed = parse(*file, limits); !parsed) check.add_unconditionally(parsed.error());
    }
    ProgramChecker{program, check}.check_functions();
}

} // namespace troupe::rhai
