#pragma once

#include "troupe/vm/likely_slots.hpp"
#include "troupe/vm/program.hpp"

#include <memory>

namespace troupe::vm {

/// Makes the interpreter's code for `function`, whose body must then stay as it is.
[[nodiscard]] std::shared_ptr<const Code> lower(const Function& function, const LikelySlots& slots);

} // namespace troupe::vm
