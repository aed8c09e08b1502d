#include "support/temp_folder.hpp"
#include "troupe/base/file.hpp"
#include "troupe/player/game.hpp"
#include "troupe/player/report.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>
#include <random>
#include <sstream>

namespace troupe::player {
namespace {

using ::testing::HasSubstr;

/// Folds all that a script can see of the input, in frames and in fixed steps, into its variables.
constexpr std::string_view witness = R"(
    let seen = [random(), load_data("runs")];
    save_data("runs", (load_data("runs") ?? 0) + 1);
    fn look(dt) {
        [dt, elapsed, mouse_x, mouse_y, mouse_delta_x, mouse_delta_y, mouse_scroll, mouse_left, mouse_left_just_pressed,
         _keys_pressed, _keys_just_pressed, _keys_just_released, gamepads, input_button_just_released("jump")]
    }
    fn fixed_update(dt) { seen.push(look(dt)); }
    fn on_interact(other) { seen.push(elapsed); }
    fn update(dt) {
        seen.push(look(dt));
        if is_key_just_pressed("KeyL") { lock_cursor(); }
        if is_key_just_released("Space") { unlock_cursor(); }
    })";

/// What a window might do to the input between two frames.
void fidget(Input& input, std::mt19937& random) {
    constexpr std::array names{"KeyW", "KeyL", "Space", "mouse_left", "gamepad_south", "gamepad_l2"};
    const auto real = [&] { return std::uniform_real_distribution{-1.0, 1.0}(random); };
    for (auto events = random() % 8; events > 0; --events) {
        const InputButton button = *InputButton::named(names.at(random() % names.size()));
        const std::size_t pad = random() % 3;
        switch (random() % 12) {
        case 0: input.move_mouse_to({real() * 900, real() * 900}); break;
        case 1: input.move_mouse_by({real(), real() * 1e-20}); break;
        case 2: input.place_mouse({real() * 900, real() * 900}); break;
        case 3: input.scroll(real()); break;
        case 4: input.set_axis(static_cast<GamepadAxis>(random() % gamepad_axis_count), real(), pad); break;
        case 5: pad == 0 ? input.connect_gamepad(random() % 16) : input.disconnect_gamepad(pad); break;
        case 6: pad == 0 ? input.release_all() : input.disconnect_gamepad(0); break;
        case 7:
        case 8: input.release(button, pad); break;
        default: input.press(button, pad);
        }
    }
}

class Recording : public ::testing::Test {
protected:
    /// Plays with a `fidget` before each frame, and gives the hash.
    std::string play(RunOptions options, unsigned hands, int frames = 60) {
        options.path = script;
        options.threads = 1;
        Game game{options, *find_target(script), err};
        EXPECT_TRUE(game.load()) << err.str();
        std::mt19937 random{hands};
        double dt = 0.01;
        for (int frame = 0; frame < frames; ++frame) {
            fidget(*game.app().resource<Input>(), random);
            if (random() % 3 != 0) dt = std::uniform_real_distribution{0.001, 0.05}(random);
            game.step(dt);
        }
        EXPECT_TRUE(game.errors().rows().empty()) << err.str();
        return state_hash_of(game.app());
    }

    /// The report.
    std::string run(RunOptions options, ExitStatus expected = ExitStatus::Success) {
        options.path = script;
        options.report = "-";
        std::ostringstream out;
        EXPECT_EQ(run_game(options, [] { return false; }, out, err), expected) << err.str();
        return out.str();
    }

    static std::string text(const std::filesystem::path& path) { return read_file(path, SIZE_MAX).value(); }

    testing::TempFolder folder;
    std::filesystem::path script = folder.write("witness.rhai", witness);
    std::filesystem::path file = folder.path() / "play.json";
    std::ostringstream err;
};

TEST_F(Recording, AnyPlayIsRepeatedExactlyWhateverTheWatcherDoes) {
    for (unsigned hands = 0; hands < 12; ++hands) {
        const std::string hash = play({.seed = UINT64_MAX - hands, .record = file}, hands);
        EXPECT_THAT(run({.input = file}), HasSubstr(hash)) << hands;
        EXPECT_EQ(play({.input = file}, hands + 100), hash) << hands;
        EXPECT_NE(play({.seed = UINT64_MAX - hands}, hands + 100), hash);
    }
}

TEST_F(Recording, ARecordingOfAReplayIsTheSameFile) {
    play({.record = file}, 1, 100);
    run({.input = file, .record = folder.path() / "again.json"});
    EXPECT_EQ(text(folder.path() / "again.json"), text(file));
}

TEST_F(Recording, AReplayHasTheConditionsOfItsRunAndLeavesSavedDataAlone) {
    const std::filesystem::path saved =
        folder.write("saves/saved.ron", R"((values: {"runs": 4, "x": [inf, -0.0, "é\n"]}))");
    const std::filesystem::path pokes = folder.write("pokes.json", R"({"events": [{"frame": 2, "interact": "1"}]})");
    const auto state = [](const std::string& report) { return report.substr(0, report.find("\"logs\"")); };
    const std::string first = run(
        {.frames = 3, .dt = 0.25, .count = 2, .seed = 5, .input = pokes, .data = saved.parent_path(), .record = file});
    const std::string after_play = text(saved);
    EXPECT_THAT(after_play, HasSubstr(R"("runs": 5)"));

    EXPECT_EQ(state(run({.dt = 0.5, .seed = 6, .input = file, .data = saved.parent_path()})), state(first));
    EXPECT_THAT(err.str(), HasSubstr("`--seed` has no effect, since the input file's seed is 5"));
    EXPECT_EQ(text(saved), after_play);
    EXPECT_THAT(run({.frames = 9, .input = file}), HasSubstr(R"("frames": 9,)"));
}

// As the first release wrote it.
TEST_F(Recording, VersionOneStaysReadable) {
    folder.write(
        "play.json",
        R"({"version": 1, "seed": 3, "count": 1, "saved": "(\n    version: 1,\n    values: {\n        \"best\": 12,\n    },\n)\n", "events": [
{"frame": 1, "press": "KeyW"},
{"frame": 1, "connect": 1},
{"frame": 1, "axis": "left_x", "value": -0.5, "pad": 1},
{"frame": 2, "mouse_by": [1.5, -3.0], "mouse_at": [10.0, 20.0], "scroll": 1.0},
{"frame": 2, "reloaded": "a.rhai"},
{"frame": 1, "dt": [0.25, 0.5]}
], "frames": 3}
)");
    folder.write("witness.rhai", R"(fn update(dt) {
        print(`${load_data("best")} ${dt} ${input_y} ${gamepad_axis(1, "left_x")} ${mouse_x} ${mouse_delta_x}`); })");
    run({.input = file});
    EXPECT_EQ(err.str(),
              "[frame 1] 0: 12 0.25 1.0 -0.5 0.0 0.0\n"
              "[frame 1] warn: `a.rhai` was reloaded in frame 2 of the recording, so this run may differ from it\n"
              "[frame 2] 0: 12 0.5 1.0 -0.5 10.0 1.5\n"
              "[frame 3] 0: 12 0.5 1.0 -0.5 10.0 0.0\n");
}

TEST_F(Recording, AMistakeInItsFieldsIsPlaced) {
    for (const auto& [fields, cause] : {std::pair{R"("seed": -1)", "`seed` must be a whole number"},
                                        {R"("frames": "9")", "`frames` must be a whole number"},
                                        {R"("saved": {})", "`saved` must be a string"},
                                        {R"("saved": "(values: ")", "in line 1 of `saved`"},
                                        {R"("events": [{"frame": 1, "dt": [0.1, 0]}])", "seconds above 0"},
                                        {R"("events": [{"frame": 1, "dt": []}])", "does nothing"}}) {
        folder.write("play.json", std::format("{{\n{}}}", fields));
        EXPECT_THAT(run({.input = file}, ExitStatus::Refused),
                    ::testing::AllOf(HasSubstr(cause), HasSubstr(R"("line": 2)")));
    }
}

TEST_F(Recording, ASteadyRunTakesAFewLinesHoweverLong) {
    folder.write("witness.rhai", "");
    run({.frames = 2000, .record = file});
    EXPECT_LT(text(file).size(), 200);
}

TEST_F(Recording, ItReplacesNothingThatMatters) {
    folder.write("play.json", "{}");
    for (const std::filesystem::path& path :
         {script, file, folder.path(), folder.path() / "absent/a.json", std::filesystem::path{"-"}}) {
        run({.frames = 1, .input = file, .record = path}, ExitStatus::Refused);
    }
    run({.frames = 1, .input = folder.path() / "absent.json", .record = file}, ExitStatus::Refused);
    EXPECT_EQ(text(script), witness);
    EXPECT_EQ(text(file), "{}");
}

} // namespace
} // namespace troupe::player
