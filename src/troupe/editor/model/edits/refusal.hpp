#pragma once

#include "troupe/base/diagnostic.hpp"

#include <expected>
#include <string>
#include <utility>

namespace troupe::editor::model {

/// Why the editor will not do what the user asked.
[[nodiscard]] inline std::unexpected<Diagnostic> refusal(std::string message, std::string hint = {}) {
    return std::unexpected{Diagnostic{.code = "Refused", .message = std::move(message), .hint = std::move(hint)}};
}

} // namespace troupe::editor::model
