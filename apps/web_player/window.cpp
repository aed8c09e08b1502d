// The part of `platform`'s window that a game uses, on the page's canvas. The page has made its context current.

#include "troupe/platform/window.hpp"

#include "page.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace troupe {
namespace {

std::optional<WindowEvent> event_from(std::string_view kind, std::string_view name, std::array<double, 4> numbers) {
    using namespace window_event;
    const auto at = [&](std::size_t index) { return static_cast<float>(numbers[index]); };
    if (kind == "move") return PointerMoved{at(0), at(1), at(2), at(3)};
    if (kind == "wheel") return Wheel{at(0), at(1)};
    if (kind == "focus") return Focus{numbers[0] != 0};

    const auto pad = static_cast<std::size_t>(numbers[1]);
    if (kind == "plug") return PadPlugged{.connected = numbers[0] != 0, .pad = pad};
    if (const auto button = InputButton::named(name); button && kind == "button") {
        return Button{.button = *button, .down = numbers[0] != 0, .pad = pad};
    }
    if (const auto axis = gamepad_axis_named(name); axis && kind == "axis") return PadAxis{*axis, numbers[0], pad};
    return std::nullopt;
}

} // namespace

/// The page holds it all.
struct Window::State {};

// NOLINTBEGIN(readability-convert-member-functions-to-static)

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}

Window::~Window() = default;

std::expected<std::unique_ptr<Window>, Diagnostic> Window::open(const WindowOptions& /*options*/) {
    return std::unique_ptr<Window>{new Window{nullptr}};
}

std::vector<WindowEvent> Window::poll(double /*seconds*/) {
    std::vector<WindowEvent> events;
    std::array<char, 32> kind{};
    std::array<char, 32> name{};
    std::array<double, 4> numbers{};
    while (page_next_event(kind.data(), name.data(), numbers.data())) {
        if (auto event = event_from(kind.data(), name.data(), numbers)) events.push_back(std::move(*event));
    }
    return events;
}

// The browser shows the canvas when the frame's call returns.
void Window::swap() {}

PixelSize Window::size() const {
    std::array<std::uint32_t, 2> size{};
    page_size(size.data());
    return {size[0], size[1]};
}

// A page that is not seen gets no frames.
bool Window::is_minimised() const {
    return false;
}

bool Window::is_full_screen() const {
    return page_is_full_screen();
}

void Window::set_full_screen(bool full) {
    page_set_full_screen(full);
}

void Window::capture_pointer(bool captured) {
    page_capture_pointer(captured);
}

// NOLINTEND(readability-convert-member-functions-to-static)

std::expected<void, Diagnostic> write_png(const std::filesystem::path& /*path*/, const ImageData& /*image*/) {
    return std::unexpected{Diagnostic{.message = "a page cannot write a file"}};
}

} // namespace troupe
