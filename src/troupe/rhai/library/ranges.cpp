// Ranges, and the other things that only a `for` loop can read.

#include "troupe/rhai/library/ranges.hpp"

#include "troupe/rhai/library/bits.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/rhai/library/text.hpp"

#include <format>
#include <memory>

namespace troupe::rhai::library {
namespace {

/// A cursor that is `()` has not started.
std::size_t offset_in(const Value& cursor) {
    return cursor.is(Type::Unit) ? 0 : static_cast<std::size_t>(cursor.as_int());
}

bool next_character(std::string_view text, Value& cursor, Value& item) {
    std::size_t offset = offset_in(cursor);
    if (offset == text.size()) return false;
    const auto first = static_cast<unsigned char>(text[offset]);
    if (first < 0x80) ++offset;
    item = Value::character(first < 0x80 ? first : decode_utf8(text, offset));
    cursor = to_value(offset);
    return true;
}

/// It never changes: each loop keeps its own place. One final class, since a `dynamic_cast` would slow every turn.
class Iterable final : public vm::ForeignData {
public:
    /// The numbers from `source`, which stop short of `end`. All three are Ints, or all Floats.
    static Iterable steps(Value source, Value end, Value step) {
        Iterable result{std::move(source), {}};
        result.end_ = std::move(end);
        result.step_ = std::move(step);
        return result;
    }
    /// Those bits of an Int, or the code points in those bytes of a String.
    Iterable(Value source, Extent part) : source_(std::move(source)), part_(part) {}

    [[nodiscard]] std::string_view type_name() const override { return "range"; }
    [[nodiscard]] std::unique_ptr<ForeignData> clone() const override { return std::make_unique<Iterable>(*this); }

    bool next(Value& cursor, Value& item) const {
        if (step_.is(Type::Int)) return next_int(cursor, item);
        if (step_.is(Type::Float)) return next_float(cursor, item);
        if (source_.is(Type::Int)) return next_bit(cursor, item);
        return next_character(vm::text_of(source_).substr(part_.start, part_.length), cursor, item);
    }

    [[nodiscard]] bool is_same(const Iterable& other) const {
        const bool are_texts = source_.is(Type::String) && other.source_.is(Type::String);
        return (are_texts ? vm::text_of(source_) == vm::text_of(other.source_) : source_.is_identical(other.source_)) &&
               end_.is_identical(other.end_) && step_.is_identical(other.step_) && part_.start == other.part_.start &&
               part_.length == other.part_.length;
    }

private:
    bool next_int(Value& cursor, Value& item) const {
        std::int64_t number = source_.as_int();
        if (!cursor.is(Type::Unit) && __builtin_add_overflow(cursor.as_int(), step_.as_int(), &number)) return false;
        if (step_.as_int() > 0 ? number >= end_.as_int() : number <= end_.as_int()) return false;
        item = cursor = Value::integer(number);
        return true;
    }

    bool next_float(Value& cursor, Value& item) const {
        const double step = step_.as_float();
        const double number = cursor.is(Type::Unit) ? source_.as_float() : cursor.as_float() + step;
        const bool short_of_end = (step > 0 && number < end_.as_float()) || (step < 0 && number > end_.as_float());
        if (!short_of_end) return false;
        item = cursor = Value::number(number);
        return true;
    }

    bool next_bit(Value& cursor, Value& item) const {
        const std::size_t offset = offset_in(cursor);
        if (offset == part_.length) return false;
        item = Value::boolean(get_bits(source_, {part_.start + offset, 1}) != 0);
        cursor = to_value(offset + 1);
        return true;
    }

    Value source_;
    Value end_;
    Value step_;
    Extent part_;
};

Value make_iterable(Machine& machine, Iterable iterable) {
    return vm::make_foreign(machine.heap(), std::make_unique<Iterable>(std::move(iterable)));
}

Value make_steps(Machine& machine, const Value& start, const Value& end, const Value& step) {
    const bool stands_still =
        step.is(Type::Int) ? step.as_int() == 0 : start.as_float() + step.as_float() == start.as_float();
    if (stands_still) {
        vm::fail("Arithmetic", std::format("a range with a step of {} would never end", debug_text(step)));
    }
    return make_iterable(machine, Iterable::steps(start, end, step));
}

Value make_range(const Call& call, bool inclusive) {
    return vm::make_range(call.machine.heap(), call[0].as_int(), call[1].as_int(), inclusive);
}

const vm::Range& range_of(const Call& call) {
    return call[0].as<vm::Range>();
}

bool holds(const vm::Range& range, std::int64_t number) {
    return number >= range.start && (range.inclusive ? number <= range.end : number < range.end);
}

void add_iterables(Registry& registry) {
    for (const Type type : {Type::Float, Type::Int}) {
        registry.add("range", {{"start", type}, {"end", type}, {"step", type}}, Role::Counts,
                     [](const Call& call) { return make_steps(call.machine, call[0], call[1], call[2]); });
    }
    registry.add("range", {{"range", Type::Range}, {"step", Type::Int}}, [](const Call& call) {
        const vm::Range& range = range_of(call);
        if (range.inclusive) vm::fail("FunctionNotFound", "`range` cannot step through an inclusive range", "use `..`");
        return make_steps(call.machine, Value::integer(range.start), Value::integer(range.end), call[1]);
    });

    const auto chars = [](const Call& call) {
        const auto& string = call[0].as<String>();
        const Extent characters = slice_of(call, Backward::Nothing).within(string.code_points);
        return make_iterable(call.machine, {call[0], bytes_of(call.machine, string, characters)});
    };
    registry.add("chars", {{"string", Type::String}}, chars);
    registry.add("chars", {{"string", Type::String}, open_slice}, chars);

    const auto bits = [](const Call& call) {
        return make_iterable(call.machine, {call[0], bit_field(slice_of(call, Backward::Nothing))});
    };
    registry.add("bits", {{"number", Type::Int}}, bits);
    registry.add("bits", {{"number", Type::Int}, open_slice}, bits);
}

} // namespace

bool are_same_iterables(const vm::ForeignData& left, const vm::ForeignData& right) {
    return typeid(left) == typeid(Iterable) && typeid(right) == typeid(Iterable) &&
           static_cast<const Iterable&>(left).is_same(static_cast<const Iterable&>(right));
}

bool next_item(const Value& iterable, Value& cursor, Value& item) {
    if (iterable.is(Type::Foreign)) {
        const vm::ForeignData& data = *iterable.as<vm::Foreign>().data;
        if (typeid(data) == typeid(Iterable)) return static_cast<const Iterable&>(data).next(cursor, item);
    } else if (iterable.is(Type::String)) {
        return next_character(vm::text_of(iterable), cursor, item);
    } else if (iterable.is(Type::Blob)) {
        const std::size_t offset = offset_in(cursor);
        if (offset == iterable.as<Blob>().size()) return false;
        item = Value::integer(iterable.as<Blob>().items()[offset]);
        cursor = to_value(offset + 1);
        return true;
    }
    vm::fail("NotIterable", std::format("a `for` loop cannot go through {}", language().type_name(iterable)),
             iterable.is(Type::Map) ? "go through its `keys()` or `values()`" : "");
}

void add_ranges(Registry& registry) {
    constexpr Parameter start{"start", Type::Int};
    constexpr Parameter end{"end", Type::Int};
    const auto exclusive = [](const Call& call) { return make_range(call, false); };
    registry.add("..", {start, end}, exclusive);
    registry.add("range", {start, end}, Role::Counts, exclusive);
    registry.add("..=", {start, end}, [](const Call& call) { return make_range(call, true); });

    constexpr Parameter range{"range", Type::Range};
    registry.add("start", {range}, [](const Call& call) { return range_of(call).start; });
    registry.add("end", {range}, [](const Call& call) { return range_of(call).end; });
    registry.add("is_inclusive", {range}, [](const Call& call) { return range_of(call).inclusive; });
    registry.add("is_exclusive", {range}, [](const Call& call) { return !range_of(call).inclusive; });
    registry.add("is_empty", {range}, [](const Call& call) { return !holds(range_of(call), range_of(call).start); });
    registry.add("contains", {range, {"number", Type::Int}}, Role::Contains,
                 [](const Call& call) { return holds(range_of(call), call[1].as_int()); });
    add_iterables(registry);
}

} // namespace troupe::rhai::library
