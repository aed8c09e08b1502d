#pragma once

#include "troupe/base/descriptor.hpp"

#include <expected>

#include <sys/types.h>

namespace troupe::editor {

/// A small process that ends every member of a session, and then itself, once its lifeline is closed. The kernel
/// closes that however we end, and the waiting is done in the keeper's time rather than a frame's.
struct Keeper {
    pid_t id = 0;
    Descriptor lifeline;
};

/// The error is an `errno`.
[[nodiscard]] std::expected<Keeper, int> start_keeper(pid_t session);

} // namespace troupe::editor
