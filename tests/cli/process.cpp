#include "cli/process.hpp"

#include <utility>

namespace troupe::testing {

std::filesystem::path troupe_program() {
    return TROUPE_PROGRAM;
}

Outcome troupe_in(const std::filesystem::path& folder, Arguments arguments) {
    return Process{troupe_program(), std::move(arguments), folder}.finish();
}

} // namespace troupe::testing
