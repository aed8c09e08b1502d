#include "troupe/world/transform_pages.hpp"

#include "troupe/world/parent_spaces.hpp"
#include "troupe/world/world_space.hpp"
#include "world/test_world.hpp"

#include <algorithm>
#include <map>
#include <random>

namespace troupe::testing {
namespace {

using detail::TransformPages;

/// Three crowds that share a store, each in a page that it has claimed, beside a map of what the store should hold.
class ClaimedPages : public ::testing::Test {
protected:
    struct Crowd {
        std::vector<Handle> rows = std::vector<Handle>(TransformPages::page_size, Handle::Null);
        std::optional<std::uint32_t> page;
    };

    Handle add() {
        const Handle handle{next++};
        Transform transform = expected[handle] = at(static_cast<float>(next));
        pages.put(handle, &transform);
        return handle;
    }

    void change_a_row(Crowd& crowd) {
        const std::size_t row = random() % crowd.rows.size();
        Handle& handle = crowd.rows[row];
        if (handle == Handle::Null) {
            handle = add();
            if (crowd.page) {
                EXPECT_TRUE(pages.move_in(*crowd.page, row, handle));
            }
            return;
        }
        // It leaves its crowd, and half of the time the scene.
        if (random() % 2 == 0) {
            pages.erase(handle);
            expected.erase(handle);
            EXPECT_FALSE(pages.contains(handle));
        }
        if (crowd.page) pages.move_out(*crowd.page, row);
        handle = Handle::Null;
    }

    /// Writes every row, as a staged group does.
    void raise(const Crowd& crowd) {
        std::array<Transform, TransformPages::page_size> scratch;
        Transform* rows = pages.load(crowd.rows, scratch.data());
        if (crowd.page) {
            EXPECT_EQ(rows, pages.rows_of(*crowd.page));
        }
        for (std::size_t row = 0; row < crowd.rows.size(); ++row) {
            rows[row].translation.y += 1;
            if (crowd.rows[row] != Handle::Null) expected[crowd.rows[row]].translation.y += 1;
        }
        pages.store(crowd.rows, rows);
    }

    [[nodiscard]] std::map<Handle, Transform> held() {
        std::map<Handle, Transform> all;
        pages.each([&](Handle handle) { all[handle] = *static_cast<const Transform*>(pages.find(handle)); });
        return all;
    }

    TransformPages pages;
    std::map<Handle, Transform> expected;
    std::array<Crowd, 3> crowds;
    std::mt19937 random{3};
    std::uint32_t next = 0;
};

TEST_F(ClaimedPages, KeepEveryTransformAsCrowdsChangeClaimAndRelease) {
    for (int turn = 0; turn < 300; ++turn) {
        for (int change = 0; change < 20; ++change) change_a_row(crowds[random() % crowds.size()]);
        Crowd& crowd = crowds[random() % crowds.size()];
        if (!crowd.page) {
            crowd.page = pages.claim(crowd.rows);
            ASSERT_TRUE(crowd.page);
        } else if (random() % 4 == 0) {
            pages.release(*crowd.page);
            crowd.page.reset();
        }
        for (const Crowd& each : crowds) raise(each);
        ASSERT_EQ(held(), expected) << "turn " << turn;
    }
}

TEST_F(ClaimedPages, GiveUpNoEntityToAnotherClaim) {
    const std::array first{add(), add()};
    const std::array second{add(), first[1]};
    ASSERT_TRUE(pages.claim(first));
    EXPECT_FALSE(pages.claim(second));
    const std::optional<std::uint32_t> page = pages.claim(std::span{second}.first(1));
    ASSERT_TRUE(page);
    EXPECT_FALSE(pages.move_in(*page, 1, first[1]));
    EXPECT_EQ(held(), expected);
}

TEST(DeadHandles, NameNoNewcomerInAScenesOwnSlots) {
    TestWorld world;
    const Entity first = world.spawn();
    const Handle dead = world.scene.handle_of(first);
    world.scene.despawn(first);
    const Handle heir = world.scene.handle_of(world.spawn());
    EXPECT_EQ(slot_of(heir), slot_of(dead));
    EXPECT_FALSE(world.scene.entity_of(dead));
    EXPECT_EQ(world.scene.transform_address(dead), nullptr);
    EXPECT_EQ(code_of(world.scene.adopt(dead)), "DeadEntity");
}

TEST(RememberedSpaces, HaveTheBitsOfAClimbAtAnyDepth) {
    TestWorld world;
    std::mt19937 random{5};
    std::vector<Entity> all{world.spawn()};
    while (all.size() < 200) all.push_back(world.spawn({}, all[all.size() - 1 - (random() % 3 % all.size())]));
    ParentSpaces spaces;
    for (int round = 0; round < 2; ++round) {
        const auto any = [&] { return static_cast<float>(random() % 100) / 97; };
        for (const Entity entity : all) {
            world.scene.set_transform(entity, {{any(), any(), any()}, {any(), any(), any(), 1}, {1, 0.5F + any(), 1}});
        }
        spaces.forget();
        std::ranges::shuffle(all, random);
        for (const Entity entity : all) {
            const ParentFrame climbed = parent_frame(world.scene, entity);
            const ParentSpace remembered = spaces.of(world.scene, world.scene.handle_of(entity));
            ASSERT_EQ(remembered.space, climbed.space);
            ASSERT_EQ(remembered.ancestors, climbed.ancestors);
        }
    }
}

TEST(RepeatedRon, GivesEachEntityItsOwnValueAndFollowsANewDeclaration) {
    TestWorld world;
    const auto spawn_wounded = [&] {
        const Entity entity = world.spawn();
        return world.scene.set_component(entity, "Health", R"((wounds: ["cut"]))").transform([&] { return entity; });
    };
    for (int turn = 0; turn < 4; ++turn) {
        auto* health = world.scene.get<Health>(spawn_wounded().value());
        EXPECT_EQ(*health, (Health{.wounds = {"cut"}}));
        health->wounds.clear();
    }
    world.app.types().add<Health>("Health").field<&Health::max>("max");
    EXPECT_FALSE(spawn_wounded());
}

} // namespace
} // namespace troupe::testing
