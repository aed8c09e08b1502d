#pragma once

#include "troupe/world/scene.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::api {

/// The names of one scene, in order. It is empty until its first use, and then follows the changes to them.
class PrefixIndex {
public:
    /// Those whose name starts with `prefix`, in creation order, for despawning. They are forgotten at once, so that
    /// one which lingers for its `on_destroy` costs later calls nothing.
    [[nodiscard]] std::vector<Entity> take(Scene& scene, std::string_view prefix);

private:
    using Names = std::multimap<std::string, Handle, std::less<>>;

    void forget(Handle handle);

    std::optional<Watch> nodes_;
    Names names_;
    /// By slot.
    std::vector<std::optional<Names::iterator>> places_;
};

} // namespace troupe::api
