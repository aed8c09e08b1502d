#pragma once

#include "troupe/control/stage.hpp"

#include <string_view>

namespace troupe {
class Scene;
} // namespace troupe

namespace troupe::control {

/// `path` is a component and then fields, between dots; `position`, `rotation` and `scale` stand for the transform's.
/// `value` is JSON in the form that reports have, in which a string may spell JSON or RON wherever no text is wanted.
/// Throws if there is no such component. Whether the value fits is for `TypeInfo::set` to say.
[[nodiscard]] Assignment read_assignment(const Scene& scene, std::string_view path, const ron::Value& value);

} // namespace troupe::control
