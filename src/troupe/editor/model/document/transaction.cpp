#include "troupe/editor/model/document/transaction.hpp"

namespace troupe::editor::model {

void DocumentChange::flip(SceneDocument& document) {
    if (pieces) return document.swap_pieces(*item, *pieces);
    Item* const new_parent = std::exchange(parent, item->parent);
    Item* const new_before = std::exchange(before, item->next);
    document.move(*item, new_parent, new_before);
}

void Transaction::rewrite(Item& item, Pieces pieces, Reason reason) {
    if (pieces == item.pieces) return;
    changes_.emplace_back(&item, reason, std::make_unique<Pieces>(std::move(pieces))).flip(document_);
}

void Transaction::move(Item& item, Item* parent, Item* before) {
    changes_.emplace_back(&item, Reason::Other, nullptr, parent, before).flip(document_);
}

void Transaction::roll_back() {
    for (; !changes_.empty(); changes_.pop_back()) changes_.back().flip(document_);
}

} // namespace troupe::editor::model
