#pragma once

#include "troupe/editor/model/document/scene_document.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace troupe::editor::model {

/// What it takes to put one item back as it was: its pieces, or its place.
struct DocumentChange {
    enum class Reason : std::uint8_t {
        /// Only to keep the text tidy around another item.
        Tidying,
        /// To give fields new values, and nothing else.
        Values,
        Other,
    };

    Item* item = nullptr;
    Reason reason = Reason::Other;
    /// Null for a move.
    std::unique_ptr<Pieces> pieces;
    Item* parent = nullptr;
    Item* before = nullptr;

    void flip(SceneDocument& document);
};

/// Changes a document, and records how to take that back.
class Transaction {
public:
    using Reason = DocumentChange::Reason;

    explicit Transaction(SceneDocument& document) : document_(document) {}

    [[nodiscard]] SceneDocument& document() { return document_; }

    void rewrite(Item& item, Pieces pieces, Reason reason = Reason::Other);
    /// As `SceneDocument::move`; the text is not fitted to its new place.
    void move(Item& item, Item* parent, Item* before);

    void roll_back();
    [[nodiscard]] std::vector<DocumentChange> take_changes() { return std::move(changes_); }

private:
    SceneDocument& document_;
    std::vector<DocumentChange> changes_;
};

} // namespace troupe::editor::model
