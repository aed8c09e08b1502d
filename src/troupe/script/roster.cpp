#include "troupe/script/roster.hpp"

#include "troupe/base/radix_sort.hpp"
#include "troupe/script/library.hpp"
#include "troupe/world/scene_state.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace troupe::script {
namespace {

constexpr std::size_t sync_batch = 32;

} // namespace

Roster::Roster(Pass& pass, Library& library)
    : pass_(&pass), scene_(&pass.scene), library_(&library), placer_(pass.scene),
      first_scripts_(pass.scene.watch<Script>()), further_scripts_(pass.scene.watch<Scripts>()) {}

Roster::~Roster() {
    for (const std::unique_ptr<InstanceGroup>& group : groups_) placer_.release(*group);
}

void Roster::sync() {
    sync_first_scripts();
    sync_further_scripts();
}

// Removals and newcomers take turns, a batch at a time, so that a row is filled again while it is still in the cache.
void Roster::sync_first_scripts() {
    Changes changes = first_scripts_.drain();
    std::erase_if(changes.removed,
                  [this](const Changes::Removal& removal) { return place_of(removal.handle, 0) == 0; });
    // Not through the scene, which would look each entity up to see that it is alive.
    const detail::Column& column = *detail::SceneState::of(*scene_).find_column(typeid(Script));
    std::span<const Changes::Removal> removals = changes.removed;
    std::span<const Handle> changed = changes.changed;
    while (!removals.empty() || !changed.empty()) {
        const std::span<const Changes::Removal> dropped = removals.first(std::min(sync_batch, removals.size()));
        removals = removals.subspan(dropped.size());
        prefetch_seats(dropped);

        std::array<const Script*, sync_batch> scripts{};
        const std::size_t count = std::min(sync_batch, changed.size());
        for (std::size_t index = 0; index < count; ++index) {
            scripts[index] = static_cast<const Script*>(column.store->find(changed[index]));
            __builtin_prefetch(scripts[index]);
            placer_.prefetch(changed[index]);
        }

        for (const Changes::Removal& removal : dropped)
            note_departure(removal, [&] { reconcile(removal.handle, 0, nullptr); });
        // One whose slot still has a seat may be waiting for a removal.
        std::size_t done = 0;
        for (; done < count && (removals.empty() || place_of(changed[done], 0) == 0); ++done)
            reconcile(changed[done], 0, scripts[done]);
        changed = changed.subspan(done);
    }
}

void Roster::sync_further_scripts() {
    const Changes changes = further_scripts_.drain();
    for (const Changes::Removal& removal : changes.removed)
        note_departure(removal, [&] { reconcile_further(removal.handle, {}); });
    for (const Handle handle : changes.changed) reconcile_further(handle, scene_->get<Scripts>(handle)->list);
}

void Roster::prefetch_seats(std::span<const Changes::Removal> removals) const {
    const auto each_seat = [&](const auto& visit) {
        for (const Changes::Removal& removal : removals) visit(seat_at(place_of(removal.handle, 0)));
    };
    each_seat([](Seat seat) { seat.group->prefetch(seat.row); });
    each_seat([](Seat seat) {
        if (seat.group->variables() != nullptr) seat.group->variables()->prefetch();
        if (seat.group->transforms.is_pinned) __builtin_prefetch(seat.group->transforms.rows + seat.row);
    });
    each_seat([](Seat seat) {
        if (seat.group->variables() != nullptr) seat.group->variables()->prefetch_further();
    });
}

void Roster::note_departure(const Changes::Removal& removal, FunctionRef<void()> drop) {
    const std::size_t leaving_before = leaving_.size();
    drop();
    if (leaving_.size() != leaving_before) pass_->departed.emplace(removal.handle, removal.entity);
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
    if (script->enabled && !seat.group->is_started(seat.row))
        list_as_waiting((place_of(handle, slot) - 1) / script_group_size);
}

void Roster::list_as_waiting(std::uint32_t index) {
    InstanceGroup& group = *groups_[index];
    if (!std::exchange(group.is_listed_as_waiting, true)) slots_[group.slot()].waiting.push_back(index);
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
    const std::size_t row = group.add(handle, *scene_);
    placer_.note_added(group, row);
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
    placer_.note_removed(*group, row);
    --group->script().instances;
    if (group->running_count() == 0) slot.forget_selections();
}

Roster::Seat Roster::seat_at(std::uint32_t place) const {
    return {groups_[(place - 1) / script_group_size].get(), (place - 1) % script_group_size};
}

std::uint32_t Roster::place_of(Handle handle, std::size_t slot) const {
    if (handle == Handle::Null || slot >= slots_.size()) return 0;
    const detail::PagedArray<std::uint32_t>& seats = slots_[slot].seats;
    return seats.has_page_of(slot_of(handle)) ? seats[slot_of(handle)] : 0;
}

Roster::Seat Roster::find(Handle handle, std::size_t slot) const {
    const std::uint32_t place = place_of(handle, slot);
    if (place == 0) return {};
    const Seat seat = seat_at(place);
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
    std::vector<std::uint32_t> indices(leaving_.size());
    std::ranges::transform(leaving_, indices.begin(),
                           [](std::uint32_t place) { return (place - 1) / script_group_size; });
    std::vector<InstanceGroup*> found = in_order(std::move(indices));
    radix_sort(found, [](const InstanceGroup* group) { return group->slot(); });
    return found;
}

std::vector<InstanceGroup*> Roster::in_order(std::vector<std::uint32_t> indices) const {
    radix_sort(indices, std::identity{});
    std::vector<InstanceGroup*> found;
    found.reserve(indices.size());
    for (const std::uint32_t index : indices) {
        if (found.empty() || found.back() != groups_[index].get()) found.push_back(groups_[index].get());
    }
    radix_sort(found, [](const InstanceGroup* group) { return group->script().number(); });
    return found;
}

void Roster::drop_leaving() {
    for (const std::uint32_t place : std::exchange(leaving_, {})) remove(place);
    pass_->departed.clear();
}

template <class Visit>
void Roster::each_group_of(const ScriptUnit& script, const Visit& visit) const {
    for (const Slot& slot : slots_) {
        const auto crowd = slot.crowds.find(script.number());
        if (crowd != slot.crowds.end()) std::ranges::for_each(crowd->second.groups, visit);
    }
}

void Roster::restart(ScriptUnit& script) {
    each_group_of(script, [this](std::uint32_t index) {
        groups_[index]->restart();
        list_as_waiting(index);
    });
    forget_selections();
    script.discard();
}

void Roster::keep(ScriptUnit& script) {
    each_group_of(script, [&](std::uint32_t index) {
        groups_[index]->keep(*script.build()->program);
        list_as_waiting(index);
    });
    forget_selections();
    // Rows that were paused may have had timers run out meanwhile.
    script.agendas.note_due(0);
}

std::vector<InstanceGroup*> Roster::groups_of(const ScriptUnit& script) {
    std::vector<InstanceGroup*> found;
    each_group_of(script, [&](std::uint32_t index) { found.push_back(groups_[index].get()); });
    return found;
}

std::vector<InstanceGroup*> Roster::take_waiting(std::size_t slot) {
    std::vector<InstanceGroup*> waiting = in_order(std::exchange(slots_[slot].waiting, {}));
    std::erase_if(waiting, [&](InstanceGroup* group) {
        group->is_listed_as_waiting = false;
        if (!group->waiting().any()) return true;
        if (group->running_count() == 0) slots_[slot].forget_selections();
        return false;
    });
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

void Roster::forget_selections() {
    for (Slot& slot : slots_) slot.forget_selections();
}

} // namespace troupe::script
