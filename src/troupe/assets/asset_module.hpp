#pragma once

#include "troupe/assets/asset_server.hpp"
#include "troupe/world/app.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace troupe {

/// Files that may have changed, from the project root. A watcher, or anyone else, adds to this resource; at the start
/// of the next frame those whose content differs are reloaded together.
struct PendingReloads {
    std::vector<std::string> paths;
};

/// Adds the resources `AssetServer`, `AssetDatabase` and `PendingReloads`. Add it before the modules that use assets,
/// so that they see a reload in the frame in which it is applied.
class AssetModule final : public Module {
public:
    static constexpr std::string_view module_name = "assets";

    explicit AssetModule(const std::filesystem::path& root) : server_(root) {}
    /// Shares a server, another app's for instance.
    explicit AssetModule(AssetServer server) : server_(std::move(server)) {}

    [[nodiscard]] std::string_view name() const override { return module_name; }
    void build(App& app) override;
    void remove(App& app) override;

private:
    AssetServer server_;
};

} // namespace troupe
