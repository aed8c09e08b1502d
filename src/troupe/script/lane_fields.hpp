#pragma once

#include "troupe/script/field_writes.hpp"
#include "troupe/script/instance_group.hpp"
#include "troupe/script/pass.hpp"
#include "troupe/vm/lanes/kernel.hpp"

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace troupe::script {

/// `get` and `set` on the plain fields of a group's own components, for all its rows at once.
class LaneFields {
public:
    /// `writes` receives what finished lanes have set.
    LaneFields(Pass& pass, FieldWrites& writes) : pass_(&pass), writes_(&writes) {}

    void open(const InstanceGroup& group) {
        group_ = &group;
        located_ = nullptr;
        staged_count_ = 0;
    }

    /// As a `vm::LaneShortcut`.
    void get(const vm::Value& path, vm::Mask& rows, std::span<vm::Value> answers);
    /// As a kernel whose operands are boxed: the path and the value. It drops the lanes that need a command.
    void set(vm::LaneCall& call);
    void commit(const vm::Mask& finished);

private:
    struct Staged {
        FieldWrites::Batch batch;
        vm::Mask rows{};
        std::array<std::byte, sizeof(Vec3) * vm::lane_count> values{};
    };

    /// Null unless the path names one.
    [[nodiscard]] const PlainField* field_at(const vm::Value& path);
    /// Fills `components_`. False unless the scene keeps those components itself, or they are only to be read.
    bool locate(const PlainField& field, bool is_written);

    Pass* pass_;
    FieldWrites* writes_;
    const InstanceGroup* group_ = nullptr;

    /// The last few paths of the pass with that stamp.
    std::deque<std::pair<std::string, std::optional<PlainField>>> paths_;
    std::uint64_t stamp_ = 0;

    const TypeInfo* located_ = nullptr;
    /// Null where the row has none.
    InstanceGroup::PerRow<const void*> components_{};

    /// Its room is kept from run to run.
    std::vector<Staged> staged_;
    std::size_t staged_count_ = 0;
};

} // namespace troupe::script
