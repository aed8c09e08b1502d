#pragma once

#include "support/temp_folder.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/editor/shell/editor.hpp"

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

/// The real editor with no display, on a project of its own, worked as a person would: by the pointer and the keys.
///
/// Controls go by the names of `Landmarks`. Asking for one that is not shown throws, and lists those that are. With
/// `TROUPE_PICTURES` set to a folder, each test leaves a picture of its last frame there.
class Driver {
public:
    using Files = std::map<std::string, std::string>;

    struct Options {
        /// From the project's root.
        std::string path;
        std::function<void(App&)> add_modules;
        PixelSize size{1280, 900};
    };

    /// An empty `project.ron` and `scenes/main.ron` are added unless they are given.
    explicit Driver(const Files& files = {}) : Driver(files, Options{}) {}
    Driver(const Files& files, Options options);
    ~Driver();
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;

    /// Ends the editor, with no question asked, and starts another on the same project.
    void restart();

    [[nodiscard]] Editor& editor() { return *editor_; }
    [[nodiscard]] Workspace& workspace() { return editor_->workspace(); }
    [[nodiscard]] Preferences& preferences() { return preferences_; }
    [[nodiscard]] Window& window() { return *window_; }
    [[nodiscard]] const Scene& scene();
    /// The first of that name in the world that is shown. Throws if there is none.
    [[nodiscard]] Entity entity(std::string_view name);
    /// Those of the selection, in its order.
    [[nodiscard]] std::vector<std::string> selected_names();

    [[nodiscard]] const std::filesystem::path& root() const { return project_.path(); }
    void write(const std::string& path, std::string_view content) const { project_.write(path, content); }
    [[nodiscard]] std::string read(const std::string& path) const;

    /// Each of 1/60 s.
    void frames(int count = 1);
    /// Runs frames until it holds, for what needs real time to pass. Throws if it takes half a minute.
    void until(FunctionRef<bool()> holds);
    /// Runs frames until the events have been acted on, and the result is shown.
    void send(std::vector<WindowEvent> events);

    void move_to(PixelPoint point);
    /// By the name of an `InputButton`.
    void press(std::string_view button);
    void release(std::string_view button);
    void click(PixelPoint point, std::string_view button = "mouse_left");
    void click(std::string_view name, std::string_view button = "mouse_left") { click(at(name).centre(), button); }
    void double_click(std::string_view name);
    void drag(PixelPoint from, PixelPoint to, std::string_view button = "mouse_left");
    void drag(std::string_view from, std::string_view to) { drag(at(from).centre(), at(to).centre()); }
    void scroll(float steps);
    /// Such as "Ctrl+Shift+Z", "F5", "Enter" or "ArrowDown".
    void keys(std::string_view chord);
    void type(std::string_view text);
    /// Clicks a field, types in place of what it has, and presses Enter.
    void fill(std::string_view name, std::string_view text);

    [[nodiscard]] bool shows(std::string_view name) const { return landmarks_.contains(name); }
    [[nodiscard]] Landmark at(std::string_view name) const;
    /// The rest of each name that starts so, from the top of the window down.
    [[nodiscard]] std::vector<std::string> shown_under(std::string_view prefix) const;
    [[nodiscard]] ImageData picture();
    /// The picture that the test leaves shows only this control, such as "Tools/Panel".
    void crop_picture_to(std::string_view name) { crop_ = at(name); }
    /// Red, green and blue.
    [[nodiscard]] std::array<int, 3> color_at(PixelPoint point);

private:
    void run_frame(std::span<const WindowEvent> events, double dt);

    troupe::testing::TempFolder project_;
    troupe::testing::TempFolder recovery_;
    Options options_;
    std::unique_ptr<Window> window_;
    Preferences preferences_;
    Landmarks landmarks_;
    std::unique_ptr<Editor> editor_;
    PixelPoint pointer_;
    std::optional<Landmark> crop_;
};

} // namespace troupe::editor
