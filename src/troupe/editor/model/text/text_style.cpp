#include "troupe/editor/model/text/text_style.hpp"

#include "troupe/ron/names.hpp"
#include "troupe/ron/write.hpp"
#include "troupe/world/prefab.hpp"

#include <algorithm>
#include <vector>

namespace troupe::editor::model {
namespace {

/// Leaves room for a key within 120 columns.
constexpr std::size_t widest_value = 104;
/// The start of a file shows its habits.
constexpr std::size_t style_sample_bytes = 64U << 10U;

std::string_view first_indentation(std::string_view text) {
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        const std::size_t word = text.find_first_not_of(" \t", at + 1);
        if (word == std::string_view::npos || word == at + 1) continue;
        // A star is the edge of a block comment.
        if (std::string_view{"\r\n*"}.contains(text[word])) continue;
        return text[at + 1] == '\t' ? "\t" : text.substr(at + 1, word - at - 1);
    }
    return {};
}

bool has_whole_float_in_vector(std::string_view text) {
    for (std::size_t at = text.find(".0,"); at != std::string_view::npos; at = text.find(".0,", at + 1)) {
        const std::size_t next = text.find_first_not_of(" -", at + 3);
        if (next != std::string_view::npos && ron::is_digit(text[next])) return true;
    }
    return false;
}

/// `brackets` are the opening and the closing one.
std::string enclose(const TextStyle& style, std::string_view brackets, const std::vector<std::string>& items,
                    bool is_tall, std::string_view margin) {
    std::string text{brackets.front()};
    for (const std::string& item : items) {
        if (is_tall) {
            text.append(style.line_end).append(margin).append(style.indent).append(item).append(",");
        } else {
            text.append(&item == items.data() ? "" : ", ").append(item);
        }
    }
    if (is_tall && !items.empty()) text.append(style.line_end).append(margin);
    return text + brackets.back();
}

} // namespace

TextStyle TextStyle::of(std::string_view text) {
    text = text.substr(0, style_sample_bytes);
    TextStyle style{.writes_points = has_whole_float_in_vector(text)};
    if (std::ranges::count(text, '\r') * 2 > std::ranges::count(text, '\n') && text.contains("\r\n")) {
        style.line_end = "\r\n";
    }
    if (const std::string_view found = first_indentation(text); !found.empty()) style.indent = found;
    return style;
}

std::string TextStyle::spell(const ron::Value& value, Layout layout, std::string_view margin) const {
    std::string line = ron::write(value);
    const ron::Kind kind = value.kind();
    const bool can_break = kind == ron::Kind::List || kind == ron::Kind::Map || kind == ron::Kind::Struct;
    const bool fits = layout == Layout::Fitted && margin.size() + line.size() <= widest_value;
    if (!can_break || fits || layout == Layout::OneLine) return line;

    const std::string inner = std::string{margin} + indent;
    std::vector<std::string> items;
    for (const ron::Value& item : value.items()) items.push_back(spell(item, Layout::Fitted, inner));
    for (const auto& [key, item] : value.entries()) {
        items.push_back(ron::write(key) + ": " + spell(item, Layout::Fitted, inner));
    }
    const std::size_t opener = line.find_first_of("([{");
    return line.substr(0, opener) + enclose(*this, std::string{line[opener], line.back()}, items, true, margin);
}

std::string TextStyle::spell(const Prefab& entity, Layout layout, std::string_view margin) const {
    const bool is_tall = layout != Layout::OneLine;
    const std::string inner = std::string{margin} + indent;
    std::vector<std::string> fields;
    if (!entity.name.empty()) fields.push_back("name: " + ron::write(ron::Value::string(entity.name)));
    if (!entity.base.empty()) fields.push_back("prefab: " + ron::write(ron::Value::string(entity.base)));

    std::vector<ron::Entry> components;
    for (const ComponentSpec& spec : entity.components) {
        if (spec.value) components.push_back({ron::Value::string(spec.type), *spec.value});
    }
    if (!components.empty()) {
        fields.push_back("components: " +
                         spell(ron::Value::map(std::move(components)), is_tall ? Layout::Tall : layout, inner));
    }

    std::vector<std::string> children;
    children.reserve(entity.children.size());
    for (const Prefab& child : entity.children) children.push_back(spell(child, layout, inner + indent));
    if (!children.empty()) fields.push_back("children: " + enclose(*this, "[]", children, is_tall, inner));
    return enclose(*this, "()", fields, is_tall, margin);
}

std::string TextStyle::with_line_ends(std::string_view text) const {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n') {
            result += line_end;
        } else if (!text.substr(at).starts_with("\r\n")) {
            result += text[at];
        }
    }
    return result;
}

} // namespace troupe::editor::model
