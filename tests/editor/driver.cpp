#include "editor/driver.hpp"

#include "troupe/base/file.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <epoxy/gl.h>
#include <gtest/gtest.h>
#include <imgui_internal.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <format>
#include <ranges>
#include <stdexcept>
#include <thread>

namespace troupe::editor {
namespace {

template <class T>
T value_or_throw(Outcome<T> outcome) {
    if (!outcome) throw std::runtime_error{render(outcome.error())};
    return std::move(*outcome);
}

WindowEvent button_event(std::string_view name, bool down) {
    static const std::map<std::string_view, std::string_view> modifiers{
        {"Ctrl", "ControlLeft"}, {"Shift", "ShiftLeft"}, {"Alt", "AltLeft"}};
    std::string code{modifiers.contains(name) ? modifiers.at(name) : name};
    if (name.size() == 1) code.insert(0, name[0] <= '9' ? "Digit" : "Key");
    const std::optional<InputButton> button = InputButton::named(code);
    if (!button) throw std::invalid_argument{"no button is named " + code};
    const char32_t symbol = code.starts_with("Key")     ? code.back() - 'A' + 'a'
                            : code.starts_with("Digit") ? code.back()
                                                        : 0;
    return window_event::Button{.button = *button, .down = down, .symbol = symbol};
}

ImageData part_of(const ImageData& image, Landmark area) {
    const auto left = static_cast<std::size_t>(area.min.x);
    const auto top = static_cast<std::size_t>(area.min.y);
    ImageData part{static_cast<std::uint32_t>(area.max.x - area.min.x),
                   static_cast<std::uint32_t>(area.max.y - area.min.y)};
    for (std::size_t row = top; row < top + part.height; ++row) {
        part.rgba.append_range(std::span{image.rgba}.subspan(((row * image.width) + left) * 4, part.width * 4UZ));
    }
    return part;
}

} // namespace

Driver::Driver(const Files& files, Options options)
    : options_(std::move(options)), window_(value_or_throw(Window::open({.size = options_.size, .offscreen = true}))) {
    write("project.ron", "()");
    write("scenes/main.ron", "(\n    entities: [],\n)\n");
    for (const auto& [path, content] : files) write(path, content);
    restart();
}

Driver::~Driver() {
    const char* folder = std::getenv("TROUPE_PICTURES");
    if (folder == nullptr || !editor_) return;
    const std::string name = ::testing::UnitTest::GetInstance()->current_test_info()->name();
    const ImageData image = crop_ ? part_of(picture(), *crop_) : picture();
    std::ignore = write_png(std::filesystem::path{folder} / (name + ".png"), image);
}

void Driver::restart() {
    editor_.reset();
    const WorkspaceOptions options{
        .path = root() / options_.path, .recovery_folder = recovery_.path(), .add_modules = options_.add_modules};
    editor_ = value_or_throw(Editor::open(options, {*window_, preferences_, nullptr, &landmarks_}));
    // ImGui recovers from an unbalanced stack, and shows the user a red tooltip.
    ImGui::GetCurrentContext()->ErrorCallback = [](ImGuiContext*, void*, const char* cause) { ADD_FAILURE() << cause; };
    frames(3);
}

const Scene& Driver::scene() {
    return workspace().app().scene();
}

Entity Driver::entity(std::string_view name) {
    const Entity found = scene().find(name);
    if (!found) throw std::invalid_argument{std::format("no entity is named {}", name)};
    return found;
}

std::vector<std::string> Driver::selected_names() {
    std::vector<std::string> names;
    for (const Entity selected : workspace().selection().entities()) names.emplace_back(scene().name_of(selected));
    return names;
}

std::string Driver::read(const std::string& path) const {
    return read_file(root() / path, SIZE_MAX / 2).value_or("(unreadable)");
}

// Filling the window's pixels in software takes most of a frame, so that is left until a test looks at them.
void Driver::run_frame(std::span<const WindowEvent> events, double dt) {
    editor_->update(events, dt);
    glEnable(GL_RASTERIZER_DISCARD);
    editor_->draw();
    glDisable(GL_RASTERIZER_DISCARD);
}

void Driver::frames(int count) {
    for (int frame = 0; frame < count; ++frame) run_frame({}, Time::fixed_dt);
}

void Driver::until(FunctionRef<bool()> holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error{"it never came to hold"};
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
        frames();
    }
    frames(2);
}

void Driver::send(std::vector<WindowEvent> events) {
    run_frame(events, Time::fixed_dt);
    while (editor_->is_behind()) frames();
    // A command runs as its frame ends; a popup that it opens is measured in the next, and takes the focus after that.
    frames(3);
}

void Driver::move_to(PixelPoint point) {
    const WindowEvent moved = window_event::PointerMoved{point.x, point.y, point.x - pointer_.x, point.y - pointer_.y};
    pointer_ = point;
    run_frame({&moved, 1}, Time::fixed_dt);
    frames();
}

void Driver::press(std::string_view button) {
    send({button_event(button, true)});
}

void Driver::release(std::string_view button) {
    send({button_event(button, false)});
}

void Driver::click(PixelPoint point, std::string_view button) {
    move_to(point);
    // However soon it comes after the last, it is no double click.
    ImGui::GetIO().MouseClickedTime[ImGuiMouseButton_Left] = -1;
    send({button_event(button, true), button_event(button, false)});
}

void Driver::double_click(std::string_view name) {
    move_to(at(name).centre());
    ImGui::GetIO().MouseClickedTime[ImGuiMouseButton_Left] = -1;
    const WindowEvent down = button_event("mouse_left", true);
    const WindowEvent up = button_event("mouse_left", false);
    send({down, up, down, up});
}

void Driver::drag(PixelPoint from, PixelPoint to, std::string_view button) {
    move_to(from);
    ImGui::GetIO().MouseClickedTime[ImGuiMouseButton_Left] = -1;
    press(button);
    move_to({(from.x + to.x) / 2, (from.y + to.y) / 2});
    move_to(to);
    release(button);
}

void Driver::scroll(float steps) {
    send({window_event::Wheel{0, steps}});
}

void Driver::keys(std::string_view chord) {
    std::vector<WindowEvent> events;
    for (const auto key : std::views::split(chord, '+')) {
        const auto middle = events.begin() + static_cast<std::ptrdiff_t>(events.size() / 2);
        events.insert(middle, {button_event(std::string_view{key}, true), button_event(std::string_view{key}, false)});
    }
    const auto middle = events.begin() + static_cast<std::ptrdiff_t>(events.size() / 2);
    const auto key = std::get<window_event::Button>(*middle);
    const bool shift = chord.contains("Shift+");
    events.insert(middle,
                  window_event::Keystroke{.key = key.button,
                                          .symbol = shift && key.symbol >= 'a' ? key.symbol - 'a' + 'A' : key.symbol,
                                          .ctrl = chord.contains("Ctrl+"),
                                          .shift = shift,
                                          .alt = chord.contains("Alt+")});
    send(std::move(events));
}

void Driver::type(std::string_view text) {
    send({window_event::Text{std::string{text}}});
}

void Driver::fill(std::string_view name, std::string_view text) {
    click(name);
    keys("Ctrl+A");
    text.empty() ? keys("Backspace") : type(text);
    keys("Enter");
}

Landmark Driver::at(std::string_view name) const {
    if (const auto found = landmarks_.find(name); found != landmarks_.end()) return found->second;
    std::string shown;
    for (const std::string& other : landmarks_ | std::views::keys) shown += "\n  " + other;
    throw std::invalid_argument{std::format("nothing named `{}` is shown, only:{}", name, shown)};
}

std::vector<std::string> Driver::shown_under(std::string_view prefix) const {
    std::vector<std::string> names;
    for (const std::string& name : landmarks_ | std::views::keys) {
        if (name.starts_with(prefix)) names.push_back(name);
    }
    std::ranges::stable_sort(names, {}, [this](const std::string& name) { return at(name).min.y; });
    for (std::string& name : names) name.erase(0, prefix.size());
    return names;
}

ImageData Driver::picture() {
    editor_->update({}, 0);
    editor_->draw();
    return window_->read();
}

std::array<int, 3> Driver::color_at(PixelPoint point) {
    const ImageData image = picture();
    const std::size_t first =
        ((static_cast<std::size_t>(point.y) * image.width) + static_cast<std::size_t>(point.x)) * 4;
    return {image.rgba.at(first), image.rgba.at(first + 1), image.rgba.at(first + 2)};
}

} // namespace troupe::editor
