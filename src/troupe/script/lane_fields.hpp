#pragma once

#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/field_writes.hpp"
#include "troupe/script/instance_group.hpp"
#include "troupe/script/pass.hpp"
#include "troupe/vm/lanes/kernel.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace troupe::script {

/// Reads and writes the plain fields of a group's own components, for all its rows at once.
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
    /// As a `vm::LaneShortcut`, for `has_component`.
    void has(const vm::Value& component, vm::Mask& rows, std::span<vm::Value> answers);

    /// As a kernel, for a command that only copies `value_of(lane)` over that member of the entity's own component. It
    /// drops the lanes for which that is nothing. `function` is a literal.
    template <auto Member, class ValueOf>
    void set(vm::LaneCall& call, std::string_view function, const ValueOf& value_of) {
        stage(call, function, bytes_of(Member), [&](std::size_t lane, std::byte* bytes) {
            const auto value = value_of(lane);
            if (value) std::memcpy(bytes, &*value, sizeof *value);
            return value.has_value();
        });
    }

    void commit(const vm::Mask& finished);

private:
    static constexpr std::size_t largest_field = 16;

    struct Staged {
        FieldWrites::Batch batch;
        vm::Mask rows{};
        std::array<std::byte, largest_field * vm::lane_count> values{};
    };

    template <class Component, class T>
    [[nodiscard]] FieldBytes bytes_of(T Component::* member) const {
        static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= largest_field);
        const Component sample{};
        return {pass_->scene.types().find<Component>(),
                std::bit_cast<std::uintptr_t>(&(sample.*member)) - std::bit_cast<std::uintptr_t>(&sample), sizeof(T)};
    }

    /// `encode(lane, bytes)` is false for a lane that needs a command.
    template <class Encode>
    void stage(vm::LaneCall& call, std::string_view function, const FieldBytes& field, const Encode& encode) {
        Staged* staged = begin_staging(call, function, field);
        if (staged == nullptr) return call.drop(call.active());
        vm::Mask failed{};
        vm::for_each_row(staged->rows, [&](std::size_t lane) {
            failed[lane] = components_[lane] != nullptr && encode(lane, &staged->values[lane * field.size]) ? 0 : 1;
        });
        call.drop(failed);
    }
    /// Null if all lanes need a command.
    Staged* begin_staging(const vm::LaneCall& call, std::string_view function, const FieldBytes& field);

    /// Null unless the path names one.
    [[nodiscard]] const PlainField* field_at(const vm::Value& path);
    /// Fills `components_`. False unless the scene keeps those components itself, or they are only to be read.
    bool locate(const TypeInfo& component, bool is_written);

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
