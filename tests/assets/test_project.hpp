#pragma once

#include "assets/text_asset.hpp"
#include "support/temp_folder.hpp"
#include "troupe/assets/asset_codec.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/base/log.hpp"
#include "troupe/world/scene.hpp"

#include <format>
#include <string>
#include <vector>

namespace troupe::testing {

/// "file:line:column Code hint", for each.
inline std::vector<std::string> summarise(const Diagnostics& problems) {
    std::vector<std::string> lines;
    lines.reserve(problems.size());
    for (const Diagnostic& problem : problems) {
        lines.push_back(std::format("{}:{}:{} {}{}{}", problem.file, problem.line, problem.column, problem.code,
                                    problem.hint.empty() ? "" : " ", problem.hint));
    }
    return lines;
}

/// An app on an empty folder. Its `Script` and `Scripts` are plain components that hold asset references.
struct TestProject {
    struct Script {
        AssetRef<Text> source;
    };
    struct Scripts {
        std::vector<Script> list;
    };

    TestProject() {
        app.add_module<AssetModule>(folder.path());
        describe_asset_ref<Text>(app.types(), AssetKind::Script);
        app.types().add<Script>("Script").field<&Script::source>("source");
        app.types().add<Scripts>("Scripts").transparent<&Scripts::list>();
        app.log().on_problem([this](const Diagnostic& problem, auto, auto) { problems.push_back(problem); });
    }

    /// Loads the prefabs, then this text as `scene.ron`.
    std::expected<void, Diagnostic> load(std::string_view scene) {
        folder.write("scene.ron", scene);
        load_prefabs(app);
        return load_scene(app, "scene.ron");
    }

    /// Every entity in creation order, as "name" or "parent/name".
    [[nodiscard]] std::vector<std::string> names() const {
        const Scene& scene = app.scene();
        std::vector<std::string> result;
        for (const Entity entity : scene.entities()) {
            const Entity parent = scene.parent_of(entity);
            result.push_back(std::format("{}{}{}", scene.name_of(parent), parent ? "/" : "", scene.name_of(entity)));
        }
        return result;
    }

    TempFolder folder;
    Diagnostics problems;
    App app{{.threads = 1}};
};

} // namespace troupe::testing
