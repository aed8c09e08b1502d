#include "troupe/backends/wasm/string_table.hpp"

#include "troupe/backends/wasm/sandbox_limits.hpp"

namespace troupe::wasm {

StringTable::StringTable(std::span<const std::string> initial) : initial_(initial) {
    for (std::size_t handle = 0; handle < initial.size(); ++handle) handles_.try_emplace(initial[handle], handle);
}

const std::string* StringTable::find(std::uint64_t handle) const {
    if (handle < initial_.size()) return &initial_[handle];
    return handle - initial_.size() < added_.size() ? &added_[handle - initial_.size()] : nullptr;
}

std::optional<std::uint64_t> StringTable::handle_of(std::string_view text) {
    const auto next = handles_.lower_bound(text);
    if (next != handles_.end() && next->first == text) return next->second;
    added_bytes_ += text.size();
    if (added_bytes_ > max_run_text_bytes) return std::nullopt;
    const std::uint64_t handle = initial_.size() + added_.size();
    handles_.emplace_hint(next, added_.emplace_back(text), handle);
    return handle;
}

void StringTable::reset() {
    for (const std::string& text : added_) handles_.erase(text);
    added_.clear();
    added_bytes_ = 0;
}

} // namespace troupe::wasm
