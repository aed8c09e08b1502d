#pragma once

#include "troupe/script/command_queue.hpp"

#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace troupe::script {

/// One error, and the instances that it paused in a pass.
struct Failure {
    /// The one of them whose turn came first, and the error as that one met it.
    std::shared_ptr<const Caller> first;
    SharedError error;
    std::uint64_t count = 1;
    bool passed_limit = false;

    [[nodiscard]] ErrorKey key() const;
};

/// Counts failures, so that a crowd that fails alike takes one line. Each worker fills its own.
class Failures {
public:
    void add(Failure failure);
    /// Empties `other` into this.
    void absorb(Failures& other);
    /// In the order of their first turns. Empties itself.
    [[nodiscard]] std::vector<Failure> take();

private:
    std::map<std::pair<const ScriptUnit*, ErrorKey>, Failure> distinct_;
};

} // namespace troupe::script
