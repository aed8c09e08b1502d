#include "troupe/editor/model/selection.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

namespace troupe::editor {
namespace {

using ::testing::ElementsAre;

TEST(Selection, KeepsTheOrderOfChoiceAndForgetsTheDead) {
    App app;
    const Entity a = *app.scene().spawn("a");
    const Entity b = *app.scene().spawn("b");
    const Entity c = *app.scene().spawn("c");
    Selection selection;
    selection.set(std::array{c, a, c});
    selection.toggle(b);
    selection.toggle(a);
    EXPECT_THAT(selection.entities(), ElementsAre(c, b));

    app.scene().despawn(b);
    selection.drop_dead(app.scene());
    EXPECT_EQ(selection.primary(), c);
    EXPECT_FALSE(selection.contains(b));
}

TEST(Selection, TopmostLeavesOutTheDescendantsOfOthers) {
    App app;
    const Entity root = *app.scene().spawn("root");
    const Entity child = *app.scene().spawn({.parent = root});
    const Entity grandchild = *app.scene().spawn({.parent = child});
    const Entity other = *app.scene().spawn("other");
    Selection selection;
    selection.set(std::array{grandchild, other, root});
    EXPECT_THAT(selection.topmost(app.scene()), ElementsAre(other, root));
}

} // namespace
} // namespace troupe::editor
