#pragma once

#include "troupe/player/problem_rows.hpp"

#include <string>

namespace troupe::checker {

/// What a check has found, in order of file, as a command shows it.
class Findings {
public:
    explicit Findings(Diagnostics problems);

    /// `errors` and `warnings`, into an object that is open.
    void write_fields(player::JsonWriter& json) const;
    /// Each problem, and then a line that counts them.
    [[nodiscard]] std::string describe() const;
    [[nodiscard]] bool has_errors() const { return !errors_.rows().empty(); }

private:
    Diagnostics problems_;
    player::ProblemRows errors_;
    player::ProblemRows warnings_;
};

} // namespace troupe::checker
