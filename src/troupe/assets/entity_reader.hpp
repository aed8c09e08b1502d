#pragma once

#include "troupe/assets/document.hpp"
#include "troupe/world/prefab.hpp"

#include <expected>
#include <optional>
#include <span>

namespace troupe {

/// Turns the entities of a scene or prefab file into descriptions, moving their components out of the document.
/// What has the wrong form is skipped and added to `problems`; what is inside a component is not looked at.
class EntityReader {
public:
    EntityReader(Document& document, Diagnostics& problems) : document_(document), problems_(problems) {}

    /// The values of a scene's topmost entities, for `read_entity` to take one at a time.
    [[nodiscard]] std::expected<std::span<ron::Value>, Diagnostic> scene_entities();
    [[nodiscard]] std::optional<Prefab> read_entity(ron::Value& value);

    /// The whole document as one prefab, named after its file unless it says otherwise.
    [[nodiscard]] Prefab read_prefab();

private:
    using Keys = std::span<const std::string_view>;

    /// Reports each key of `owner` that is not among `keys`, or is written twice.
    void check_keys(const ron::Value& owner, Keys keys, std::string_view owner_name);
    Prefab read_fields(ron::Value& value);
    std::string read_text(ron::Value& owner, std::string_view key);
    void read_components(ron::Value& value, Prefab& entity);
    void read_children(ron::Value& value, Prefab& entity);
    void report_duplicate(const ron::Value& key);

    Document& document_;
    Diagnostics& problems_;
};

class App;

/// `load_scene`, for a document that is at hand and has passed `check_document`.
[[nodiscard]] std::expected<void, Diagnostic> spawn_entities(App& app, Document& document);

} // namespace troupe
