#include "troupe/objects/clean_message.hpp"

#include "troupe/base/text.hpp"

#include <algorithm>

namespace troupe::objects {
namespace {

constexpr std::size_t longest = 1'000;
constexpr std::string_view openers = " \"'`([{<=,;";
constexpr std::string_view closers = " \"'`)]}>,;";

bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

std::string without_controls(std::string_view message) {
    std::string text;
    std::size_t at = 0;
    while (at < message.size() && text.size() < longest) {
        const char32_t code = decode_utf8(message, at);
        if (code == 0x1B && message.substr(at).starts_with('[')) {
            // A colour or the like, which ends at its first letter.
            at = std::min(message.find_first_not_of("0123456789;?", at + 1), message.size() - 1) + 1;
        } else if (code == '\n' || code == '\r' || code == '\t' || code == 0x2028 || code == 0x2029) {
            if (!text.empty() && !text.ends_with(' ')) text += ' ';
        } else if (code >= 0x20 && (code < 0x7F || code > 0x9F)) {
            append_utf8(text, code);
        }
    }
    return at < message.size() ? text + "..." : text;
}

void erase_all(std::string& text, std::string_view part) {
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
        text.erase(at, part.size());
    }
}

/// One slash alone is more likely a division or a regular expression.
bool is_absolute_path(std::string_view word) {
    if (word.size() > 3 && is_letter(word[0]) && word[1] == ':' && (word[2] == '\\' || word[2] == '/')) return true;
    if (word.starts_with("\\\\") || word.starts_with("~/")) return true;
    return word.starts_with('/') && !word.starts_with("//") && word.find('/', 1) != std::string_view::npos;
}

} // namespace

std::string clean_message(std::string_view message, const std::filesystem::path& root) {
    std::string text = without_controls(message);
    erase_all(text, "file://");
    if (root.has_relative_path()) erase_all(text, (root / "").string());

    std::string cleaned;
    for (std::size_t at = 0; at < text.size();) {
        const bool starts_word = at == 0 || openers.contains(text[at - 1]) || text[at - 1] == ':';
        // In quotes, a path may have spaces.
        const bool is_quoted = at > 0 && std::string_view{"\"'`"}.contains(text[at - 1]);
        std::size_t end = is_quoted ? text.find(text[at - 1], at) : std::string::npos;
        if (end == std::string::npos) end = text.find_first_of(closers, at);
        std::string_view word = std::string_view{text}.substr(at, end - at);
        if (!starts_word || !is_absolute_path(word)) {
            cleaned += text[at++];
            continue;
        }
        at += word.size();
        while (word.ends_with('/') || word.ends_with('\\')) word.remove_suffix(1);
        cleaned += word.substr(word.find_last_of("/\\") + 1);
    }
    return cleaned;
}

} // namespace troupe::objects
