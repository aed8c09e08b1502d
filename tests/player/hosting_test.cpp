// What a C++ host does with the game's resources.

#include "support/log_record.hpp"
#include "support/temp_folder.hpp"
#include "troupe/api/reference.hpp"
#include "troupe/api/saved_data.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/player/run_game.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/script_extension.hpp"
#include "troupe/world/input.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <sstream>

namespace troupe {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using List = ScriptValue::List;

ScriptValue nested_in_lists(ScriptValue value, int levels) {
    for (; levels > 0; --levels) value = List(1, value);
    return value;
}

TEST(SavedData, EveryValueComesBackWithTheSameKindAndBits) {
    using Real = std::numeric_limits<double>;
    using Whole = std::numeric_limits<std::int64_t>;
    const ScriptValue::Map values{
        {"", List{Real::infinity(), -Real::infinity(), Real::quiet_NaN(), -0.0, 0.1, 1.0, 1e15, Real::max(),
                  Real::denorm_min()}},
        {"../a\"\\\r\n", List{Whole::max(), Whole::min(), true, ScriptValue{}, List{}, ScriptValue::Map{}}},
        {"\uFEFFé 世界",
         List{"é\r\n\u0085", std::string{"\0\xff", 2}, Vec3{0.1F, -0.0F, 7.038531e-26F}, Entity{~0ULL}}},
        {"\xc3", ScriptValue::Map{{"\xff", nested_in_lists(Vec3{}, 999)}}}};
    const testing::TempFolder folder;
    SavedData saved;
    ASSERT_TRUE(saved.open(folder.path()));
    for (const auto& [key, value] : values) ASSERT_TRUE(saved.set(key, value));
    EXPECT_FALSE(saved.set("too deep", nested_in_lists(1, 1001)));
    ASSERT_TRUE(saved.flush());

    SavedData loaded;
    ASSERT_TRUE(loaded.open(folder.path()));
    EXPECT_EQ(loaded.entries().size(), values.size());
    for (const auto& [key, value] : values) EXPECT_EQ(loaded.get(key).hash(), value.hash()) << key;
}

TEST(SavedData, TheFileIsWrittenOnlyForAChangeAndAFailureIsTriedAgain) {
    const testing::TempFolder folder;
    const std::filesystem::path file = folder.path() / "saves" / SavedData::file_name;
    SavedData saved;
    ASSERT_TRUE(saved.open(file.parent_path()));
    const std::filesystem::path obstacle = folder.write("saves", "");
    ASSERT_TRUE(saved.set("a", 0.0));
    EXPECT_EQ(saved.flush().error().code, "FileUnwritable");
    std::filesystem::remove(obstacle);

    const auto is_written = [&](double value) {
        return saved.set("a", value) && saved.flush() && std::filesystem::remove(file);
    };
    EXPECT_TRUE(is_written(0.0));
    EXPECT_FALSE(is_written(0.0));
    EXPECT_TRUE(is_written(-0.0));
}

TEST(Hosting, ScriptsAndLaterSystemsSeeTheInputThatAHostFeedsItsOwnResource) {
    const testing::TempFolder folder;
    App app{{.threads = 1}};
    auto& input = app.insert_resource<Input>();
    player::add_standard_modules(app, folder.path());
    const testing::LogRecord log{app.log()};
    const InputButton space = InputButton::named("Space").value();
    int seen = 0;
    app.add_system(Schedule::FixedUpdate,
                   [&](App& /*app*/) { seen += input.state(space, Input::Since::LastStep).just_pressed ? 1 : 0; });
    app.add_system(Schedule::Last, [&](App& /*app*/) { seen += input.state(space).just_pressed ? 10 : 0; });
    folder.write("a.rhai", R"(fn update() { print(is_key_just_released("Space")); })");
    app.scene().insert(app.scene().spawn().value(), Script{"a.rhai"});

    input.press(space);
    app.step(0.05);
    input.release_all();
    app.step(0.05);
    EXPECT_EQ(seen, 11);
    EXPECT_THAT(log.messages(LogLevel::Info), ElementsAre("false", "true"));
}

TEST(Hosting, AGameThatTakesOutSoundAndScriptObjectsStillRunsAndReports) {
    const testing::TempFolder folder;
    RunOptions options;
    options.path = folder.write("a.rhai", R"(fn update() { print("running"); })");
    options.frames = 1;
    options.threads = 1;
    options.report = "-";
    options.setup = [](App& app) {
        app.remove_module("audio");
        app.remove_module("objects");
    };
    std::ostringstream out;
    std::ostringstream err;
    EXPECT_EQ(run_game(options, [] { return false; }, out, err), ExitStatus::Success) << err.str();
    EXPECT_THAT(out.str(), AllOf(HasSubstr("running"), HasSubstr(R"("sounds": [])")));
}

struct Purse {
    std::vector<std::string> coins;
    int size = 8;
};

class PurseExtension final : public ScriptExtension {
public:
    [[nodiscard]] std::string_view name() const override { return "purse"; }
    void declare(ScriptApi& api) override {
        api.action<std::string, std::optional<bool>>("pay", {"coin", "repeat=false"}, "Heads | tails.");
        api.global("purse_size", "How many it holds.", [](const Purse& purse) { return purse.size; });
    }
};

TEST(Hosting, TheReferenceListsTheHostsOwnExtensionsAndComponents) {
    App app{{.threads = 1}};
    player::add_standard_modules(app, ".");
    app.types().add<Purse>("Purse").field<&Purse::coins>("coins").field<&Purse::size>("size");
    app.resource<ScriptExtensions>()->add<PurseExtension>();
    EXPECT_THAT(script_reference(app, ReferenceFormat::Markdown),
                AllOf(HasSubstr("## purse\n"),
                      HasSubstr(R"(| `pay(coin: string, [repeat: bool = false])` | Heads \| tails. |)"),
                      HasSubstr("| `purse_size: int` |"),
                      HasSubstr("| `Purse` | `coins` | `list of string` | `[]` |")));
    EXPECT_THAT(script_reference(app, ReferenceFormat::Lua), HasSubstr("function pay(coin, repeat_) end"));
}

} // namespace
} // namespace troupe
