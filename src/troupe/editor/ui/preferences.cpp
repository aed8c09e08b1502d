#include "troupe/editor/ui/preferences.hpp"

#include "troupe/assets/document.hpp"
#include "troupe/base/file.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/ron/parse.hpp"

#include <format>

namespace troupe::editor {
namespace {

const TypeInfo& describe_preferences(TypeRegistry& types) {
    types.describe<Layout>("Layout")
        .field<&Layout::left_width>("left_width")
        .field<&Layout::right_width>("right_width")
        .field<&Layout::bottom_height>("bottom_height")
        .field<&Layout::assets_height>("assets_height");
    types.describe<ViewportSettings>("ViewportSettings")
        .field<&ViewportSettings::grid>("grid")
        .field<&ViewportSettings::colliders>("colliders")
        .field<&ViewportSettings::navmesh>("navmesh")
        .field<&ViewportSettings::local_axes>("local_axes")
        .field<&ViewportSettings::snap>("snap")
        .field<&ViewportSettings::move_step>("move_step")
        .field<&ViewportSettings::rotate_step>("rotate_step")
        .field<&ViewportSettings::scale_step>("scale_step");
    return types.describe<Preferences>("Preferences")
        .field<&Preferences::version>("version")
        .field<&Preferences::window_width>("window_width")
        .field<&Preferences::window_height>("window_height")
        .field<&Preferences::maximised>("maximised")
        .field<&Preferences::zoom>("zoom")
        .field<&Preferences::layout>("layout")
        .field<&Preferences::viewport>("viewport")
        .info();
}

template <class Owner, class Number>
void default_unless_within(Owner& owner, Number Owner::* member, double least, double most) {
    if (!(owner.*member >= least && owner.*member <= most)) owner.*member = Owner{}.*member;
}

/// A file that is absent holds no settings.
std::expected<ron::Value, Diagnostic> parse_preferences(const std::filesystem::path& path) {
    constexpr std::size_t most_bytes = 1U << 20U;
    const SourceFile file{path.string(), read_file(path, most_bytes).value_or("")};
    if (file.text().empty()) return ron::Value{};
    std::expected<ron::Value, Diagnostic> root = ron::parse(file);
    const ron::Value* version = root ? root->find("version") : nullptr;
    if (version == nullptr) return root;
    return check_version(file, *version, "settings", Preferences{}.version).and_then([&] { return std::move(root); });
}

} // namespace

std::optional<Diagnostic> find_preferences_fault(const std::filesystem::path& file) {
    std::expected<ron::Value, Diagnostic> root = parse_preferences(file);
    if (root) return std::nullopt;
    root.error().severity = Severity::Warning;
    root.error().notes.emplace_back("the file is left as it is, and no setting is kept until it is mended or removed");
    return std::move(root.error());
}

Preferences load_preferences(const std::filesystem::path& file) {
    constexpr double longest = 16'384;
    Preferences preferences;
    const std::expected<ron::Value, Diagnostic> value = parse_preferences(file);
    if (!value) return preferences;
    TypeRegistry types;
    static_cast<void>(describe_preferences(types).read(&preferences, *value));

    default_unless_within(preferences, &Preferences::window_width, 320, longest);
    default_unless_within(preferences, &Preferences::window_height, 240, longest);
    default_unless_within(preferences, &Preferences::zoom, Preferences::least_zoom, Preferences::most_zoom);
    for (const auto member :
         {&Layout::left_width, &Layout::right_width, &Layout::bottom_height, &Layout::assets_height}) {
        default_unless_within(preferences.layout, member, 0, longest);
    }
    for (const auto member :
         {&ViewportSettings::move_step, &ViewportSettings::rotate_step, &ViewportSettings::scale_step}) {
        default_unless_within(preferences.viewport, member, 1e-6, 1e6);
    }
    return preferences;
}

std::expected<void, Diagnostic> save_preferences(const std::filesystem::path& file, const Preferences& preferences) {
    TypeRegistry types;
    const std::string text = describe_preferences(types).to_text(&preferences, ron::Style::Pretty) + '\n';
    return write_file(file, text).transform_error([&](const FileError& error) {
        return Diagnostic{.severity = Severity::Warning,
                          .message = std::format("cannot keep the layout in `{}`: {}", file.string(), error.message)};
    });
}

} // namespace troupe::editor
