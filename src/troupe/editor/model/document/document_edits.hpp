#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/editor/model/document/entity_text.hpp"
#include "troupe/editor/model/document/mirror.hpp"
#include "troupe/editor/model/document/placement.hpp"
#include "troupe/editor/model/edits/undoable.hpp"

#include <memory>
#include <optional>
#include <unordered_map>

namespace troupe::editor::model {

/// Edits the text of a scene or prefab, and shows the result in a world. Edits of the tree are in `tree_edits.cpp`, of
/// components in `component_edits.cpp`, and of prefabs in `prefab_edits.cpp`.
class DocumentEdits final : public Undoable<DocumentChange> {
public:
    /// The world's entities are all this object's.
    explicit DocumentEdits(App& app);

    // The whole file

    /// Starts on another file, with no text, no entities and no history. It needs a `load`.
    void reset(std::string name);
    /// Replaces the text. Entities that can be recognised keep their ids. Unless it is the first, it can be undone.
    Outcome<> load(std::string text, std::string_view label);
    [[nodiscard]] std::string text();
    [[nodiscard]] SceneDocument& document() { return *document_; }
    /// Whether the text lags behind the world, until something asks for it.
    [[nodiscard]] bool is_dragging() const { return !dragged_.empty(); }
    /// Rises with each edit, undo and redo.
    [[nodiscard]] std::uint64_t revision() const { return document_->revision(); }

    /// While there is a reason, every edit fails with it.
    void lock(std::optional<Diagnostic> reason);
    [[nodiscard]] const std::optional<Diagnostic>& lock_reason() const { return lock_reason_; }

    /// Call it when the registry's prefabs have changed.
    void follow_prefabs();
    /// Offers `mend` the own text of each item that contains `word`, now and throughout the history. It is no step.
    void mend_everywhere(std::string_view word, FunctionRef<void(RonText&)> mend);
    /// Those that loading the file would make, in that order.
    [[nodiscard]] std::vector<Entity> loadable_entities();

    /// Makes the entities an instance of a new prefab, whose text `store` must save and register.
    Outcome<Entity> make_prefab(std::span<const Entity> entities, std::string_view name,
                                FunctionRef<Outcome<>(const std::string& text)> store);

    // SceneEdits

    [[nodiscard]] App& app() override { return app_; }
    [[nodiscard]] std::vector<Entity> children_of(Entity parent) override;
    [[nodiscard]] std::uint64_t outline_revision() override { return mirror_.outline_revision(); }
    [[nodiscard]] Provenance provenance_of(Entity entity) override;
    [[nodiscard]] bool is_written(Entity entity, const TypeInfo& component, std::string_view path) override;

    Outcome<Entity> add(std::string_view prefab, Place place) override;
    Outcome<> remove(std::span<const Entity> entities) override;
    Outcome<std::vector<Entity>> duplicate(std::span<const Entity> entities) override;
    Outcome<> reparent(std::span<const Entity> entities, Place place) override;
    Outcome<> rename(Entity entity, std::string_view name) override;
    Outcome<> unpack(Entity entity) override;
    [[nodiscard]] std::string copy(std::span<const Entity> entities) override;
    Outcome<std::vector<Entity>> paste(std::string_view text, Place place) override;

    Outcome<> add_component(Entity entity, const TypeInfo& component) override;
    Outcome<> remove_component(Entity entity, const TypeInfo& component) override;
    Outcome<> set(Entity entity, const TypeInfo& component, std::string_view path, const ron::Value& value) override;
    Outcome<> revert(Entity entity, const TypeInfo& component, std::string_view path) override;
    Outcome<> set_transform(Entity entity, const Transform& transform) override;

private:
    using Reason = DocumentChange::Reason;
    using TextEdit = FunctionRef<Outcome<>(EntityText&)>;

    /// An entity that is being dragged. Its text is written when something needs it, not in each frame.
    struct Drag {
        Transform written;
        Transform shown;
    };

    /// The entity that `is_written` was last asked about, which an inspector does for each field in each frame.
    struct Inspected {
        Entity entity;
        std::uint64_t revision = 0;
        EntityText text;
    };

    void flip(DocumentChange& change) override { change.flip(*document_); }
    std::vector<Entity> after_flips(std::span<const DocumentChange> changes) override;
    void settle(std::vector<DocumentChange>& changes) override;
    [[nodiscard]] bool is_locked() const override { return lock_reason_.has_value(); }
    /// Gives whether the item means something else than it did.
    bool settle_values(DocumentChange& change);

    /// Runs `edit` as a step, or as part of the open one. If it fails, or the result passes a limit, nothing changes.
    Outcome<> transact(std::string_view label, FunctionRef<Outcome<>(Transaction&)> edit);
    Outcome<> apply(FunctionRef<Outcome<>(Transaction&)> edit);
    void follow_document();
    void write_drags();

    Outcome<> rewrite(Transaction& transaction, Item& item, Reason reason, TextEdit edit);
    Outcome<> edit_component(Entity entity, const TypeInfo& component, std::string_view label, Reason reason,
                             FunctionRef<Outcome<>(EntityText&, const TypeInfo&)> edit);
    Outcome<> write_transform(Transaction& transaction, Item& item, const Transform& from, const Transform& to,
                              Reason reason);
    Outcome<> write_name(Transaction& transaction, Item& item, std::string_view name);

    [[nodiscard]] Scene& scene();
    /// Fails for one that is dead, or that a prefab brings.
    [[nodiscard]] Outcome<Item*> editable(Entity entity);
    /// The entity of the file that is or brings this one.
    [[nodiscard]] Item* nearest_item(Entity entity);
    /// The topmost of them, in the order of the file.
    [[nodiscard]] std::vector<Entity> in_file_order(std::span<const Entity> entities);
    [[nodiscard]] Outcome<std::vector<Item*>> movable(std::span<const Entity> entities);
    [[nodiscard]] Outcome<Slot> slot_at(Place place);
    /// Puts in the entities of a scene's text, under names that no sibling has if `names_anew`.
    Outcome<std::vector<Entity>> insert(Transaction& transaction, std::string_view scene_text, Slot slot,
                                        bool names_anew);
    /// Refuses to put in the open prefab what is made from that prefab.
    [[nodiscard]] Outcome<> check_no_cycle(std::string_view prefab);
    [[nodiscard]] Diagnostics problems_of(const Item& item, Diagnostics in_own_text);
    [[nodiscard]] Outcome<std::string> prefab_text_of(const Item& item, std::string_view name);

    App& app_;
    Interpreter interpreter_;
    Mirror mirror_;
    std::unique_ptr<SceneDocument> document_;
    std::optional<Diagnostic> lock_reason_;
    /// Of the open step: where each rewritten item's first state is among its changes, and how many edits moved items.
    std::unordered_map<const Item*, std::size_t> rewrites_;
    std::size_t moving_edits_ = 0;
    std::unordered_map<Entity, Drag> dragged_;
    std::optional<Inspected> inspected_;
};

} // namespace troupe::editor::model
