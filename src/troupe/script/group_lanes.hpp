#pragma once

#include "troupe/base/random_stream.hpp"
#include "troupe/script/instance_group.hpp"
#include "troupe/script/lane_fields.hpp"
#include "troupe/script/pass.hpp"
#include "troupe/script/transform_columns.hpp"
#include "troupe/script/transform_rows.hpp"
#include "troupe/vm/lanes/kernel.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

namespace troupe::script {

static_assert(std::is_same_v<GroupRows, vm::Mask>, "a group is one chunk");

template <TransformPart Part>
using PartValue = std::conditional_t<Part == TransformPart::Rotation, Quat, Vec3>;

template <TransformPart Part>
[[nodiscard]] PartValue<Part> part_of(const Transform& transform) {
    if constexpr (Part == TransformPart::Rotation) {
        return transform.rotation;
    } else {
        return Part == TransformPart::Translation ? transform.translation : transform.scale;
    }
}

/// What the lane forms of the API see of a group: `EntityContext`, for all its rows at once. Each part of the
/// transforms is copied into columns when it is first used, edited there, and copied back for the rows that finish.
class GroupLanes final : public vm::LaneHost {
public:
    GroupLanes(Pass& pass, TransformRows& transforms, FieldWrites& writes)
        : pass_(&pass), transforms_(&transforms), fields_(pass, writes) {}

    [[nodiscard]] static GroupLanes& of(vm::LaneHost& host) { return static_cast<GroupLanes&>(host); }
    [[nodiscard]] static GroupLanes& of(const vm::LaneCall& call) { return of(call.host()); }

    void open(InstanceGroup& group, const InstanceGroup* next) {
        group_ = &group;
        next_ = next;
        staged_ = {};
        edited_ = {};
        has_drawn_ = false;
        fields_.open(group);
    }

    [[nodiscard]] double dt() const { return pass_->dt; }
    [[nodiscard]] const Scene& scene() const { return pass_->scene; }
    [[nodiscard]] std::span<const Handle> handles() const { return group_->handles(); }
    [[nodiscard]] const InstanceGroup::Identities& identities() const { return group_->identities(pass_->scene); }

    [[nodiscard]] LaneFields& fields() { return fields_; }
    [[nodiscard]] bool has_finished_timers(std::size_t lane) const {
        return group_->agenda() != nullptr && !group_->agenda()->finished(lane, pass_->frame).empty();
    }

    /// Calls `visit(lane, value)` for every lane.
    template <TransformPart Part, class Visit>
    void read(const Visit& visit) {
        const Columns& columns = stage(Part);
        vm::for_each_lane([&](std::size_t lane) { visit(lane, get<Part>(columns, lane)); });
    }

    /// The same, without the edits of this run.
    template <TransformPart Part, class Visit>
    void read_as_found(const Visit& visit) {
        const bool is_edited = edited_[std::to_underlying(Part)];
        if (is_edited) gather(instructions_, transforms_->read(), Part, found_);
        const Columns& columns = is_edited ? found_ : stage(Part);
        vm::for_each_lane([&](std::size_t lane) { visit(lane, get<Part>(columns, lane)); });
    }

    /// Sets the part to `change(lane, value)` in the active lanes. Those in which that is not finite drop out.
    template <TransformPart Part, class Change>
    void edit(vm::LaneCall& call, const Change& change) {
        Columns& columns = stage(Part);
        edited_[std::to_underlying(Part)] = true;

        // As wide as a float: with bytes in it, the main loop would take four vectors at a time and spill registers.
        alignas(64) std::array<std::uint32_t, vm::lane_count> active;
        const vm::Mask& mask = call.active();
        vm::for_each_lane([&](std::size_t lane) { active[lane] = 0U - mask[lane]; });

        std::uint32_t unfit = 0;
        vm::for_each_lane([&](std::size_t lane) {
            PartValue<Part> changed = change(lane, get<Part>(columns, lane));
            put<Part>(columns, lane, changed, active[lane]);
            unfit |= is_finite(changed) ? 0U : active[lane];
        });
        if (unfit == 0) [[likely]]
            return;
        vm::Mask failed;
        vm::for_each_lane([&](std::size_t lane) { failed[lane] = is_finite(get<Part>(columns, lane)) ? 0 : 1; });
        call.drop(failed);
    }

    /// Moves on the random streams of the active lanes, and calls `visit(lane, bits)` for every lane.
    template <class Visit>
    void draw_random(const vm::LaneCall& call, const Visit& visit) {
        if (!std::exchange(has_drawn_, true)) random_ = group_->random_streams(pass_->app);
        const vm::Mask& active = call.active();
        vm::for_each_lane([&](std::size_t lane) { random_[lane] += random_step & (0ULL - active[lane]); });
        vm::for_each_lane([&](std::size_t lane) { visit(lane, random_bits_at(random_[lane])); });
    }

    /// With the lane's edits.
    [[nodiscard]] Transform transform_of(std::size_t lane) const;

    /// A reading has looked at its own row; or has asked whether `other` is its entity.
    void note_own_reading() { is_reading_own_ = true; }
    void note_compared(Handle other) {
        is_reading_own_ = is_reading_own_ || compared_ != Handle::Null;
        compared_ = other;
    }
    void begin_reading() override {
        is_reading_own_ = false;
        compared_ = Handle::Null;
    }
    [[nodiscard]] bool was_reading_alike() const override;

    void commit(vm::Mask& finished) override;
    [[nodiscard]] std::uint64_t stamp() const override { return pass_->stamp; }
    [[nodiscard]] std::span<const std::byte> upcoming() const override;

private:
    using Columns = TransformColumns;

    static constexpr std::size_t part_count = 3;

    template <TransformPart Part>
    static constexpr std::size_t x_column = Part == TransformPart::Scale ? 1 : 0;

    template <TransformPart Part>
    static PartValue<Part> get(const Columns& columns, std::size_t lane) {
        constexpr std::size_t x = x_column<Part>;
        if constexpr (Part == TransformPart::Rotation) {
            return {columns[0][lane], columns[1][lane], columns[2][lane], columns[3][lane]};
        } else {
            return {columns[x][lane], columns[x + 1][lane], columns[x + 2][lane]};
        }
    }

    template <TransformPart Part>
    static void put(Columns& columns, std::size_t lane, PartValue<Part> value, std::uint32_t mask) {
        const auto select = [&](std::size_t column, float chosen) {
            float& held = columns[x_column<Part> + column][lane];
            held = std::bit_cast<float>((std::bit_cast<std::uint32_t>(chosen) & mask) |
                                        (std::bit_cast<std::uint32_t>(held) & ~mask));
        };
        select(0, value.x);
        select(1, value.y);
        select(2, value.z);
        if constexpr (Part == TransformPart::Rotation) select(3, value.w);
    }

    Columns& stage(TransformPart part) {
        const std::size_t index = std::to_underlying(part);
        if (!std::exchange(staged_[index], true)) gather(instructions_, transforms_->read(), part, parts_[index]);
        return parts_[index];
    }

    vm::InstructionSet instructions_ = vm::best_instruction_set();
    const Pass* pass_;
    TransformRows* transforms_;
    LaneFields fields_;
    InstanceGroup* group_ = nullptr;
    const InstanceGroup* next_ = nullptr;
    std::array<bool, part_count> staged_{};
    std::array<bool, part_count> edited_{};
    bool has_drawn_ = false;
    bool is_reading_own_ = false;
    Handle compared_ = Handle::Null;
    alignas(64) InstanceGroup::PerRow<std::uint64_t> random_{};
    std::array<Columns, part_count> parts_{};
    Columns found_{};
};

} // namespace troupe::script
