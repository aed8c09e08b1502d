#include "troupe/script/lane_fields.hpp"

#include "troupe/vm/program.hpp"
#include "troupe/vm/string.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/scene_state.hpp"

#include <algorithm>

namespace troupe::script {
namespace {

constexpr std::size_t most_known_paths = 64;
/// A longer one counts for more, both as operations and as a command.
constexpr std::size_t longest_path = 128;
/// In one run. A loop that sets more is left to the interpreter, which counts them against the limit one by one.
constexpr std::size_t most_staged = 64;
/// No fewer than a backend charges to put one in a command.
constexpr std::uint64_t operations_to_copy_a_color = 16;

} // namespace

const PlainField* LaneFields::field_at(const vm::Value& path) {
    if (!path.is(vm::Type::String) || vm::text_of(path).size() > longest_path) return nullptr;
    const std::string_view text = vm::text_of(path);
    if (std::exchange(stamp_, pass_->stamp) != pass_->stamp || paths_.size() == most_known_paths) paths_.clear();
    const auto known =
        std::ranges::find(paths_, text, [](const auto& entry) -> std::string_view { return entry.first; });
    const auto& field = known != paths_.end()
                            ? known->second
                            : paths_.emplace_back(text, PlainField::find(pass_->scene.types(), text)).second;
    return field ? &*field : nullptr;
}

bool LaneFields::locate(const TypeInfo& component, bool is_written) {
    const detail::Column* column = detail::SceneState::of(std::as_const(pass_->scene)).find_column(component.id);
    // A host's listeners hear of each write, and in order.
    if (column == nullptr || !column->store || (is_written && column->in_registry)) return false;
    if (std::exchange(located_, &component) == &component) return true;
    const std::span<const Handle> handles = group_->handles();
    for (std::size_t row = 0; row < handles.size(); ++row) {
        components_[row] = handles[row] != Handle::Null ? column->store->find(handles[row]) : nullptr;
        __builtin_prefetch(components_[row]);
    }
    return true;
}

void LaneFields::get(const vm::Value& path, vm::Mask& rows, std::span<vm::Value> answers) {
    const PlainField* field = field_at(path);
    if (field == nullptr || !locate(*field->bytes().component, false)) return;
    // A host's own kind of transform cannot be found, but is there.
    const bool is_nil_if_missing = field->bytes().component->id != typeid(Transform);
    vm::for_each_row(vm::Mask{rows}, [&](std::size_t row) {
        if (components_[row] == nullptr) {
            rows[row] = is_nil_if_missing ? 0 : 1;
        } else if (std::optional<vm::Value> value = field->read(components_[row])) {
            answers[row] = std::move(*value);
            rows[row] = 0;
        }
    });
}

void LaneFields::has(const vm::Value& component, vm::Mask& rows, std::span<vm::Value> answers) {
    if (!component.is(vm::Type::String) || vm::text_of(component).size() > longest_path) return;
    const TypeInfo* type = pass_->scene.types().find_ignoring_case(vm::text_of(component));
    const detail::Column* column =
        type != nullptr ? detail::SceneState::of(std::as_const(pass_->scene)).find_column(type->id) : nullptr;
    vm::for_each_row(std::exchange(rows, {}), [&](std::size_t row) {
        answers[row] = vm::Value::boolean(column != nullptr && column->has(group_->handles()[row]));
    });
}

void LaneFields::set(vm::LaneCall& call) {
    const vm::Value* paths = call.operand<vm::Value>(0).values;
    const vm::Value* values = call.operand<vm::Value>(1).values;
    const std::size_t first = vm::first_row(call.live_and_active());
    if (first == vm::lane_count) return;
    const PlainField* field = field_at(paths[first]);
    if (field == nullptr || !field->is_writable()) return call.drop(call.active());
    const PlainField part = field->changed_by(values[first]);
    if (field->bytes().size == sizeof(Color)) call.charge(operations_to_copy_a_color);
    stage(call, "set", part.bytes(), [&](std::size_t lane, std::byte* bytes) {
        return paths[lane].is_identical(paths[first]) && part.encode(values[lane], bytes);
    });
}

LaneFields::Staged* LaneFields::begin_staging(const vm::LaneCall& call, std::string_view function,
                                              const FieldBytes& field) {
    const bool has_room = staged_count_ < most_staged &&
                          pass_->commands + ((staged_count_ + 1) * vm::lane_count) <= pass_->limits.commands;
    if (!has_room || field.component == nullptr || !locate(*field.component, true)) return nullptr;
    if (staged_count_ == staged_.size()) staged_.emplace_back();
    Staged& staged = staged_[staged_count_++];
    const vm::Fault::Place place = call.place();
    staged.batch = {function, field, {place.function->source, place.span}, &group_->script(), group_->slot()};
    staged.rows = call.live_and_active();
    return &staged;
}

void LaneFields::commit(const vm::Mask& finished) {
    std::size_t count = 0;
    for (Staged& staged : std::span{staged_}.first(staged_count_)) {
        vm::for_each_lane([&](std::size_t lane) { staged.rows[lane] &= finished[lane]; });
        count += writes_->add(std::move(staged.batch), staged.rows, group_->handles(), staged.values.data());
    }
    if (count != 0) pass_->commands += count;
}

} // namespace troupe::script
