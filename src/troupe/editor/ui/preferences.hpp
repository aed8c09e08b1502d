#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <expected>
#include <filesystem>
#include <optional>

namespace troupe::editor {

/// Lengths are in the pixels of an ordinary screen.
struct Layout {
    float left_width = 280;
    float right_width = 360;
    float bottom_height = 210;
    float assets_height = 300;

    bool operator==(const Layout&) const = default;
};

struct ViewportSettings {
    bool grid = true;
    bool colliders = false;
    bool navmesh = false;
    /// Gizmos follow the entity's axes rather than the world's.
    bool local_axes = false;
    bool snap = false;
    /// In metres, degrees and parts of the scale.
    float move_step = 0.5F;
    float rotate_step = 15;
    float scale_step = 0.1F;

    bool operator==(const ViewportSettings&) const = default;
};

/// What the editor remembers of its user, whatever the project.
struct Preferences {
    static constexpr float least_zoom = 0.5F;
    static constexpr float most_zoom = 3;

    std::uint32_t version = 1;
    std::uint32_t window_width = 1600;
    std::uint32_t window_height = 950;
    bool maximised = false;
    /// On top of the display's own scale.
    float zoom = 1;
    Layout layout;
    ViewportSettings viewport;

    bool operator==(const Preferences&) const = default;
};

/// What is absent, damaged or out of range takes its default.
[[nodiscard]] Preferences load_preferences(const std::filesystem::path& file);
/// A warning, if the file is there but does not parse or has a newer version. Saving over it would lose what it holds.
[[nodiscard]] std::optional<Diagnostic> find_preferences_fault(const std::filesystem::path& file);
[[nodiscard]] std::expected<void, Diagnostic> save_preferences(const std::filesystem::path& file,
                                                               const Preferences& preferences);

} // namespace troupe::editor
