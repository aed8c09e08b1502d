#include "troupe/platform/window.hpp"

#include "support/temp_folder.hpp"
#include "support/variable.hpp"
#include "troupe/base/file.hpp"
#include "troupe/platform/subsystem.hpp"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_opengl.h>
#include <SDL3/SDL_surface.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <span>
#include <string>

namespace troupe {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using troupe::testing::Variable;

class Offscreen : public ::testing::Test {
protected:
    void SetUp() override {
        auto opened = Window::open({.size = {5, 3}, .offscreen = true});
        if (!opened && std::getenv("TROUPE_REQUIRE_ALL") == nullptr) GTEST_SKIP() << render(opened.error());
        ASSERT_TRUE(opened) << render(opened.error());
        window = std::move(*opened);
    }

    template <class Function>
    static Function* gl(const char* name) {
        return reinterpret_cast<Function*>(SDL_GL_GetProcAddress(name));
    }

    Variable display{"DISPLAY", "not a display"};
    Variable scale{"TROUPE_SCALE", "1.5"};
    std::unique_ptr<Window> window;
};

TEST_F(Offscreen, HasExactlyItsSizeAndIsReadFromTheTop) {
    EXPECT_EQ(window->size(), (PixelSize{5, 3}));
    EXPECT_EQ(window->scale(), 1.5F);
    gl<decltype(glEnable)>("glEnable")(GL_SCISSOR_TEST);
    for (const int row : {0, 2}) {
        gl<decltype(glScissor)>("glScissor")(0, row, 5, 1);
        gl<decltype(glClearColor)>("glClearColor")(row == 2 ? 1 : 0, 0, row == 2 ? 0 : 1, 0);
        gl<decltype(glClear)>("glClear")(GL_COLOR_BUFFER_BIT);
    }
    const ImageData image = window->read();
    ASSERT_EQ(image.rgba.size(), 5 * 3 * 4);
    EXPECT_THAT(std::span{image.rgba}.first(4), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(std::span{image.rgba}.last(4), ElementsAre(0, 0, 255, 255));
}

TEST_F(Offscreen, AKeyHasItsPlaceAndTheLayoutsSymbolAndOnlyItsKeystrokeRepeats) {
    (void)window->poll();
    for (const bool repeat : {false, true}) {
        SDL_Event event{
            .key = {
                .type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_W, .key = SDLK_Z, .down = true, .repeat = repeat}};
        SDL_PushEvent(&event);
    }
    const std::vector<WindowEvent> events = window->poll();
    ASSERT_EQ(events.size(), 3);
    EXPECT_EQ(std::get<window_event::Button>(events[0]).button.name(), "KeyW");
    EXPECT_EQ(std::get<window_event::Button>(events[0]).symbol, U'z');
    EXPECT_EQ(std::get<window_event::Keystroke>(events[1]).key.name(), "KeyW");
    EXPECT_EQ(std::get<window_event::Keystroke>(events[2]).key.name(), "KeyW");
}

TEST_F(Offscreen, LeavesSignalsAndTheSoundDeviceAlone) {
    struct sigaction action{};
    sigaction(SIGTERM, nullptr, &action);
    EXPECT_EQ(action.sa_handler, SIG_DFL);

    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    const platform::Subsystem sound{SDL_INIT_AUDIO};
    window.reset();
    EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO | SDL_INIT_VIDEO), SDL_INIT_AUDIO);
    EXPECT_TRUE(Window::open({.offscreen = true}));
}

TEST(Desktop, WithoutOneTheErrorSaysSo) {
    const Variable x11{"DISPLAY", ""};
    const Variable wayland{"WAYLAND_DISPLAY", ""};
    const Variable driver{"SDL_VIDEO_DRIVER", ""};
    const Variable old_driver{"SDL_VIDEODRIVER", ""};
    EXPECT_FALSE(has_display());
    const auto opened = Window::open({});
    ASSERT_FALSE(opened);
    EXPECT_EQ(opened.error().code, "NoDisplay");
}

TEST(Png, ReadsBackAsItWasWrittenAndBearsTheMark) {
    const testing::TempFolder folder;
    const std::filesystem::path file = folder.write("a.png", "what was there before");
    EXPECT_FALSE(is_from_write_png(file));
    const ImageData image{1, 3, {255, 0, 0, 255, 1, 2, 3, 4, 0, 0, 255, 128}};
    ASSERT_TRUE(write_png(file, image));
    EXPECT_TRUE(is_from_write_png(file));

    const std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)> read{SDL_LoadPNG(file.c_str()),
                                                                           SDL_DestroySurface};
    ASSERT_TRUE(read) << SDL_GetError();
    ASSERT_EQ(read->format, SDL_PIXELFORMAT_RGBA32);
    ASSERT_EQ(read->pitch * read->h, image.rgba.size());
    EXPECT_EQ(std::memcmp(read->pixels, image.rgba.data(), image.rgba.size()), 0);

    // A chunk ends with the checksum of its type and data, which SDL does not test and other readers do.
    const std::string bytes = read_file(file, SIZE_MAX).value();
    const std::size_t type = bytes.find("tEXtSoftware");
    const auto length = static_cast<std::size_t>(static_cast<unsigned char>(bytes.at(type - 1))) + 4;
    Uint32 checksum = 0;
    std::memcpy(&checksum, &bytes.at(type + length), sizeof checksum);
    EXPECT_EQ(SDL_Swap32BE(checksum), SDL_crc32(0, &bytes[type], length));
}

TEST(Png, AFailureNamesTheFileAndLosesNothing) {
    const testing::TempFolder folder;
    const std::filesystem::path file = folder.write("a.png", "kept");
    EXPECT_FALSE(write_png(file, {2, 2, {0, 0, 0, 0}}));
    EXPECT_EQ(read_file(file, SIZE_MAX).value(), "kept");
    const auto written = write_png(file / "b.png", {1, 1, {0, 0, 0, 0}});
    ASSERT_FALSE(written);
    EXPECT_THAT(render(written.error()), HasSubstr("b.png: error: cannot write the picture"));
}

} // namespace
} // namespace troupe
