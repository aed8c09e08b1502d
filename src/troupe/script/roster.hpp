#pragma once

#include "troupe/script/instance_group.hpp"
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

    Roster(Scene& scene, Library& library);

    /// Catches up with the scene. Instances that are gone are dropped at once; new ones wait to be started.
    void sync();
    /// Drops the script's build, and makes all its instances wait to be started.
    void restart(ScriptUnit& script);

    [[nodiscard]] std::size_t slot_count() const { return slots_.size(); }
    /// Both keep the groups of one script together.
    [[nodiscard]] std::vector<InstanceGroup*> take_waiting(std::size_t slot);
    /// The groups that have an `update` to run. The view lasts until the next call.
    [[nodiscard]] Groups updating(std::size_t slot);
    [[nodiscard]] std::vector<InstanceGroup*> groups_of(const ScriptUnit& script);
    /// To be called when instances have been paused, so that their groups are no longer visited.
    void note_paused();

    [[nodiscard]] Seat find(Handle handle, std::size_t slot) const;
    [[nodiscard]] const std::vector<std::unique_ptr<InstanceGroup>>& groups() const { return groups_; }

private:
    /// The instances of one script in one slot, as indices into `groups_`.
    struct Crowd {
        std::vector<std::uint32_t> groups;
        std::vector<std::uint32_t> with_room;
    };

    struct Slot {
        /// By `slot_of` a handle: 0, or 1 + the group's index * `script_group_size` + the row.
        detail::PagedArray<std::uint32_t> seats;
        /// By the script's number.
        std::map<std::size_t, Crowd> crowds;
        std::vector<InstanceGroup*> updating;
        bool updating_is_stale = false;
        bool may_have_waiting = false;
    };

    /// `script` is null if the entity has none in that slot.
    void reconcile(Handle handle, std::size_t slot, const Script* script);
    void reconcile_further(Handle handle, std::span<const Script> scripts);
    Seat add(Handle handle, std::size_t slot, ScriptUnit& script);
    void remove(Handle handle, Seat seat);

    const Scene* scene_;
    Library* library_;
    Watch first_scripts_;
    Watch further_scripts_;
    /// One that empties is kept for its crowd to fill again.
    std::vector<std::unique_ptr<InstanceGroup>> groups_;
    std::deque<Slot> slots_;
};

} // namespace troupe::script
