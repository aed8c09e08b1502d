#include "troupe/backends/wasm/guarded_module.hpp"

#include "troupe/backends/wasm/metering.hpp"
#include "troupe/backends/wasm/sandbox_limits.hpp"
#include "troupe/backends/wasm/survey.hpp"
#include "troupe/graph_wasm/abi.hpp"

#include <wabt/interp/binary-reader-interp.h>

#include <algorithm>
#include <array>
#include <format>

namespace troupe::wasm {
namespace {

namespace interp = wabt::interp;
using Checked = std::expected<void, Diagnostic>;

struct Item {
    std::string_view name;
    /// As `describe` writes it.
    std::string_view type;
};

/// In the order of `Import`.
constexpr std::array<Item, 4> abi_imports{{{"call", "a function (i32, i32, i32, i32) -> (i32)"},
                                           {"join", "a function (i32, i32, i32) -> (i32)"},
                                           {"random", "a function () -> (f64)"},
                                           {"delay", "a function (i32, f64) -> (i32)"}}};

std::string describe(const interp::ValueTypes& types) {
    std::string text;
    for (const wabt::Type type : types) text += (text.empty() ? "" : ", ") + type.GetName();
    return text;
}

std::string describe(const interp::ExternType& type) {
    if (const auto* function = wabt::dyn_cast<interp::FuncType>(&type)) {
        return std::format("a function ({}) -> ({})", describe(function->params), describe(function->results));
    }
    if (const auto* global = wabt::dyn_cast<interp::GlobalType>(&type)) {
        return std::format("a global of type {}", global->type.GetName());
    }
    return std::format("a {}", interp::GetName(type.kind));
}

std::unexpected<Diagnostic> refuse(std::string code, std::string message, std::string hint = {}) {
    return std::unexpected{Diagnostic{.code = std::move(code), .message = std::move(message), .hint = std::move(hint)}};
}

Checked read(std::string_view bytes, interp::ModuleDesc& description) {
    wabt::Errors errors;
    if (wabt::Succeeded(
            interp::ReadBinaryInterp("", bytes.data(), bytes.size(), read_options(), &errors, &description))) {
        return {};
    }
    return std::unexpected{invalid_module(errors)};
}

Checked match_imports(const interp::ModuleDesc& description, GuardedModule& module) {
    for (const interp::ImportDesc& import : description.imports) {
        const auto known = std::ranges::find(abi_imports, import.type.name, &Item::name);
        if (import.type.module != import_module || known == abi_imports.end()) {
            return refuse(
                "InvalidImport",
                std::format("the module imports `{}.{}`", quotable(import.type.module), quotable(import.type.name)),
                "it may import only `call`, `join`, `random` and `delay`, from `troupe`");
        }
        if (const std::string type = describe(*import.type.type); type != known->type) {
            return refuse("InvalidImport",
                          std::format("the import `troupe.{}` must be {}, not {}", known->name, known->type, type));
        }
        module.imports.push_back(static_cast<Import>(known - abi_imports.begin()));
    }
    return {};
}

Checked match_export(const interp::ModuleDesc& description, Item wanted, std::size_t& index) {
    for (const interp::ExportDesc& exported : description.exports) {
        if (exported.type.name != wanted.name) continue;
        index = exported.index;
        const std::string type = describe(*exported.type.type);
        if (type == wanted.type) return {};
        return refuse("InvalidExport",
                      std::format("the export `{}` must be {}, not {}", wanted.name, wanted.type, type));
    }
    return refuse("InvalidExport", std::format("the module does not export `{}`, {}", wanted.name, wanted.type));
}

/// Validates the module as it came.
Checked match_abi(std::string_view bytes, GuardedModule& module) {
    interp::ModuleDesc original;
    std::size_t memory = 0;
    return read(bytes, original)
        .and_then([&] { return match_imports(original, module); })
        .and_then([&] { return match_export(original, {"memory", "a memory"}, memory); })
        .and_then([&] { return match_export(original, {"run", "a function (i32, i32) -> (i32)"}, module.run); })
        .and_then([&] { return match_export(original, {"node", "a global of type i32"}, module.node); });
}

void cap(wabt::Limits& limits, std::uint64_t most) {
    limits.max = limits.has_max ? std::min(limits.max, most) : most;
    limits.has_max = true;
}

} // namespace

std::expected<std::unique_ptr<const GuardedModule>, Diagnostic> guard_module(std::string_view bytes) {
    const std::expected<Survey, Diagnostic> survey = survey_module(bytes);
    if (!survey) return std::unexpected{survey.error()};
    auto module = std::make_unique<GuardedModule>();
    if (const Checked matched = match_abi(bytes, *module); !matched) return std::unexpected{matched.error()};
    if (survey->manifests.size() != 1) {
        return refuse("InvalidManifest",
                      std::format("the module must have one manifest, a custom section named `troupe`, and has {}",
                                  survey->manifests.size()));
    }
    std::expected<Manifest, Diagnostic> manifest = read_manifest(survey->manifests.front());
    if (!manifest) return std::unexpected{manifest.error()};
    module->manifest = std::move(*manifest);
    const std::vector<std::string>& nodes = module->manifest.nodes;
    if (std::ranges::contains(nodes, survey->largest_step)) module->largest_step = survey->largest_step;
    module->fuel = survey->globals.count;
    module->changes_segments = survey->changes_segments;

    interp::ModuleDesc& description = module->description;
    if (const Checked metered = read(add_fuel_checks(bytes, *survey), description); !metered) {
        return std::unexpected{metered.error()};
    }
    for (interp::MemoryDesc& memory : description.memories) cap(memory.type.limits, max_memory_pages);
    for (interp::TableDesc& table : description.tables) cap(table.type.limits, max_items);
    if (!description.starts.empty()) module->start = description.starts.front().func_index;
    description.starts.clear();
    return module;
}

} // namespace troupe::wasm
