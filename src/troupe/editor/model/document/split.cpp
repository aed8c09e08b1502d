#include "troupe/editor/model/document/split.hpp"

#include "troupe/assets/document.hpp"
#include "troupe/editor/model/text/blanks.hpp"

namespace troupe::editor::model {
namespace {

class Splitter {
public:
    explicit Splitter(const RonText& file) : file_(file), text_(file.text()) {}

    /// Fills in the head, tail and children of the item that `value` is, and that has these bytes.
    void split(Draft& draft, const ron::Value& value, std::size_t begin, std::size_t end) const {
        const ron::Value* field = draft.kind == ItemKind::Stray ? nullptr : value.find(list_key(draft.kind));
        if (field == nullptr || without_some(*field).kind() != ron::Kind::List) {
            draft.pieces.head = slice(begin, end);
            return;
        }
        const ron::Value& list = without_some(*field);
        std::size_t at = finish_line(text_, file_.inside_of(list));
        draft.pieces.head = slice(begin, at);
        draft.pieces.list_nesting = &list == field ? 2 : 3;
        draft.children.reserve(list.items().size());
        for (const ron::Value& item : list.items()) at = add_child(draft, item, at);
        draft.pieces.tail = slice(at, end);
    }

    [[nodiscard]] Draft child(const ron::Value& value, std::size_t lead_begin, std::size_t trail_end) const {
        const std::size_t begin = file_.begin_of(value);
        const std::size_t end = file_.end_of(value);
        Draft draft{.kind = value.is_struct() ? ItemKind::Entity : ItemKind::Stray,
                    .pieces = {.lead = slice(lead_begin, begin), .trail = slice(end, trail_end)}};
        split(draft, value, begin, end);
        return draft;
    }

private:
    [[nodiscard]] std::string slice(std::size_t begin, std::size_t end) const {
        return std::string{text_.substr(begin, end - begin)};
    }

    /// Gives where the child's text ends.
    std::size_t add_child(Draft& parent, const ron::Value& value, std::size_t begin) const {
        std::size_t after_blank_line = begin;
        for (std::size_t line = begin, next = 0; (next = finish_line(text_, line)) != line; line = next) {
            if (!has_comment(text_.substr(line, next - line))) after_blank_line = next;
        }
        if (has_comment(text_.substr(begin, after_blank_line - begin))) {
            parent.children.push_back({.kind = ItemKind::Remark, .pieces = {.lead = slice(begin, after_blank_line)}});
            begin = after_blank_line;
        }
        const Trail trail = trail_after(text_, file_.end_of(value));
        parent.children.emplace_back(child(value, begin, trail.end)).pieces.has_comma = trail.has_comma;
        return trail.end;
    }

    const RonText& file_;
    std::string_view text_;
};

} // namespace

Outcome<Draft> split_file(std::string text, const std::string& name, const Limits& limits) {
    RonText file{std::move(text), {.file = name, .nesting = limits.nesting}};
    if (const Diagnostic* error = file.error()) return std::unexpected{*error};
    const ron::Value& root = file.root();
    if (const Outcome<> known = check_document(file.source(), root); !known) return std::unexpected{known.error()};

    Draft top{.kind = ItemKind::Top};
    if (kind_of(name) == AssetKind::Prefab) {
        top.children.push_back(Splitter{file}.child(root, 0, file.text().size()));
        return top;
    }
    const ron::Value* entities = root.find(list_key(top.kind));
    if (entities != nullptr && entities->kind() != ron::Kind::None &&
        without_some(*entities).kind() != ron::Kind::List) {
        return std::unexpected{wrong_kind(file.source(), without_some(*entities), "`entities`", "a list")};
    }
    Splitter{file}.split(top, root, 0, file.text().size());
    return top;
}

} // namespace troupe::editor::model
