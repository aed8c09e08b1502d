#include "troupe/script/group_lanes.hpp"

#include <algorithm>

namespace troupe::script {

// The rotation comes last, since the other two put back the old value of one of its floats.
void GroupLanes::commit(vm::Mask& finished) {
    for (std::size_t part = 0; part < part_count; ++part) {
        if (edited_[part])
            scatter(instructions_, parts_[part], static_cast<TransformPart>(part), finished, transforms_->edit());
    }
    fields_.commit(finished);
    if (!has_drawn_) return;
    InstanceGroup::PerRow<std::uint64_t>& streams = group_->random_streams(pass_->app);
    vm::Mask unfinished;
    vm::for_each_lane([&](std::size_t lane) { unfinished[lane] = finished[lane] ^ 1U; });
    vm::for_each_row(unfinished, [&](std::size_t row) { random_[row] = streams[row]; });
    streams = random_;
    if (next_ != nullptr) next_->prefetch_random_streams();
}

Transform GroupLanes::transform_of(std::size_t lane) const {
    Transform transform = transforms_->read()[lane];
    const auto overlay = [&]<TransformPart Part>(PartValue<Part>& value) {
        if (edited_[std::to_underlying(Part)]) value = get<Part>(parts_[std::to_underlying(Part)], lane);
    };
    overlay.operator()<TransformPart::Translation>(transform.translation);
    overlay.operator()<TransformPart::Scale>(transform.scale);
    overlay.operator()<TransformPart::Rotation>(transform.rotation);
    return transform;
}

bool GroupLanes::was_reading_alike() const {
    return !is_reading_own_ && (compared_ == Handle::Null || std::ranges::count(group_->handles(), compared_) == 0);
}

std::span<const std::byte> GroupLanes::upcoming() const {
    if (next_ == nullptr || !next_->transforms.used) return {};
    const std::span<const Handle> handles = next_->handles();
    const void* first = next_->transforms.rows;
    if (first == nullptr) first = pass_->scene.transform_address(handles.front());
    if (first == nullptr) return {};
    return {static_cast<const std::byte*>(first), handles.size() * sizeof(Transform)};
}

} // namespace troupe::script
