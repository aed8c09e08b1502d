#pragma once

#include "troupe/assets/object_tree.hpp"

#include <cstdint>
#include <memory>
#include <unordered_map>

namespace troupe::rendering {

/// Keeps what was made from a buffer or image for exactly as long as that exists.
template <class T>
class RevisionCache {
public:
    /// Calls `make(T&)` unless it has been called for this very `source`. An earlier version's `T` is used again.
    template <class Source, class Make>
    T& get(ObjectRevision revision, const std::shared_ptr<Source>& source, Make&& make) {
        Entry& entry = entries_[revision.id];
        // Ids start again when a module is added again, so the version alone does not tell.
        if (entry.version != revision.version || entry.source.expired()) {
            entry.version = revision.version;
            make(entry.value);
        }
        entry.source = source;
        return entry.value;
    }

    /// Drops what was made from sources that have gone.
    void sweep() {
        std::erase_if(entries_, [](const auto& pair) { return pair.second.source.expired(); });
    }

    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        std::uint64_t version = 0;
        std::weak_ptr<const void> source;
        T value{};
    };

    std::unordered_map<std::uint64_t, Entry> entries_;
};

/// Names the buffers of shapes and models, apart from those of script objects.
class RevisionSource {
public:
    [[nodiscard]] ObjectRevision next() { return {++last_, 1}; }

private:
    std::uint64_t last_ = 1ULL << 63U;
};

} // namespace troupe::rendering
