#include "troupe/importers/model_loader.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/baked/model_faults.hpp"
#include "troupe/base/problem_text.hpp"
#include "troupe/base/text_faults.hpp"
#include "troupe/importers/child_process.hpp"
#include "troupe/importers/model_bytes.hpp"
#include "troupe/ron/json.hpp"

#include <format>

namespace troupe::importers {
namespace {

constexpr ChildLimits limits{.time = std::chrono::seconds{20}, .memory_bytes = 4ULL << 30U};

std::string describe(ChildFailure failure) {
    switch (failure) {
    case ChildFailure::NotStarted: return "no process could be started to read it";
    case ChildFailure::TooSlow: return std::format("reading it takes more than {}", limits.time);
    case ChildFailure::Crashed: break;
    }
    return std::format("it is damaged, or needs more than {} GiB to read", limits.memory_bytes >> 30U);
}

/// assimp says only that such a file is damaged, or finds nothing in it.
std::optional<std::string> fault_in_text(const std::string& path, std::string bytes) {
    const std::string extension = extension_of(path);
    if ((extension != "gltf" && extension != "obj") || bytes.starts_with("glTF")) return std::nullopt;
    const SourceFile file{path, std::move(bytes)};
    std::optional<Diagnostic> fault = find_encoding_fault(file, Phase::Load);
    if (!fault && extension == "gltf") {
        if (auto json = ron::parse_json(file); !json) fault = std::move(json.error());
    }
    return fault.transform([](const Diagnostic& found) {
        return std::format("it is damaged at line {}, column {}: {}", found.line, found.column,
                           message_with_hint(found));
    });
}

} // namespace

std::expected<ModelData, Diagnostic> ModelLoader::load(const std::string& path, std::string bytes) {
    const auto refuse = [&](std::string_view cause) {
        return std::unexpected{Diagnostic{
            .code = "BadModel", .message = std::format("cannot read the model `{}`: {}", path, cause), .file = path}};
    };
    if (bytes.empty()) return refuse("it is empty");
    const std::expected<std::string, ChildFailure> answer =
        run_in_child(limits, [&] { return to_bytes(import_model(server_.database(), path, bytes)); });
    if (!answer) return refuse(describe(answer.error()));

    ModelImport imported = from_bytes(*answer);
    server_.set_dependencies(path, imported.files);
    if (!imported.error.empty() || imported.model.parts.empty()) {
        if (const std::optional<std::string> fault = fault_in_text(path, std::move(bytes))) return refuse(*fault);
    }
    if (!imported.error.empty()) return refuse(imported.error);
    if (const std::optional<std::string> fault = baked::fault_in(imported.model)) return refuse(*fault);
    return std::move(imported.model);
}

} // namespace troupe::importers
