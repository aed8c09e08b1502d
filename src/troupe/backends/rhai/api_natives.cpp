#include "troupe/backends/rhai/api_natives.hpp"

#include "troupe/backends/rhai/call_variables.hpp"
#include "troupe/backends/rhai/declared_native.hpp"
#include "troupe/backends/rhai/rhai_extension.hpp"
#include "troupe/rhai/engine_realm.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/script/overloads.hpp"

#include <algorithm>
#include <format>
#include <map>

namespace troupe::rhai {
namespace {

struct Offered {
    ScriptApi::Function function;
    bool is_base = false;
};

/// By name: the functions of the last extension that registered it, where that is not hidden by a declaration.
using Registered = std::map<std::string, std::vector<Offered>, std::less<>>;

std::expected<Registered, Diagnostic> register_all(const ScriptBindings& bindings) {
    Registered all;
    for (const ScriptExtensions::Entry& entry : bindings.extensions()) {
        ScriptApi own{entry.extension->name()};
        RhaiFunctions rhai{own};
        if (auto done = binding::guarded([&] { entry.extension->register_rhai_functions(rhai); }); !done) {
            return std::unexpected{
                Diagnostic{.phase = Phase::Compile,
                           .code = "HostException",
                           .message = std::format("the extension `{}` could not register its Rhai functions: {}",
                                                  entry.extension->name(), done.error().front().message)}};
        }
        Registered admitted;
        for (const ScriptApi::Function& function : own.functions()) {
            if (!bindings.admit(*entry.extension, function->name)) continue;
            std::vector<Offered>& forms = admitted[function->name];
            // These come first, so that they hide nothing that was registered with those very parameters.
            for (ScriptApi::Function& form : script::other_forms_of(function)) {
                forms.insert(forms.begin(), {std::move(form), entry.is_base});
            }
            forms.push_back({function, entry.is_base});
        }
        for (auto& [name, forms] : admitted) all[name] = std::move(forms);
    }
    return all;
}

std::vector<Offered> all_functions(const ScriptBindings& bindings, const Registered& registered) {
    std::vector<Offered> functions;
    for (const ScriptApi::Function& function : bindings.overloads()) {
        if (registered.contains(function->name)) continue;
        const bool is_base = std::ranges::any_of(bindings.extensions(), [&](const ScriptExtensions::Entry& entry) {
            return entry.is_base && entry.extension->name() == function->extension;
        });
        functions.push_back({function, is_base});
    }
    for (const auto& [name, forms] : registered) functions.append_range(forms);
    return functions;
}

} // namespace

std::expected<void, Diagnostic> add_library_and_api(vm::Natives& natives,
                                                    const std::shared_ptr<const ScriptBindings>& bindings) {
    const std::expected<Registered, Diagnostic> registered = register_all(*bindings);
    if (!registered) return std::unexpected{registered.error()};
    const std::vector<Offered> functions = all_functions(*bindings, *registered);

    // The later wins, so the library goes between the loose form of a function and the exact one.
    for (const Offered& offered : functions) natives.add(declared_native(offered.function));
    add_standard_library(natives);
    for (const auto& [function, is_base] : functions) {
        const auto rivals = natives.find(function->name, function->parameters.size())->all();
        if (!is_base &&
            !std::ranges::all_of(rivals, [](const auto* rival) { return declaration_of(*rival) != nullptr; })) {
            natives.add(declared_native(function, Fit::Exact));
        }
    }

    for (const ScriptApi::Function& global : bindings->globals()) {
        if (!registered->contains(global->name)) natives.add(global_native(global));
    }
    add_variable_natives(natives, bindings);
    return {};
}

} // namespace troupe::rhai
