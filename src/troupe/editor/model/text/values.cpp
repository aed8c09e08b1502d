#include "troupe/editor/model/text/values.hpp"

#include "troupe/reflect/access.hpp"
#include "troupe/reflect/object.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

namespace troupe::editor::model {
namespace {

using ron::Value;

bool reads_as(const TypeInfo& type, const void* baseline, const Value& value, const void* wanted) {
    Object result{type, baseline};
    return type.read(result.data(), value).empty() && is_alike(type, result.data(), wanted);
}

Value struct_difference(const TypeInfo& type, const void* baseline, const void* wanted, bool writes_points) {
    Value fields;
    Object so_far{type, baseline};
    for (const FieldInfo& field : type.fields) {
        if (field.options.transient || is_alike(*field.type, field.in(so_far.data()), field.in(wanted))) continue;
        fields.set(field.name, difference(*field.type, field.in(baseline), field.in(wanted), writes_points));
        // One field may imply another, as a script's `source` does `enabled`.
        if (type.hooks.after_read) std::ignore = type.read(so_far.data(), fields);
    }
    return fields;
}

/// A custom type may merge key by key, and then needs only the keys that differ.
Value without_inherited_keys(const Value& whole, const Value& inherited) {
    std::vector<ron::Entry> entries;
    for (const ron::Entry& entry : whole.entries()) {
        const Value* same = inherited.find(entry.key.text());
        if (same == nullptr || !is_alike(*same, entry.value)) entries.push_back(entry);
    }
    return Value::map(std::move(entries));
}

std::optional<std::size_t> index_of_item(const Value& group, std::string_view step) {
    std::size_t index = std::string_view::npos;
    if (step.size() == 1) index = std::min(std::string_view{"xyzw"}.find(step), std::string_view{"rgba"}.find(step));
    std::from_chars(step.data(), step.data() + step.size(), index);
    return index < group.items().size() ? std::optional{index} : std::nullopt;
}

} // namespace

bool is_alike(const Value& a, const Value& b) {
    if (a == b) return true;
    if (a.kind() != b.kind() || a.name() != b.name()) return false;
    const auto alike = [](const Value& left, const Value& right) { return is_alike(left, right); };
    if (a.entries().empty()) return !a.items().empty() && std::ranges::equal(a.items(), b.items(), alike);
    const auto covers = [](const Value& one, const Value& other) {
        return std::ranges::all_of(other.entries(),
                                   [&](const ron::Entry& entry) { return one.find(entry.key.text()); });
    };
    return covers(a, b) && covers(b, a) && std::ranges::all_of(a.entries(), [&](const ron::Entry& entry) {
               return is_alike(*a.find(entry.key.text()), *b.find(entry.key.text()));
           });
}

bool is_alike(const TypeInfo& type, const void* a, const void* b) {
    if (type.kind == TypeKind::Struct) {
        return std::ranges::all_of(type.fields, [&](const FieldInfo& field) {
            return field.options.transient || is_alike(*field.type, field.in(a), field.in(b));
        });
    }
    return is_alike(type.to_value(a, {.saved_only = true}), type.to_value(b, {.saved_only = true}));
}

Value difference(const TypeInfo& type, const void* baseline, const void* wanted, bool writes_points) {
    if (baseline == nullptr) return difference(type, Object{type}.data(), wanted, writes_points);
    switch (type.kind) {
    case TypeKind::Struct:
        if (type.positional) break;
        return struct_difference(type, baseline, wanted, writes_points);
    case TypeKind::Transparent: {
        const FieldInfo& field = type.fields.front();
        return difference(*field.type, field.in(baseline), field.in(wanted), writes_points);
    }
    case TypeKind::Optional: {
        if (type.ops.count(wanted) == 0) return Value::none();
        const void* inherited = type.ops.count(baseline) == 0 ? nullptr : detail::item_of(type, baseline, 0);
        Value inner = difference(*type.element, inherited, detail::item_of(type, wanted, 0), writes_points);
        const bool is_ambiguous = inner.kind() == ron::Kind::None || inner.kind() == ron::Kind::Some;
        return is_ambiguous ? Value::some(std::move(inner)) : std::move(inner);
    }
    case TypeKind::List: {
        std::vector<Value> items(type.ops.count(wanted));
        for (std::size_t index = 0; index < items.size(); ++index) {
            items[index] = difference(*type.element, nullptr, detail::item_of(type, wanted, index), writes_points);
        }
        return Value::list(std::move(items));
    }
    default: break;
    }
    Value whole = type.to_value(wanted, {.saved_only = true, .baseline = baseline});
    Value shorter = whole;
    if (type.kind == TypeKind::Custom && whole.kind() == ron::Kind::Map) {
        shorter = without_inherited_keys(whole, type.to_value(baseline));
    } else if (!writes_points) {
        shorter = without_points(whole);
    }
    return reads_as(type, baseline, shorter, wanted) ? std::move(shorter) : std::move(whole);
}

Value without_points(Value value) {
    for (Value& item : value.items()) item = without_points(std::move(item));
    for (ron::Entry& entry : value.entries()) entry.value = without_points(std::move(entry.value));
    if (value.kind() != ron::Kind::Float) return value;
    const double number = *value.as_double();
    const bool is_whole = std::abs(number) < 1e7 && number == std::trunc(number);
    if (!is_whole || (number == 0 && std::signbit(number))) return value;
    return Value::integer(static_cast<std::int64_t>(number));
}

const Value& unwrapped(const Value& value) {
    return value.kind() == ron::Kind::Some ? unwrapped(value.items().front()) : value;
}

bool is_keyed(const Value& value) {
    return value.kind() == ron::Kind::Map || value.is_struct();
}

std::optional<std::size_t> index_of_key(const Value& group, std::string_view key) {
    const Value* found = group.find(key);
    if (found == nullptr) return std::nullopt;
    const std::span<const ron::Entry> entries = group.entries();
    return std::ranges::find(entries, found, [](const ron::Entry& entry) { return &entry.value; }) - entries.begin();
}

const Value& PathStep::value() const {
    return group->entries().empty() ? group->items()[index] : group->entries()[index].value;
}

std::optional<std::vector<PathStep>> follow_path(const Value& value, std::string_view path) {
    std::vector<PathStep> steps;
    while (!path.empty()) {
        const Value* group = &unwrapped(steps.empty() ? value : steps.back().value());
        // A path passes through the payload of a variant.
        if (!group->name().empty() && group->items().size() == 1) group = &unwrapped(group->items().front());
        const auto has = [group](std::string_view key) { return group->find(key) != nullptr; };
        const std::string_view step = path.substr(0, detail::end_of_key(path, has));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        const std::optional<std::size_t> index =
            is_keyed(*group) ? index_of_key(*group, step) : index_of_item(*group, step);
        if (!index) return std::nullopt;
        steps.push_back({group, *index});
    }
    return steps;
}

bool erase_at_path(Value& value, std::string_view path) {
    const std::optional<std::vector<PathStep>> steps = follow_path(value, path);
    if (!steps || steps->empty() || !is_keyed(*steps->back().group)) return false;
    // It is a part of `value`.
    auto& group = const_cast<Value&>(*steps->back().group);
    std::vector<ron::Entry> rest{group.entries().begin(), group.entries().end()};
    const std::string_view key = group.entries()[steps->back().index].key.text();
    std::erase_if(rest, [&](const ron::Entry& entry) { return entry.key.text() == key; });
    group =
        group.kind() == ron::Kind::Map ? Value::map(std::move(rest)) : Value::structure(std::move(rest), group.name());
    return true;
}

} // namespace troupe::editor::model
