#pragma once

#include "troupe/editor/ui/context.hpp"
#include "troupe/editor/viewport/picture.hpp"

namespace troupe::editor::viewport {

/// Lets a file be dropped on the last item, which shows `picture`, and paints where it would land.
void accept_assets(Context& context, const Picture& picture, Vec3 focus);

} // namespace troupe::editor::viewport
