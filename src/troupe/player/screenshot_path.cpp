#include "troupe/player/screenshot_path.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/file.hpp"
#include "troupe/base/text.hpp"

#if TROUPE_HAS_PLATFORM
#include "troupe/platform/window.hpp"
#endif

#include <cerrno>
#include <format>

#include <unistd.h>

namespace troupe::player {
namespace {

namespace fs = std::filesystem;

bool is_projects_own(const fs::path& file, const Target& target) {
    std::error_code unknown;
    // The folder of a lone script may be the user's home, or /tmp.
    const bool is_lone = (target.kind == Target::Kind::Script || target.kind == Target::Kind::ScriptObject) &&
                         !has_project_file(target.root);
    if (is_lone || leads_outside(target.root, file) || fs::is_empty(file, unknown)) return false;
#if TROUPE_HAS_PLATFORM
    return !is_from_write_png(file);
#else
    return true;
#endif
}

} // namespace

std::expected<void, Diagnostic> check_screenshot_path(const fs::path& path, const RunOptions& options,
                                                      const Target& target) {
    const auto refusal = [&](std::string_view cause, std::string hint = {}) {
        return std::unexpected{
            Diagnostic{.message = std::format("cannot write the screenshot to `{}`: {}", path.string(), cause),
                       .hint = std::move(hint)}};
    };
    if (ascii_lower(path.extension().string()) != ".png") return refusal("the name must end in .png");

    std::error_code error;
    const auto resolved = [&](const fs::path& given) { return fs::weakly_canonical(absolute_path(given), error); };
    const fs::path file = resolved(path);
    if (error) return refusal(error.message());
    if (access((file.parent_path() / "").c_str(), W_OK | X_OK) != 0) {
        return refusal(std::generic_category().message(errno));
    }
    for (const fs::path& used : {options.path, options.input.value_or(""), options.report.value_or("")}) {
        if (!used.empty() && resolved(used) == file) return refusal("the run uses that file");
    }
    if (!fs::exists(file, error)) return {};
    if (!fs::is_regular_file(file, error)) return refusal("it is not a file");
    if (is_projects_own(file, target)) return refusal("it is one of the project's files", "choose another name");
    return {};
}

} // namespace troupe::player
