#pragma once

// Puts items into lists and takes them out, leaving the text as a person would.

#include "troupe/editor/model/document/transaction.hpp"

namespace troupe::editor::model {

/// A place in a document.
struct Slot {
    Item* parent = nullptr;
    /// Null for the end of the list.
    Item* before = nullptr;

    /// Whether an item put here gets lines to itself.
    [[nodiscard]] bool is_on_own_line() const;
};

/// `item` is out of the tree, and its lines are indented for `margin`.
[[nodiscard]] Outcome<> put_in(Transaction& transaction, Item& item, std::string_view margin, Slot slot);
void take_out(Transaction& transaction, Item& item);
/// Drops the item's list of children if nothing is left in it.
void drop_empty_list(Transaction& transaction, Item& item);

/// An item with its comments, as an item of a list that is not indented.
[[nodiscard]] std::string unindented_text(const SceneDocument& document, const Item& item, bool with_comments);

} // namespace troupe::editor::model
