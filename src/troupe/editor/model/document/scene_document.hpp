#pragma once

#include "troupe/base/limits.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/editor/model/scene_edits.hpp"
#include "troupe/editor/model/text/ron_text.hpp"

#include <cstdint>
#include <deque>
#include <string>
#include <utility>
#include <vector>

namespace troupe::editor::model {

/// The bytes of a file that are one item's own. In the file they stand as lead, head, children, tail, trail. No piece
/// ends within a comment, so items can be put side by side in any order.
struct Pieces {
    /// Indentation, and the comments just above it.
    std::string lead;
    /// Up to its first child; all of it, if it has no list of children. With `tail` it is a RON value.
    std::string head;
    std::string tail;
    /// Its comma, and the rest of its last line if nothing else is on that.
    std::string trail;
    /// Without one, it is given one for as long as another item follows it.
    bool has_comma = false;
    /// How many brackets its children are inside, of its own.
    std::uint8_t list_nesting = 0;

    [[nodiscard]] bool has_list() const { return !tail.empty(); }
    bool operator==(const Pieces&) const = default;
};

enum class ItemKind : std::uint8_t {
    /// The file itself.
    Top,
    Entity,
    /// A value that stands where an entity should.
    Stray,
    /// Comments that a blank line sets apart from the next entity. It has only a lead.
    Remark,
};

/// A file's items, apart from any document.
struct Draft {
    ItemKind kind = ItemKind::Entity;
    Pieces pieces;
    std::vector<Draft> children;
};

struct Item {
    ItemKind kind = ItemKind::Entity;
    /// In the editor's world.
    Entity id;
    Pieces pieces;
    /// Null for one that has been taken out.
    Item* parent = nullptr;
    Item* previous = nullptr;
    Item* next = nullptr;
    Item* first = nullptr;
    Item* last = nullptr;

    /// What has happened since the world last followed.
    bool is_rewritten = false;
    bool is_moved = false;
    /// What the world found in it then.
    bool has_problems = false;
    bool has_prefab = false;
    bool lacks_prefab = false;

    [[nodiscard]] bool is_entity() const { return kind == ItemKind::Entity; }
    /// Whether nothing but its lead stands before it on its line.
    [[nodiscard]] bool starts_line() const;
    /// The indentation of the line on which it starts, and of that on which its list of children does.
    [[nodiscard]] std::string_view margin() const;
    [[nodiscard]] std::string_view list_margin() const;
    /// The next in file order, among the descendants of `root`.
    [[nodiscard]] Item* next_under(const Item& root) const;
};

/// A scene or prefab file, as a tree of its own text. Items last as long as it does, in the tree or out of it.
class SceneDocument {
public:
    /// Where an item's head starts, and where its tail does.
    struct Location {
        Position head;
        Position tail;
    };

    /// It starts with no text. Its entities take ids from `first_id` up.
    SceneDocument(std::string name, std::uint64_t first_id);
    SceneDocument(const SceneDocument&) = delete;
    SceneDocument& operator=(const SceneDocument&) = delete;

    /// Its path, which tells a prefab from a scene.
    std::string name;
    TextStyle style;
    /// Whether the file's lines end in CR alone. The pieces then have LF.
    bool ends_lines_with_return = false;

    [[nodiscard]] bool is_prefab() const;
    [[nodiscard]] Item& top() { return items_.front(); }
    [[nodiscard]] const Item& top() const { return items_.front(); }
    /// The one entity of a prefab file that has no parent.
    [[nodiscard]] bool is_prefab_root(const Item& item) const { return item.parent == &top() && is_prefab(); }
    [[nodiscard]] bool contains(const Item& item) const;
    /// Null unless it is an entity in the tree.
    [[nodiscard]] Item* find(Entity entity);
    [[nodiscard]] std::deque<Item>& all_items() { return items_; }
    [[nodiscard]] std::uint64_t next_id() const { return first_id_ + items_.size(); }
    /// Rises with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] std::string text() const;
    /// From the start of its head to the end of its tail.
    [[nodiscard]] std::string text_of(const Item& item) const;
    [[nodiscard]] Location location_of(const Item& item);
    /// An item's head and tail, to edit, with the mark between them.
    [[nodiscard]] RonText own_text(const Item& item) const;

    /// Makes items that are not in the tree yet.
    Item& make(Draft draft);
    /// Gives the item `pieces`, and leaves its own there.
    void swap_pieces(Item& item, Pieces& pieces);
    /// A null parent takes it out of the tree, and a null `before` puts it last.
    void move(Item& item, Item* parent, Item* before);
    /// Makes the world look at the item again.
    void touch(Item& item);
    /// The items that are rewritten or moved. The caller clears those flags.
    [[nodiscard]] std::vector<Item*> take_changed() { return std::exchange(changed_, {}); }

private:
    void note(Item& item, bool& flag);

    std::uint64_t first_id_;
    /// An item's index gives its id.
    std::deque<Item> items_;
    std::vector<Item*> changed_;
    std::uint64_t revision_ = 1;
    /// By index, as of `located_revision_`.
    std::vector<Location> locations_;
    std::uint64_t located_revision_ = 0;
};

[[nodiscard]] Draft draft_of(const Item& item);
/// `pieces` with the head and tail of an edited `own_text`.
[[nodiscard]] Pieces with_own_text(Pieces pieces, const RonText& text);

} // namespace troupe::editor::model
