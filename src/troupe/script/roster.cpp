#include "troupe/script/roster.hpp"

#include "troupe/script/library.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace troupe::script {

Roster::Roster(Pass& pass, Library& library)
    : pass_(&pass), scene_(&pass.scene), library_(&library), first_scripts_(pass.scene.watch<Script>()),
      further_scripts_(pass.scene.watch<Scripts>()) {}

void Roster::sync() {
    const auto note_departed = [this](const Changes::Removal& removal, std::size_t leaving_before) {
        if (leaving_.size() != leaving_before) pass_->departed.emplace(removal.handle, removal.entity);
    };
    const Changes first = first_scripts_.drain();
    for (const Changes::Removal& removal : first.removed) {
        const std::size_t before = leaving_.size();
        reconcile(removal.handle, 0, nullptr);
        note_departed(removal, before);
    }
    for (const Handle handle : first.changed) reconcile(handle, 0, scene_->get<Script>(handle));

    const Changes further = further_scripts_.drain();
    for (const Changes::Removal& removal : further.removed) {
        const std::size_t before = leaving_.size();
        reconcile_further(removal.handle, {});
        note_departed(removal, before);
    }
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
    if (seat && &seat.group->script() != wanted) {
        unseat(handle, slot);
        seat = {};
    }
    if (wanted == nullptr) return;
    if (!seat) seat = add(handle, slot, *wanted);

    const bool was_idle = seat.group->running_count() == 0;
    seat.group->set_enabled(seat.row, script->enabled, pass_->clock);
    seat.group->set_overrides(seat.row, script->props);
    if (was_idle != (seat.group->running_count() == 0)) slots_[slot].forget_selections();
    if (script->enabled && !seat.group->is_started(seat.row)) slots_[slot].may_have_waiting = true;
}

Roster::Seat Roster::add(Handle handle, std::size_t slot, ScriptUnit& script) {
    if (slot >= slots_.size()) slots_.resize(slot + 1);
    Crowd& crowd = slots_[slot].crowds[script.number()];
    crowd.script = &script;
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

void Roster::unseat(Handle handle, std::size_t slot) {
    const std::uint32_t place = std::exchange(slots_[slot].seats[slot_of(handle)], 0);
    const Seat seat = seat_at(place);
    if (!seat.group->has_farewell(seat.row)) return remove(place);
    seat.group->set_leaving(seat.row);
    leaving_.push_back(place);
}

void Roster::remove(std::uint32_t place) {
    const auto [group, row] = seat_at(place);
    Slot& slot = slots_[group->slot()];
    if (group->is_full()) slot.crowds[group->script().number()].with_room.push_back((place - 1) / script_group_size);
    group->remove(row);
    --group->script().instances;
    if (group->running_count() == 0) slot.forget_selections();
}

Roster::Seat Roster::seat_at(std::uint32_t place) const {
    return {groups_[(place - 1) / script_group_size].get(), (place - 1) % script_group_size};
}

Roster::Seat Roster::find(Handle handle, std::size_t slot) const {
    if (handle == Handle::Null || slot >= slots_.size()) return {};
    const detail::PagedArray<std::uint32_t>& seats = slots_[slot].seats;
    if (!seats.has_page_of(slot_of(handle)) || seats[slot_of(handle)] == 0) return {};
    const Seat seat = seat_at(seats[slot_of(handle)]);
    return seat.group->handles()[seat.row] == handle ? seat : Seat{};
}

bool Roster::has_farewell(Handle handle) const {
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        if (const Seat seat = find(handle, slot); seat && seat.group->has_farewell(seat.row)) return true;
    }
    return false;
}

void Roster::dismiss(Handle handle) {
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        if (const Seat seat = find(handle, slot); seat && seat.group->has_farewell(seat.row)) unseat(handle, slot);
    }
}

std::vector<InstanceGroup*> Roster::leaving() const {
    std::set<std::tuple<std::uint32_t, std::size_t, std::size_t>> ordered;
    for (const std::uint32_t place : leaving_) {
        const InstanceGroup& group = *seat_at(place).group;
        ordered.emplace(group.slot(), group.script().number(), (place - 1) / script_group_size);
    }
    std::vector<InstanceGroup*> found;
    found.reserve(ordered.size());
    for (const auto& [slot, script, index] : ordered) found.push_back(groups_[index].get());
    return found;
}

void Roster::drop_leaving() {
    for (const std::uint32_t place : std::exchange(leaving_, {})) remove(place);
    pass_->departed.clear();
}

void Roster::restart(ScriptUnit& script) {
    for (InstanceGroup* group : groups_of(script)) {
        group->restart();
        slots_[group->slot()].forget_selections();
        slots_[group->slot()].may_have_waiting = true;
    }
    script.discard();
}

void Roster::keep(ScriptUnit& script) {
    for (InstanceGroup* group : groups_of(script)) {
        group->keep(*script.build()->program);
        slots_[group->slot()].forget_selections();
        slots_[group->slot()].may_have_waiting = true;
    }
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
            if (group.running_count() == 0) slots_[slot].forget_selections();
        }
    }
    return waiting;
}

Roster::Groups Roster::running(std::size_t slot, bool is_fixed_step, FunctionRef<bool(const ScriptUnit&)> wanted) {
    std::vector<const Crowd*> crowds;
    for (const auto& [number, crowd] : slots_[slot].crowds) {
        const Build* build = crowd.script->build();
        if (build != nullptr && !build->failure && wanted(*crowd.script)) crowds.push_back(&crowd);
    }
    if (crowds.empty()) return {};
    Selection& selection = slots_[slot].selections[is_fixed_step ? 1 : 0];
    if (crowds == selection.crowds) return selection.groups;
    selection.crowds = std::move(crowds);
    selection.groups.clear();
    for (const Crowd* crowd : selection.crowds) {
        for (const std::uint32_t index : crowd->groups) {
            if (groups_[index]->running_count() != 0) selection.groups.push_back(groups_[index].get());
        }
    }
    return selection.groups;
}

void Roster::note_paused() {
    for (Slot& slot : slots_) slot.forget_selections();
}

} // namespace troupe::script
