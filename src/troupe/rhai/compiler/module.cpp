#include "troupe/rhai/compiler/module.hpp"

#include "troupe/base/problem_text.hpp"
#include "troupe/base/text.hpp"
#include "troupe/rhai/compiler/nodes.hpp"
#include "troupe/rhai/syntax/parse.hpp"

#include <algorithm>
#include <format>

namespace troupe::rhai {
namespace {

/// Importing recurses, so a chain of imports is bounded however high `nesting` is set.
constexpr std::uint64_t import_depth_ceiling = 256;

} // namespace

std::expected<std::shared_ptr<const ParsedFile>, Diagnostics> parse_file(std::shared_ptr<const SourceFile> source,
                                                                         const Limits& limits) {
    auto script = parse(*source, limits);
    if (!script) return std::unexpected(std::move(script.error()));
    return std::make_shared<const ParsedFile>(std::move(source), std::move(*script));
}

vm::Node Slot::place(Span span) const {
    if (cell.is(vm::Type::Cell)) return ir::content(ir::constant(cell, span));
    return {.kind = vm::Kind::Global, .index = global, .span = span};
}

std::expected<std::shared_ptr<const SourceFile>, vm::Fault> Environment::resolve(const Module& importer,
                                                                                 std::string_view path) const {
    const std::scoped_lock lock{resolver_lock};
    auto source = resolver ? resolver(*importer.file->source, path) : std::unexpected("there are no modules here");
    if (source) return std::move(*source);
    return std::unexpected(
        vm::Fault{.code = "ModuleNotFound", .message = std::format("cannot import `{}`: {}", path, source.error())});
}

std::expected<std::shared_ptr<const ParsedFile>, vm::Fault>
Environment::parse_module(std::shared_ptr<const SourceFile> source, std::span<const std::string> chain) const {
    if (auto link = std::ranges::find(chain, source->name()); link != chain.end()) {
        std::string message = "the imports form a cycle: ";
        for (; link != chain.end(); ++link) message += *link + " -> ";
        return std::unexpected(vm::Fault{.code = "ImportCycle", .message = message + source->name()});
    }
    if (const std::uint64_t limit = std::min(limits.nesting, import_depth_ceiling); chain.size() > limit) {
        return std::unexpected(
            vm::Fault{.code = "NestingTooDeep",
                      .message = std::format("imports nest deeper than the limit of {} (`limits.nesting`)", limit)});
    }
    auto parsed = parse_file(std::move(source), limits);
    if (!parsed) return std::unexpected(syntax_fault("the imported module", parsed.error()));
    return std::move(*parsed);
}

const TopLevelVariable* Module::find_variable(std::string_view name) const {
    const auto found = named.find(name);
    return found != named.end() ? found->second : nullptr;
}

const vm::Namespace& Module::functions_for(std::string_view name) const {
    const bool is_known = has_function(name) || !environment->natives->named(name).empty();
    return is_known ? *functions : *environment->main->functions;
}

std::expected<const TopLevelVariable*, vm::Fault> Module::find_export(std::string_view name,
                                                                      FunctionRef<bool()> may_suggest) const {
    if (const auto found = exports.find(name); found != exports.end()) return found->second;
    std::vector<std::string_view> names;
    if (may_suggest()) {
        for (const auto& entry : exports) names.push_back(entry.first);
    }
    return std::unexpected(
        vm::Fault{.code = "VariableNotFound",
                  .message = std::format("{} exports no variable named `{}`", file->source->name(), name),
                  .hint = named.contains(name) ? "it has one, which needs `export`" : did_you_mean(name, names)});
}

std::expected<const vm::Function*, vm::Fault> Module::find_public(std::string_view name, std::size_t arity,
                                                                  FunctionRef<bool()> may_suggest) const {
    const vm::Function* function = functions->find(name, arity);
    if (function != nullptr && !function->is_private) return function;
    std::vector<std::string_view> names;
    if (!has_function(name) && may_suggest()) {
        for (const auto& entry : functions->all()) names.push_back(entry.first);
    }
    return std::unexpected(vm::Fault{.code = "FunctionNotFound",
                                     .message = std::format("{} has no public function `{}` with {} parameter{}",
                                                            file->source->name(), name, arity, arity == 1 ? "" : "s"),
                                     .hint = function != nullptr ? "it is `private`" : did_you_mean(name, names)});
}

vm::Fault unknown_variable(std::string_view name, std::string hint) {
    return {
        .code = "VariableNotFound", .message = std::format("no variable named `{}`", name), .hint = std::move(hint)};
}

vm::Fault unknown_module(std::string_view name) {
    return {.code = "ModuleNotFound", .message = std::format("no module has been imported as `{}`", name)};
}

vm::Fault syntax_fault(std::string_view what, const Diagnostics& errors) {
    const Diagnostic& first = errors.front();
    return {.code = "Syntax",
            .message = std::format("{} does not compile: {}:{}:{}: {}", what, first.file, first.line, first.column,
                                   message_with_hint(first))};
}

} // namespace troupe::rhai
