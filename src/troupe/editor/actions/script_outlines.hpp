#pragma once

#include "troupe/editor/model/workspace.hpp"
#include "troupe/script/script_host.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::editor {

struct ScriptOutline {
    Diagnostics problems;
    /// Nothing if it does not compile.
    std::optional<std::vector<ScriptProp>> props;
};

/// What each script declares and what is wrong with it, as its file is now. It never asks the playing world, which
/// therefore runs as it would with no editor.
class ScriptOutlines {
public:
    explicit ScriptOutlines(Workspace& workspace);

    /// Call it once a frame, before any Play can start.
    void update();
    /// It lasts until the next `update`.
    [[nodiscard]] const ScriptOutline& of(const AssetRef<ScriptAsset>& source);
    /// What stops one of the entity's scripts from running, or null.
    [[nodiscard]] const Diagnostic* error_of(Entity entity);
    [[nodiscard]] const Diagnostic* error_of(Entity entity, std::size_t slot, const Script& script);

private:
    Workspace& workspace_;
    App* editing_ = nullptr;
    std::shared_ptr<void> subscription_;
    std::uint64_t revision_ = 0;
    /// By path and uid.
    std::map<std::pair<std::string, std::string>, ScriptOutline> outlines_;
};

} // namespace troupe::editor
