// The edits of `DocumentEdits` that add, remove and move entities.

#include "troupe/editor/model/document/document_edits.hpp"
#include "troupe/editor/model/document/split.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/edits/reparenting.hpp"
#include "troupe/editor/model/edits/rules.hpp"
#include "troupe/editor/model/text/blanks.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <format>
#include <unordered_set>

namespace troupe::editor::model {
namespace {

std::vector<Entity> ids_of(std::span<Item* const> items) {
    std::vector<Entity> ids(items.size());
    std::ranges::transform(items, ids.begin(), &Item::id);
    return ids;
}

Entity entity_or_none(const Item& item) {
    return item.is_entity() ? item.id : Entity{};
}

/// Whether the items stand in a row that ends at the slot.
bool are_at(std::span<Item* const> items, Slot slot) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Item* next = items[index]->next;
        while (next != nullptr && !next->is_entity()) next = next->next;
        if (items[index]->parent != slot.parent ||
            next != (index + 1 < items.size() ? items[index + 1] : slot.before)) {
            return false;
        }
    }
    return true;
}

} // namespace

std::vector<Entity> DocumentEdits::in_file_order(std::span<const Entity> entities) {
    std::vector<Entity> tops = topmost_of(scene(), entities);
    if (tops.size() < 2) return tops;
    const std::unordered_set<Entity> chosen{tops.begin(), tops.end()};
    tops.clear();
    std::vector<Entity> unvisited = children_of({});
    std::ranges::reverse(unvisited);
    while (!unvisited.empty()) {
        const Entity entity = unvisited.back();
        unvisited.pop_back();
        if (chosen.contains(entity)) {
            tops.push_back(entity);
        } else {
            unvisited.append_range(scene().children_of(entity) | std::views::reverse);
        }
    }
    return tops;
}

Outcome<std::vector<Item*>> DocumentEdits::movable(std::span<const Entity> entities) {
    std::vector<Item*> items;
    for (const Entity entity : in_file_order(entities)) {
        const Outcome<Item*> item = editable(entity);
        if (!item) return std::unexpected{item.error()};
        if (document_->is_prefab_root(**item)) return refusal("a prefab has one root, and that stays");
        items.push_back(*item);
    }
    if (items.empty() && !entities.empty()) return entity_is_gone();
    return items;
}

Outcome<Slot> DocumentEdits::slot_at(Place place) {
    if (lock_reason_) return std::unexpected{*lock_reason_};
    Slot slot{&document_->top()};
    if (place.parent) {
        const Outcome<Item*> parent = editable(place.parent);
        if (!parent) return std::unexpected{parent.error()};
        slot.parent = *parent;
    } else if (document_->is_prefab()) {
        return Slot{slot.parent->first};
    }
    if (!place.before) return slot;
    if (!scene().is_alive(place.before) || scene().parent_of(place.before) != place.parent) {
        return refusal("the entity to go before is not a child of that parent");
    }
    // The file's children follow those that the prefab brings.
    slot.before = document_->find(place.before);
    if (slot.before == nullptr) slot.before = slot.parent->first;
    return slot;
}

Outcome<std::vector<Entity>> DocumentEdits::insert(Transaction& transaction, std::string_view scene_text, Slot slot,
                                                   bool names_anew) {
    Outcome<Draft> file = split_file(document_->style.with_line_ends(scene_text), "clipboard", app_.limits());
    if (!file) return refusal(std::move(file.error().message), std::move(file.error().hint));
    SiblingNames names{scene(), children_of(entity_or_none(*slot.parent))};
    std::vector<Entity> inserted;
    for (Draft& draft : file->children) {
        const std::string margin{indentation_at("\n" + draft.pieces.lead, draft.pieces.lead.size() + 1, {})};
        if (draft.kind != ItemKind::Entity) continue;
        Item& item = document_->make(std::move(draft));
        if (Outcome<> put = put_in(transaction, item, margin, slot); !put) return std::unexpected{put.error()};
        inserted.push_back(item.id);

        for (const Item* part = &item; document_->is_prefab() && part != nullptr; part = part->next_under(item)) {
            if (!part->is_entity()) continue;
            const Outcome<> acyclic = check_no_cycle(interpreter_.read(*document_, *part, part->pieces).prefab);
            if (!acyclic) return std::unexpected{acyclic.error()};
        }
        if (!names_anew) continue;
        const std::string name = interpreter_.read(*document_, item, item.pieces).blueprint->node.name;
        // One whose `Node` has a bad value keeps its name.
        if (const std::string unique = names.take(name); unique != name)
            std::ignore = write_name(transaction, item, unique);
    }
    return inserted;
}

Outcome<Entity> DocumentEdits::add(std::string_view prefab, Place place) {
    const Outcome<Slot> slot = slot_at(place);
    if (!slot) return std::unexpected{slot.error()};
    if (const detail::BlueprintResult known = interpreter_.prefab(prefab); !known)
        return std::unexpected{known.error()};
    const Prefab entity{.name = std::string{prefab}, .base = std::string{prefab}};
    const std::string text = document_->style.spell(entity, slot->is_on_own_line() ? Layout::Tall : Layout::OneLine);
    Entity added;
    return transact(std::format("Add {}", prefab),
                    [&](Transaction& transaction) {
                        return insert(transaction, std::format("(entities: [{}])", text), *slot, true)
                            .transform([&](const std::vector<Entity>& inserted) { added = inserted.front(); });
                    })
        .transform([&] { return added; });
}

Outcome<std::vector<Entity>> DocumentEdits::paste(std::string_view text, Place place) {
    const Outcome<Slot> slot = slot_at(place);
    if (!slot) return std::unexpected{slot.error()};
    const Outcome<std::string> scene_text = scene_from_clipboard(text);
    if (!scene_text) return std::unexpected{scene_text.error()};
    std::vector<Entity> pasted;
    return transact(
               "Paste",
               [&](Transaction& transaction) {
                   return insert(transaction, *scene_text, *slot, true).transform([&](std::vector<Entity> inserted) {
                       pasted = std::move(inserted);
                   });
               })
        .transform([&] { return std::move(pasted); });
}

std::string DocumentEdits::copy(std::span<const Entity> entities) {
    write_drags();
    const TextStyle& style = document_->style;
    std::string text;
    for (const Entity entity : in_file_order(entities)) {
        const Item* item = document_->find(entity);
        // The root of a prefab has fields that no other entity may.
        if (item != nullptr && !document_->is_prefab_root(*item)) {
            text += unindented_text(*document_, *item, true);
        } else {
            text += style.spell(describe(scene(), entity), Layout::Tall) + "," + style.line_end;
        }
    }
    return text;
}

Outcome<> DocumentEdits::remove(std::span<const Entity> entities) {
    const Outcome<std::vector<Item*>> items = movable(entities);
    if (!items) return std::unexpected{items.error()};
    return transact(label_for("Delete", scene(), ids_of(*items)), [&](Transaction& transaction) -> Outcome<> {
        for (Item* item : *items) {
            Item& parent = *item->parent;
            take_out(transaction, *item);
            drop_empty_list(transaction, parent);
        }
        return {};
    });
}

Outcome<std::vector<Entity>> DocumentEdits::duplicate(std::span<const Entity> entities) {
    const Outcome<std::vector<Item*>> items = movable(entities);
    if (!items) return std::unexpected{items.error()};
    std::vector<Entity> copies;
    const auto edit = [&](Transaction& transaction) -> Outcome<> {
        std::unordered_map<const Item*, SiblingNames> names_by_parent;
        for (const Item* item : *items) {
            auto names = names_by_parent.find(item->parent);
            if (names == names_by_parent.end()) {
                names = names_by_parent.try_emplace(item->parent, scene(), children_of(entity_or_none(*item->parent)))
                            .first;
            }
            Item& copy = document_->make(draft_of(*item));
            if (Outcome<> put = put_in(transaction, copy, item->margin(), {item->parent, item->next}); !put) return put;
            // One whose `Node` has a bad value keeps its name.
            std::ignore = write_name(transaction, copy, names->second.take(scene().name_of(item->id)));
            copies.push_back(copy.id);
        }
        return {};
    };
    return transact(label_for("Duplicate", scene(), ids_of(*items)), edit).transform([&] { return std::move(copies); });
}

Outcome<> DocumentEdits::reparent(std::span<const Entity> entities, Place place) {
    const Outcome<std::vector<Item*>> items = movable(entities);
    if (!items) return std::unexpected{items.error()};
    Outcome<Slot> slot = slot_at(place);
    if (!slot) return std::unexpected{slot.error()};
    const std::vector<Entity> moving = ids_of(*items);
    const Entity parent = entity_or_none(*slot->parent);
    if (Outcome<> acyclic = check_not_below(scene(), moving, parent); !acyclic) return acyclic;
    const std::unordered_set<const Item*> chosen{items->begin(), items->end()};
    while (slot->before != nullptr && (chosen.contains(slot->before) || !slot->before->is_entity())) {
        slot->before = slot->before->next;
    }
    if (are_at(*items, *slot)) return {};

    return transact(label_for("Move", scene(), moving), [&](Transaction& transaction) -> Outcome<> {
        for (Item* item : *items) {
            Item& old_parent = *item->parent;
            const std::string margin{item->margin()};
            const Transform before = *scene().transform(item->id);
            Outcome<> moved = transform_under(scene(), item->id, parent).and_then([&](const Transform& after) {
                return write_transform(transaction, *item, before, after, Reason::Other);
            });
            if (!moved) return moved;
            take_out(transaction, *item);
            if (moved = put_in(transaction, *item, margin, *slot); !moved) return moved;
            drop_empty_list(transaction, old_parent);
        }
        return {};
    });
}

} // namespace troupe::editor::model
