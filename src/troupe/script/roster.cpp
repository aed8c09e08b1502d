#include "troupe/script/roster.hpp"

#include "troupe/script/library.hpp"

#include <algorithm>
#include <utility>

namespace troupe::script {

Roster::Roster(Scene& scene, Library& library)
    : scene_(&scene), library_(&library), first_scripts_(scene.watch<Script>()),
      further_scripts_(scene.watch<Scripts>()) {}

void Roster::sync() {
    const Changes first = first_scripts_.drain();
    for (const Changes::Removal& removal : first.removed) reconcile(removal.handle, 0, nullptr);
    for (const Handle handle : first.changed) reconcile(handle, 0, scene_->get<Script>(handle));

    const Changes further = further_scripts_.drain();
    for (const Changes::Removal& removal : further.removed) reconcile_further(removal.handle, {});
    for (const Handle handle : further.changed) reconcile_further(handle, scene_->get<Scripts>(handle)->list);
}

void Roster::reconcile_further(Handle handle, std::span<const Script> scripts) {
    const std::size_t end = std::max(slots_.size(), scripts.size() + 1);
    for (std::size_t slot = 1; slot < end; ++slot) {
        reconcile(handle, slot, slot <= scripts.size() ? &scripts[slot - 1] : nullptr);
    }
}

void Roster::reconcile(Handle handle, std::size_t slot, const Script* script) {
    ScriptUnit* wanted = script == nullptr || script->source.empty() ? nullptr : &library_->unit_for(script->source);
    Seat seat = find(handle, slot);
    if (seat && &seat.group->script() != wanted) remove(handle, std::exchange(seat, {}));
    if (wanted == nullptr) return;
    if (!seat) seat = add(handle, slot, *wanted);

    const bool was_idle = seat.group->running_count() == 0;
    seat.group->set_enabled(seat.row, script->enabled);
    if (was_idle != (seat.group->running_count() == 0)) slots_[slot].updating_is_stale = true;
    if (script->enabled && !seat.group->is_started(seat.row)) slots_[slot].may_have_waiting = true;
}

Roster::Seat Roster::add(Handle handle, std::size_t slot, ScriptUnit& script) {
    if (slot >= slots_.size()) slots_.resize(slot + 1);
    Crowd& crowd = slots_[slot].crowds[script.number()];
    if (crowd.with_room.empty()) {
        crowd.groups.push_back(static_cast<std::uint32_t>(groups_.size()));
        crowd.with_room.push_back(crowd.groups.back());
        groups_.push_back(std::make_unique<InstanceGroup>(script, static_cast<std::uint32_t>(slot)));
    }
    const std::uint32_t index = crowd.with_room.back();
    InstanceGroup& group = *groups_[index];
    const std::size_t row = group.add(handle);
    if (group.is_full()) crowd.with_room.pop_back();
    slots_[slot].seats.assure(slot_of(handle)) = static_cast<std::uint32_t>(1 + (index * script_group_size) + row);
    ++script.instances;
    return {&group, row};
}

void Roster::remove(Handle handle, Seat seat) {
    InstanceGroup& group = *seat.group;
    Slot& slot = slots_[group.slot()];
    const auto index =
        static_cast<std::uint32_t>((std::exchange(slot.seats[slot_of(handle)], 0) - 1) / script_group_size);
    if (group.is_full()) slot.crowds[group.script().number()].with_room.push_back(index);
    group.remove(seat.row);
    --group.script().instances;
    if (group.running_count() == 0) slot.updating_is_stale = true;
}

Roster::Seat Roster::find(Handle handle, std::size_t slot) const {
    if (handle == Handle::Null || slot >= slots_.size()) return {};
    const detail::PagedArray<std::uint32_t>& seats = slots_[slot].seats;
    if (!seats.has_page_of(slot_of(handle)) || seats[slot_of(handle)] == 0) return {};
    const std::size_t place = seats[slot_of(handle)] - 1;
    const Seat seat{groups_[place / script_group_size].get(), place % script_group_size};
    return seat.group->handles()[seat.row] == handle ? seat : Seat{};
}

void Roster::restart(ScriptUnit& script) {
    for (InstanceGroup* group : groups_of(script)) {
        group->restart();
        slots_[group->slot()].updating_is_stale = true;
        slots_[group->slot()].may_have_waiting = true;
    }
    script.discard();
}

std::vector<InstanceGroup*> Roster::groups_of(const ScriptUnit& script) {
    std::vector<InstanceGroup*> found;
    for (const Slot& slot : slots_) {
        const auto crowd = slot.crowds.find(script.number());
        if (crowd == slot.crowds.end()) continue;
        for (const std::uint32_t index : crowd->second.groups) found.push_back(groups_[index].get());
    }
    return found;
}

std::vector<InstanceGroup*> Roster::take_waiting(std::size_t slot) {
    std::vector<InstanceGroup*> waiting;
    if (!std::exchange(slots_[slot].may_have_waiting, false)) return waiting;
    for (const auto& [number, crowd] : slots_[slot].crowds) {
        for (const std::uint32_t index : crowd.groups) {
            InstanceGroup& group = *groups_[index];
            if (!group.has_waiting()) continue;
            waiting.push_back(&group);
            if (group.running_count() == 0) slots_[slot].updating_is_stale = true;
        }
    }
    return waiting;
}

Roster::Groups Roster::updating(std::size_t slot) {
    std::vector<InstanceGroup*>& updating = slots_[slot].updating;
    if (!std::exchange(slots_[slot].updating_is_stale, false)) return updating;
    updating.clear();
    for (const auto& [number, crowd] : slots_[slot].crowds) {
        const Build* build = groups_[crowd.groups.front()]->script().build();
        if (build == nullptr || build->failure || !build->program->has_hook(ScriptHook::Update)) continue;
        for (const std::uint32_t index : crowd.groups) {
            if (groups_[index]->running_count() != 0) updating.push_back(groups_[index].get());
        }
    }
    return updating;
}

void Roster::note_paused() {
    for (Slot& slot : slots_) slot.updating_is_stale = true;
}

} // namespace troupe::script
