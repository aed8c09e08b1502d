#pragma once

#include "troupe/assets/asset_server.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/warn_once.hpp"

#include <string>
#include <unordered_set>

namespace troupe::importers {

/// Loads each model that a `MeshRenderer` names, and warns of those that fail, whether or not anything draws them.
class DrawnModels {
public:
    explicit DrawnModels(App& app);

    void follow(const Scene& scene);

private:
    AssetServer assets_;
    Watch renderers_;
    WarnOnce warnings_;
    std::unordered_set<std::string> paths_;
};

} // namespace troupe::importers
