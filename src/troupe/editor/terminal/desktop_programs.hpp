#pragma once

#include "troupe/editor/process/child_process.hpp"
#include "troupe/editor/ui/context.hpp"

#include <string>
#include <vector>

namespace troupe::editor {

class LogBook;

/// Opens a file in a program with a window of its own. That may hold other work of the user's, so it is never ended.
class DesktopPrograms {
public:
    /// Failures go to `log`, and to a notice.
    DesktopPrograms(Context& context, LogBook& log) : context_(context), log_(log) {}

    /// Text goes to the user's editor if that is graphical, and all else to whatever the desktop opens it with.
    void open(const std::string& path, std::uint32_t line);
    /// Once a frame.
    void update();

private:
    struct Started {
        std::string name;
        std::string path;
        ChildProcess process;
    };

    void report(const std::string& path, const std::string& cause);

    Context& context_;
    LogBook& log_;
    std::vector<Started> started_;
};

} // namespace troupe::editor
