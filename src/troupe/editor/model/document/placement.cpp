#include "troupe/editor/model/document/placement.hpp"

#include "troupe/editor/model/document/split.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/text/blanks.hpp"
#include "troupe/editor/model/text/values.hpp"

#include <algorithm>
#include <format>

namespace troupe::editor::model {
namespace {

constexpr auto tidying = Transaction::Reason::Tidying;

Item* item_before(Slot slot) {
    return slot.before != nullptr ? slot.before->previous : slot.parent->last;
}

bool ends_line(const Item& item) {
    return item.kind == ItemKind::Remark || item.pieces.trail.ends_with('\n');
}

void set_lead(Transaction& transaction, Item& item, std::string lead) {
    Pieces pieces = item.pieces;
    pieces.lead = std::move(lead);
    transaction.rewrite(item, std::move(pieces), tidying);
}

/// Gives an item with no children a list whose items will have lines to themselves.
Outcome<> open_list(Transaction& transaction, Item& item) {
    const SceneDocument& document = transaction.document();
    Pieces pieces = item.pieces;
    if (!pieces.has_list()) {
        const std::string_view key = list_key(item.kind);
        RonText text = document.own_text(item);
        const ron::Value& fields = text.root();
        if (const ron::Value* field = fields.find(key); field == nullptr) {
            text.insert(fields, fields.entries().size(), key, ron::Value::list({}));
        } else if (field->kind() == ron::Kind::None) {
            text.replace(*field, ron::Value::list({}));
        } else {
            return refusal(std::format("the file gives a `{}` here that is not a list", key), "mend it in the file");
        }
        const std::size_t inside = text.inside_of(*text.root().find(key));
        pieces.head = text.text().substr(0, inside);
        pieces.tail = text.text().substr(inside);
        pieces.list_nesting = 2;
    }
    if (!pieces.head.ends_with('\n')) {
        const std::string margin{indentation_at(pieces.head, pieces.head.size(), item.margin())};
        pieces.head += document.style.line_end;
        pieces.tail = margin + std::string{without_leading_space(pieces.tail)};
    }
    transaction.rewrite(item, std::move(pieces), tidying);
    return {};
}

std::string margin_for(Slot slot, const TextStyle& style) {
    if (!slot.is_on_own_line()) return std::string{slot.parent->list_margin()};
    for (const Item* neighbour : {slot.before, item_before(slot)}) {
        if (neighbour != nullptr && neighbour->is_entity() && neighbour->starts_line()) {
            return std::string{neighbour->margin()};
        }
    }
    return std::string{slot.parent->list_margin()} + style.indent;
}

/// All but the item's lead, which the caller has seen to.
void shift_lines(Transaction& transaction, Item& item, Pieces pieces, const Shift& shift) {
    if (shift.from != shift.to) {
        // Indenting such a string would change it.
        if (item.kind != ItemKind::Remark && !transaction.document().own_text(item).has_string_of_several_lines()) {
            const bool tail_starts_line = item.last != nullptr ? ends_line(*item.last) : pieces.head.ends_with('\n');
            pieces.head = shift.apply(pieces.head, false);
            pieces.tail = shift.apply(pieces.tail, tail_starts_line);
        }
        for (Item* child = item.first; child != nullptr; child = child->next) {
            Pieces inner = child->pieces;
            inner.lead = shift.apply(inner.lead, child->starts_line(), child->kind != ItemKind::Remark);
            shift_lines(transaction, *child, std::move(inner), shift);
        }
    }
    transaction.rewrite(item, std::move(pieces), tidying);
}

} // namespace

bool Slot::is_on_own_line() const {
    if (parent->first == nullptr) return true;
    const Item* previous = item_before(*this);
    return previous != nullptr ? ends_line(*previous) : parent->pieces.head.ends_with('\n');
}

Outcome<> put_in(Transaction& transaction, Item& item, std::string_view margin, Slot slot) {
    if (slot.parent->first == nullptr) {
        if (Outcome<> opened = open_list(transaction, *slot.parent); !opened) return opened;
    }
    const TextStyle& style = transaction.document().style;
    const Shift shift{std::string{margin}, margin_for(slot, style)};
    const Item* previous = item_before(slot);
    Pieces pieces = item.pieces;
    const std::string comments = shift.apply(without_leading_space(pieces.lead), false, true);
    if (slot.is_on_own_line()) {
        const bool is_spaced =
            previous != nullptr && previous->is_entity() && previous->pieces.lead.starts_with(style.line_end);
        pieces.lead = (is_spaced ? style.line_end : "") + shift.to + comments;
        if (!std::exchange(pieces.has_comma, true)) pieces.trail.insert(0, ",");
        if (!pieces.trail.ends_with('\n')) pieces.trail += style.line_end;
    } else {
        pieces.lead = (previous != nullptr ? " " : "") + comments;
        if (!has_comment(pieces.trail)) {
            pieces.trail.clear();
            pieces.has_comma = false;
        }
        if (slot.before != nullptr && slot.before->pieces.lead.empty()) set_lead(transaction, *slot.before, " ");
    }
    shift_lines(transaction, item, std::move(pieces), shift);
    transaction.move(item, slot.parent, slot.before);
    return {};
}

void take_out(Transaction& transaction, Item& item) {
    const bool starts_line = item.starts_line();
    if (item.next != nullptr && (starts_line ? !ends_line(item) : item.previous == nullptr)) {
        // The next item takes its place on the line.
        const std::string_view space = starts_line ? item.margin() : "";
        set_lead(transaction, *item.next, std::string{space}.append(without_leading_space(item.next->pieces.lead)));
    } else if (item.previous != nullptr && !starts_line) {
        // The item before it ends the line, or the list, as it did.
        Pieces pieces = item.previous->pieces;
        if (item.next == nullptr && !item.pieces.has_comma && pieces.trail == ",") {
            pieces.trail.clear();
            pieces.has_comma = false;
        }
        if (ends_line(item)) pieces.trail += transaction.document().style.line_end;
        transaction.rewrite(*item.previous, std::move(pieces), tidying);
    }
    transaction.move(item, nullptr, nullptr);
}

void drop_empty_list(Transaction& transaction, Item& item) {
    if (!item.is_entity() || item.first != nullptr || !item.pieces.has_list()) return;
    const std::string_view key = list_key(item.kind);
    RonText text = transaction.document().own_text(item);
    const ron::Value& fields = text.root();
    // An earlier list of the same name would come to life.
    const auto lists =
        std::ranges::count(fields.entries(), key, [](const ron::Entry& entry) { return entry.key.text(); });
    if (lists != 1 || text.may_have_comment(*fields.find(key))) return;
    text.erase(fields, *index_of_key(fields, key));
    transaction.rewrite(item, with_own_text(item.pieces, text), tidying);
}

std::string unindented_text(const SceneDocument& document, const Item& item, bool with_comments) {
    const Shift shift{std::string{item.margin()}, {}};
    RonText own{document.text_of(item), {}};
    std::string text = own.has_string_of_several_lines() ? own.text() : shift.apply(own.text(), false);
    if (!with_comments) return text;
    const Pieces& pieces = item.pieces;
    text.insert(0, shift.apply(without_leading_space(pieces.lead), false, true));
    text.append(pieces.has_comma ? "" : ",").append(pieces.trail);
    return text.ends_with('\n') ? text : text + document.style.line_end;
}

} // namespace troupe::editor::model
