#pragma once

#include "troupe/reflect/type_info.hpp"
#include "troupe/reflect/type_ops.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>

namespace troupe {

template <class T>
class TypeBuilder;

/// The types of one world, each declared once and from outside:
///
///     types.add<Inventory>("Inventory").field<&Inventory::items>("items").field<&Inventory::slots>("slots");
///
/// Fields may be bools, integers, floats, `std::string`, `Vec3`, `Quat`, `Entity`, `ron::Value`, declared types, and
/// any `std::optional`, `std::array`, `std::vector` or string-keyed map of these. Types may be declared in any order.
class TypeRegistry {
public:
    using Listener = std::function<void(const TypeInfo&)>;

    TypeRegistry();
    ~TypeRegistry();
    TypeRegistry(const TypeRegistry&) = delete;
    TypeRegistry& operator=(const TypeRegistry&) = delete;

    /// Declares a component, replacing any earlier declaration of `T`. Throws `std::invalid_argument` if the name is
    /// empty or belongs to another component.
    template <class T>
    TypeBuilder<T> add(std::string_view name) {
        return {*this, declare(intern<T>(), detail::kind_of<T>(), name, true)};
    }

    /// Declares a struct, enum or custom type that fields may have, but that is not a component.
    template <class T>
    TypeBuilder<T> describe(std::string_view name) {
        return {*this, declare(intern<T>(), detail::kind_of<T>(), name, false)};
    }

    /// Forgets a declaration; false if there was none. Its `TypeInfo` can still copy and destroy what is left.
    bool remove(std::type_index id);
    bool remove(std::string_view component);

    /// The component with this name or alias, or null.
    [[nodiscard]] const TypeInfo* find(std::string_view component) const;
    /// Prefers an exact match, then the component that was added first.
    [[nodiscard]] const TypeInfo* find_ignoring_case(std::string_view component) const;
    /// A type that was added or described, or null.
    [[nodiscard]] const TypeInfo* find(std::type_index id) const;
    template <class T>
    [[nodiscard]] const TypeInfo* find() const {
        return find(typeid(T));
    }

    [[nodiscard]] bool is_registered(std::string_view component) const { return find(component) != nullptr; }
    template <class T>
    [[nodiscard]] bool is_registered() const {
        return find<T>() != nullptr;
    }

    /// In the order added. The view lasts until the next `add` or `remove`.
    [[nodiscard]] std::span<const TypeInfo* const> components() const;
    /// What `explain_absent` gave for the name, else "did you mean `Transform`?" for a misspelt component, or nothing.
    [[nodiscard]] std::string suggest(std::string_view component) const;
    /// Says where a component comes from, for whoever names it while it is not declared.
    void explain_absent(std::string_view component, std::string hint);

    /// Called for each later `add` or `describe`, before the type has its fields.
    void on_add(Listener listener);
    /// Called just before a declaration is removed or replaced.
    void on_remove(Listener listener);

private:
    template <class T>
    friend class TypeBuilder;
    struct State;

    template <class T>
    TypeInfo& intern() {
        constexpr TypeKind kind = detail::kind_of<T>();
        const TypeInfo* element = nullptr;
        if constexpr (kind == TypeKind::Map) {
            element = &intern<typename T::mapped_type>();
        } else if constexpr (kind == TypeKind::Optional || kind == TypeKind::Array || kind == TypeKind::List) {
            element = &intern<typename T::value_type>();
        }
        static constexpr detail::TypeOps ops = detail::ops_of<T>();
        return intern(typeid(T), sizeof(T), alignof(T), kind, ops, element);
    }

    TypeInfo& intern(std::type_index id, std::size_t size, std::size_t alignment, TypeKind kind,
                     const detail::TypeOps& ops, const TypeInfo* element);
    TypeInfo& declare(TypeInfo& type, TypeKind kind, std::string_view name, bool component);
    void add_alias(TypeInfo& type, std::string_view alias);
    static void add_field(TypeInfo& type, std::string_view name, const TypeInfo& field_type, void* (*address)(void*),
                          FieldOptions options);
    static void add_variant(TypeInfo& type, std::string_view name, std::int64_t tag, const TypeInfo* payload);

    std::unique_ptr<State> state_;
};

/// Fills in one declaration. A field, variant or alias whose name is taken throws `std::invalid_argument`.
template <class T>
class TypeBuilder {
public:
    TypeBuilder(TypeRegistry& registry, TypeInfo& type) : registry_(&registry), type_(&type) {}

    template <auto Member>
    TypeBuilder& field(std::string_view name, FieldOptions options = {}) {
        static_assert(detail::kind_of<T>() == TypeKind::Struct, "only a struct has fields");
        using Field = std::remove_reference_t<decltype(std::declval<T&>().*Member)>;
        const auto address = [](void* owner) -> void* { return &(detail::as<T>(owner).*Member); };
        TypeRegistry::add_field(*type_, name, registry_->intern<Field>(), address, options);
        return *this;
    }

    /// Writes the struct as a tuple of its fields. It is read from a tuple or list of them all, or by their names.
    TypeBuilder& positional() {
        type_->positional = true;
        return *this;
    }

    /// Reads and writes the struct as this one member, in place of any fields: `"Scripts": [...]`.
    template <auto Member>
    TypeBuilder& transparent() {
        type_->fields.clear();
        type_->kind = TypeKind::Transparent;
        return field<Member>("value");
    }

    /// Names one value of a C++ enum.
    TypeBuilder& variant(std::string_view name, T value)
        requires std::is_enum_v<T>
    {
        TypeRegistry::add_variant(*type_, name, static_cast<std::int64_t>(value), nullptr);
        return *this;
    }

    /// Names one alternative of a `std::variant`. An empty struct is written `Mesh`; a described one puts its fields
    /// after the name, `Door(locked: true)`, or `Capsule(0.5, 2.0)` if positional; any other type is wrapped,
    /// `Sphere(0.5)`, and so are `Vec3` and `Quat`: `Box((1.0, 2.0, 3.0))`.
    template <class Alternative>
    TypeBuilder& variant(std::string_view name) {
        const auto tag = static_cast<std::int64_t>(T{std::in_place_type<Alternative>}.index());
        TypeRegistry::add_variant(*type_, name, tag,
                                  std::is_empty_v<Alternative> ? nullptr : &registry_->intern<Alternative>());
        return *this;
    }

    /// Gives the type a form of its own. `read(T&, const ron::Value&)` returns `std::expected<void, std::string>`,
    /// whose error is shown at the value; `write(const T&, ron::Visitor&)` gives its visitor exactly one value.
    template <class Read, class Write>
    TypeBuilder& codec(Read read, Write write) {
        type_->kind = TypeKind::Custom;
        type_->hooks.read = [read = std::move(read)](void* self, const ron::Value& value) {
            return read(detail::as<T>(self), value);
        };
        type_->hooks.write = [write = std::move(write)](const void* self, ron::Visitor& visitor) {
            write(detail::as<T>(self), visitor);
        };
        return *this;
    }

    /// Calls `hook(T&, GivenFields given)` after each read of this struct, and each `set` of a path within it.
    template <class Hook>
    TypeBuilder& after_read(Hook hook) {
        type_->hooks.after_read = [hook = std::move(hook)](void* self, GivenFields given) {
            hook(detail::as<T>(self), given);
        };
        return *this;
    }

    TypeBuilder& addable() {
        type_->addable = true;
        return *this;
    }

    /// Another name that files and scripts may use.
    TypeBuilder& alias(std::string_view name) {
        registry_->add_alias(*type_, name);
        return *this;
    }

    [[nodiscard]] const TypeInfo& info() const { return *type_; }

private:
    TypeRegistry* registry_;
    TypeInfo* type_;
};

} // namespace troupe
