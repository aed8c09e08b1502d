// The edits of `DocumentEdits` that make an instance of a prefab, or take one apart.

#include "troupe/assets/asset_database.hpp"
#include "troupe/editor/model/document/document_edits.hpp"
#include "troupe/editor/model/document/split.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/edits/rules.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <format>
#include <set>

namespace troupe::editor::model {

Outcome<> DocumentEdits::check_no_cycle(std::string_view prefab) {
    const Item& root = *document_->top().first;
    const std::string own_name = interpreter_.read(*document_, root, root.pieces).blueprint->node.name;
    const Prefab start{.base = std::string{prefab}};
    std::vector<const Prefab*> unvisited{&start};
    std::set<std::string_view> seen;
    while (!unvisited.empty()) {
        const Prefab& part = *unvisited.back();
        unvisited.pop_back();
        const Prefab* base = app_.prefabs().find(part.base);
        const bool is_this_file = base != nullptr && base->origin.file && base->origin.file->name() == document_->name;
        if (is_this_file || (!part.base.empty() && part.base == own_name)) {
            return refusal(std::format("the prefab `{}` cannot contain itself", own_name));
        }
        if (base != nullptr && seen.insert(part.base).second) unvisited.push_back(base);
        for (const Prefab& child : part.children) unvisited.push_back(&child);
    }
    return {};
}

Outcome<> DocumentEdits::unpack(Entity entity) {
    return transact(label_for("Unpack", scene(), {&entity, 1}), [&](Transaction& transaction) -> Outcome<> {
        const Outcome<Item*> found = editable(entity);
        if (!found) return std::unexpected{found.error()};
        Item& item = **found;
        const Meaning meaning = interpreter_.read(*document_, item, item.pieces);
        if (meaning.prefab.empty()) return refusal(std::format("`{}` has no prefab", scene().name_of(entity)));
        if (meaning.lacks_prefab) return std::unexpected{interpreter_.prefab(meaning.prefab).error()};

        const Outcome<> rewritten = rewrite(transaction, item, Reason::Other, [&](EntityText& text) -> Outcome<> {
            text.erase_field("prefab");
            for (const TypeInfo* type : scene().types().components()) {
                const void* held = component_in(*meaning.blueprint, *type);
                if (held == nullptr) {
                    if (text.is_removed(*type) && !is_on_every_entity(*type)) std::ignore = text.remove(*type);
                } else if (Outcome<> written = text.write(Object{*type, held}); !written) {
                    return written;
                }
            }
            return {};
        });
        if (!rewritten) return rewritten;

        // The children of a prefab's own base come before its own.
        const Slot slot{&item, item.first};
        const Layout layout = slot.is_on_own_line() ? Layout::Tall : Layout::OneLine;
        std::string children;
        for (const Prefab* base = app_.prefabs().find(meaning.prefab); base != nullptr;
             base = base->base.empty() ? nullptr : app_.prefabs().find(base->base)) {
            std::string own;
            for (const Prefab& child : base->children) own += document_->style.spell(child, layout) + ",\n";
            children.insert(0, own);
        }
        return insert(transaction, std::format("(entities: [\n{}])", children), slot, false)
            .transform([](const std::vector<Entity>& /*inserted*/) {});
    });
}

Outcome<std::string> DocumentEdits::prefab_text_of(const Item& item, std::string_view name) {
    SceneDocument file{std::format("{}/{}.ron", folder_of(AssetKind::Prefab), name), chosen_id_bit};
    file.style = document_->style;
    Outcome<Draft> draft =
        split_file(unindented_text(*document_, item, false) + file.style.line_end, file.name, app_.limits());
    if (!draft) return std::unexpected{draft.error()};
    Item& root = file.make(std::move(draft->children.front()));
    file.move(root, &file.top(), nullptr);

    // Its name and its position belong to the instance.
    EntityText text{file, root, scene().types(), interpreter_};
    std::ignore = text.revert(*scene().types().find<Node>(), "name");
    std::ignore = text.revert(*scene().types().find<Transform>(), "translation");
    text.set_field("name", name);
    return text.finish().transform([&](Pieces pieces) {
        file.swap_pieces(root, pieces);
        return file.text();
    });
}

Outcome<Entity> DocumentEdits::make_prefab(std::span<const Entity> entities, std::string_view name,
                                           FunctionRef<Outcome<>(const std::string& text)> store) {
    if (lock_reason_) return std::unexpected{*lock_reason_};
    const Outcome<std::vector<Item*>> items = movable(entities);
    if (!items) return std::unexpected{items.error()};
    if (items->empty()) return refusal("a prefab needs at least one entity");

    const auto gather = [&]() -> Outcome<Entity> {
        const Entity first = items->front()->id;
        if (items->size() == 1) return first;
        const Outcome<Entity> group = add("Empty", {scene().parent_of(first), first});
        if (!group) return group;
        return rename(*group, name)
            .and_then([&] { return set_transform(*group, {.translation = scene().transform(first)->translation}); })
            .and_then([&] { return reparent(entities, {*group}); })
            .transform([&] { return *group; });
    };
    const auto replace = [&](Transaction& transaction, Item& item) -> Outcome<> {
        const Transform shown = *scene().transform(item.id);
        while (item.first != nullptr) transaction.move(*item.first, nullptr, nullptr);
        const Prefab instance{.name = std::string{scene().name_of(item.id)}, .base = std::string{name}};
        Pieces pieces = item.pieces;
        pieces.head = document_->style.spell(instance, pieces.head.contains('\n') ? Layout::Tall : Layout::OneLine,
                                             item.margin());
        pieces.tail.clear();
        transaction.rewrite(item, std::move(pieces));
        return write_transform(transaction, item, interpreter_.read(*document_, item, item.pieces).blueprint->transform,
                               shown, Reason::Other);
    };

    close_step();
    begin_step(std::format("Save {} as prefab", name));
    const Outcome<Entity> instance = gather().and_then([&](Entity root) {
        Item& item = *document_->find(root);
        return prefab_text_of(item, name)
            .and_then(store)
            .and_then(
                [&] { return transact({}, [&](Transaction& transaction) { return replace(transaction, item); }); })
            .transform([&] { return root; });
    });
    instance ? end_step() : cancel_step();
    return instance;
}

} // namespace troupe::editor::model
