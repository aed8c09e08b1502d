#include "support/xvfb.hpp"

#include <csignal>
#include <cstdlib>
#include <format>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string_view>

#include <unistd.h>

#ifdef TROUPE_HAS_XCB
#include <xcb/xcb.h>
#endif

namespace troupe::testing {
namespace {

bool is_on_path(std::string_view program) {
    const char* const path = std::getenv("PATH");
    std::istringstream folders{path != nullptr ? path : ""};
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (access(std::format("{}/{}", folder, program).c_str(), X_OK) == 0) return true;
    }
    return false;
}

} // namespace

bool Xvfb::is_required() {
    return std::getenv("TROUPE_REQUIRE_ALL") != nullptr;
}

// Without -noreset it would forget the pointer and the focus whenever its last client left.
Xvfb::Xvfb(unsigned width, unsigned height)
    : server_(
          "Xvfb",
          {"-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", std::format("{}x{}x24", width, height)},
          home_.path()) {
    const bool is_ready = eventually([&] { return server_.out().ends_with('\n') || server_.has_ended(); });
    if (!is_ready || server_.has_ended()) throw std::runtime_error{"Xvfb did not start: " + server_.err()};
    display_ = ':' + server_.out();
    display_.pop_back();
}

Xvfb::~Xvfb() {
    // Killed outright, it would leave its socket behind.
    server_.send(SIGTERM);
    [[maybe_unused]] const bool ended = eventually([&] { return server_.has_ended(); });
}

Arguments Xvfb::showing(const Arguments& command) const {
    const std::string home = home_.path().string();
    Arguments arguments{"DISPLAY=" + display_,
                        "HOME=" + home,
                        "XDG_CONFIG_HOME=" + home + "/config",
                        "XDG_DATA_HOME=" + home + "/data",
                        "XDG_STATE_HOME=" + home + "/state",
                        "XMODIFIERS=",
                        "SDL_AUDIO_DRIVER=dummy",
                        "DBUS_SESSION_BUS_ADDRESS=unix:path=none",
                        "DBUS_SYSTEM_BUS_ADDRESS=unix:path=none"};
    arguments.append_range(command);
    return arguments;
}

std::string Xvfb::xdotool(const Arguments& arguments) const {
    Arguments command{"xdotool"};
    command.append_range(arguments);
    Outcome outcome = Process{"env", showing(command), home_.path()}.finish();
    if (outcome.status != 0) throw std::runtime_error{"xdotool failed: " + outcome.err};
    if (outcome.out.ends_with('\n')) outcome.out.pop_back();
    return outcome.out;
}

std::string Xvfb::await_window(const std::string& title) const {
    std::string window;
    const Arguments search = showing({"xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title});
    const bool appeared = eventually([&] {
        const std::string found = Process{"env", search, home_.path()}.finish().out;
        window = found.substr(0, found.find('\n'));
        return !window.empty();
    });
    if (!appeared) throw std::runtime_error{"no window is named " + title};
    xdotool({"windowfocus", window});
    return window;
}

#ifdef TROUPE_HAS_XCB

namespace {

using Connection = std::unique_ptr<xcb_connection_t, decltype(&xcb_disconnect)>;

template <class Reply>
std::unique_ptr<Reply, decltype(&std::free)> owned(Reply* reply) {
    if (reply == nullptr) throw std::runtime_error{"the X server refused a request"};
    return {reply, std::free};
}

xcb_atom_t atom(xcb_connection_t* server, std::string_view name) {
    const auto asked = xcb_intern_atom(server, 0, static_cast<std::uint16_t>(name.size()), name.data());
    return owned(xcb_intern_atom_reply(server, asked, nullptr))->atom;
}

} // namespace

std::string Xvfb::lacking() {
    return is_on_path("Xvfb") && is_on_path("xdotool") ? "" : "this test needs the packages xvfb and xdotool";
}

void Xvfb::close(const std::string& window) const {
    const Connection server{xcb_connect(display_.c_str(), nullptr), xcb_disconnect};
    const xcb_client_message_event_t event{.response_type = XCB_CLIENT_MESSAGE,
                                           .format = 32,
                                           .window = static_cast<xcb_window_t>(std::stoul(window)),
                                           .type = atom(server.get(), "WM_PROTOCOLS"),
                                           .data = {.data32 = {atom(server.get(), "WM_DELETE_WINDOW")}}};
    const auto sent = xcb_send_event_checked(server.get(), 0, event.window, XCB_EVENT_MASK_NO_EVENT,
                                             reinterpret_cast<const char*>(&event));
    if (xcb_generic_error_t* const error = xcb_request_check(server.get(), sent)) {
        throw std::runtime_error{std::format("cannot close the window: X error {}", owned(error)->error_code)};
    }
}

std::array<std::uint8_t, 3> Xvfb::pixel(const std::string& window, int x, int y) const {
    const Connection server{xcb_connect(display_.c_str(), nullptr), xcb_disconnect};
    const auto asked =
        xcb_get_image(server.get(), XCB_IMAGE_FORMAT_Z_PIXMAP, static_cast<xcb_window_t>(std::stoul(window)),
                      static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), 1, 1, UINT32_MAX);
    const auto image = owned(xcb_get_image_reply(server.get(), asked, nullptr));
    const std::uint8_t* const bgr = xcb_get_image_data(image.get());
    return {bgr[2], bgr[1], bgr[0]};
}

#else

std::string Xvfb::lacking() {
    return "this test needs libxcb, which the build did not find";
}

void Xvfb::close(const std::string& /*window*/) const {
    throw std::runtime_error{lacking()};
}

std::array<std::uint8_t, 3> Xvfb::pixel(const std::string& /*window*/, int /*x*/, int /*y*/) const {
    throw std::runtime_error{lacking()};
}

#endif

} // namespace troupe::testing
