#include "troupe/vm/interpreter/call_errors.hpp"

#include "troupe/vm/objects.hpp"
#include "troupe/vm/program.hpp"

#include <algorithm>
#include <format>
#include <set>

namespace troupe::vm {
namespace {

constexpr std::string_view not_found = "FunctionNotFound";

/// "a", "a or b", "a, b or c".
std::string either(const std::vector<std::string>& choices) {
    std::string text;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if (i != 0) text += i + 1 == choices.size() ? " or " : ", ";
        text += choices[i];
    }
    return text;
}

std::string describe_types(const Language& language, TypeSet types, const std::set<std::string>& foreign_names) {
    std::vector<std::string> names;
    const bool number = types.has(Type::Int) && types.has(Type::Float);
    if (number) names.emplace_back("a number");
    for (auto code = static_cast<int>(Type::Unit); code <= static_cast<int>(Type::Foreign); ++code) {
        const auto type = static_cast<Type>(code);
        const bool said = type == Type::Foreign ? !foreign_names.empty() : number && number_types.has(type);
        if (types.has(type) && !said) names.emplace_back(language.type_name(type));
    }
    names.append_range(foreign_names);
    return either(names);
}

/// Blames the first argument that none of the overloads can get past.
[[noreturn]] void fail_types(const Language& language, const Overloads& natives, const Value* first,
                             std::span<const Value> rest) {
    const auto accepted = [&](const Native* native) { return native->accepted(first, rest.data()); };
    const Native& nearest = **std::ranges::max_element(natives.all(), {}, accepted);
    const std::size_t wrong = accepted(&nearest);
    TypeSet wanted = nearest.parameters[wrong].types;
    std::set<std::string> foreign_names;
    for (const Native* native : natives.all()) {
        if (accepted(native) != wrong) continue;
        const Parameter& parameter = native->parameters[wrong];
        wanted = wanted | parameter.types;
        if (!parameter.foreign_name.empty()) foreign_names.insert(parameter.foreign_name);
    }
    fail(std::string{not_found},
         std::format("parameter `{}` of `{}` must be {}, not {}", nearest.parameters[wrong].name, nearest.name,
                     describe_types(language, wanted, foreign_names),
                     language.type_name(wrong == 0 ? *first : rest[wrong - 1])));
}

[[noreturn]] void fail_arity(std::string_view callee, const std::set<std::size_t>& arities, std::size_t given) {
    std::vector<std::string> counts;
    counts.reserve(arities.size());
    for (const std::size_t arity : arities) counts.push_back(std::to_string(arity));
    const bool singular = arities == std::set<std::size_t>{1};
    fail(std::string{not_found},
         std::format("{} takes {} argument{}, not {}", callee, either(counts), singular ? "" : "s", given));
}

std::string signature_of(const Language& language, std::string_view name, const Value* first,
                         std::span<const Value> rest) {
    constexpr std::size_t most_shown = 16;
    std::string text = std::format("{:.200} ({}", name, first != nullptr ? language.type_name(*first) : "");
    for (const Value& argument : rest.first(std::min(rest.size(), most_shown))) {
        text.append(", ").append(language.type_name(argument));
    }
    return text + ')';
}

} // namespace

void fail_no_function(Machine& machine, const Value& name, const Value* first, std::span<const Value> rest,
                      bool as_method) {
    const Function& caller = *machine.place().function;
    const Natives& natives = caller.program->natives();
    const std::string_view text = text_of(name);
    const std::size_t count = rest.size() + (first != nullptr ? 1 : 0);
    if (const Overloads* overloads = natives.find(text, count); overloads != nullptr && first != nullptr) {
        if (overloads->match(first, rest.data()) == nullptr) fail_types(machine.language(), *overloads, first, rest);
    }

    const std::size_t receivers = as_method ? 1 : 0;
    std::set<std::size_t> arities;
    for (const Native* native : natives.named(text)) {
        if (native->parameters.size() >= receivers) arities.insert(native->parameters.size() - receivers);
    }
    for (auto [at, end] = caller.names->all().equal_range(text); at != end; ++at) {
        arities.insert(at->second->parameters.size());
    }
    // A script's own string can name the function, and may be of any length.
    const std::string quoted = text.size() <= 200 ? std::format("`{}`", text) : "that";
    if (!arities.empty() && !arities.contains(count - receivers)) fail_arity(quoted, arities, count - receivers);
    throw Fault{.code = std::string{not_found},
                .message = as_method
                               ? std::format("{} has no method named {}", machine.language().type_name(*first), quoted)
                               : std::format("no function named {}", quoted),
                .value = make_string(machine.heap(), signature_of(machine.language(), text, first, rest))};
}

void fail_closure_arity(const Fn& closure, std::size_t given) {
    const std::size_t parameters = closure.function->parameters.size();
    const std::size_t bound = closure.bound_arguments().size();
    if (bound > parameters) fail(std::string{not_found}, "this closure was curried with too many arguments");
    fail_arity("this closure", {parameters - bound}, given);
}

} // namespace troupe::vm
