#include "troupe/vm/lanes/lane_cache.hpp"

#include "troupe/vm/program.hpp"

#include <algorithm>
#include <format>

namespace troupe::vm {
namespace {

constexpr std::size_t most_programs = 96;
constexpr std::size_t most_outdated = 256;

} // namespace

LaneCache::LaneCache(const Function& function)
    : function_(function), too_varied_{{&function, function.span}, "its variables keep changing type"} {}

const LaneProgram* LaneCache::find(FunctionRef<bool(const LaneProgram&)> fits,
                                   FunctionRef<std::shared_ptr<const LaneProgram>()> make) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(programs_, [&](const auto& program) {
        if (!is_outdated(*program)) return false;
        outdated_.push_back(program);
        return true;
    });
    if (outdated_.size() >= most_outdated) guesses_.abandon();
    for (const auto& program : programs_) {
        if (fits(*program)) return program.get();
    }
    if (programs_.size() < most_programs) return programs_.emplace_back(make()).get();
    drops_[&too_varied_] += lane_count;
    return nullptr;
}

void LaneCache::note(const DropReason& reason, std::size_t rows) {
    const std::scoped_lock lock{mutex_};
    drops_[&reason] += rows;
}

std::string LaneCache::commonest_reason() const {
    const std::scoped_lock lock{mutex_};
    std::map<std::string, std::uint64_t> totals;
    for (const auto& [reason, rows] : drops_) {
        const SourceFile& source = *reason->place.function->source;
        const std::string file = &source == function_.source.get() ? "" : " of " + source.name();
        totals[std::format("line {}{}: {}", source.line_of(reason->place.span.offset), file, reason->text)] += rows;
    }
    const auto commonest = std::ranges::max_element(totals, {}, [](const auto& total) { return total.second; });
    return commonest == totals.end() ? std::string{} : commonest->first;
}

} // namespace troupe::vm
