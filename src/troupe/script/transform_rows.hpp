#pragma once

#include "troupe/script/script_backend.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <span>

namespace troupe::script {

/// What is known of where a group's transforms are. Looking them up misses the cache several times.
struct TransformMemo {
    /// Where they lay in the scene's storage, in order, at `Scene::transform_layout`; null if they did not.
    Transform* rows = nullptr;
    std::uint64_t layout = 0;
    /// The page of the scene's storage that the group has claimed.
    std::optional<std::uint32_t> page;
    /// All are on that page, so `rows` holds at any layout.
    bool is_pinned = false;
    /// Whether they were read or written in its last update, and so whether they are worth prefetching.
    bool used = false;
};

/// The transforms of the group that a worker is running. They are fetched only if a script asks for one.
class TransformRows {
public:
    explicit TransformRows(Scene& scene) : scene_(&scene) {}

    /// The edits of a group that is `staged` stay out of the scene until `land`.
    void open(std::span<const Handle> handles, TransformMemo& memo, bool staged) {
        memo_ = &memo;
        handles_ = handles;
        rows_ = nullptr;
        is_staged_ = staged;
        edited_ = false;
    }

    [[nodiscard]] std::span<const Transform> read() {
        if (rows_ == nullptr) load();
        return {rows_, handles_.size()};
    }

    [[nodiscard]] std::span<Transform> edit() {
        if (rows_ == nullptr) load();
        if (!std::exchange(edited_, true) && is_staged_) stage();
        return {rows_, handles_.size()};
    }

    /// Whether any was asked for.
    bool close() {
        if (edited_ && rows_ == scratch_.data()) scene_->store_transforms(handles_, rows_);
        return rows_ != nullptr;
    }

    void land() {
        for (std::size_t index = 0; index < staged_count_; ++index) {
            const Staged& group = staged_[index];
            if (group.storage != nullptr) {
                std::copy_n(group.rows.begin(), group.handles.size(), group.storage);
            } else {
                scene_->store_transforms(group.handles, group.rows.data());
            }
        }
        staged_count_ = 0;
    }

private:
    using Rows = std::array<Transform, script_group_size>;

    struct Staged {
        std::span<const Handle> handles;
        /// Where they lie in the scene, if they are side by side there.
        Transform* storage = nullptr;
        Rows rows;
    };

    void load() {
        rows_ = memo_->rows;
        if (memo_->is_pinned) return;
        const std::optional<std::uint64_t> layout = scene_->transform_layout();
        if (rows_ != nullptr && layout == memo_->layout) return;
        rows_ = scene_->load_transforms(handles_, scratch_.data());
        memo_->rows = rows_ != scratch_.data() ? rows_ : nullptr;
        memo_->layout = layout.value_or(0);
    }

    void stage() {
        if (staged_count_ == staged_.size()) staged_.emplace_back();
        Staged& group = staged_[staged_count_++];
        group.handles = handles_;
        group.storage = memo_->rows;
        std::copy_n(rows_, handles_.size(), group.rows.begin());
        rows_ = group.rows.data();
    }

    Scene* scene_;
    TransformMemo* memo_ = nullptr;
    std::span<const Handle> handles_;
    Transform* rows_ = nullptr;
    bool is_staged_ = false;
    bool edited_ = false;
    Rows scratch_;
    /// Its room is kept from pass to pass.
    std::deque<Staged> staged_;
    std::size_t staged_count_ = 0;
};

} // namespace troupe::script
