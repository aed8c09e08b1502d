// The file as a whole, and the steps that edits form.

#include "troupe/editor/model/document/document_edits.hpp"

#include "troupe/base/log.hpp"
#include "troupe/editor/model/document/merge.hpp"
#include "troupe/editor/model/document/split.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/edits/rules.hpp"
#include "troupe/editor/model/text/values.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/progress.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <format>
#include <unordered_set>

namespace troupe::editor::model {

namespace {

/// A scene makes an entity again under its old id only if that was chosen for it. The next bit sets these apart from
/// the ids that undo gives in a playing world.
constexpr std::uint64_t first_document_id = chosen_id_bit | (chosen_id_bit >> 1U);

} // namespace

DocumentEdits::DocumentEdits(App& app)
    : app_(app), interpreter_(app), mirror_(app.scene(), interpreter_),
      document_(std::make_unique<SceneDocument>("", first_document_id)) {}

Scene& DocumentEdits::scene() {
    return app_.scene();
}

void DocumentEdits::reset(std::string name) {
    forget_history();
    mirror_.clear();
    lock_reason_.reset();
    inspected_.reset();
    document_ = std::make_unique<SceneDocument>(std::move(name), document_->next_id());
}

Outcome<> DocumentEdits::load(std::string text, std::string_view label) {
    const bool ends_lines_with_return = text.contains('\r') && !text.contains('\n');
    if (ends_lines_with_return) std::ranges::replace(text, '\r', '\n');
    report_progress(app_, {ProgressStep::Kind::ReadScene, document_->name, text.size()});
    TextStyle style = TextStyle::of(text);
    Outcome<Draft> draft = split_file(std::move(text), document_->name, app_.limits());
    if (!draft) return std::unexpected{std::move(draft.error())};

    Item& top = document_->top();
    const bool is_first = top.first == nullptr && top.pieces.head.empty();
    close_step();
    Outcome<> loaded = transact(label, [&](Transaction& transaction) -> Outcome<> {
        merge(transaction, top, std::move(*draft));
        std::uint64_t count = 0;
        for (const Item* item = &top; item != nullptr; item = item->next_under(top)) count += item->is_entity() ? 1 : 0;
        report_progress(app_, {ProgressStep::Kind::CountEntities, document_->name, count});
        return {};
    });
    if (!loaded) {
        loaded.error().file = document_->name;
        return loaded;
    }
    is_first ? forget_history() : close_step();
    document_->style = std::move(style);
    document_->ends_lines_with_return = ends_lines_with_return;
    for (const Item* item = &top; item != nullptr; item = item->next_under(top)) {
        if (!item->has_problems) continue;
        Diagnostics problems = interpreter_.read(*document_, *item, item->pieces).problems;
        // The rest are a prefab's, and have been told with its file.
        std::erase_if(problems, [](const Diagnostic& problem) { return !problem.file.empty(); });
        for (const Diagnostic& problem : problems_of(*item, std::move(problems))) app_.log().report(problem);
    }
    return {};
}

std::string DocumentEdits::text() {
    write_drags();
    return document_->text();
}

void DocumentEdits::lock(std::optional<Diagnostic> reason) {
    close_step();
    lock_reason_ = std::move(reason);
}

void DocumentEdits::follow_document() {
    if (const Outcome<> shown = mirror_.follow(*document_); !shown) app_.log().report(shown.error());
}

void DocumentEdits::follow_prefabs() {
    write_drags();
    interpreter_.forget_prefabs();
    const Item& top = document_->top();
    for (Item* item = top.first; item != nullptr; item = item->next_under(top)) {
        if (item->has_prefab) document_->touch(*item);
    }
    follow_document();
}

void DocumentEdits::mend_everywhere(std::string_view word, FunctionRef<void(RonText&)> mend) {
    close_step();
    const auto mended = [&](const Pieces& pieces) -> std::optional<Pieces> {
        if (!pieces.head.contains(word) && !pieces.tail.contains(word)) return std::nullopt;
        RonText text{pieces.head + pieces.tail, {.mark = pieces.has_list() ? pieces.head.size() : RonText::no_mark}};
        mend(text);
        return with_own_text(pieces, text);
    };
    for (Item& item : document_->all_items()) {
        if (std::optional<Pieces> pieces = mended(item.pieces)) document_->swap_pieces(item, *pieces);
    }
    each_closed_change([&](const DocumentChange& change) {
        if (!change.pieces) return;
        if (std::optional<Pieces> pieces = mended(*change.pieces)) *change.pieces = std::move(*pieces);
    });
    follow_document();
}

std::vector<Entity> DocumentEdits::loadable_entities() {
    std::vector<Entity> loadable;
    std::unordered_set<Entity> skipped;
    for (const Entity root : children_of({})) {
        for (const Entity entity : scene().subtree_of(root)) {
            const Item* item = document_->find(entity);
            if ((item != nullptr && item->lacks_prefab) || skipped.contains(scene().parent_of(entity))) {
                skipped.insert(entity);
            } else {
                loadable.push_back(entity);
            }
        }
    }
    return loadable;
}

Outcome<> DocumentEdits::transact(std::string_view label, FunctionRef<Outcome<>(Transaction&)> edit) {
    if (lock_reason_) return std::unexpected{*lock_reason_};
    write_drags();
    begin_step(label);
    Outcome<> outcome = apply(edit);
    end_step();
    return outcome;
}

Outcome<> DocumentEdits::apply(FunctionRef<Outcome<>(Transaction&)> edit) {
    Transaction transaction{*document_};
    Outcome<> outcome = edit(transaction).and_then([&] { return mirror_.follow(*document_); });
    if (!outcome) {
        transaction.roll_back();
        follow_document();
        return outcome;
    }
    bool has_moves = false;
    std::vector<DocumentChange>& recorded = open_changes();
    for (DocumentChange& change : transaction.take_changes()) {
        if (change.pieces) {
            // A step needs only the first state of each item, however often it is rewritten.
            const auto [first, is_first] = rewrites_.try_emplace(change.item, recorded.size());
            if (!is_first && recorded[first->second].reason != change.reason)
                recorded[first->second].reason = Reason::Other;
            if (!is_first) continue;
        }
        has_moves = has_moves || !change.pieces;
        recorded.push_back(std::move(change));
    }
    moving_edits_ += has_moves ? 1 : 0;
    return {};
}

void DocumentEdits::settle(std::vector<DocumentChange>& changes) {
    write_drags();
    // Not `clear`, which would cost as much as the largest step ever had.
    rewrites_ = decltype(rewrites_){};
    for (DocumentChange& change : changes) {
        if (change.reason != Reason::Values || settle_values(change)) continue;
        Pieces original = *change.pieces;
        document_->swap_pieces(*change.item, original);
    }
    std::erase_if(changes,
                  [](const DocumentChange& change) { return change.pieces && *change.pieces == change.item->pieces; });

    // One edit may have moved back what another moved.
    if (std::exchange(moving_edits_, 0) > 1) {
        const std::string after = document_->text();
        for (DocumentChange& change : changes | std::views::reverse) flip(change);
        if (document_->text() == after) changes.clear();
        for (DocumentChange& change : changes) flip(change);
    }
    follow_document();
}

bool DocumentEdits::settle_values(DocumentChange& change) {
    Item& item = *change.item;
    const Meaning before = interpreter_.read(*document_, item, *change.pieces);
    const Meaning after = interpreter_.read(*document_, item, item.pieces);
    bool differs = before.problems.size() != after.problems.size();
    EntityText text{*document_, item, scene().types(), interpreter_};
    for (const TypeInfo* type : scene().types().components()) {
        const Layer default_layer;
        const void* absent = type->id == typeid(Layer) ? &default_layer : nullptr;
        const void* was = component_in(*before.blueprint, *type);
        const void* is = component_in(*after.blueprint, *type);
        if (was == nullptr) was = absent;
        if (is == nullptr) is = absent;
        if (was == nullptr || is == nullptr) {
            differs = differs || was != is;
            continue;
        }
        if (is_alike(*type, was, is)) continue;
        differs = true;
        for (const FieldInfo& field : type->fields) {
            if (!is_alike(*field.type, field.in(was), field.in(is))) text.drop_if_needless(*type, field);
        }
    }
    if (Outcome<Pieces> pieces = text.finish(); differs && pieces) document_->swap_pieces(item, *pieces);
    return differs;
}

std::vector<Entity> DocumentEdits::after_flips(std::span<const DocumentChange> changes) {
    follow_document();
    std::vector<Entity> touched;
    std::unordered_set<Entity> seen;
    for (const DocumentChange& change : changes) {
        const Entity entity = change.item->id;
        if (change.reason != Reason::Tidying && scene().is_alive(entity) && seen.insert(entity).second) {
            touched.push_back(entity);
        }
    }
    return touched;
}

Item* DocumentEdits::nearest_item(Entity entity) {
    if (!scene().is_alive(entity)) return nullptr;
    Item* item = nullptr;
    for (; entity && item == nullptr; entity = scene().parent_of(entity)) item = document_->find(entity);
    return item;
}

Outcome<Item*> DocumentEdits::editable(Entity entity) {
    Item* item = nearest_item(entity);
    if (item == nullptr) return entity_is_gone();
    if (item->id == entity) return item;
    return refusal(
        std::format("`{}` comes from the prefab of `{}`", scene().name_of(entity), scene().name_of(item->id)),
        "edit the prefab, or unpack the instance");
}

std::vector<Entity> DocumentEdits::children_of(Entity parent) {
    if (parent) return scene().children_of(parent);
    std::vector<Entity> roots;
    for (const Item* item = document_->top().first; item != nullptr; item = item->next) {
        if (item->is_entity()) roots.push_back(item->id);
    }
    return roots;
}

Provenance DocumentEdits::provenance_of(Entity entity) {
    const Item* item = nearest_item(entity);
    if (item == nullptr) return {};
    if (item->id != entity) return {.instance = item->id};
    if (!item->has_prefab && !item->has_problems) return {};
    Meaning meaning = interpreter_.read(*document_, *item, item->pieces);
    return {.prefab = std::move(meaning.prefab), .problems = problems_of(*item, std::move(meaning.problems))};
}

Diagnostics DocumentEdits::problems_of(const Item& item, Diagnostics in_own_text) {
    for (Diagnostic& problem : in_own_text) {
        if (!problem.file.empty() || problem.line == 0) continue;
        const SourceFile head{"", item.pieces.head};
        const Position split = head.position_of(static_cast<std::uint32_t>(head.text().size()));
        const bool is_in_tail =
            item.pieces.has_list() && std::pair{problem.line, problem.column} >= std::pair{split.line, split.column};
        const SceneDocument::Location location = document_->location_of(item);
        const Position from = is_in_tail ? split : Position{};
        const Position to = is_in_tail ? location.tail : location.head;
        if (problem.line == from.line) problem.column = problem.column - from.column + to.column;
        problem.line = problem.line - from.line + to.line;
        problem.file = document_->name;
    }
    return in_own_text;
}

} // namespace troupe::editor::model
