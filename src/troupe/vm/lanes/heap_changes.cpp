// Lanes change an array or map in place where it has one holder, as the interpreter does, and log how to undo that.
// Registers count no references, so a program that does this retains every value that it reads out of a variable.

#include "troupe/vm/interpreter/places.hpp"
#include "troupe/vm/lanes/lane_pass.hpp"
#include "troupe/vm/record.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

using Deed = UndoLog::Deed;

/// Where `index` is in `size` items, counting from the end if it is negative; at least `size` if it is not.
std::uint64_t position_in(std::size_t size, std::int64_t index) {
    return static_cast<std::uint64_t>(index) + (index < 0 ? size : 0);
}

/// One lane's way down to a place, and its change there.
class HeapChange {
public:
    HeapChange(LaneRun& run, std::size_t lane, Value& root) : run_(run), lane_(lane), value_(&root) {}

    [[nodiscard]] std::optional<Value> make(const ByLane& work, std::span<Value> operands) {
        const bool is_call = work.node->kind != Kind::Assign && work.node->kind != Kind::Update;
        for (const Place::Step& step : work.steps) {
            const Value* key = step.field == nullptr ? operands.data() : nullptr;
            operands = operands.subspan(key != nullptr ? 1 : 0);
            if (descend(step, key)) [[likely]]
                continue;
            if (is_call || &step != &work.steps.back()) return std::nullopt;
            return assign_new(step, key, operands[0], work.may_add_key);
        }
        if (is_call) return call(*work.node, operands);
        replace(std::move(operands[0]));
        return Value{};
    }

private:
    /// False unless the step names something that is stored.
    bool descend(const Place::Step& step, const Value* key) {
        const std::span<const Value> parts = parts_in(*value_);
        std::uint64_t position = parts.size();
        if (value_->is(Type::Array)) {
            if (key != nullptr && key->is(Type::Int)) position = position_in(parts.size(), key->as_int());
        } else if (const Value* found = key != nullptr ? peek_index(*value_, *key) : peek_field(*value_, step)) {
            position = static_cast<std::uint64_t>(found - parts.data());
        }
        if (position >= parts.size()) return false;
        own();
        container_ = value_->object();
        position_ = static_cast<std::size_t>(position);
        value_ = &edit_parts(*value_)[position_];
        return true;
    }

    /// Assigns to a part of a vector, or to a key that a map lacks.
    std::optional<Value> assign_new(const Place::Step& step, const Value* key, Value& given, bool may_add_key) {
        if (value_->is(Type::Vec3) && key == nullptr && given.is_number()) {
            const std::optional<std::uint8_t> part = vector_part(*step.field);
            if (!part) return std::nullopt;
            replace(with_part(*value_, *part, given.to_float()));
            return Value{};
        }
        if (!may_add_key || !value_->is(Type::Map) || (key != nullptr && !key->is(Type::String))) return std::nullopt;
        const String& name = key != nullptr ? key->as<String>() : *step.field;
        if (!name.is_short()) return std::nullopt;
        own();
        value_->edit<Map>(run_.machine().heap()).at(name) = std::move(given);
        run_.undo_log().add(lane_, Deed::AddedKey, value_->object(), 0, Value::share(&name));
        return Value{};
    }

    std::optional<Value> call(const Node& node, std::span<Value> rest) {
        const Native* native = native_for(node, value_, rest.data());
        if (native == nullptr || !native->pure || native->calls_back || value_->is(Type::Foreign) ||
            std::ranges::contains(rest, Type::Foreign, &Value::type)) {
            return std::nullopt;
        }
        const auto run_on = [&](Value& first) { return native->run({run_.machine(), *native, &first, rest.data()}); };
        if (native->role < Role::Appends || !value_->is(Type::Array)) {
            if (!is_cheap_to_copy(*value_)) return std::nullopt;
            Value copy = *value_;
            Value result = run_on(copy);
            if (!copy.is_identical(*value_)) replace(std::move(copy));
            return result;
        }

        own();
        Object* array = value_->object();
        const std::size_t size = value_->as<Array>().size();
        if (native->role == Role::Appends) {
            run_.undo_log().add(lane_, Deed::Appended, array, size);
            return run_on(*value_);
        }
        const std::int64_t index =
            native->role == Role::RemovesAt ? rest[0].as_int() : (native->role == Role::RemovesLast ? -1 : 0);
        Value removed = run_on(*value_);
        if (value_->as<Array>().size() != size) {
            run_.undo_log().add(lane_, Deed::Removed, array, static_cast<std::size_t>(position_in(size, index)),
                                removed);
        }
        return removed;
    }

    /// Makes the array or map here unique.
    void own() {
        if (value_->is_unique()) [[likely]]
            return;
        Value copy = *value_;
        if (copy.is(Type::Array)) {
            std::ignore = run_.machine().edit<Array>(copy);
        } else {
            std::ignore = run_.machine().edit<Map>(copy);
        }
        replace(std::move(copy));
    }

    void replace(Value fresh) {
        if (container_ != nullptr) {
            run_.undo_log().add(lane_, Deed::Replaced, container_, position_, std::exchange(*value_, std::move(fresh)));
            return;
        }
        Cells{Layout::Boxed, {reinterpret_cast<std::byte*>(value_)}}.put(0, fresh);
        if (fresh.is_counted()) run_.keep(std::move(fresh));
    }

    LaneRun& run_;
    std::size_t lane_;
    /// The place so far: part `position_` of `container_`, or the register if that is null.
    Value* value_;
    Object* container_ = nullptr;
    std::size_t position_ = 0;
};

void run_change(LaneCall& call) {
    LanePass pass{call};
    pass.run().charge_for_lanes();
    pass.prefetch_first_operand();
    if (pass.work().steps.empty()) pass.prefetch_items();
    Value* roots = pass.operand(0).part<Value>();
    for_each_row(pass.lanes(), [&](std::size_t lane) {
        pass.attempt(lane,
                     [&] { return HeapChange{pass.run(), lane, roots[lane]}.make(pass.work(), pass.values(lane, 1)); });
    });
    pass.finish();
}

} // namespace

LaneKernels kernels::change() {
    return scalar_kernel(run_change);
}

} // namespace troupe::vm
