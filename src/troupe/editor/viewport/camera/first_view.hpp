#pragma once

#include "troupe/editor/viewport/camera/scene_camera.hpp"

namespace troupe::editor::viewport {

/// From the active camera if there is one, or else over the whole scene, with its pivot amid what it shows.
[[nodiscard]] SceneCamera first_view(App& app);

} // namespace troupe::editor::viewport
