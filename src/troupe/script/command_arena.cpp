#include "troupe/script/command_arena.hpp"

#include <algorithm>

namespace troupe::script {
namespace {

constexpr std::size_t longest_text_in_block = 1024;
/// Several frames' worth, since a frame may have one busy pass among many quiet ones.
constexpr unsigned passes_before_shrinking = 32;

} // namespace

std::string_view CommandArena::keep(std::string_view text) {
    if (text.empty()) return {};
    if (text.size() > longest_text_in_block) return *long_texts_.emplace_back(std::make_unique<std::string>(text));
    auto* copy = static_cast<char*>(allocate(text.size()));
    std::ranges::copy(text, copy);
    return {copy, text.size()};
}

std::pair<const SourceFile*, Span> CommandArena::keep_place_of(const CallSite& site) {
    const SourceFile* last = files_.empty() ? nullptr : files_.back().get();
    if (const std::optional<Span> span = last != nullptr ? site.span_in(*last) : std::nullopt) return {last, *span};
    ScriptPlace place = site.place();
    if (place.file.get() == last) return {last, place.span};
    return {files_.emplace_back(std::move(place.file)).get(), place.span};
}

void CommandArena::open_block() {
    if (end_.blocks == blocks_.size()) blocks_.push_back(std::make_unique_for_overwrite<Block>());
    end_ = {end_.blocks + 1, block_size};
}

void CommandArena::clear() {
    lean_passes_ = end_.blocks * 2 < blocks_.size() ? lean_passes_ + 1 : 0;
    if (lean_passes_ == passes_before_shrinking) {
        blocks_.resize(blocks_.size() / 2);
        lean_passes_ = 0;
    }
    end_ = {};
    long_texts_.clear();
    files_.clear();
}

} // namespace troupe::script
