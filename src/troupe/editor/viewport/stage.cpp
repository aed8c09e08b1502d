#include "troupe/editor/viewport/stage.hpp"

namespace troupe::editor::viewport {

void Stage::show(const Picture& picture, const DrawOptions& options) {
    canvas->resize(picture.size);
    renderer.draw(picture.view, *canvas, options);
    ImGui::GetWindowDrawList()->AddImage(ImTextureID{canvas->texture()}, picture.corner, picture.far_corner(), {0, 1},
                                         {1, 0});
}

} // namespace troupe::editor::viewport
