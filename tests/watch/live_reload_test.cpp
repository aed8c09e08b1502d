#include "troupe/watch/watch_module.hpp"

#include "assets/text_asset.hpp"
#include "support/temp_folder.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/world/prefab.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>
#include <thread>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

class LiveReload : public ::testing::TestWithParam<WatchMethod> {
protected:
    LiveReload() {
        app.add_module<AssetModule>(server);
        app.add_module<WatchModule>(GetParam());
        server.add_loader(std::make_shared<TextLoader>());
    }

    [[nodiscard]] bool step_until(const std::function<bool()>& condition) {
        const auto give_up = std::chrono::steady_clock::now() + 60s;
        while (!condition()) {
            if (std::chrono::steady_clock::now() > give_up) return false;
            app.step(Time::fixed_dt);
            std::this_thread::sleep_for(2ms);
        }
        return true;
    }

    /// Changes a file of its own and waits for that, so that all earlier changes have been seen too.
    void catch_up() {
        const AssetHandle<Text> marker = server.load<Text>("marker.txt");
        const std::string mark = std::to_string(marker.version());
        folder.write("marker.txt", mark);
        ASSERT_TRUE(step_until([&] { return state_of(marker) == mark; }));
    }

    TempFolder folder;
    AssetServer server{folder.path()};
    App app{{.threads = 1}};
};

TEST_P(LiveReload, EveryWayOfSavingGivesOneReloadForEachChangeOfContent) {
    const fs::path file = folder.write("notes/a.txt", "0");
    const AssetHandle<Text> asset = server.load<Text>("notes/a.txt");
    const auto expect_reloads = [&](std::uint64_t count) {
        catch_up();
        EXPECT_EQ(state_of(asset), std::to_string(count));
        EXPECT_EQ(asset.version(), count + 1);
    };
    expect_reloads(0);

    folder.write("notes/a.txt", "1");
    expect_reloads(1);

    fs::rename(folder.write("notes/a.txt.tmp", "2"), file);
    expect_reloads(2);

    fs::rename(file, folder.path() / "notes/a.txt~");
    folder.write("notes/.a.txt.swp", "swap");
    folder.write("notes/a.txt", "3");
    expect_reloads(3);

    const fs::file_time_type touched = fs::last_write_time(file) + 1h;
    fs::last_write_time(file, touched);
    expect_reloads(3);

    folder.write("notes/a.txt", "4");
    fs::last_write_time(file, touched);
    expect_reloads(4);
}

TEST_P(LiveReload, AfterACheckoutOf500FilesWhatIsLoadedEqualsWhatIsOnDisk) {
    std::vector<AssetHandle<Text>> assets;
    for (int i = 0; i < 500; ++i) {
        const std::string path = std::format("folder {}/deep/{}.txt", i % 10, i);
        if (i % 10 < 7) folder.write(path, "old");
        assets.push_back(server.load<Text>(path));
    }
    catch_up();

    fs::remove_all(folder.path() / "folder 0");
    fs::remove_all(folder.path() / "folder 1");
    const auto is_deleted = [](const AssetHandle<Text>& asset) { return asset.path().starts_with("folder 0"); };
    for (const AssetHandle<Text>& asset : assets) {
        if (!is_deleted(asset)) folder.write(asset.path(), asset.path());
    }
    const auto equals_disk = [&](const AssetHandle<Text>& asset) {
        return state_of(asset) == (is_deleted(asset) ? "FileNotFound" : asset.path());
    };
    ASSERT_TRUE(step_until([&] { return std::ranges::all_of(assets, equals_disk); }));
    EXPECT_TRUE(std::ranges::all_of(assets, [](const AssetHandle<Text>& asset) { return asset.version() == 2; }));
}

TEST_P(LiveReload, AChangeBetweenALoadAndTheFirstFrameIsNotMissed) {
    folder.write("a.txt", "old");
    const AssetHandle<Text> asset = server.load<Text>("a.txt");
    folder.write("a.txt", "new");
    EXPECT_TRUE(step_until([&] { return state_of(asset) == "new"; }));
}

TEST_P(LiveReload, APrefabFileThatIsAddedOrRemovedChangesTheRegistry) {
    load_prefabs(app);
    catch_up();
    const fs::path file = folder.write("prefabs/items/Coin.ron", R"((prefab: "Sphere"))");
    ASSERT_TRUE(step_until([&] { return app.prefabs().find("Coin") != nullptr; }));
    fs::remove(file);
    EXPECT_TRUE(step_until([&] { return app.prefabs().find("Coin") == nullptr; }));
}

INSTANTIATE_TEST_SUITE_P(Watching, LiveReload, ::testing::Values(WatchMethod::Notifications, WatchMethod::Polling),
                         [](const auto& test) {
                             return test.param == WatchMethod::Polling ? "Polling" : "Notifications";
                         });

} // namespace
} // namespace troupe::testing
