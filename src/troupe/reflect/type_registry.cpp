#include "troupe/reflect/type_registry.hpp"

#include "troupe/base/math.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <stdexcept>
#include <unordered_map>
#include <vector>

namespace troupe {
namespace {

/// What a type of this kind is until it is declared: numbers, strings and containers need no declaration.
TypeKind before_declaration(TypeKind kind) {
    return kind == TypeKind::Struct || kind == TypeKind::Enum ? TypeKind::Undeclared : kind;
}

template <class Member>
void check_member_name(const TypeInfo& type, const std::vector<Member>& members, std::string_view name) {
    if (!ron::is_name(name) || name.contains('.')) {
        throw std::invalid_argument{std::format("`{}` in `{}` is not an identifier", name, type.name)};
    }
    if (std::ranges::contains(members, name, &Member::name)) {
        throw std::invalid_argument{std::format("`{}` declares `{}` twice", type.name, name)};
    }
}

} // namespace

struct TypeRegistry::State {
    struct Slot {
        TypeInfo info;
        /// What `info.kind` goes back to when the declaration is removed.
        TypeKind bare_kind = TypeKind::Undeclared;
    };

    /// Never erased, since fields point to the types that they have.
    std::unordered_map<std::type_index, Slot> types;
    /// The names and aliases of components.
    std::map<std::string, const TypeInfo*, std::less<>> names;
    std::map<std::string, std::string, std::less<>> absent_hints;
    std::vector<const TypeInfo*> components;
    std::vector<Listener> add_listeners;
    std::vector<Listener> remove_listeners;

    void check_free(std::string_view name, const TypeInfo& type) const {
        const auto holder = names.find(name);
        if (holder != names.end() && holder->second != &type) {
            throw std::invalid_argument{std::format("another component is already named `{}`", name)};
        }
    }
};

TypeRegistry::TypeRegistry() : state_(std::make_unique<State>()) {
    describe<Vec3>("Vec3").positional().field<&Vec3::x>("x").field<&Vec3::y>("y").field<&Vec3::z>("z");
    describe<Quat>("Quat").positional().field<&Quat::x>("x").field<&Quat::y>("y").field<&Quat::z>("z").field<&Quat::w>(
        "w");
}

TypeRegistry::~TypeRegistry() = default;

TypeInfo& TypeRegistry::intern(std::type_index id, std::size_t size, std::size_t alignment, TypeKind kind,
                               const detail::TypeOps& ops, const TypeInfo* element) {
    const auto [slot, is_new] = state_->types.try_emplace(id);
    if (is_new) {
        const TypeKind bare = before_declaration(kind);
        slot->second = {{.id = id, .size = size, .alignment = alignment, .kind = bare, .element = element, .ops = ops},
                        bare};
    }
    return slot->second.info;
}

TypeInfo& TypeRegistry::declare(TypeInfo& type, TypeKind kind, std::string_view name, bool component) {
    if (name.empty()) throw std::invalid_argument{"a type needs a name"};
    if (component) state_->check_free(name, type);
    // `name` may be a view of the name that is about to be forgotten.
    std::string kept{name};
    remove(type.id);
    type.kind = kind;
    type.name = std::move(kept);
    type.component = component;
    if (component) {
        state_->names.emplace(type.name, &type);
        state_->components.push_back(&type);
    }
    for (const Listener& listener : state_->add_listeners) listener(type);
    return type;
}

void TypeRegistry::add_alias(TypeInfo& type, std::string_view alias) {
    if (type.component) {
        state_->check_free(alias, type);
        state_->names.emplace(alias, &type);
    }
    type.aliases.emplace_back(alias);
}

void TypeRegistry::add_field(TypeInfo& type, std::string_view name, const TypeInfo& field_type, void* (*address)(void*),
                             FieldOptions options) {
    check_member_name(type, type.fields, name);
    type.fields.push_back({std::string{name}, &field_type, address, options});
}

void TypeRegistry::add_variant(TypeInfo& type, std::string_view name, std::int64_t tag, const TypeInfo* payload) {
    check_member_name(type, type.variants, name);
    type.variants.push_back({std::string{name}, tag, payload});
}

bool TypeRegistry::remove(std::type_index id) {
    const TypeInfo* type = find(id);
    if (type == nullptr) return false;
    for (const Listener& listener : state_->remove_listeners) listener(*type);
    std::erase(state_->components, type);
    std::erase_if(state_->names, [&](const auto& entry) { return entry.second == type; });
    State::Slot& slot = state_->types.at(id);
    slot.info = {.id = id,
                 .size = type->size,
                 .alignment = type->alignment,
                 .kind = slot.bare_kind,
                 .element = type->element,
                 .ops = type->ops};
    return true;
}

bool TypeRegistry::remove(std::string_view component) {
    const TypeInfo* type = find(component);
    return type != nullptr && remove(type->id);
}

const TypeInfo* TypeRegistry::find(std::string_view component) const {
    const auto found = state_->names.find(component);
    return found == state_->names.end() ? nullptr : found->second;
}

const TypeInfo* TypeRegistry::find_ignoring_case(std::string_view component) const {
    if (const TypeInfo* exact = find(component)) return exact;
    const std::string wanted = ascii_lower(component);
    const auto matches = [&](const std::string& name) {
        return name.size() == wanted.size() && ascii_lower(name) == wanted;
    };
    for (const TypeInfo* type : state_->components) {
        if (matches(type->name) || std::ranges::any_of(type->aliases, matches)) return type;
    }
    return nullptr;
}

const TypeInfo* TypeRegistry::find(std::type_index id) const {
    const auto found = state_->types.find(id);
    return found == state_->types.end() || found->second.info.name.empty() ? nullptr : &found->second.info;
}

std::span<const TypeInfo* const> TypeRegistry::components() const {
    return state_->components;
}

std::string TypeRegistry::suggest(std::string_view component) const {
    if (const auto hint = state_->absent_hints.find(component); hint != state_->absent_hints.end()) return hint->second;
    std::vector<std::string_view> names;
    names.reserve(state_->names.size());
    for (const auto& [name, type] : state_->names) names.emplace_back(name);
    return did_you_mean(component, names);
}

void TypeRegistry::explain_absent(std::string_view component, std::string hint) {
    state_->absent_hints.insert_or_assign(std::string{component}, std::move(hint));
}

void TypeRegistry::on_add(Listener listener) {
    state_->add_listeners.push_back(std::move(listener));
}

void TypeRegistry::on_remove(Listener listener) {
    state_->remove_listeners.push_back(std::move(listener));
}

} // namespace troupe
