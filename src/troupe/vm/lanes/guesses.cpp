#include "troupe/vm/lanes/guesses.hpp"

namespace troupe::vm {
namespace {

/// Enough for a value that is nil at first, then an integer, then a float.
constexpr int most_misses = 2;

} // namespace

Guesses::Guess Guesses::at(const Path& path) {
    const std::scoped_lock lock{mutex_};
    if (is_abandoned_) return {};
    Site& site = sites_[path];
    if (site.layout_ == Layout::Boxed) return {};
    return {site.layout_.value_or(Layout::Boxed), &site};
}

void Guesses::saw(Site& site, Layout layout) {
    const std::scoped_lock lock{mutex_};
    if (site.layout_ == layout || site.layout_ == Layout::Boxed) return;
    site.layout_ = site.layout_ ? Layout::Boxed : layout;
    ++edition_;
}

void Guesses::missed(Site& site, Layout expected) {
    const std::scoped_lock lock{mutex_};
    if (site.layout_ != expected) return;
    if (++site.misses_ > most_misses) site.layout_ = Layout::Boxed;
    // Values tend to change together, and each miss costs a run, so all are watched again.
    for (auto& [path, other] : sites_) {
        if (other.layout_ != Layout::Boxed) other.layout_.reset();
    }
    ++edition_;
}

void Guesses::abandon() {
    const std::scoped_lock lock{mutex_};
    is_abandoned_ = true;
}

} // namespace troupe::vm
