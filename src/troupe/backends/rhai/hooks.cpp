#include "troupe/backends/rhai/hooks.hpp"

#include "troupe/backends/rhai/code_reach.hpp"
#include "troupe/rhai/compiler/compile.hpp"
#include "troupe/script/check/hook_names.hpp"

#include <algorithm>
#include <format>

namespace troupe::rhai {
namespace {

/// "`dt`, or no parameters"
std::string parameters_in_words(const ScriptHookInfo& info) {
    std::string words;
    for (const std::string_view name : info.parameters)
        words += std::format("{}`{}`", words.empty() ? "" : " and ", name);
    if (words.empty()) return "no parameters";
    return words + (info.parameters.size() == 1 ? ", or no parameters" : ", or fewer parameters");
}

/// Its name in a string counts, as that may become a function pointer.
bool mentions(const vm::Node& node, const vm::Function& function) {
    if (node.function == &function) return true;
    if (node.value.is(vm::Type::String) && vm::text_of(node.value) == function.name) return true;
    return std::ranges::any_of(node.children, [&](const vm::Node& child) { return mentions(child, function); });
}

bool is_called(const vm::Program& program, const vm::Function& function) {
    return std::ranges::any_of(program.functions(), [&](const vm::Function& caller) {
        return &caller != &function && mentions(caller.body, function);
    });
}

Diagnostic never_called(const vm::Function& function, std::string hint) {
    Diagnostic warning = function.source->error(function.span, Phase::Compile, "UnusedHook",
                                                std::format("`{}` is never called", function.name), std::move(hint));
    warning.severity = Severity::Warning;
    return warning;
}

const vm::Function* find_named(const vm::Namespace& functions, std::string_view name, std::size_t most_parameters) {
    for (std::size_t fewer = 0; fewer <= most_parameters; ++fewer) {
        if (const vm::Function* found = functions.find(name, most_parameters - fewer)) return found;
    }
    return nullptr;
}

const vm::Function* find_hook(const vm::Program& program, const ScriptHookInfo& info, Diagnostics& warnings) {
    const vm::Namespace& functions = *program.main->names;
    const vm::Function* hook = find_named(functions, info.name, info.parameters.size());
    if (hook == nullptr) hook = find_named(functions, info.other_name, info.parameters.size());

    for (const std::string_view name : {info.name, info.other_name}) {
        for (auto [entry, end] = functions.all().equal_range(name); entry != end; ++entry) {
            const vm::Function& function = *entry->second;
            if (&function == hook || !function.self_type.empty() || is_called(program, function)) continue;
            std::string hint = hook != nullptr ? std::format("the hook is `{}` on line {}", hook->name,
                                                             hook->source->line_of(hook->span.offset))
                                               : std::format("as a hook it takes {}", parameters_in_words(info));
            warnings.push_back(never_called(function, std::move(hint)));
        }
    }
    return hook;
}

/// Whether a function may be called by a name that is nowhere in the text.
bool computes_function_names(const vm::Program& program) {
    const auto computes_one = [](const vm::Node& node) {
        return node.kind == vm::Kind::CallNative && vm::text_of(node.value) == "Fn" && node.children.size() == 1 &&
               node.children.front().kind != vm::Kind::Constant;
    };
    return has_late_code(program) || std::ranges::any_of(program.functions(), [&](const vm::Function& function) {
               return has_node(function.body, computes_one);
           });
}

void warn_of_misspelt_hooks(const vm::Program& program, bool is_check, Diagnostics& warnings) {
    const auto& functions = program.main->names->all();
    const auto has = [&](std::string_view name) { return functions.contains(name); };
    // Each suspect costs a walk of the whole program.
    int suspects_left = 100;
    for (const auto& [name, function] : functions) {
        if (!function->self_type.empty()) continue;
        const std::optional<script::MeantHook> meant = script::hook_meant_by(name, function->parameters.size(), has);
        if (!meant) continue;
        if (suspects_left-- == 0) return;
        if (is_called(program, *function)) continue;
        const bool may_be_called = computes_function_names(program);
        if (may_be_called && !script::stands_out(*meant, name)) continue;
        warnings.push_back(never_called(*function, std::format("did you mean `{}`?", meant->name)));
        if (is_check && meant->is_certain && !may_be_called) warnings.back().severity = Severity::Error;
    }
}

} // namespace

Hooks find_hooks(const vm::Program& program, bool is_check) {
    Hooks hooks;
    for (const ScriptHookInfo& info : script_hooks()) {
        hooks.functions[std::to_underlying(info.hook)] = find_hook(program, info, hooks.warnings);
    }
    warn_of_misspelt_hooks(program, is_check, hooks.warnings);
    return hooks;
}

} // namespace troupe::rhai
