#pragma once

#include "troupe/editor/model/scene_edits.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

namespace troupe::editor {

/// A scene's tree as the list of rows that the hierarchy shows. It is made again only when something has changed, so a
/// frame costs no more for a large scene.
class Outline {
public:
    struct Row {
        Entity entity;
        std::uint32_t depth = 0;
        /// Its place among its siblings.
        std::uint32_t position = 0;
        bool has_children = false;
    };

    /// With a search, the rows are those whose names match, in the order of the tree and all at depth 0. If `can_lag`,
    /// a long list follows the scene only now and then, and so may hold the dead.
    void update(SceneEdits& edits, const std::string& search, bool can_lag);
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] std::optional<std::size_t> row_of(Entity entity) const;

    [[nodiscard]] bool is_open(Entity entity) const { return open_.contains(entity); }
    void set_open(Entity entity, bool open);
    /// Opens the entities that stand where the open ones of `other` do, for a copy of its scene.
    void open_like(const Outline& other, SceneEdits& edits);

private:
    void rebuild(SceneEdits& edits);

    std::vector<Row> rows_;
    std::unordered_set<Entity> open_;
    std::string search_;
    /// Nothing if the rows must be made again.
    std::optional<std::uint64_t> revision_;
    std::size_t frames_behind_ = 0;
};

} // namespace troupe::editor
