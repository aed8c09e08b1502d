#pragma once

#include "troupe/editor/process/child_process.hpp"
#include "troupe/editor/ui/context.hpp"
#include "troupe/editor/ui/tool_panel.hpp"

#include <memory>
#include <string>
#include <vector>

namespace troupe::editor {

class LogBook;

/// Shells and text editors, each in a tab. Nothing that they have started outlives it, as `ChildProcess` says.
class TerminalPanel final : public ToolPanel {
public:
    /// Failures go to `log`.
    TerminalPanel(Context& context, LogBook& log);
    ~TerminalPanel() override;
    TerminalPanel(const TerminalPanel&) = delete;
    TerminalPanel& operator=(const TerminalPanel&) = delete;

    [[nodiscard]] std::string_view title() const override { return "Terminal"; }
    [[nodiscard]] const char* icon() const override;
    [[nodiscard]] float useful_height() const override { return 380; }

    bool update() override;
    void draw() override;
    /// Takes any text file, unless the user's editor has a window of its own.
    bool open(const std::string& path, std::uint32_t line) override;
    [[nodiscard]] KeyFocus key_focus() const override;
    bool take_event(const WindowEvent& event) override;
    /// The name of a tab that may have unsaved work, since it runs an editor or fills the screen; else empty.
    [[nodiscard]] std::string busy_program() const;

private:
    /// A shell, or the user's editor, which was last sent to `line` of `file`.
    struct Program {
        std::string name;
        std::vector<std::string> arguments;
        std::string file;
        std::uint32_t line = 0;
    };
    struct Tab;

    bool return_to(const std::string& path, std::uint32_t line);
    void add_shell();
    void start_waiting(TerminalSize size);
    void close(std::size_t index);
    void drop_ended();
    void report(const Program& program, const std::string& message);
    void draw_tabs(bool has_focus);
    void draw_invitation();

    Context& context_;
    LogBook& log_;

    /// Programs start when the panel is next drawn, so that the first size they see is the right one.
    std::vector<Program> waiting_;
    std::vector<std::unique_ptr<Tab>> tabs_;
    std::size_t shown_ = 0;
    /// Kept until their processes are gone, so that no frame waits for that.
    std::vector<std::unique_ptr<Tab>> closing_;

    /// As ImGui counts them.
    int frame_drawn_ = -1;
    bool had_focus_ = false;
    bool has_window_focus_ = true;
    /// Some desktops send the text of a chord too.
    bool drops_text_ = false;
};

} // namespace troupe::editor
