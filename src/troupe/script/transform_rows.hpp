#pragma once

#include "troupe/script/script_backend.hpp"
#include "troupe/world/scene.hpp"

#include <array>
#include <span>

namespace troupe::script {

/// The transforms of the group that a worker is running. They are fetched only if a script asks for one.
class TransformRows {
public:
    explicit TransformRows(Scene& scene) : scene_(&scene) {}

    void open(std::span<const Handle> handles) {
        handles_ = handles;
        rows_ = nullptr;
        edited_ = false;
    }

    [[nodiscard]] std::span<const Transform> read() {
        if (rows_ == nullptr) rows_ = scene_->load_transforms(handles_, scratch_.data());
        return {rows_, handles_.size()};
    }

    [[nodiscard]] std::span<Transform> edit() {
        edited_ = true;
        const std::size_t count = read().size();
        return {rows_, count};
    }

    /// Returns whether they were used.
    bool close() {
        if (edited_) scene_->store_transforms(handles_, rows_);
        return rows_ != nullptr;
    }

private:
    Scene* scene_;
    std::span<const Handle> handles_;
    Transform* rows_ = nullptr;
    bool edited_ = false;
    std::array<Transform, script_group_size> scratch_;
};

} // namespace troupe::script
