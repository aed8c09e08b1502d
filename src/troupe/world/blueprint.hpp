#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/prefab.hpp"

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace troupe::detail {

/// A prefab with its base merged in and its RON read, so that spawning it only copies values. Blueprints share their
/// children, so one that stands for 2^60 entities is small, and is refused by its count before any is made.
struct Blueprint {
    Node node;
    Transform transform;
    /// All the others.
    std::vector<Object> components;
    std::vector<std::shared_ptr<const Blueprint>> children;
    std::uint64_t entity_count = 1;
    /// The longest path through bases and children, counting this one.
    std::uint64_t depth = 1;
};

using BlueprintResult = std::expected<std::shared_ptr<const Blueprint>, Diagnostic>;
using BlueprintCache = std::map<std::string, std::shared_ptr<const Blueprint>, std::less<>>;

/// Makes the blueprints for one request.
class BlueprintBuilder {
public:
    /// Is told of each thing that is skipped, and of the entity that it was meant for.
    using Skipped = FunctionRef<void(const Diagnostic& problem, const Origin& origin, std::string_view entity)>;

    /// The blueprints of registered prefabs are taken from `cache`, and left in it.
    BlueprintBuilder(const PrefabRegistry& prefabs, const Scene& scene, BlueprintCache& cache, Skipped skipped)
        : prefabs_(prefabs), scene_(scene), cache_(cache), skipped_(skipped) {}

    [[nodiscard]] BlueprintResult build(const Prefab& prefab);
    /// `origin` is where the name was written.
    [[nodiscard]] BlueprintResult build_registered(std::string_view name, const Origin& origin);

private:
    [[nodiscard]] std::expected<void, Diagnostic> add_children(Blueprint& blueprint, const Prefab& prefab);
    /// Whether a child's error concerns only its base, so that the parent can be made without it.
    [[nodiscard]] bool is_fault_of_base(const Diagnostic& error) const;
    void apply(Blueprint& blueprint, const ComponentSpec& spec) const;
    [[nodiscard]] std::uint64_t max_depth() const;
    [[nodiscard]] Diagnostic too_deep(const Origin& origin) const;
    [[nodiscard]] Diagnostic cycle(std::string_view name, const Origin& origin) const;
    [[nodiscard]] Diagnostic unknown_prefab(std::string_view name, const Origin& origin) const;

    const PrefabRegistry& prefabs_;
    const Scene& scene_;
    BlueprintCache& cache_;
    Skipped skipped_;
    /// The registered prefabs that are being built, outermost first.
    std::vector<std::string_view> chain_;
    std::uint64_t depth_ = 0;
};

} // namespace troupe::detail
