#include "troupe/checker/scene_likeness.hpp"

#include "troupe/assets/document.hpp"
#include "troupe/assets/read_asset.hpp"

#include <algorithm>
#include <string>

namespace troupe::checker {

bool looks_like_a_scene(const AssetDatabase& database, std::string_view path, const Limits& limits) {
    if (const std::expected<Document, Diagnostic> document = parse_document(database, path, limits)) {
        const ron::Value* field = document->root.is_struct() ? document->root.find("entities") : nullptr;
        if (field == nullptr || without_some(*field).kind() != ron::Kind::List) return false;
        const auto entities = without_some(*field).items();
        return entities.empty() || std::ranges::any_of(entities, &ron::Value::is_struct);
    }
    std::string text = read_asset(database, path, {}).value_or("");
    // Without its NULs, UTF-16 reads as ASCII.
    std::erase_if(text, [](char byte) { return byte == '\0' || std::string_view{" \t\r\n"}.contains(byte); });
    return text.contains("entities:") || text.ends_with("entities");
}

} // namespace troupe::checker
