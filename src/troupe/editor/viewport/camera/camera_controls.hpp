#pragma once

// What the pointer and the keys do to the camera in one frame.

#include "troupe/editor/viewport/camera/scene_camera.hpp"
#include "troupe/editor/viewport/picture.hpp"
#include "troupe/editor/viewport/raw_input.hpp"

namespace troupe::editor::viewport {

void orbit_with_pointer(SceneCamera& camera);
/// What is as far away as the pivot stays under the pointer.
void pan_with_pointer(SceneCamera& camera, const Picture& picture);
void zoom_with_wheel(SceneCamera& camera);
void fly(SceneCamera& camera, RawInput& input);

} // namespace troupe::editor::viewport
