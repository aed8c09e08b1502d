#include "troupe/vm/lanes/guesses.hpp"

#include "troupe/vm/column.hpp"

#include <bit>

namespace troupe::vm {
namespace {

/// Each costs another program, and a hook may have only so many.
constexpr std::size_t most_broken_pins = 12;

} // namespace

Guesses::Guess Guesses::at(const Path& path, Layout hint) {
    const std::scoped_lock lock{mutex_};
    if (is_abandoned_) return {};
    Site& site = sites_.try_emplace(path, hint == Layout::Boxed ? 0 : bit_of(hint)).first->second;
    const std::uint32_t seen = site.load(std::memory_order_relaxed);
    if (seen == 0) return {.site = &site};
    if (seen == (bit_of(Layout::Int) | bit_of(Layout::Float))) return {.is_number = true, .site = &site};
    if (!std::has_single_bit(seen) || seen == bit_of(Layout::Boxed)) return {};
    return {.layout = static_cast<Layout>(std::countr_zero(seen)), .site = &site};
}

void Guesses::saw(Site& site, std::uint32_t layouts) {
    if ((site.load(std::memory_order_relaxed) & layouts) == layouts) return;
    site |= layouts;
    ++edition_;
}

bool Guesses::may_pin(const Path& path, const Column& column) {
    const std::scoped_lock lock{mutex_};
    const auto [entry, is_new] = pins_.try_emplace(path);
    std::optional<Value>& pinned = entry->second;
    if (is_new && column.is_uniform()) pinned = column.shared();
    if (pinned && (!column.is_uniform() || !pinned->is_identical(column.shared()))) {
        pinned.reset();
        ++broken_pins_;
    }
    return pinned && broken_pins_ <= most_broken_pins;
}

void Guesses::abandon() {
    const std::scoped_lock lock{mutex_};
    is_abandoned_ = true;
}

} // namespace troupe::vm
