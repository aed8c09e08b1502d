#include "troupe/exporter/web/page.hpp"

#include <format>

namespace troupe::exporter {
namespace {

/// It serves between tags, and in an attribute in quotes.
std::string as_html_text(std::string_view text) {
    std::string html;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        const bool is_plain = code >= ' ' && !std::string_view{"&<>\"'"}.contains(byte);
        html += is_plain ? std::string{byte} : std::format("&#{};", code);
    }
    return html;
}

} // namespace

std::string fill_page(std::string_view page, std::string_view name, std::uint64_t bytes) {
    std::string filled;
    const auto replace = [&](std::string_view mark, const std::string& value) {
        if (!page.starts_with(mark)) return false;
        page.remove_prefix(mark.size());
        filled += value;
        return true;
    };
    const std::string shown_name = as_html_text(name);
    const std::string shown_bytes = std::to_string(bytes);
    // In one pass, so that a name which looks like a mark is not taken for one.
    while (!page.empty()) {
        if (replace("{{name}}", shown_name) || replace("{{bytes}}", shown_bytes)) continue;
        filled += page.front();
        page.remove_prefix(1);
    }
    return filled;
}

} // namespace troupe::exporter
