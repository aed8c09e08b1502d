#include "troupe/editor/model/text/ron_text.hpp"

#include "troupe/editor/model/text/blanks.hpp"
#include "troupe/ron/scanner.hpp"
#include "troupe/ron/write.hpp"

#include <algorithm>

namespace troupe::editor::model {
namespace {

std::size_t length_of(const ron::Value& group) {
    return group.items().size() + group.entries().size();
}

/// Of an item or entry: its key, or else itself.
const ron::Value& first_part(const ron::Value& group, std::size_t index) {
    return group.entries().empty() ? group.items()[index] : group.entries()[index].key;
}

const ron::Value& last_part(const ron::Value& group, std::size_t index) {
    return group.entries().empty() ? group.items()[index] : group.entries()[index].value;
}

bool breaks_a_literal(const ron::Value& value, std::string_view source) {
    if (value.kind() == ron::Kind::String || value.kind() == ron::Kind::Bytes || value.kind() == ron::Kind::Char) {
        return source.substr(value.span().offset, value.span().length).contains('\n');
    }
    const auto breaks = [&](const ron::Value& part) { return breaks_a_literal(part, source); };
    return std::ranges::any_of(value.items(), breaks) ||
           std::ranges::any_of(value.entries(),
                               [&](const ron::Entry& entry) { return breaks(entry.key) || breaks(entry.value); });
}

} // namespace

const ron::Value& RonText::root() {
    if (std::exchange(is_parsed_, true)) return root_;
    source_ = std::make_unique<const SourceFile>(options_.file, text_);
    std::expected<ron::Value, Diagnostic> parsed = ron::parse(*source_, {.nesting = options_.nesting});
    if (!parsed) error_ = std::move(parsed.error());
    root_ = parsed ? std::move(*parsed) : ron::Value{};

    dropped_start_ = text_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    dropped_returns_.clear();
    for (std::size_t at = text_.find("\r\n"); at != std::string::npos; at = text_.find("\r\n", at + 2)) {
        dropped_returns_.push_back(at - dropped_start_ - dropped_returns_.size());
    }
    return root_;
}

const Diagnostic* RonText::error() {
    std::ignore = root();
    return error_ ? &*error_ : nullptr;
}

std::size_t RonText::offset_of(std::size_t source_offset) const {
    const auto returns = std::ranges::lower_bound(dropped_returns_, source_offset) - dropped_returns_.begin();
    return source_offset + dropped_start_ + static_cast<std::size_t>(returns);
}

std::size_t RonText::end_of(const ron::Value& part) const {
    return offset_of(std::size_t{part.span().offset} + part.span().length);
}

std::size_t RonText::inside_of(const ron::Value& group) const {
    ron::Scanner scanner{text_};
    scanner.rewind(begin_of(group));
    scanner.identifier();
    return skip_blanks(text_, scanner.offset()) + 1;
}

std::string_view RonText::text_of(const ron::Value& part) const {
    return std::string_view{text_}.substr(begin_of(part), end_of(part) - begin_of(part));
}

bool RonText::may_have_comment(const ron::Value& part) const {
    return text_of(part).contains("//") || text_of(part).contains("/*");
}

bool RonText::has_string_of_several_lines() {
    if (!text_.contains('\n')) return false;
    const ron::Value& whole = root();
    return breaks_a_literal(whole, source_->text());
}

std::string RonText::margin_at(std::size_t offset) const {
    return std::string{indentation_at(text_, offset, options_.margin)};
}

void RonText::splice(std::size_t begin, std::size_t end, std::string_view replacement) {
    std::size_t& mark = options_.mark;
    if (mark != no_mark && begin < mark) mark = end > mark ? no_mark : mark - (end - begin) + replacement.size();
    text_.replace(begin, end - begin, replacement);
    is_parsed_ = false;
    ++edit_count_;
}

void RonText::replace(const ron::Value& part, const ron::Value& value) {
    if (error_) return;
    const Layout layout = text_of(part).contains('\n') ? Layout::Tall : Layout::OneLine;
    const std::string spelt = style().spell(value, layout, margin_at(begin_of(part)));
    if (spelt != text_of(part)) splice(begin_of(part), end_of(part), spelt);
}

void RonText::insert(const ron::Value& group, std::size_t index, std::optional<std::string_view> key,
                     const ron::Value& value, Layout layout) {
    if (error_) return;
    std::string item;
    if (key) {
        const bool is_quoted = group.kind() == ron::Kind::Map;
        item = ron::write(is_quoted ? ron::Value::string(*key) : ron::Value::identifier(*key)) + ": ";
    }
    const std::size_t length = length_of(group);
    const std::size_t previous_end = index == 0 ? inside_of(group) : end_of(last_part(group, index - 1));
    const Trail trail = trail_after(text_, previous_end);

    if (trail.end == trail.after_comma) {
        item += ron::write(value);
        if (index == length) return splice(previous_end, previous_end, index == 0 ? item : ", " + item);
        const std::size_t next = begin_of(first_part(group, index));
        return splice(next, next, item + ", ");
    }
    const std::string margin = length == 0 ? margin_at(end_of(group) - 1) + style().indent
                                           : margin_at(begin_of(first_part(group, std::min(index, length - 1))));
    const bool lacks_comma = index > 0 && !trail.has_comma;
    item += style().spell(value, layout, margin) + (lacks_comma ? "" : ",");
    splice(trail.end, trail.end, margin + item + style().line_end);
    if (lacks_comma) splice(previous_end, previous_end, ",");
}

void RonText::erase(const ron::Value& group, std::size_t index) {
    if (error_) return;
    const std::string_view text = text_;
    const std::size_t begin = begin_of(first_part(group, index));
    const std::size_t end = end_of(last_part(group, index));
    const Trail trail = trail_after(text, end);
    const std::size_t space_begin = text.find_last_not_of(" \t", begin - 1) + 1;
    const std::size_t space_end = text.find_first_not_of(" \t", trail.after_comma);
    const bool starts_line = text[space_begin - 1] == '\n';
    const bool ends_line = text[space_end] == '\n' || text[space_end] == '\r';

    if (starts_line) return ends_line ? splice(space_begin, trail.end, {}) : splice(begin, space_end, {});
    if (index > 0 && index + 1 == length_of(group)) {
        const std::size_t previous_end = end_of(last_part(group, index - 1));
        if (!has_comment(text.substr(previous_end, begin - previous_end))) return splice(previous_end, end, {});
    }
    splice(ends_line ? space_begin : begin, space_end, {});
}

} // namespace troupe::editor::model
