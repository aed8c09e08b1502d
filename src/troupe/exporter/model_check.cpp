#include "troupe/exporter/model_check.hpp"

#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/model_data.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <format>
#include <optional>
#include <vector>

namespace troupe::exporter {
namespace {

void check_model(const std::filesystem::path& root, const std::string& path, const Job& job) {
    // An app of its own tracks the files of this model alone, and frees it afterwards.
    App app{{.threads = 1}};
    player::add_standard_modules(app, root);
    AssetServer& assets = *app.resource<AssetServer>();
    if (const AssetHandle<ModelData> model = assets.load(AssetRef<ModelData>{path})) {
        for (const std::string& warning : model->warnings) {
            job.problems.push_back(
                {.severity = Severity::Warning, .code = "IncompleteModel", .message = warning, .file = path});
        }
    } else if (model.error()->code != "NoLoader") {
        job.problems.emplace_back(*model.error()).severity = Severity::Warning;
    }

    for (const std::string& wanted : assets.tracked_files()) {
        const std::optional<AssetRecord> file = assets.database().find(wanted);
        if (!file || std::ranges::binary_search(job.files, file->path)) continue;
        job.problems.push_back({.code = "NotExported",
                                .message = std::format("the model needs `{}`, which is not exported", file->path),
                                .file = path,
                                .hint = "an export leaves out `tests/` and hidden files; move it beside the model"});
    }
}

} // namespace

Step check_models(const std::filesystem::path& root, const Job& job) {
    std::vector<std::string> models{job.files.begin(), job.files.end()};
    std::erase_if(models, [](const std::string& path) { return kind_of(path) != AssetKind::Model; });
    if (models.empty()) return {};
    Step step = job.progress.begin("Checking the models", models.size());
    for (const std::string& model : models) {
        if (!step) break;
        check_model(root, model, job);
        step = job.progress.advance();
    }
    return step;
}

} // namespace troupe::exporter
