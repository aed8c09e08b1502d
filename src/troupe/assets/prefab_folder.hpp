#pragma once

#include "troupe/assets/asset_database.hpp"
#include "troupe/assets/problem_list.hpp"
#include "troupe/world/prefab.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

class App;

/// The resource that keeps an app's `PrefabRegistry` equal to the files in `prefabs/`.
class PrefabFolder {
public:
    /// Reads the folder and registers its prefabs afresh. Returns the files that were changed, added or removed.
    std::vector<std::string> update(App& app);

    /// Updates, and logs the problems that the last update did not have.
    void update_and_report(App& app);

    /// Takes the files' prefabs out of the registry, which uncovers any whose names they had taken.
    void unregister_all(PrefabRegistry& registry);

    /// Whether it has ever been updated.
    [[nodiscard]] bool is_loaded() const { return loaded_; }

    /// All that the last update found.
    [[nodiscard]] const ProblemList& problems() const { return problems_; }

private:
    struct File {
        /// All three are from the last content that could be read.
        std::shared_ptr<const SourceFile> source;
        std::optional<Prefab> prefab;
        Span name_span;
    };

    void read(App& app, const std::string& path, File& file);
    void register_all(PrefabRegistry& registry);

    bool loaded_ = false;
    std::map<std::string, File> files_;
    /// For each registered name, the file that has it.
    std::map<std::string, std::string> owners_;
    ProblemList problems_;
};

/// Both throw `std::logic_error` if the app has no `AssetModule`.
[[nodiscard]] AssetDatabase& database_of(App& app);
[[nodiscard]] PrefabFolder& prefab_folder_of(App& app);

} // namespace troupe
