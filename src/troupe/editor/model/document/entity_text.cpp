#include "troupe/editor/model/document/entity_text.hpp"

#include "troupe/assets/document.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/edits/rules.hpp"
#include "troupe/editor/model/text/value_writer.hpp"
#include "troupe/editor/model/text/values.hpp"
#include "troupe/reflect/type_registry.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

namespace troupe::editor::model {
namespace {

/// A value is written a field or key at a time. This ends the attempt for a type that never reads as it writes.
constexpr int most_rounds = 4'096;

constexpr std::array<std::string_view, 6> entity_field_order{"version",  "name",       "prefab",
                                                             "category", "components", "children"};

bool is_unusable(const Object& component, const ReadProblems& problems) {
    return has_bad_value(problems) ||
           (component.type().id == typeid(Transform) && !is_finite(*static_cast<const Transform*>(component.data())));
}

std::string& name_in(Object& node) {
    return static_cast<Node*>(node.data())->name;
}

} // namespace

EntityText::EntityText(const SceneDocument& document, const Item& item, const TypeRegistry& types,
                       Interpreter& interpreter)
    : item_(item), types_(types), interpreter_(interpreter), text_(document.own_text(item)) {
    if (document.is_prefab_root(item)) default_name_ = stem_of(document.name);
}

Outcome<Pieces> EntityText::finish() {
    if (const Diagnostic* error = text_.error()) return refusal("that cannot be written in a file: " + error->message);
    return with_own_text(item_.pieces, text_);
}

const ron::Value* EntityText::components() {
    const ron::Value* field = text_.root().find("components");
    return field != nullptr && is_keyed(without_some(*field)) ? &without_some(*field) : nullptr;
}

std::vector<std::size_t> EntityText::mentions(const TypeInfo& type) {
    std::vector<std::size_t> indices;
    const ron::Value* all = components();
    for (std::size_t index = 0; all != nullptr && index < all->entries().size(); ++index) {
        const ron::Value& key = all->entries()[index].key;
        if (key.kind() != ron::Kind::Bytes && types_.find(key.text()) == &type) indices.push_back(index);
    }
    return indices;
}

std::string_view EntityText::field_text(std::string_view key) {
    const ron::Value* field = text_.root().find(key);
    return field != nullptr ? without_some(*field).as_string().value_or("") : "";
}

std::optional<Object> EntityText::inherited(const TypeInfo& type) {
    const std::string_view prefab = field_text("prefab");
    const std::shared_ptr<const detail::Blueprint> base =
        prefab.empty() ? nullptr : interpreter_.prefab(prefab).value_or(nullptr);
    std::optional<Object> component;
    if (const void* held = base ? component_in(*base, type) : nullptr) component.emplace(type, held);
    if (!component && is_on_every_entity(type)) component.emplace(type);
    if (type.id != typeid(Node)) return component;
    for (const std::string_view name : {base ? "" : prefab, std::string_view{default_name_}, field_text("name")}) {
        if (!name.empty()) name_in(*component) = name;
    }
    return component;
}

std::optional<Object> EntityText::merged(const TypeInfo& type, std::span<const std::size_t> indices) {
    std::optional<Object> component = inherited(type);
    for (const std::size_t index : indices) {
        if (mention(index).kind() == ron::Kind::None) {
            if (!is_on_every_entity(type)) component.reset();
            continue;
        }
        Object next = component.value_or(Object{type});
        if (!is_unusable(next, type.read(next.data(), mention(index)))) component = std::move(next);
    }
    return component;
}

Object EntityText::read(const TypeInfo& type) {
    const std::vector<std::size_t> indices = mentions(type);
    if (indices.empty()) return inherited(type).value_or(Object{type});
    Object component = merged(type, std::span{indices}.first(indices.size() - 1)).value_or(Object{type});
    const ron::Value& last = mention(indices.back());
    if (last.kind() != ron::Kind::None) std::ignore = type.read(component.data(), last);
    return component;
}

bool EntityText::gives(const TypeInfo& type, std::string_view path) {
    if (type.id == typeid(Node) && path == "name" && !field_text("name").empty()) return true;
    return std::ranges::any_of(mentions(type),
                               [&](std::size_t index) { return follow_path(mention(index), path).has_value(); });
}

bool EntityText::is_removed(const TypeInfo& type) {
    const std::vector<std::size_t> indices = mentions(type);
    return !indices.empty() && mention(indices.back()).kind() == ron::Kind::None;
}

Outcome<> EntityText::write(const Object& wanted) {
    const TypeInfo& type = wanted.type();
    if (type.id == typeid(Node)) {
        const std::string& name = static_cast<const Node*>(wanted.data())->name;
        const auto gives_name = [&](std::size_t index) { return follow_path(mention(index), "name").has_value(); };
        Object now = read(type);
        if (name != name_in(now) && !name.empty() && std::ranges::none_of(mentions(type), gives_name)) {
            set_field("name", name);
        }
    }
    for (int round = 0; round < most_rounds && text_.error() == nullptr; ++round) {
        std::vector<std::size_t> indices = mentions(type);
        if (indices.empty()) {
            const std::optional<Object> base = inherited(type);
            if (base && is_alike(type, base->data(), wanted.data())) break;
            const bool writes_points = text_.style().writes_points;
            const ron::Value value = difference(type, base ? base->data() : nullptr, wanted.data(), writes_points);
            if (Outcome<> added = add_mention(type, value); !added) return added;
            continue;
        }
        const std::size_t last = indices.back();
        indices.pop_back();
        if (mention(last).kind() == ron::Kind::None) {
            text_.erase(*components(), last);
            drop_empty_components();
            continue;
        }
        const std::optional<Object> base = merged(type, indices);
        if (!approach(text_, mention(last), type, base ? base->data() : nullptr, wanted.data())) break;
    }
    return check_written(wanted);
}

Outcome<> EntityText::check_written(const Object& wanted) {
    const TypeInfo& type = wanted.type();
    const std::vector<std::size_t> indices = mentions(type);
    if (!indices.empty()) {
        for (const ReadProblem& problem : type.read(Object{type}.data(), mention(indices.back()))) {
            if (problem.kind != ReadProblem::Kind::BadValue) continue;
            return refusal(std::format("the file has a bad value in this `{}`: {}", type.name, problem.message),
                           "set or revert that field first, or mend it in the file");
        }
    }
    const std::optional<Object> result = merged(type, indices);
    if (result && is_alike(type, result->data(), wanted.data())) return {};
    return refusal(std::format("a file cannot give `{}` that value", type.name));
}

Outcome<> EntityText::remove(const TypeInfo& type) {
    if (is_on_every_entity(type)) return refusal(std::format("every entity has a `{}`", type.name));
    if (!inherited(type)) {
        erase_mentions(type);
        return {};
    }
    erase_mentions(type, 1);
    const std::vector<std::size_t> indices = mentions(type);
    if (indices.empty()) return add_mention(type, ron::Value::none());
    text_.replace(mention(indices.front()), ron::Value::none());
    return {};
}

Outcome<> EntityText::revert(const TypeInfo& type, std::string_view path) {
    if (path.empty()) {
        const std::vector<std::size_t> indices = mentions(type);
        const bool is_own = !inherited(type) && !indices.empty() && !is_removed(type);
        erase_mentions(type, is_own ? 1 : 0);
        const Object fresh{type};
        if (is_own) text_.replace(mention(indices.front()), difference(type, nullptr, fresh.data(), false));
        return {};
    }
    if (type.id == typeid(Node) && path == "name") erase_field("name");
    bool is_erased = false;
    while (erase_key(type, path)) is_erased = true;
    if (is_erased) drop_empty_groups(type, path);

    // One number of a vector cannot be left out, and a list or a plain map hides all of the prefab's.
    const Object base = inherited(type).value_or(Object{type});
    const std::expected<ron::Value, ReadProblem> value = type.get(base.data(), path);
    Object wanted = read(type);
    if (!value || (is_erased ? type.get(wanted.data(), path).has_value() : !gives(type, path))) return {};
    return set_in(wanted, path, *value).and_then([&] { return write(wanted); });
}

void EntityText::drop_if_needless(const TypeInfo& type, const FieldInfo& field) {
    const std::vector<std::size_t> indices = mentions(type);
    if (indices.size() != 1) return;
    const ron::Value& written = unwrapped(mention(indices.front()));
    const std::optional<std::size_t> index = index_of_key(written, field.name);
    if (!index || text_.may_have_comment(written)) return;

    std::vector<ron::Entry> others{written.entries().begin(), written.entries().end()};
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(*index));
    Object without = inherited(type).value_or(Object{type});
    std::ignore = type.read(without.data(), ron::Value::map(std::move(others)));
    if (!is_alike(type, without.data(), read(type).data())) return;
    text_.erase(written, *index);
    drop_empty_groups(type, field.name);
}

void EntityText::insert_field(std::string_view key, const ron::Value& value, Layout layout) {
    const ron::Value& fields = text_.root();
    std::size_t place = 0;
    for (const std::string_view earlier : entity_field_order) {
        if (earlier == key) break;
        if (const std::optional<std::size_t> index = index_of_key(fields, earlier)) place = std::max(place, *index + 1);
    }
    text_.insert(fields, place, key, value, layout);
}

void EntityText::set_field(std::string_view key, std::string_view text) {
    const ron::Value* field = text_.root().find(key);
    if (field == nullptr) return insert_field(key, ron::Value::string(text), Layout::OneLine);
    if (without_some(*field).as_string() != text) text_.replace(without_some(*field), ron::Value::string(text));
}

void EntityText::erase_field(std::string_view key) {
    while (const std::optional<std::size_t> index = index_of_key(text_.root(), key)) text_.erase(text_.root(), *index);
}

Outcome<> EntityText::add_mention(const TypeInfo& type, const ron::Value& value) {
    if (const ron::Value* all = components()) {
        const auto is_basic = [&](const ron::Entry& entry) {
            const TypeInfo* other = types_.find(entry.key.text());
            return other != nullptr && is_on_every_entity(*other);
        };
        const auto basics = std::ranges::find_if_not(all->entries(), is_basic) - all->entries().begin();
        text_.insert(*all, is_on_every_entity(type) ? basics : std::ssize(all->entries()), type.name, value);
        return {};
    }
    const ron::Value map = ron::Value::map({{ron::Value::string(type.name), value}});
    if (const ron::Value* field = text_.root().find("components"); field == nullptr) {
        insert_field("components", map, Layout::Tall);
    } else if (field->kind() == ron::Kind::None) {
        text_.replace(*field, map);
    } else {
        return refusal("the file gives this entity `components` that are not a map", "mend them in the file");
    }
    return {};
}

void EntityText::erase_mentions(const TypeInfo& type, std::size_t kept) {
    const std::vector<std::size_t> indices = mentions(type);
    if (indices.size() <= kept) return;
    for (const std::size_t index : indices | std::views::drop(kept) | std::views::reverse) {
        text_.erase(*components(), index);
    }
    drop_empty_components();
}

bool EntityText::erase_key(const TypeInfo& type, std::string_view path) {
    for (const std::size_t index : mentions(type)) {
        const std::optional<std::vector<PathStep>> steps = follow_path(mention(index), path);
        if (!steps || !is_keyed(*steps->back().group)) continue;
        text_.erase(*steps->back().group, steps->back().index);
        return true;
    }
    return false;
}

void EntityText::drop_empty_groups(const TypeInfo& type, std::string_view path) {
    const auto is_empty = [&](const ron::Value& value) {
        return is_keyed(unwrapped(value)) && unwrapped(value).entries().empty() && !text_.may_have_comment(value);
    };
    const std::vector<std::size_t> indices = mentions(type);
    if (indices.size() != 1) return;
    const std::size_t dot = path.rfind('.');
    if (dot == std::string_view::npos) {
        if (is_empty(mention(indices.front())) && inherited(type)) erase_mentions(type);
        return;
    }
    path = path.substr(0, dot);
    const std::optional<std::vector<PathStep>> steps = follow_path(mention(indices.front()), path);
    if (!steps || !is_keyed(*steps->back().group) || !is_empty(steps->back().value())) return;

    // An empty group is not always idle: it may choose a variant, or hide the prefab's map.
    const Object before = read(type);
    RonText::Options options{.style = text_.style(), .margin = std::string{item_.margin()}, .mark = text_.mark()};
    RonText untouched{text_.text(), std::move(options)};
    erase_key(type, path);
    if (is_alike(type, before.data(), read(type).data())) return drop_empty_groups(type, path);
    text_ = std::move(untouched);
}

void EntityText::drop_empty_components() {
    const ron::Value* all = components();
    const ron::Value& fields = text_.root();
    const auto key_of = [](const ron::Entry& entry) { return entry.key.text(); };
    if (all == nullptr || !all->entries().empty() || text_.may_have_comment(*all)) return;
    // An earlier field of the same name would come to life.
    if (std::ranges::count(fields.entries(), "components", key_of) == 1) erase_field("components");
}

} // namespace troupe::editor::model
