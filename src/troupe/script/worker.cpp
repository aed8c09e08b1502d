#include "troupe/script/worker.hpp"

namespace troupe::script {
namespace {

void prefetch(const InstanceGroup& group) {
    constexpr std::size_t cache_line = 64;
    const auto* bytes = reinterpret_cast<const std::byte*>(&group);
    // Its handles come last, and are not read while its transforms stay where they were.
    const auto wanted = static_cast<std::size_t>(std::as_bytes(group.handles()).data() - bytes) + cache_line;
    for (std::size_t offset = 0; offset < wanted; offset += cache_line) __builtin_prefetch(bytes + offset);
}

} // namespace

Worker::Worker(Pass& pass, unsigned number)
    : pass_(&pass), number_(number), transforms_(pass.scene), call_(pass, transforms_, queue, failures),
      lanes_(pass, transforms_) {}

void Worker::start(std::span<InstanceGroup* const> groups) {
    const Build& build = *groups.front()->script().build();
    for (InstanceGroup* group : groups) {
        rows_ = group->start_waiting();
        if (build.failure) {
            refuse(*group, build.failure);
            continue;
        }
        run(*group, ScriptHook::TopLevel, nullptr);
        if (!build.program->has_hook(ScriptHook::Init)) continue;
        for (std::size_t row = 0; row < script_group_size; ++row) rows_[row] &= group->running()[row];
        run(*group, ScriptHook::Init, nullptr);
    }
}

void Worker::refuse(InstanceGroup& group, const SharedError& error) {
    const auto number_of = [&](std::size_t row) { return pass_->scene.creation_number(group.handles()[row]); };
    std::size_t first = 0;
    std::uint64_t count = 0;
    for (std::size_t row = 0; row < script_group_size; ++row) {
        if (rows_[row] == 0) continue;
        group.pause(row, error);
        if (count++ == 0 || number_of(row) < number_of(first)) first = row;
    }
    failures.add({.first = group.caller(first, ScriptHook::TopLevel, pass_->scene), .error = error, .count = count});
}

Worker::Counts Worker::update(std::span<InstanceGroup* const> groups) {
    Counts counts;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        // Two ahead, since running this group reads the next one to find out what to prefetch.
        if (index + 2 < groups.size()) prefetch(*groups[index + 2]);
        InstanceGroup& group = *groups[index];
        rows_ = group.running();
        counts.calls += group.running_count();
        counts.in_lanes += run(group, ScriptHook::Update, index + 1 < groups.size() ? groups[index + 1] : nullptr);
    }
    return counts;
}

std::size_t Worker::run(InstanceGroup& group, ScriptHook hook, const InstanceGroup* next) {
    if (group.script().has_run_away()) return 0;
    group_ = &group;
    next_ = next;
    hook_ = hook;
    transforms_.open(group.handles(), group.transforms);
    const std::size_t in_lanes = group.assure_variables().run(hook, *this);
    transforms_.close();
    return in_lanes;
}

vm::LaneHost* Worker::lanes() {
    if (!pass_->batch) return nullptr;
    lanes_.open(*group_, next_);
    return &lanes_;
}

CommandContext* Worker::begin_call(std::size_t row, const CallLocator& locator) {
    if (group_->script().has_run_away()) return nullptr;
    call_.begin(*group_, row, hook_, locator);
    return &call_;
}

} // namespace troupe::script
