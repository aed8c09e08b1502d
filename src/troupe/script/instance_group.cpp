#include "troupe/script/instance_group.hpp"

#include "troupe/script/hash.hpp"
#include "troupe/world/scene.hpp"

#include <initializer_list>

namespace troupe::script {

std::size_t InstanceGroup::add(Handle handle, const Scene& scene) {
    const std::size_t row = (~taken_).first();
    taken_.set(row);
    handles_[row] = handle;
    ++size_;
    if (row == extent_) ++extent_;
    if (identities_) identify(row, scene);
    return row;
}

void InstanceGroup::remove(std::size_t row) {
    handles_[row] = Handle::Null;
    for (RowSet* rows : {&taken_, &enabled_, &leaving_}) rows->set(row, false);
    if (overrides_) (*overrides_)[row] = {};
    forget(row);
    if (--size_ != 0) return;
    extent_ = 0;
    identities_.reset();
    overrides_.reset();
    restart();
}

void InstanceGroup::prefetch(std::size_t row) const {
    const auto fetch = [](const auto&... parts) { (__builtin_prefetch(static_cast<const void*>(&parts)), ...); };
    fetch(transforms, variables_, script_, running_[row], handles_[row], slot_, started_well_, errors_, identities_);
}

void InstanceGroup::forget(std::size_t row) {
    for (RowSet* rows : {&started_, &started_well_, &initialised_, &migrating_}) rows->set(row, false);
    if (errors_) (*errors_)[row].reset();
    if (variables_) variables_->release(row);
    if (agenda_) agenda_->clear(row);
    refresh(row);
}

void InstanceGroup::set_enabled(std::size_t row, bool enabled, double clock) {
    enabled_.set(row, enabled);
    if (agenda_) agenda_->set_halted(row, !enabled, clock);
    refresh(row);
}

void InstanceGroup::set_overrides(std::size_t row, const ScriptProps& overrides) {
    if (overrides_ ? (*overrides_)[row] == overrides : overrides.empty()) return;
    if (!overrides_) overrides_ = std::make_unique<PerRow<ScriptProps>>();
    const ScriptProps before = std::exchange((*overrides_)[row], overrides);
    if (!started_well_[row] || migrating_[row] || !variables_) return;
    const std::span<const ScriptProp> props = script_->build()->program->props();
    for (std::size_t index = 0; index < props.size(); ++index) {
        const std::optional<ScriptValue> value = props[index].override_in(&overrides);
        if (value != props[index].override_in(&before))
            variables_->set_prop(row, index, value.value_or(props[index].value));
    }
}

RowSet InstanceGroup::start_waiting(const App& app) {
    const RowSet waiting = enabled_ & ~started_;
    started_ = started_ | waiting;
    waiting.each([&](std::size_t row) {
        if (random_streams_) (*random_streams_)[row] = first_random_state(row, app);
        refresh(row);
    });
    return waiting;
}

void InstanceGroup::note_started_well(RowSet rows) {
    if (errors_) RowSet{rows}.each([&](std::size_t row) { rows.set(row, error(row) == nullptr); });
    started_well_ = started_well_ | rows;
}

RowSet InstanceGroup::take_uninitialised(RowSet rows) {
    RowSet taken;
    (rows & ~initialised_).each([&](std::size_t row) { taken.set(row, running_[row] != 0); });
    initialised_ = initialised_ | taken;
    started_well_ = started_well_ & ~taken;
    return taken;
}

void InstanceGroup::restart() {
    variables_.reset();
    agenda_.reset();
    random_streams_.reset();
    errors_.reset();
    started_ = started_well_ = initialised_ = migrating_ = {};
    running_.fill(0);
    running_count_ = 0;
}

void InstanceGroup::keep(ScriptProgram& program) {
    if (!variables_ || !started_well_.any()) return restart();
    variables_->switch_to(program);
    migrating_ = started_well_;
    for (std::size_t row = 0; row < extent_; ++row) {
        if (!started_well_[row]) {
            if (started_[row]) forget(row);
        } else if (error(row) != nullptr) {
            variables_->drop_waits(row);
            if (agenda_) agenda_->drop_waits(row);
            pause(row, nullptr);
        }
    }
}

bool InstanceGroup::has_farewell(std::size_t row) const {
    return started_well_[row] && !migrating_[row] && error(row) == nullptr && script_->has_hook(ScriptHook::Destroy);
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

Agenda& InstanceGroup::assure_agenda() {
    if (!agenda_) agenda_ = std::make_unique<Agenda>(script_->agendas);
    return *agenda_;
}

InstanceGroup::PerRow<std::uint64_t>& InstanceGroup::random_streams(const App& app) {
    if (random_streams_) return *random_streams_;
    random_streams_ = std::make_unique<PerRow<std::uint64_t>>();
    for (std::size_t row = 0; row < extent_; ++row) (*random_streams_)[row] = first_random_state(row, app);
    return *random_streams_;
}

void InstanceGroup::prefetch_random_streams() const {
    constexpr std::size_t rows_in_line = 8;
    if (!random_streams_) return;
    for (std::size_t row = 0; row < script_group_size; row += rows_in_line)
        __builtin_prefetch(&(*random_streams_)[row]);
}

std::uint64_t InstanceGroup::first_random_state(std::size_t row, const App& app) const {
    return mix(mix(app.seed(), slot_), app.scene().creation_number(handles_[row]).value_or(0));
}

std::shared_ptr<const Caller> InstanceGroup::caller(std::size_t row, const Scene& scene) const {
    const Handle handle = handles_[row];
    const Entity entity = scene.entity_of(handle);
    return std::make_shared<const Caller>(Turn{scene.creation_number(handle).value_or(0), slot_}, script_,
                                          std::string{scene.name_of(entity)}, entity);
}

const InstanceGroup::Identities& InstanceGroup::identities(const Scene& scene) {
    if (identities_) return *identities_;
    identities_ = std::make_unique<Identities>();
    for (std::size_t row = 0; row < extent_; ++row) identify(row, scene);
    return *identities_;
}

void InstanceGroup::identify(std::size_t row, const Scene& scene) {
    identities_->entities[row] = scene.entity_of(handles_[row]);
    identities_->numbers[row] = static_cast<std::int64_t>(scene.creation_number(handles_[row]).value_or(0));
}

void InstanceGroup::refresh(std::size_t row) {
    running_count_ -= running_[row];
    running_[row] = enabled_[row] && started_[row] && error(row) == nullptr ? 1 : 0;
    running_count_ += running_[row];
}

} // namespace troupe::script
