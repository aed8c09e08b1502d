#include "troupe/script/failures.hpp"

#include <algorithm>

namespace troupe::script {

ErrorKey Failure::key() const {
    const Diagnostic& cause = error->diagnostic;
    // In a graph, a node stands in place of a line.
    return {cause.file, cause.line, cause.column, cause.node.empty() ? cause.code : cause.code + ' ' + cause.node};
}

void Failures::add(Failure failure) {
    const auto [place, is_new] = distinct_.try_emplace({failure.first->script, failure.key()}, failure);
    if (is_new) return;
    Failure& known = place->second;
    const std::uint64_t count = known.count + failure.count;
    if (failure.first->turn < known.first->turn) known = std::move(failure);
    known.count = count;
}

void Failures::absorb(Failures& other) {
    for (auto& [key, failure] : other.distinct_) add(std::move(failure));
    other.distinct_.clear();
}

std::vector<Failure> Failures::take() {
    std::vector<Failure> all;
    all.reserve(distinct_.size());
    for (auto& [key, failure] : distinct_) all.push_back(std::move(failure));
    distinct_.clear();
    std::ranges::sort(all, {}, [](const Failure& failure) { return failure.first->turn; });
    return all;
}

} // namespace troupe::script
