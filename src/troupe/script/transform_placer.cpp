#include "troupe/script/transform_placer.hpp"

#include "troupe/world/scene_state.hpp"

namespace troupe::script {

static_assert(detail::TransformPages::page_size == script_group_size);

TransformPlacer::TransformPlacer(Scene& scene) : pages_(detail::SceneState::of(scene).transform_pages) {}

void TransformPlacer::place(InstanceGroup& group) const {
    if (pages_ == nullptr) return;
    TransformMemo& memo = group.transforms;
    const std::span<const Handle> handles = group.handles();
    if (!memo.page) memo.page = pages_->claim(handles);
    if (!memo.page) return;
    // One that joined while another group had it may have been let go since.
    Transform* rows = pages_->rows_of(*memo.page);
    for (std::size_t row = 0; row < handles.size(); ++row) {
        const bool is_there = handles[row] == Handle::Null || pages_->address_of(handles[row]) == rows + row;
        if (!is_there && !pages_->move_in(*memo.page, row, handles[row])) return;
    }
    memo.rows = rows;
    memo.is_pinned = true;
}

void TransformPlacer::note_added(InstanceGroup& group, std::size_t row) const {
    TransformMemo& memo = group.transforms;
    if (!memo.page || !pages_->move_in(*memo.page, row, group.handles()[row])) memo.is_pinned = false;
    if (!memo.is_pinned) memo.rows = nullptr;
}

void TransformPlacer::note_removed(InstanceGroup& group, std::size_t row) const {
    TransformMemo& memo = group.transforms;
    if (group.size() == 0) return release(group);
    // The entity may live on, and a row that is written back with the rest must not be its own.
    if (memo.page) pages_->move_out(*memo.page, row);
    if (!memo.is_pinned) memo.rows = nullptr;
}

void TransformPlacer::prefetch(Handle handle) const {
    if (pages_ != nullptr) __builtin_prefetch(pages_->address_of(handle));
}

void TransformPlacer::release(InstanceGroup& group) const {
    if (group.transforms.page) pages_->release(*group.transforms.page);
    group.transforms = {};
}

} // namespace troupe::script
