#include "troupe/editor/ui/wording.hpp"

#include "troupe/base/problem_text.hpp"

#include <format>

namespace troupe::editor {
namespace {

constexpr bool is_small_letter(char byte) {
    return byte >= 'a' && byte <= 'z';
}

std::string capitalised(std::string text) {
    if (!text.empty() && is_small_letter(text[0])) text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

} // namespace

std::string sentence_of(const Diagnostic& problem) {
    return capitalised(message_with_hint(problem));
}

std::string place_of(const Diagnostic& problem) {
    if (!problem.node.empty()) return std::format("{}, node {}", problem.file, problem.node);
    return problem.line == 0 ? problem.file : std::format("{}:{}", problem.file, problem.line);
}

std::string title_of(std::string_view name) {
    std::string title;
    for (const char byte : name) {
        if (byte >= 'A' && byte <= 'Z' && !title.empty() && is_small_letter(title.back())) title += ' ';
        title += byte == '_' ? ' ' : byte;
    }
    return capitalised(std::move(title));
}

std::string_view file_name_in(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view folder_in(std::string_view path) {
    return path.contains('/') ? path.substr(0, path.rfind('/')) : std::string_view{};
}

} // namespace troupe::editor
