#include "troupe/script/instance_group.hpp"

#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::script {

std::size_t InstanceGroup::add(Handle handle) {
    const bool has_hole = size_ < extent_;
    const auto row =
        static_cast<std::size_t>(has_hole ? std::ranges::find(handles_, Handle::Null) - handles_.begin() : extent_++);
    handles_[row] = handle;
    ++size_;
    transforms = {};
    identities_.reset();
    return row;
}

void InstanceGroup::remove(std::size_t row) {
    handles_[row] = Handle::Null;
    transforms = {};
    started_[row] = false;
    set_enabled(row, false);
    if (errors_) (*errors_)[row].reset();
    if (variables_) variables_->release(row);
    if (--size_ != 0) return;
    extent_ = 0;
    identities_.reset();
    restart();
}

void InstanceGroup::set_enabled(std::size_t row, bool enabled) {
    enabled_[row] = enabled;
    refresh(row);
}

GroupRows InstanceGroup::start_waiting() {
    const std::bitset waiting = enabled_ & ~started_;
    started_ |= waiting;
    GroupRows rows{};
    for (std::size_t row = 0; row < extent_; ++row) {
        if (!waiting[row]) continue;
        rows[row] = 1;
        refresh(row);
    }
    return rows;
}

void InstanceGroup::restart() {
    variables_.reset();
    errors_.reset();
    started_.reset();
    running_.fill(0);
    running_count_ = 0;
}

void InstanceGroup::pause(std::size_t row, SharedError error) {
    if (!errors_) errors_ = std::make_unique<PerRow<SharedError>>();
    (*errors_)[row] = std::move(error);
    refresh(row);
}

ScriptGroup& InstanceGroup::assure_variables() {
    if (!variables_) variables_ = script_->build()->program->make_group();
    return *variables_;
}

std::shared_ptr<const Caller> InstanceGroup::caller(std::size_t row, ScriptHook hook, const Scene& scene) const {
    const Handle handle = handles_[row];
    return std::make_shared<const Caller>(Turn{scene.creation_number(handle).value_or(0), slot_, hook}, script_,
                                          std::string{scene.name_of(scene.entity_of(handle))});
}

const InstanceGroup::Identities& InstanceGroup::identities(const Scene& scene) {
    if (identities_) return *identities_;
    identities_ = std::make_unique<Identities>();
    for (std::size_t row = 0; row < extent_; ++row) {
        identities_->entities[row] = scene.entity_of(handles_[row]);
        identities_->numbers[row] = static_cast<std::int64_t>(scene.creation_number(handles_[row]).value_or(0));
    }
    return *identities_;
}

void InstanceGroup::refresh(std::size_t row) {
    running_count_ -= running_[row];
    running_[row] = enabled_[row] && started_[row] && error(row) == nullptr ? 1 : 0;
    running_count_ += running_[row];
}

} // namespace troupe::script
