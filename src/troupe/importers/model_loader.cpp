#include "troupe/importers/model_loader.hpp"

#include "troupe/importers/child_process.hpp"
#include "troupe/importers/model_bytes.hpp"
#include "troupe/importers/model_faults.hpp"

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
    if (!imported.error.empty()) return refuse(imported.error);
    if (const std::optional<std::string> fault = fault_in(imported.model)) return refuse(*fault);
    return std::move(imported.model);
}

} // namespace troupe::importers
