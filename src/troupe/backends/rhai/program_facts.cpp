#include "troupe/backends/rhai/program_facts.hpp"

#include "troupe/backends/rhai/code_reach.hpp"
#include "troupe/rhai/compiler/intrinsics.hpp"
#include "troupe/vm/map.hpp"

#include <algorithm>

namespace troupe::rhai {
namespace {

bool builds_text(const vm::Node& node) {
    if (node.kind == vm::Kind::Interpolate) return true;
    return node.kind == vm::Kind::Binary && std::ranges::any_of(node.children, [](const vm::Node& operand) {
               return string_in(operand) || builds_text(operand);
           });
}

/// Of a call of `intrinsic::fail`.
bool is_failed_import(const vm::Node& failure) {
    const std::string_view code = *string_in(failure.children[0]);
    return code == "Syntax" || code == "ImportCycle" || code == "NestingTooDeep" ||
           string_in(failure.children[1])->starts_with("cannot import");
}

} // namespace

std::optional<std::string_view> string_in(const vm::Node& node) {
    if (node.kind != vm::Kind::Constant || !node.value.is(vm::Type::String)) return std::nullopt;
    return vm::text_of(node.value);
}

bool takes_scope(const vm::Function& function) {
    return !function.parameters.empty() && function.parameters.front() == "$";
}

ProgramFacts::ProgramFacts(const vm::Program& program) {
    for (const vm::Function& function : program.functions()) gather(function.body, *function.source);
    computes_methods = (computes_methods && has_function_values) || has_late_code(program);
}

void ProgramFacts::gather(const vm::Node& node, const SourceFile& file) {
    has_function_values = has_function_values || may_make_function(node);
    if (const std::optional<std::string_view> text = string_in(node)) {
        words.insert(*text);
        // It may be code for `eval`.
        scopes_any = scopes_any || (text->contains("!(") && file.text().contains("eval"));
    } else if (node.value.is(vm::Type::Map)) {
        const auto& map = node.value.as<vm::Map>();
        for (std::size_t slot = 0; slot < map.size(); ++slot) words.insert(map.key(slot).view());
    } else if (node.kind == vm::Kind::Assign) {
        const vm::Node& place = node.children.front();
        if (place.kind == vm::Kind::Field) words.insert(vm::text_of(place.value));
        if (place.kind == vm::Kind::Index && place.children.back().kind != vm::Kind::Constant) {
            computes_methods =
                computes_methods || builds_text(place.children.back()) || may_make_function(node.children.back());
        }
    } else if (node.kind == vm::Kind::Call && takes_scope(*node.function)) {
        scoped.insert(node.function->name);
    } else if (node.kind == vm::Kind::CallNative) {
        gather_call(node, file);
        // Its strings are the compiler's own.
        if (vm::text_of(node.value) == intrinsic::fail) return;
    }
    for (const vm::Node& child : node.children) gather(child, file);
}

void ProgramFacts::gather_call(const vm::Node& node, const SourceFile& file) {
    const std::string_view name = vm::text_of(node.value);
    scopes_any = scopes_any || name == intrinsic::call_in_scope;
    if (name == "is_def_fn" && node.children.size() >= 2) {
        tested.insert(string_in(node.children[node.children.size() - 2]).value_or(""));
    }
    if (name == intrinsic::fail && is_failed_import(node)) failed_importers.insert(&file);
}

} // namespace troupe::rhai
