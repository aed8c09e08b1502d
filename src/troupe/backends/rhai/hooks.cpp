#include "troupe/backends/rhai/hooks.hpp"

#include <algorithm>
#include <format>

namespace troupe::rhai {
namespace {

/// A hook has two names. Where a script has both, the second is an ordinary function.
struct HookNames {
    std::string_view preferred;
    std::string_view other;
    std::size_t most_parameters;
    std::string_view signature;
};

constexpr HookNames init_names{"on_ready", "init", 0, "no parameters"};
constexpr HookNames update_names{"on_update", "update", 1, "`dt`, or no parameters"};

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

const vm::Function* find_named(const vm::Namespace& functions, std::string_view name, std::size_t most_parameters) {
    for (std::size_t fewer = 0; fewer <= most_parameters; ++fewer) {
        if (const vm::Function* found = functions.find(name, most_parameters - fewer)) return found;
    }
    return nullptr;
}

const vm::Function* find_hook(const vm::Program& program, const HookNames& names, Diagnostics& warnings) {
    const vm::Namespace& functions = *program.main->names;
    const vm::Function* hook = find_named(functions, names.preferred, names.most_parameters);
    if (hook == nullptr) hook = find_named(functions, names.other, names.most_parameters);

    for (const std::string_view name : {names.preferred, names.other}) {
        for (auto [entry, end] = functions.all().equal_range(name); entry != end; ++entry) {
            const vm::Function& function = *entry->second;
            if (&function == hook || !function.self_type.empty() || is_called(program, function)) continue;
            std::string hint = hook != nullptr ? std::format("the hook is `{}` on line {}", hook->name,
                                                             hook->source->line_of(hook->span.offset))
                                               : std::format("as a hook it takes {}", names.signature);
            warnings.push_back(function.source->error(function.span, Phase::Compile, "UnusedHook",
                                                      std::format("`{}` is never called", name), std::move(hint)));
            warnings.back().severity = Severity::Warning;
        }
    }
    return hook;
}

} // namespace

Hooks find_hooks(const vm::Program& program) {
    Hooks hooks;
    hooks.init = find_hook(program, init_names, hooks.warnings);
    hooks.update = find_hook(program, update_names, hooks.warnings);
    return hooks;
}

} // namespace troupe::rhai
