#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/vm/lanes/guesses.hpp"
#include "troupe/vm/lanes/lane_program.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace troupe::vm {

/// The lane programs of one hook, and why rows have left them. Threads share it.
class LaneCache {
public:
    explicit LaneCache(const Function& function);

    [[nodiscard]] const Function& function() const { return function_; }
    [[nodiscard]] Guesses& guesses() { return guesses_; }
    [[nodiscard]] bool is_outdated(const LaneProgram& program) const {
        return program.edition && *program.edition != guesses_.edition();
    }

    /// The first that `fits`, or else a new one from `make`. Null once there are too many.
    const LaneProgram* find(FunctionRef<bool(const LaneProgram&)> fits,
                            FunctionRef<std::shared_ptr<const LaneProgram>()> make);

    /// `reason` must belong to one of its programs.
    void note(const DropReason& reason, std::size_t rows);
    [[nodiscard]] std::string commonest_reason() const;

private:
    const Function& function_;
    DropReason too_varied_;
    mutable std::mutex mutex_;
    std::vector<std::shared_ptr<const LaneProgram>> programs_;
    /// Chunks and `drops_` still point into these.
    std::vector<std::shared_ptr<const LaneProgram>> outdated_;
    Guesses guesses_;
    std::map<const DropReason*, std::uint64_t> drops_;
};

} // namespace troupe::vm
