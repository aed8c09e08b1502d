#include "troupe/editor/model/document/scene_document.hpp"

#include "troupe/assets/asset_database.hpp"
#include "troupe/base/text.hpp"
#include "troupe/editor/model/text/blanks.hpp"

#include <algorithm>

namespace troupe::editor::model {
namespace {

/// Gives `put` the bytes of an item in order, and tells `reach` as its head and then its tail comes. The recursion is
/// as deep as a file may nest.
template <class Put, class Reach>
void emit(const Item& item, const Put& put, const Reach& reach) {
    reach(item, &SceneDocument::Location::head);
    put(item.pieces.head);
    for (const Item* child = item.first; child != nullptr; child = child->next) {
        put(child->pieces.lead);
        emit(*child, put, reach);
        if (!child->pieces.has_comma && child->next != nullptr && child->kind != ItemKind::Remark) put(",");
        put(child->pieces.trail);
    }
    reach(item, &SceneDocument::Location::tail);
    put(item.pieces.tail);
}

void link(Item& item, Item& parent, Item* before) {
    item.parent = &parent;
    item.next = before;
    item.previous = std::exchange(before != nullptr ? before->previous : parent.last, &item);
    (item.previous != nullptr ? item.previous->next : parent.first) = &item;
}

void unlink(Item& item) {
    (item.previous != nullptr ? item.previous->next : item.parent->first) = item.next;
    (item.next != nullptr ? item.next->previous : item.parent->last) = item.previous;
    item.parent = item.previous = item.next = nullptr;
}

} // namespace

bool Item::starts_line() const {
    if (parent == nullptr) return false;
    if (previous == nullptr) return parent->pieces.head.ends_with('\n');
    return previous->kind == ItemKind::Remark || previous->pieces.trail.ends_with('\n');
}

std::string_view Item::margin() const {
    if (parent == nullptr) return {};
    const std::string_view lead = pieces.lead;
    if (lead.contains('\n')) return indentation_at(lead, lead.size(), {});
    return starts_line() ? lead.substr(0, lead.find_first_not_of(" \t")) : parent->list_margin();
}

std::string_view Item::list_margin() const {
    return pieces.head.empty() ? margin() : indentation_at(pieces.head, pieces.head.size() - 1, margin());
}

Item* Item::next_under(const Item& root) const {
    if (first != nullptr) return first;
    const Item* finished = this;
    while (finished != &root && finished->next == nullptr) finished = finished->parent;
    return finished == &root ? nullptr : finished->next;
}

SceneDocument::SceneDocument(std::string path, std::uint64_t first_id) : name(std::move(path)), first_id_(first_id) {
    make({.kind = ItemKind::Top});
}

bool SceneDocument::is_prefab() const {
    return kind_of(name) == AssetKind::Prefab;
}

bool SceneDocument::contains(const Item& item) const {
    const Item* above = &item;
    while (above->parent != nullptr) above = above->parent;
    return above == &top();
}

Item* SceneDocument::find(Entity entity) {
    const std::uint64_t index = entity.id - first_id_;
    return index < items_.size() && items_[index].is_entity() && contains(items_[index]) ? &items_[index] : nullptr;
}

std::string SceneDocument::text() const {
    std::string whole = text_of(top());
    if (ends_lines_with_return) std::ranges::replace(whole, '\n', '\r');
    return whole;
}

std::string SceneDocument::text_of(const Item& item) const {
    std::string text;
    emit(item, [&](std::string_view piece) { text += piece; }, [](const Item& /*item*/, auto /*part*/) {});
    return text;
}

SceneDocument::Location SceneDocument::location_of(const Item& item) {
    if (std::exchange(located_revision_, revision_) != revision_) {
        locations_.resize(items_.size());
        Position at;
        const auto advance = [&](std::string_view piece) {
            if (const auto lines = static_cast<std::uint32_t>(std::ranges::count(piece, '\n')))
                at = {at.line + lines, 1};
            at.column += static_cast<std::uint32_t>(count_code_points(piece.substr(piece.rfind('\n') + 1)));
        };
        emit(top(), advance, [&](const Item& reached, auto part) { locations_[reached.id.id - first_id_].*part = at; });
    }
    return locations_[item.id.id - first_id_];
}

RonText SceneDocument::own_text(const Item& item) const {
    const Pieces& pieces = item.pieces;
    return {pieces.head + pieces.tail,
            {.style = style,
             .margin = std::string{item.margin()},
             .mark = pieces.has_list() ? pieces.head.size() : RonText::no_mark}};
}

Item& SceneDocument::make(Draft draft) {
    Item& item = items_.emplace_back(draft.kind, Entity{next_id()}, std::move(draft.pieces));
    for (Draft& child : draft.children) link(make(std::move(child)), item, nullptr);
    return item;
}

void SceneDocument::note(Item& item, bool& flag) {
    if (!item.is_rewritten && !item.is_moved) changed_.push_back(&item);
    flag = true;
}

void SceneDocument::touch(Item& item) {
    note(item, item.is_rewritten);
}

void SceneDocument::swap_pieces(Item& item, Pieces& pieces) {
    if (item.pieces.head != pieces.head || item.pieces.tail != pieces.tail) touch(item);
    std::swap(item.pieces, pieces);
    ++revision_;
}

void SceneDocument::move(Item& item, Item* parent, Item* before) {
    if (item.parent != nullptr) unlink(item);
    if (parent != nullptr) link(item, *parent, before);
    note(item, item.is_moved);
    ++revision_;
}

Draft draft_of(const Item& item) {
    Draft draft{item.kind, item.pieces};
    for (const Item* child = item.first; child != nullptr; child = child->next)
        draft.children.push_back(draft_of(*child));
    return draft;
}

Pieces with_own_text(Pieces pieces, const RonText& text) {
    const std::size_t split = std::min(text.mark(), text.text().size());
    pieces.head = text.text().substr(0, split);
    pieces.tail = text.text().substr(split);
    return pieces;
}

} // namespace troupe::editor::model
