#pragma once

#include "troupe/script/script_backend.hpp"
#include "troupe/world/scene.hpp"

#include <array>
#include <optional>
#include <span>

namespace troupe::script {

/// What a group's last run learnt of its transforms. Looking them up misses the cache several times.
struct TransformMemo {
    /// Where they lay in the scene's storage, in order, at `Scene::transform_layout`; null if they did not.
    Transform* rows = nullptr;
    std::optional<std::uint64_t> layout;
    /// Whether they were read or written, and so whether they are worth prefetching.
    bool used = false;
};

/// The transforms of the group that a worker is running. They are fetched only if a script asks for one.
class TransformRows {
public:
    explicit TransformRows(Scene& scene) : scene_(&scene) {}

    void open(std::span<const Handle> handles, TransformMemo& memo) {
        memo_ = &memo;
        handles_ = handles;
        rows_ = nullptr;
        edited_ = false;
    }

    [[nodiscard]] std::span<const Transform> read() {
        if (rows_ == nullptr) load();
        return {rows_, handles_.size()};
    }

    [[nodiscard]] std::span<Transform> edit() {
        edited_ = true;
        const std::size_t count = read().size();
        return {rows_, count};
    }

    void close() {
        if (edited_ && rows_ == scratch_.data()) scene_->store_transforms(handles_, rows_);
        memo_->used = rows_ != nullptr;
    }

private:
    void load() {
        const std::optional<std::uint64_t> layout = scene_->transform_layout();
        rows_ = memo_->rows;
        if (rows_ != nullptr && layout && layout == memo_->layout) return;
        rows_ = scene_->load_transforms(handles_, scratch_.data());
        memo_->rows = rows_ != scratch_.data() ? rows_ : nullptr;
        memo_->layout = layout;
    }

    Scene* scene_;
    TransformMemo* memo_ = nullptr;
    std::span<const Handle> handles_;
    Transform* rows_ = nullptr;
    bool edited_ = false;
    std::array<Transform, script_group_size> scratch_;
};

} // namespace troupe::script
