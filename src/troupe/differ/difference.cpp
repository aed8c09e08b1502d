#include "troupe/differ/difference.hpp"

#include "troupe/ron/write.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <utility>

namespace troupe::differ {
namespace {

std::string part_of(const std::string& field, std::string_view name) {
    return field.empty() ? std::string{name} : std::format("{}.{}", field, name);
}

/// The names of its parts, if it is a vector or a quaternion; `get` takes the same.
std::string_view axes_of(const std::string& field, const ron::Value& value) {
    const std::size_t size = value.items().size();
    if (value.kind() != ron::Kind::Tuple || !value.name().empty() ||
        !std::ranges::all_of(value.items(), &ron::Value::is_float32) || (size != 3 && size != 4)) {
        return {};
    }
    return size == 4 && field.ends_with("color") ? "rgba" : std::string_view{"xyzw"}.substr(0, size);
}

std::string key_text(const ron::Value& key) {
    return key.kind() == ron::Kind::String || key.kind() == ron::Kind::Name ? std::string{key.text()} : ron::write(key);
}

/// A Rhai closure is named after its place in the file, which any edit above it moves.
bool is_closure(const ron::Value& value) {
    return value.as_string().value_or("").starts_with("Fn(anon$");
}

} // namespace

void Differences::add(Difference difference) {
    if (!is_full()) all_.push_back(std::move(difference));
}

void Differences::add_fields(const Difference& whole) {
    compare(whole, whole.field, whole.a ? &*whole.a : nullptr, whole.b ? &*whole.b : nullptr);
}

void Differences::compare(const Difference& whole, const std::string& field, const ron::Value* a, const ron::Value* b) {
    if (is_full()) return;
    if (a != nullptr && b != nullptr) {
        if (*a == *b || (is_closure(*a) && is_closure(*b))) return;
        if (a->kind() == b->kind() && a->name() == b->name()) {
            if (!a->entries().empty() || !b->entries().empty()) return compare_entries(whole, field, *a, *b);
            if (!a->items().empty() || !b->items().empty()) return compare_items(whole, field, *a, *b);
        }
    }
    const auto copy = [](const ron::Value* value) { return value != nullptr ? std::optional{*value} : std::nullopt; };
    add({whole.kind, whole.entity, whole.script, field, copy(a), copy(b)});
}

void Differences::compare_items(const Difference& whole, const std::string& field, const ron::Value& a,
                                const ron::Value& b) {
    const std::size_t count = std::max(a.items().size(), b.items().size());
    const std::string_view axes = axes_of(field, a);
    const bool is_wrapper = count == 1 && a.kind() != ron::Kind::List;
    for (std::size_t index = 0; index < count && !is_full(); ++index) {
        const auto item = [index](const ron::Value& list) {
            return index < list.items().size() ? &list.items()[index] : nullptr;
        };
        const std::string inner = is_wrapper            ? field
                                  : index < axes.size() ? part_of(field, axes.substr(index, 1))
                                                        : std::format("{}[{}]", field, index);
        compare(whole, inner, item(a), item(b));
    }
}

void Differences::compare_entries(const Difference& whole, const std::string& field, const ron::Value& a,
                                  const ron::Value& b) {
    std::multimap<std::string, const ron::Value*> only_in_b;
    for (const auto& [key, value] : b.entries()) only_in_b.emplace(key_text(key), &value);
    for (const auto& [key, value] : a.entries()) {
        const std::string name = key_text(key);
        const auto partner = only_in_b.lower_bound(name);
        const bool is_in_b = partner != only_in_b.end() && partner->first == name;
        compare(whole, part_of(field, name), &value, is_in_b ? partner->second : nullptr);
        if (is_in_b) only_in_b.erase(partner);
    }
    for (const auto& [name, value] : only_in_b) compare(whole, part_of(field, name), nullptr, value);
}

} // namespace troupe::differ
