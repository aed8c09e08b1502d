#pragma once

#include "troupe/editor/model/scene_edits.hpp"

#include <concepts>
#include <string_view>

namespace troupe::editor {

/// Makes the edits of `work` one step, and takes them all back if it fails.
template <std::invocable Work>
std::invoke_result_t<Work> in_one_step(SceneEdits& edits, std::string_view label, Work work) {
    edits.begin_step(label);
    auto result = work();
    result ? edits.end_step() : edits.cancel_step();
    return result;
}

} // namespace troupe::editor
