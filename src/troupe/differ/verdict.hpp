#pragma once

#include "troupe/differ/difference.hpp"
#include "troupe/player/problem_rows.hpp"

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

namespace troupe::differ {

struct Parting {
    std::uint64_t frame = 0;
    /// At least one.
    Differences differences;
};

/// What came of playing two games side by side.
struct Verdict {
    /// How many were compared.
    std::uint64_t frames = 0;
    std::optional<Parting> first;
    /// If that is in scripts' variables alone: the first that is not.
    std::optional<Parting> effect;
    /// Of both. A note names the first game that met each.
    player::ProblemRows errors;
};

/// For a person, less the errors.
[[nodiscard]] std::string describe(const Verdict& verdict);
void write_json(const Verdict& verdict, std::ostream& out);

} // namespace troupe::differ
