#pragma once

#include "troupe/editor/model/document/interpreter.hpp"

#include <unordered_set>

namespace troupe::editor::model {

/// Keeps a world equal to a document, touching only what differs.
class Mirror {
public:
    Mirror(Scene& scene, Interpreter& interpreter) : scene_(scene), interpreter_(interpreter) {}

    /// Shows the document's changes. It fails if the file would now pass a limit, and then shows what it can.
    Outcome<> follow(SceneDocument& document);
    void clear();

    [[nodiscard]] std::uint64_t outline_revision() const { return outline_revision_; }

private:
    /// How far down an item is: in brackets, and in entities.
    struct Depth {
        std::uint64_t brackets = 0;
        std::uint64_t entities = 0;
    };

    [[nodiscard]] static Depth depth_of(const Item& item);
    Outcome<> show(SceneDocument& document, Item& item, Depth depth, bool with_descendants);
    /// `has_own_children` says whether the file gives it any, which go after the blueprint's.
    Outcome<> show(Entity entity, Entity parent, const detail::Blueprint& blueprint, bool has_own_children);
    void show_components(Entity entity, const detail::Blueprint& blueprint);
    void order_children(const Item& parent);

    Scene& scene_;
    Interpreter& interpreter_;
    /// Those whose children may not be in the order of the file.
    std::unordered_set<Entity> disordered_;
    std::uint64_t outline_revision_ = 1;
};

} // namespace troupe::editor::model
