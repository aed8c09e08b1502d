#include "troupe/backends/graph/function_index.hpp"

#include "troupe/backends/graph/declared_call.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>
#include <set>
#include <utility>

namespace troupe::graph {
namespace {

template <LogLevel Level>
void log_at(EntityContext& self, const ScriptValue& value) {
    self.log(Level, text_of(from_script_value(value)));
}

bool is_whole_float(const Value& value) {
    const auto* number = std::get_if<double>(&value);
    return number != nullptr && std::abs(*number) < 0x1p63 && std::trunc(*number) == *number;
}

/// How many of the arguments it takes before one that it does not.
std::size_t accepted(const ScriptFunction& function, std::span<const Value> args, bool floats_serve_as_ints) {
    std::size_t count = 0;
    for (const ScriptParameter& parameter : function.parameters) {
        const bool serves = floats_serve_as_ints && parameter.type == ScriptType::Int && is_whole_float(args[count]);
        if (!serves && !takes(parameter, type_of(args[count]))) break;
        ++count;
    }
    return count;
}

std::string explain_mismatch(std::span<const ScriptBindings::Function> forms, std::span<const Value> args) {
    const ScriptFunction* nearest = nullptr;
    std::size_t fault = 0;
    std::set<std::size_t> arities;
    for (const ScriptBindings::Function& form : forms) {
        arities.insert(form->parameters.size());
        if (form->parameters.size() != args.size() || accepted(*form, args, true) < fault) continue;
        nearest = form.get();
        fault = accepted(*form, args, true);
    }
    if (nearest == nullptr) {
        std::string counts;
        for (const std::size_t arity : arities) counts += std::format("{}{}", counts.empty() ? "" : " or ", arity);
        return std::format("`{}` takes {} argument{}, but got {}", forms.front()->name, counts,
                           counts == "1" ? "" : "s", args.size());
    }
    const ScriptParameter& parameter = nearest->parameters[fault];
    return std::format("parameter `{}` of `{}` must be of the type {}, but `arg_{}` is {}", parameter.name,
                       nearest->name, name_of(parameter.type), fault, describe(to_script_value(args[fault]).kind()));
}

} // namespace

FunctionIndex::FunctionIndex(std::shared_ptr<const ScriptBindings> bindings) : bindings_(std::move(bindings)) {
    // Every language has these two of its own.
    ScriptApi own{"graph"};
    own.function("print", {"value"}, "", log_at<LogLevel::Info>);
    own.function("debug", {"value"}, "", log_at<LogLevel::Debug>);
    for (const auto functions : {own.functions(), bindings_->globals(), bindings_->overloads()}) {
        for (const ScriptBindings::Function& function : functions) by_name_[function->name].push_back(function);
    }
}

FunctionTable FunctionIndex::table() const {
    FunctionTable table;
    for (const auto& [name, forms] : by_name_) table.names.push_back(name);
    return table;
}

std::span<const ScriptBindings::Function> FunctionIndex::named(std::string_view name) const {
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) return {};
    return found->second;
}

std::expected<const ScriptFunction*, std::string> FunctionIndex::match(std::string_view name,
                                                                       std::span<const Value> args) const {
    const std::span<const ScriptBindings::Function> forms = named(name);
    if (forms.empty()) return std::unexpected{std::format("there is no function named `{:.80}`", name)};
    if (forms.back()->is_absent) return std::unexpected{forms.back()->documentation};
    // No node turns a Float into an Int, so a whole one serves where nothing else fits.
    for (const bool floats_serve_as_ints : {false, true}) {
        for (const ScriptBindings::Function& form : forms | std::views::reverse) {
            if (form->parameters.size() != args.size()) continue;
            if (accepted(*form, args, floats_serve_as_ints) == args.size()) return form.get();
        }
    }
    return std::unexpected{explain_mismatch(forms, args)};
}

bool FunctionIndex::reads_world(std::string_view name) const {
    return std::ranges::any_of(named(name), [](const auto& form) { return form->effect == ScriptEffect::ReadsWorld; });
}

} // namespace troupe::graph
