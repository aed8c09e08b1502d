#include "troupe/script/field_writes.hpp"

#include "troupe/base/worker_pool.hpp"
#include "troupe/vm/lanes/mask.hpp"
#include "troupe/world/scene_state.hpp"

#include <algorithm>
#include <cstring>
#include <format>

namespace troupe::script {
namespace {

/// Most are floats, and a copy of a known size is no call.
void copy_field(void* to, const std::byte* from, std::size_t size) {
    if (size == sizeof(float)) {
        std::memcpy(to, from, sizeof(float));
    } else {
        std::memcpy(to, from, size);
    }
}

bool is_transform(const FieldWrites::Batch& batch) {
    return batch.field.component->id == typeid(Transform);
}

FieldWriter::Miss identify(const detail::SceneState& scene, Handle handle) {
    return {.creation_number = scene.table.number_of(handle),
            .entity = scene.table.entity_of(handle),
            .name = scene.basics[slot_of(handle)].node.name};
}

} // namespace

std::size_t FieldWrites::add(Batch batch, const GroupRows& rows, std::span<const Handle> handles,
                             const std::byte* values) {
    const std::size_t size = batch.field.size;
    batch.first = handles_.size();
    batch.count = vm::count_rows(rows);
    batch.first_byte = bytes_.size();
    if (batch.count == handles.size()) {
        handles_.append_range(handles);
        bytes_.insert(bytes_.end(), values, values + (batch.count * size));
    } else {
        bytes_.resize(bytes_.size() + (batch.count * size));
        std::byte* next = bytes_.data() + batch.first_byte;
        vm::for_each_row(rows, [&](std::size_t row) {
            handles_.push_back(handles[row]);
            copy_field(std::exchange(next, next + size), values + (row * size), size);
        });
    }
    return batch.count == 0 ? 0 : batches_.emplace_back(std::move(batch)).count;
}

void FieldWrites::clear() {
    batches_.clear();
    handles_.clear();
    bytes_.clear();
}

FieldWriter::FieldWriter(App& app, std::span<FieldWrites* const> writes, std::span<const std::uint64_t> callers)
    : app_(app), writes_(writes) {
    detail::SceneState& scene = detail::SceneState::of(app.scene());
    const auto needs_order = [&](const FieldWrites* list) {
        return std::ranges::any_of(list->batches_, [&](const FieldWrites::Batch& batch) {
            return is_transform(batch) || scene.find_column(batch.field.component->id)->is_watched();
        });
    };
    if (callers.empty() && std::ranges::none_of(writes, needs_order)) {
        // No entity is in two lists.
        app.workers().run(writes.size(), [&](std::size_t index, unsigned /*worker*/) {
            for (const FieldWrites::Batch& batch : writes[index]->batches_)
                apply({0, writes[index], &batch, 0, batch.count}, nullptr);
        });
        return;
    }
    for (const FieldWrites* list : writes) cut_into_runs(*list, callers);
    std::ranges::stable_sort(runs_, {}, &Run::caller);
    scene.before_despawn = [this, &scene](Handle handle) { departed_.emplace(handle, identify(scene, handle)); };
}

FieldWriter::~FieldWriter() {
    detail::SceneState::of(app_.scene()).before_despawn = nullptr;
    for (FieldWrites* list : writes_) list->clear();
}

// An entity's `update` is its last call in a pass, so its own commands come before its writes.
void FieldWriter::cut_into_runs(const FieldWrites& writes, std::span<const std::uint64_t> callers) {
    const detail::EntityTable& table = detail::SceneState::of(app_.scene()).table;
    for (const FieldWrites::Batch& batch : writes.batches_) {
        std::size_t caller = 0;
        for (std::size_t index = 0; index < batch.count; ++index) {
            const std::uint64_t number = table.number_of(writes.handles_[batch.first + index]);
            const bool stays = (caller == 0 || callers[caller - 1] <= number) &&
                               (caller == callers.size() || number < callers[caller]);
            if (!stays) caller = static_cast<std::size_t>(std::ranges::upper_bound(callers, number) - callers.begin());
            if (index == 0 || !stays) runs_.push_back({caller, &writes, &batch, index, 0});
            ++runs_.back().count;
        }
    }
}

std::vector<FieldWriter::Miss> FieldWriter::apply_before(std::size_t caller) {
    std::vector<Miss> misses;
    for (; next_run_ < runs_.size() && runs_[next_run_].caller == caller; ++next_run_) apply(runs_[next_run_], &misses);
    std::ranges::stable_sort(misses, {}, &Miss::creation_number);
    return misses;
}

void FieldWriter::apply(const Run& run, std::vector<Miss>* misses) {
    const FieldWrites::Batch& batch = *run.batch;
    const std::size_t size = batch.field.size;
    const detail::SceneState& scene = detail::SceneState::of(app_.scene());
    auto& column = const_cast<detail::Column&>(*scene.find_column(batch.field.component->id));
    const bool must_be_finite = is_transform(batch);
    const bool tells_watchers = column.is_watched();
    for (std::size_t index = run.first; index < run.first + run.count; ++index) {
        const Handle handle = run.writes->handles_[batch.first + index];
        auto* component = static_cast<std::byte*>(column.store->find(handle));
        const std::byte* value = &run.writes->bytes_[batch.first_byte + (index * size)];
        // Only a host can leave a transform so.
        const auto is_spoiled = [&] {
            Transform draft = *reinterpret_cast<const Transform*>(component);
            if (is_finite(draft)) [[likely]]
                return false;
            copy_field(reinterpret_cast<std::byte*>(&draft) + batch.field.offset, value, size);
            return !is_finite(draft);
        };
        if (component == nullptr || (must_be_finite && is_spoiled())) [[unlikely]] {
            if (misses != nullptr) misses->push_back(miss_of(handle, batch, component != nullptr));
            continue;
        }
        copy_field(component + batch.field.offset, value, size);
        if (tells_watchers) column.changed(handle);
    }
}

FieldWriter::Miss FieldWriter::miss_of(Handle handle, const FieldWrites::Batch& batch, bool is_spoiled) const {
    const auto departed = departed_.find(handle);
    const bool is_gone = departed != departed_.end();
    Miss miss = is_gone ? departed->second : identify(detail::SceneState::of(app_.scene()), handle);
    miss.batch = &batch;
    std::string cause = std::format("`{}` has no `{}`", miss.name, batch.field.component->name);
    if (is_gone) cause = "that entity is not alive";
    if (is_spoiled) cause = "a transform cannot hold NaN or infinity";
    miss.error = std::format("{}: {}", batch.function, cause);
    return miss;
}

} // namespace troupe::script
