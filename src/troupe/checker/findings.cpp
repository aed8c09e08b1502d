#include "troupe/checker/findings.hpp"

#include "troupe/player/counts.hpp"
#include "troupe/player/json_writer.hpp"

#include <algorithm>
#include <format>

namespace troupe::checker {

Findings::Findings(Diagnostics problems) : problems_(std::move(problems)) {
    std::ranges::stable_sort(problems_, {}, &Diagnostic::file);
    for (const Diagnostic& problem : problems_)
        (problem.severity == Severity::Error ? errors_ : warnings_).add(problem);
}

void Findings::write_fields(player::JsonWriter& json) const {
    errors_.write(json.key("errors"));
    warnings_.write(json.key("warnings"));
}

std::string Findings::describe() const {
    return std::format("{}{}{} and {}.\n", render(problems_), problems_.empty() ? "" : "\n",
                       player::counted(errors_.rows().size(), "error"),
                       player::counted(warnings_.rows().size(), "warning"));
}

} // namespace troupe::checker
