#pragma once

#include "troupe/player/run_game.hpp"

#include <expected>
#include <string>
#include <string_view>

namespace troupe::web {

/// Applies one flag of the page's address, as `troupe run` does the flag of that name. A name that it does not know is
/// passed over, since sites add their own.
[[nodiscard]] std::expected<void, std::string> apply_flag(RunOptions& options, std::string_view name,
                                                          std::string_view value);

} // namespace troupe::web
