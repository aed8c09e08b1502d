#include "troupe/editor/hierarchy/outline.hpp"

#include "troupe/editor/ui/search.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::editor {

void Outline::update(SceneEdits& edits, const std::string& search, bool can_lag) {
    constexpr std::size_t entities_per_frame_of_lag = 4'000;
    const std::uint64_t revision = edits.outline_revision();
    if (revision_ && search == search_) {
        if (revision == revision_) return;
        if (can_lag && frames_behind_++ < edits.app().scene().size() / entities_per_frame_of_lag) return;
    }
    search_ = search;
    revision_ = revision;
    frames_behind_ = 0;
    rebuild(edits);
}

void Outline::rebuild(SceneEdits& edits) {
    struct Level {
        std::vector<Entity> siblings;
        std::uint32_t next = 0;
    };
    const Scene& scene = edits.app().scene();
    const SearchQuery query{search_};
    rows_.clear();
    std::vector<Level> levels{{edits.children_of({})}};
    while (!levels.empty()) {
        Level& level = levels.back();
        if (level.next == level.siblings.size()) {
            levels.pop_back();
            continue;
        }
        const std::uint32_t position = level.next++;
        const Entity entity = level.siblings[position];
        std::vector<Entity> children = edits.children_of(entity);
        if (query.empty()) {
            rows_.push_back({entity, static_cast<std::uint32_t>(levels.size() - 1), position, !children.empty()});
        } else if (query.matches(scene.name_of(entity))) {
            rows_.push_back({entity});
        }
        if (!children.empty() && (!query.empty() || is_open(entity))) levels.push_back({std::move(children)});
    }
}

std::optional<std::size_t> Outline::row_of(Entity entity) const {
    const auto found = std::ranges::find(rows_, entity, &Row::entity);
    if (found == rows_.end()) return std::nullopt;
    return found - rows_.begin();
}

void Outline::set_open(Entity entity, bool open) {
    if (open ? open_.insert(entity).second : open_.erase(entity) != 0) revision_.reset();
}

void Outline::open_like(const Outline& other, SceneEdits& edits) {
    std::vector<std::vector<Entity>> levels{edits.children_of({})};
    for (const Row& row : other.rows_) {
        if (!row.has_children || !other.is_open(row.entity)) continue;
        levels.resize(row.depth + 2);
        const std::vector<Entity>& siblings = levels[row.depth];
        levels.back().clear();
        if (row.position >= siblings.size()) continue;
        set_open(siblings[row.position], true);
        levels.back() = edits.children_of(siblings[row.position]);
    }
}

} // namespace troupe::editor
