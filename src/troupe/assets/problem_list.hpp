#pragma once

#include "troupe/base/diagnostic.hpp"

#include <string>
#include <unordered_set>

namespace troupe {

/// Problems in the order found, each once: a fault in a prefab is found again through all that is based on it.
class ProblemList {
public:
    /// False if it is there already.
    bool add(const Diagnostic& problem) {
        if (!seen_.insert(render(problem)).second) return false;
        problems_.push_back(problem);
        return true;
    }

    void add(const Diagnostics& problems) {
        for (const Diagnostic& problem : problems) add(problem);
    }

    [[nodiscard]] bool contains(const Diagnostic& problem) const { return seen_.contains(render(problem)); }
    [[nodiscard]] const Diagnostics& all() const { return problems_; }

private:
    Diagnostics problems_;
    std::unordered_set<std::string> seen_;
};

} // namespace troupe
