#include "troupe/base/limits.hpp"
#include "troupe/base/parse_number.hpp"
#include "troupe/reflect/access.hpp"
#include "troupe/reflect/object.hpp"

#include <algorithm>
#include <format>
#include <optional>
#include <utility>

namespace troupe {
namespace {

using detail::is_opaque;
using ron::Value;
using Outcome = std::expected<void, ReadProblem>;

/// The steps of a path that are still to be taken.
class Steps {
public:
    explicit Steps(std::string_view path) : rest_(path), done_(path.empty()) {}

    [[nodiscard]] bool done() const { return done_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view take() { return take_until(rest_.find('.')); }

    std::string_view take_key(FunctionRef<bool(std::string_view)> has) {
        return take_until(detail::end_of_key(rest_, has));
    }

private:
    std::string_view take_until(std::size_t dot) {
        const std::string_view step = rest_.substr(0, dot);
        done_ = dot == std::string_view::npos;
        if (!done_) rest_.remove_prefix(dot + 1);
        return step;
    }

    std::string_view rest_;
    bool done_;
};

std::unexpected<ReadProblem> dead_end(std::string_view step, std::string_view reason) {
    return std::unexpected{ReadProblem{.kind = ReadProblem::Kind::UnknownField,
                                       .message = std::format("there is no `{}`: {}", step, reason)}};
}

std::unexpected<ReadProblem> no_key(std::string_view step) {
    return dead_end(step, "nothing here has that name");
}

std::expected<std::size_t, ReadProblem> index_below(std::size_t count, std::string_view step) {
    const std::optional<std::size_t> index = parse_number<std::size_t>(step);
    if (index && *index < count) return *index;
    return dead_end(step, count == 0 ? "there are no items" : std::format("the indices are 0 to {}", count - 1));
}

/// A vector among raw values is a tuple, whose parts answer to `x`, `y`, `z` and `w` too.
std::expected<std::size_t, ReadProblem> index_in(const Value& value, std::string_view step) {
    constexpr std::string_view axes = "xyzw";
    const std::size_t count = value.items().size();
    const bool is_axis = count <= axes.size() && step.size() == 1 && axes.find(step) < count;
    if (is_axis) return axes.find(step);
    return index_below(count, step);
}

/// Follows a path through a raw value. With `may_add`, its last step may make a new key.
std::expected<Value*, ReadProblem> follow_value(Value* value, Steps steps, bool may_add) {
    while (!steps.done()) {
        while (value->kind() == ron::Kind::Some) value = value->items().data();
        const std::string_view step = steps.take_key([&](std::string_view key) { return value->find(key) != nullptr; });
        if (value->kind() == ron::Kind::List || !value->items().empty()) {
            const auto index = index_in(*value, step);
            if (!index) return std::unexpected{index.error()};
            value = &value->items()[*index];
            continue;
        }
        if (may_add && steps.done() && value->find(step) == nullptr) value->set(step, {});
        value = value->find(step);
        if (value == nullptr) return no_key(step);
    }
    return value;
}

struct Place {
    const TypeInfo* type = nullptr;
    void* object = nullptr;
    /// Set when the last step named a field.
    const FieldInfo* field = nullptr;
};

std::expected<Place, ReadProblem> enter_struct(const TypeInfo& type, void* object, std::string_view step) {
    const FieldInfo* field = detail::find_member(type.fields, step);
    const std::optional<std::size_t> index = parse_number<std::size_t>(step);
    if (type.positional && index && *index < type.fields.size()) field = &type.fields[*index];
    if (field == nullptr) return std::unexpected{detail::unknown_field(type, step, {})};
    return Place{field->type, field->address(object), field};
}

std::string_view take_key(const TypeInfo& map, const void* object, Steps& steps) {
    return steps.take_key([&](std::string_view key) { return map.ops.find(object, key) != nullptr; });
}

/// Goes one level in. An option, a variant or a transparent struct is passed without using up a step.
std::expected<Place, ReadProblem> enter(const TypeInfo& type, void* object, Steps& steps) {
    switch (type.kind) {
    case TypeKind::Struct: return enter_struct(type, object, steps.take());
    case TypeKind::Transparent: return Place{type.fields[0].type, type.fields[0].address(object)};
    case TypeKind::Optional:
        if (type.ops.count(object) == 0) return dead_end(steps.take(), "the option is `None`");
        return Place{type.element, type.ops.item(object, 0)};
    case TypeKind::Array:
    case TypeKind::List:
        return index_below(type.ops.count(object), steps.take()).transform([&](std::size_t index) {
            return Place{type.element, type.ops.item(object, index)};
        });
    case TypeKind::Map: {
        const std::string_view key = take_key(type, object, steps);
        const void* found = type.ops.find(object, key);
        if (found == nullptr) return no_key(key);
        return Place{type.element, const_cast<void*>(found)};
    }
    case TypeKind::Enum:
        if (const VariantInfo* variant = detail::variant_of(type, object); variant && variant->payload) {
            return Place{variant->payload, type.ops.payload(object)};
        }
        break;
    default: break;
    }
    return dead_end(steps.take(), "the value before it has no parts");
}

/// Reads into a copy, so that a problem changes nothing.
std::expected<Object, ReadProblem> read_draft(Object draft, const Value& value) {
    ReadProblems problems = draft.type().read(draft.data(), value);
    if (!problems.empty()) return std::unexpected{std::move(problems.front())};
    return draft;
}

Outcome set_whole(const TypeInfo& type, void* object, const Value& value) {
    return read_draft(Object{type, object}, value).transform([&](Object draft) { type.move(object, draft.data()); });
}

Outcome set_in_opaque(const TypeInfo& type, void* object, Steps steps, const Value& value) {
    Value whole = type.to_value(object);
    return follow_value(&whole, steps, true).and_then([&](Value* part) {
        *part = value;
        return set_whole(type, object, whole);
    });
}

Outcome set_at(const TypeInfo& type, void* object, Steps steps, const Value& value) {
    if (steps.done()) return set_whole(type, object, value);
    if (is_opaque(type)) return set_in_opaque(type, object, steps, value);
    if (type.kind == TypeKind::Map) {
        Steps ahead = steps;
        const std::string_view key = take_key(type, object, ahead);
        if (ahead.done() && type.ops.find(object, key) == nullptr) {
            return read_draft(Object{*type.element}, value).transform([&](Object draft) {
                type.element->move(type.ops.insert(object, key), draft.data());
            });
        }
    }
    const std::expected<Place, ReadProblem> inner = enter(type, object, steps);
    if (!inner) return std::unexpected{inner.error()};
    const FieldInfo* field = inner->field;
    if (field != nullptr && field->options.transient) return std::unexpected{detail::read_only_field(*field, {})};
    Outcome outcome = set_at(*inner->type, inner->object, steps, value);
    if (outcome && field != nullptr && type.hooks.after_read) {
        type.hooks.after_read(object, [&](std::string_view name) { return name == field->name; });
    }
    return outcome;
}

} // namespace

std::size_t detail::end_of_key(std::string_view path, FunctionRef<bool(std::string_view)> has) {
    const std::size_t first = path.find('.');
    // Of a very long path, only the start is searched.
    constexpr std::size_t longest_dotted_key = 256;
    if (first > longest_dotted_key) return first;
    std::size_t dot = path.size() <= longest_dotted_key ? std::string_view::npos : path.rfind('.', longest_dotted_key);
    while (dot != first && !has(path.substr(0, dot))) dot = path.rfind('.', dot - 1);
    return dot;
}

detail::Reached detail::reach(const TypeInfo& type, const void* object, std::string_view path) {
    Place place{&type, const_cast<void*>(object)};
    for (Steps steps{path}; !steps.done();) {
        const Reached so_far{.type = place.type, .object = place.object, .rest = steps.rest()};
        if (is_opaque(*place.type)) return so_far;
        const std::expected<Place, ReadProblem> inner = enter(*place.type, place.object, steps);
        if (!inner) return so_far;
        place = *inner;
    }
    return {.type = place.type, .object = place.object, .is_end = true};
}

std::expected<Value, ReadProblem> TypeInfo::get(const void* object, std::string_view path) const {
    Steps steps{path};
    Place place{this, const_cast<void*>(object)};
    while (!steps.done() && !is_opaque(*place.type)) {
        const std::expected<Place, ReadProblem> inner = enter(*place.type, place.object, steps);
        if (!inner) return std::unexpected{inner.error()};
        place = *inner;
    }
    // A raw value is followed where it lies, so that getting one of its parts does not copy them all.
    const bool raw = place.type->kind == TypeKind::Raw;
    Value whole = raw ? Value{} : place.type->to_value(place.object);
    if (steps.done() && !raw) return whole;
    return follow_value(raw ? static_cast<Value*>(place.object) : &whole, steps, false)
        .transform([](const Value* part) { return *part; });
}

Outcome TypeInfo::set(void* object, std::string_view path, const Value& value) const {
    // Otherwise one `set` after another could deepen a value until copying it overflowed the stack.
    constexpr std::uint64_t most_steps = Limits{}.nesting;
    if (std::cmp_greater_equal(std::ranges::count(path, '.'), most_steps)) {
        return std::unexpected{ReadProblem{.message = std::format("a path has at most {} steps", most_steps)}};
    }
    return set_at(*this, object, Steps{path}, value);
}

} // namespace troupe
