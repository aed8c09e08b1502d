#pragma once

#include "troupe/script/instance_group.hpp"
#include "troupe/script/pass.hpp"
#include "troupe/script/transform_placer.hpp"
#include "troupe/world/paged_array.hpp"
#include "troupe/world/scene.hpp"

#include <deque>
#include <map>
#include <span>
#include <vector>

namespace troupe::script {

class Library;

/// Keeps one instance for each script that the scene's components name, in groups. Its work in a frame is in
/// proportion to what changed.
class Roster {
public:
    using Groups = std::span<InstanceGroup* const>;

    struct Seat {
        InstanceGroup* group = nullptr;
        std::size_t row = 0;

        explicit operator bool() const { return group != nullptr; }
    };

    /// `pass` must outlive it.
    Roster(Pass& pass, Library& library);
    ~Roster();
    Roster(const Roster&) = delete;
    Roster& operator=(const Roster&) = delete;

    /// Catches up with the scene. New instances wait to be started. Those that are gone are dropped at once, unless
    /// they have an `on_destroy` to run: then they are leaving.
    void sync();
    /// Drops the script's build, and makes all its instances wait to be started.
    void restart(ScriptUnit& script);
    /// Moves the script's instances to its new build, where they wait to be migrated.
    void keep(ScriptUnit& script);

    /// Whether one of the entity's scripts has an `on_destroy` to run; and makes those leave.
    [[nodiscard]] bool has_farewell(Handle handle) const;
    void dismiss(Handle handle);
    /// The groups that have rows that are leaving, by slot and then by script.
    [[nodiscard]] std::vector<InstanceGroup*> leaving() const;
    void drop_leaving();

    [[nodiscard]] std::size_t slot_count() const { return slots_.size(); }
    /// Both keep the groups of one script together.
    [[nodiscard]] std::vector<InstanceGroup*> take_waiting(std::size_t slot);
    /// The running groups of the scripts that are `wanted`. The view lasts until the next call. Each kind of step
    /// remembers its last choice.
    [[nodiscard]] Groups running(std::size_t slot, bool is_fixed_step, FunctionRef<bool(const ScriptUnit&)> wanted);
    [[nodiscard]] std::vector<InstanceGroup*> groups_of(const ScriptUnit& script);
    /// To be called when instances have been paused, so that their groups are no longer visited.
    void forget_selections();

    [[nodiscard]] Seat find(Handle handle, std::size_t slot) const;
    [[nodiscard]] const std::vector<std::unique_ptr<InstanceGroup>>& groups() const { return groups_; }
    [[nodiscard]] const TransformPlacer& placer() const { return placer_; }

private:
    /// The instances of one script in one slot, as indices into `groups_`.
    struct Crowd {
        const ScriptUnit* script = nullptr;
        std::vector<std::uint32_t> groups;
        std::vector<std::uint32_t> with_room;
    };

    struct Selection {
        std::vector<const Crowd*> crowds;
        std::vector<InstanceGroup*> groups;
    };

    struct Slot {
        /// By `slot_of` a handle: 0, or a place, which is 1 + the group's index * `script_group_size` + the row.
        detail::PagedArray<std::uint32_t> seats;
        /// By the script's number.
        std::map<std::size_t, Crowd> crowds;
        /// For updates, and for fixed steps.
        std::array<Selection, 2> selections;
        /// The groups that may have rows to start, as indices into `groups_`.
        std::vector<std::uint32_t> waiting;

        /// To be called when a group may have begun or ceased to run.
        void forget_selections() {
            for (Selection& selection : selections) selection.crowds.clear();
        }
    };

    void sync_first_scripts();
    void sync_further_scripts();
    /// Fetches from memory what dropping their first scripts will need.
    void prefetch_seats(std::span<const Changes::Removal> removals) const;
    /// Calls `drop`, and keeps the entity's id if that leaves an `on_destroy` to run.
    void note_departure(const Changes::Removal& removal, FunctionRef<void()> drop);
    /// Those groups, each once, by script and then by index.
    [[nodiscard]] std::vector<InstanceGroup*> in_order(std::vector<std::uint32_t> indices) const;
    void list_as_waiting(std::uint32_t index);
    /// `script` is null if the entity has none in that slot.
    void reconcile(Handle handle, std::size_t slot, const Script* script);
    void reconcile_further(Handle handle, std::span<const Script> scripts);
    /// 0 if it has none. It may be that of an earlier tenant of the handle's slot.
    [[nodiscard]] std::uint32_t place_of(Handle handle, std::size_t slot) const;
    [[nodiscard]] Seat seat_at(std::uint32_t place) const;
    Seat add(Handle handle, std::size_t slot, ScriptUnit& script);
    /// Calls `visit(index)` for each of its groups.
    template <class Visit>
    void each_group_of(const ScriptUnit& script, const Visit& visit) const;
    void unseat(Handle handle, std::size_t slot);
    void remove(std::uint32_t place);

    Pass* pass_;
    const Scene* scene_;
    Library* library_;
    TransformPlacer placer_;
    Watch first_scripts_;
    Watch further_scripts_;
    /// Places.
    std::vector<std::uint32_t> leaving_;
    /// One that empties is kept for its crowd to fill again.
    std::vector<std::unique_ptr<InstanceGroup>> groups_;
    std::deque<Slot> slots_;
};

} // namespace troupe::script
