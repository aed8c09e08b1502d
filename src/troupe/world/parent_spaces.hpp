#pragma once

#include "troupe/base/space.hpp"
#include "troupe/world/handle.hpp"
#include "troupe/world/paged_array.hpp"

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

namespace troupe {

class Scene;

/// The `space` and `ancestors` of a `ParentFrame`, with the same bits.
struct ParentSpace {
    Space space;
    std::uint32_t ancestors = 0;
};

/// Nothing for an entity with more than six ancestors.
[[nodiscard]] std::optional<ParentSpace> shallow_parent_space(const Scene& scene, Handle handle);

/// Answers many questions about a scene that is not changing, from any thread. It remembers the spaces along deep
/// branches, so that asking for every link of a chain does not climb the chain for each.
class ParentSpaces {
public:
    /// Takes a live handle, or `Handle::Null`.
    [[nodiscard]] ParentSpace of(const Scene& scene, Handle handle);
    /// To be called when the scene may have changed.
    void forget() { ++epoch_; }

private:
    struct Known {
        /// What the entity gives its children.
        ParentSpace given;
        std::uint64_t epoch = 0;
    };

    [[nodiscard]] ParentSpace given_by(const Scene& scene, Handle parent);

    std::mutex mutex_;
    /// By slot.
    detail::PagedArray<Known> known_;
    std::vector<Handle> climbed_;
    std::uint64_t epoch_ = 1;
};

} // namespace troupe
