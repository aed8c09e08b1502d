#include "troupe/backends/rhai/hooks.hpp"

#include "troupe/base/text.hpp"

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

void warn_of_misspelt_hooks(const vm::Program& program, Diagnostics& warnings) {
    std::vector<std::string_view> hook_names{"props"};
    for (const ScriptHookInfo& info : script_hooks()) {
        hook_names.push_back(info.name);
        if (!info.other_name.empty()) hook_names.push_back(info.other_name);
    }
    // Each suspect costs a walk of the whole program.
    int suspects_left = 100;
    for (const auto& [name, function] : program.main->names->all()) {
        if (!function->self_type.empty() || std::ranges::contains(hook_names, name)) continue;
        std::string hint = did_you_mean(name, hook_names);
        if (hint.empty()) continue;
        if (!is_called(program, *function)) warnings.push_back(never_called(*function, std::move(hint)));
        if (--suspects_left == 0) return;
    }
}

} // namespace

Hooks find_hooks(const vm::Program& program) {
    Hooks hooks;
    for (const ScriptHookInfo& info : script_hooks()) {
        hooks.functions[std::to_underlying(info.hook)] = find_hook(program, info, hooks.warnings);
    }
    warn_of_misspelt_hooks(program, hooks.warnings);
    return hooks;
}

} // namespace troupe::rhai
