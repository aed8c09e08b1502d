#pragma once

// Link `troupe_test_processes`.

#include "support/process.hpp"

#include <array>
#include <cstdint>
#include <string>

/// The first line of a test that makes an `Xvfb`. Where it cannot, the test is skipped, or fails under CI.
#define TROUPE_NEEDS_XVFB()                                                                                            \
    if (const std::string lacking = ::troupe::testing::Xvfb::lacking(); !lacking.empty()) {                            \
        if (::troupe::testing::Xvfb::is_required()) FAIL() << lacking;                                                 \
        GTEST_SKIP() << lacking;                                                                                       \
    }

namespace troupe::testing {

/// A private X server with no window manager. It must outlive the programs that it shows. What fails throws.
///
///     const Xvfb screen;
///     Process game{"env", screen.showing({troupe_program(), "run", "."}), folder.path()};
///     const std::string window = screen.await_window("Coin Run");
///     screen.xdotool({"mousemove", "--window", window, "40", "30", "click", "1", "key", "space"});
///     screen.close(window);
class Xvfb {
public:
    /// What to install, or nothing.
    [[nodiscard]] static std::string lacking();
    [[nodiscard]] static bool is_required();

    explicit Xvfb(unsigned width = 1600, unsigned height = 1000);
    ~Xvfb();
    Xvfb(const Xvfb&) = delete;
    Xvfb& operator=(const Xvfb&) = delete;

    /// Arguments for `env` that run `command` on this display, with a home folder of its own and no way to the
    /// machine's sound card or desktop services. `command` may start with more variables.
    [[nodiscard]] Arguments showing(const Arguments& command) const;
    /// Gives what it prints, less the last newline.
    std::string xdotool(const Arguments& arguments) const;
    /// Waits for a window whose title matches the regular expression, gives it the focus, and returns its id.
    [[nodiscard]] std::string await_window(const std::string& title) const;
    /// Does what the close button of a title bar would.
    void close(const std::string& window) const;
    /// Red, green and blue, as the window shows them now.
    [[nodiscard]] std::array<std::uint8_t, 3> pixel(const std::string& window, int x, int y) const;

private:
    TempFolder home_;
    Process server_;
    /// Such as `:1`.
    std::string display_;
};

} // namespace troupe::testing
