#pragma once

#include "troupe/editor/model/document/interpreter.hpp"
#include "troupe/reflect/object.hpp"

#include <optional>

namespace troupe::editor::model {

/// Edits a copy of one entity's own text. After a failure the copy is of no use.
class EntityText {
public:
    EntityText(const SceneDocument& document, const Item& item, const TypeRegistry& types, Interpreter& interpreter);

    /// The item's pieces, with the edits.
    [[nodiscard]] Outcome<Pieces> finish();

    /// What the text says of a component, on top of the prefab's or a default. Only what is bad in it is left out,
    /// where loading would skip it all.
    [[nodiscard]] Object read(const TypeInfo& type);
    [[nodiscard]] bool gives(const TypeInfo& type, std::string_view path);
    /// Whether its last word on the component is `None`.
    [[nodiscard]] bool is_removed(const TypeInfo& type);

    /// Adds the component if need be.
    Outcome<> write(const Object& wanted);
    Outcome<> remove(const TypeInfo& type);
    Outcome<> revert(const TypeInfo& type, std::string_view path);
    /// Drops a field that says only what would hold without it.
    void drop_if_needless(const TypeInfo& type, const FieldInfo& field);

    /// For the entity's own fields, such as `name`.
    void set_field(std::string_view key, std::string_view text);
    void erase_field(std::string_view key);

private:
    /// Null if it has none that is a map or struct.
    [[nodiscard]] const ron::Value* components();
    /// The indices in `components()` of those that name the type. Loading merges them in order.
    [[nodiscard]] std::vector<std::size_t> mentions(const TypeInfo& type);
    [[nodiscard]] const ron::Value& mention(std::size_t index) { return components()->entries()[index].value; }
    [[nodiscard]] std::string_view field_text(std::string_view key);
    /// What the entity has before the text's components apply.
    [[nodiscard]] std::optional<Object> inherited(const TypeInfo& type);
    /// What it has after these mentions.
    [[nodiscard]] std::optional<Object> merged(const TypeInfo& type, std::span<const std::size_t> indices);
    [[nodiscard]] Outcome<> check_written(const Object& wanted);

    void insert_field(std::string_view key, const ron::Value& value, Layout layout);
    Outcome<> add_mention(const TypeInfo& type, const ron::Value& value);
    void erase_mentions(const TypeInfo& type, std::size_t kept = 0);
    /// False if no mention has that key.
    bool erase_key(const TypeInfo& type, std::string_view path);
    /// Drops the groups around `path` that have become empty and mean nothing.
    void drop_empty_groups(const TypeInfo& type, std::string_view path);
    void drop_empty_components();

    const Item& item_;
    const TypeRegistry& types_;
    Interpreter& interpreter_;
    RonText text_;
    /// For the root of a prefab file, the file's stem.
    std::string default_name_;
};

} // namespace troupe::editor::model
