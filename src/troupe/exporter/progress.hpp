#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/exporter/step.hpp"

#include <chrono>
#include <cstddef>
#include <iosfwd>
#include <string>

namespace troupe::exporter {

/// Shows what an export is doing: a line for each stage, or on a terminal one line that changes and is then wiped.
class Progress {
public:
    Progress(std::ostream& err, bool is_terminal, FunctionRef<bool()> interrupted)
        : err_(&err), is_terminal_(is_terminal), interrupted_(interrupted) {}
    ~Progress() { wipe(); }
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// Starts a stage, such as "Copying the player", of so many files, or 0 if they are not counted. Both fail once the
    /// export is interrupted.
    [[nodiscard]] Step begin(std::string stage, std::size_t files = 0);
    /// One more of them is done.
    [[nodiscard]] Step advance();

private:
    using Clock = std::chrono::steady_clock;

    void show();
    void wipe();
    [[nodiscard]] Step check_interrupt() const;

    std::ostream* err_;
    bool is_terminal_;
    FunctionRef<bool()> interrupted_;
    std::string stage_;
    std::size_t done_ = 0;
    std::size_t files_ = 0;
    Clock::time_point shown_;
};

} // namespace troupe::exporter
