// The edits of `DocumentEdits` that rewrite one entity.

#include "troupe/base/log.hpp"
#include "troupe/editor/model/document/document_edits.hpp"
#include "troupe/editor/model/edits/rules.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

namespace troupe::editor::model {

Outcome<> DocumentEdits::rewrite(Transaction& transaction, Item& item, Reason reason, TextEdit edit) {
    EntityText text{*document_, item, scene().types(), interpreter_};
    const Outcome<> edited = edit(text);
    Outcome<Pieces> pieces = text.finish();
    if (!pieces) return std::unexpected{std::move(pieces.error())};
    if (edited) transaction.rewrite(item, std::move(*pieces), reason);
    return edited;
}

Outcome<> DocumentEdits::edit_component(Entity entity, const TypeInfo& component, std::string_view label, Reason reason,
                                        FunctionRef<Outcome<>(EntityText&, const TypeInfo&)> edit) {
    return transact(label, [&](Transaction& transaction) -> Outcome<> {
        const Outcome<Item*> item = editable(entity);
        if (!item) return std::unexpected{item.error()};
        const Outcome<const TypeInfo*> type = declared_in(scene(), component);
        if (!type) return std::unexpected{type.error()};
        return rewrite(transaction, **item, reason, [&](EntityText& text) { return edit(text, **type); });
    });
}

bool DocumentEdits::is_written(Entity entity, const TypeInfo& component, std::string_view path) {
    const Item* item = document_->find(entity);
    const TypeInfo* type = scene().types().find(component.id);
    if (item == nullptr || type == nullptr) return false;
    if (!inspected_ || inspected_->entity != entity || inspected_->revision != revision()) {
        inspected_.emplace(entity, revision(), EntityText{*document_, *item, scene().types(), interpreter_});
    }
    return inspected_->text.gives(*type, path);
}

Outcome<> DocumentEdits::add_component(Entity entity, const TypeInfo& component) {
    return edit_component(entity, component, label_for("Add", component, {}), Reason::Other,
                          [&](EntityText& text, const TypeInfo& type) {
                              return scene().has(entity, type.id) ? Outcome<>{} : text.write(text.read(type));
                          });
}

Outcome<> DocumentEdits::remove_component(Entity entity, const TypeInfo& component) {
    return edit_component(entity, component, label_for("Remove", component, {}), Reason::Other,
                          [](EntityText& text, const TypeInfo& type) { return text.remove(type); });
}

Outcome<> DocumentEdits::set(Entity entity, const TypeInfo& component, std::string_view path, const ron::Value& value) {
    const auto edit = [&](EntityText& text, const TypeInfo& type) -> Outcome<> {
        if (!path.empty() && !scene().has(entity, type.id) && !text.gives(type, path)) {
            return lacks_component(scene(), entity, type);
        }
        Object wanted = text.read(type);
        return set_in(wanted, path, value).and_then([&] { return text.write(wanted); });
    };
    return edit_component(entity, component, label_for("Set", component, path), Reason::Values, edit);
}

Outcome<> DocumentEdits::revert(Entity entity, const TypeInfo& component, std::string_view path) {
    return edit_component(entity, component, label_for("Revert", component, path), Reason::Other,
                          [&](EntityText& text, const TypeInfo& type) { return text.revert(type, path); });
}

Outcome<> DocumentEdits::rename(Entity entity, std::string_view name) {
    return transact(label_for("Rename", scene(), {&entity, 1}), [&](Transaction& transaction) {
        return editable(entity).and_then([&](Item* item) { return write_name(transaction, *item, name); });
    });
}

Outcome<> DocumentEdits::write_name(Transaction& transaction, Item& item, std::string_view name) {
    return rewrite(transaction, item, Reason::Values, [&](EntityText& text) {
        Object node = text.read(*scene().types().find<Node>());
        static_cast<Node*>(node.data())->name = name;
        return text.write(node);
    });
}

Outcome<> DocumentEdits::set_transform(Entity entity, const Transform& transform) {
    if (Outcome<> finite = check_finite(transform); !finite) return finite;
    if (const auto drag = dragged_.find(entity); drag != dragged_.end()) {
        drag->second.shown = transform;
        scene().set_transform(entity, transform);
        return {};
    }
    if (lock_reason_) return std::unexpected{*lock_reason_};
    const Outcome<Item*> item = editable(entity);
    if (!item) return std::unexpected{item.error()};
    const Transform before = *scene().transform(entity);
    if (before == transform) return {};

    // Not `transact`, which would write the drags of all the others that are being moved with it.
    const bool may_be_drag = is_in_step();
    begin_step(label_for("Transform", scene(), {&entity, 1}));
    Outcome<> outcome = apply([&](Transaction& transaction) {
        return write_transform(transaction, **item, before, transform, Reason::Values);
    });
    if (outcome && may_be_drag) dragged_[entity] = {transform, transform};
    end_step();
    return outcome;
}

Outcome<> DocumentEdits::write_transform(Transaction& transaction, Item& item, const Transform& from,
                                         const Transform& to, Reason reason) {
    if (from == to) return {};
    return rewrite(transaction, item, reason, [&](EntityText& text) {
        Object wanted = text.read(*scene().types().find<Transform>());
        Transform& parts = *static_cast<Transform*>(wanted.data());
        if (from.translation != to.translation) parts.translation = to.translation;
        if (from.rotation != to.rotation) parts.rotation = to.rotation;
        if (from.scale != to.scale) parts.scale = to.scale;
        return check_finite(parts).and_then([&] { return text.write(wanted); });
    });
}

void DocumentEdits::write_drags() {
    if (dragged_.empty()) return;
    for (const auto& [entity, drag] : std::exchange(dragged_, decltype(dragged_){})) {
        if (drag.written == drag.shown) continue;
        Item* item = document_->find(entity);
        const Outcome<> written = apply([&](Transaction& transaction) {
            document_->touch(*item);
            return write_transform(transaction, *item, drag.written, drag.shown, Reason::Values);
        });
        if (!written) app_.log().report(written.error());
    }
}

} // namespace troupe::editor::model
