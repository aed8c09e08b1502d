#include "troupe/editor/model/text/blanks.hpp"

#include "troupe/ron/scanner.hpp"

#include <algorithm>

namespace troupe::editor::model {

std::size_t skip_blanks(std::string_view text, std::size_t at) {
    ron::Scanner scanner{text};
    scanner.rewind(at);
    scanner.skip_blank();
    return scanner.offset();
}

std::size_t finish_line(std::string_view text, std::size_t at) {
    std::size_t open_comments = 0;
    for (std::size_t next = at; next < text.size(); ++next) {
        const std::string_view rest = text.substr(next);
        if (rest.starts_with("/*")) {
            ++open_comments;
            ++next;
        } else if (open_comments > 0) {
            if (!rest.starts_with("*/")) continue;
            --open_comments;
            ++next;
        } else if (rest.starts_with('\n') || rest.starts_with("//")) {
            return std::min(text.find('\n', next), text.size() - 1) + 1;
        } else if (rest.front() != ' ' && rest.front() != '\t' && rest.front() != '\r') {
            break;
        }
    }
    return at;
}

Trail trail_after(std::string_view text, std::size_t value_end) {
    const std::size_t next = skip_blanks(text, value_end);
    const bool has_comma = text.substr(next).starts_with(',');
    const std::size_t after_comma = has_comma ? next + 1 : value_end;
    return {has_comma, after_comma, finish_line(text, after_comma)};
}

std::string_view without_leading_space(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

std::string_view indentation_at(std::string_view text, std::size_t at, std::string_view margin) {
    const std::size_t line_break = text.substr(0, at).rfind('\n');
    if (line_break == std::string_view::npos) return margin;
    const std::string_view line = text.substr(line_break + 1);
    return line.substr(0, line.find_first_not_of(" \t"));
}

std::string Shift::apply(std::string_view text, bool starts_line, bool includes_end) const {
    std::string shifted;
    for (;; starts_line = true) {
        const bool is_empty = text.empty() ? !includes_end : text.front() == '\n' || text.front() == '\r';
        if (starts_line && !is_empty && text.starts_with(from)) {
            shifted += to;
            text.remove_prefix(from.size());
        }
        const std::size_t line_break = text.find('\n');
        if (line_break == std::string_view::npos) return shifted.append(text);
        shifted += text.substr(0, line_break + 1);
        text.remove_prefix(line_break + 1);
    }
}

} // namespace troupe::editor::model
