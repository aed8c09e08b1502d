#include "troupe/world/read_cache.hpp"

#include "troupe/reflect/type_registry.hpp"

#include <functional>
#include <utility>

namespace troupe::detail {
namespace {

constexpr std::size_t cached_texts = 4096;
constexpr std::size_t longest_cached_text = 1024;

std::size_t hash_of_text(const TypeInfo& type, std::string_view ron) {
    return std::hash<std::string_view>{}(ron) + std::hash<const void*>{}(&type);
}

} // namespace

ReadCache::ReadCache(TypeRegistry& types) : entries_(std::make_shared<std::vector<Entry>>()) {
    const auto forget = [weak = std::weak_ptr(entries_)](const TypeInfo& /*type*/) {
        if (const auto entries = weak.lock()) entries->clear();
    };
    types.on_add(forget);
    types.on_remove(forget);
}

std::shared_ptr<const Object> ReadCache::find(const TypeInfo& type, std::string_view ron) const {
    if (entries_->empty() || ron.size() > longest_cached_text) return nullptr;
    const Entry& entry = (*entries_)[hash_of_text(type, ron) % cached_texts];
    return entry.value && &entry.value->type() == &type && entry.ron == ron ? entry.value : nullptr;
}

void ReadCache::offer(std::string_view ron, const Object& value) {
    if (ron.size() > longest_cached_text) return;
    entries_->resize(cached_texts);
    const std::size_t hash = hash_of_text(value.type(), ron);
    Entry& entry = (*entries_)[hash % cached_texts];
    if (std::exchange(entry.offered_hash, hash) == hash) {
        entry = {hash, std::string{ron}, std::make_shared<const Object>(value)};
    }
}

} // namespace troupe::detail
