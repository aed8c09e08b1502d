#include "troupe/rhai/engine_files.hpp"

#include "troupe/base/file.hpp"
#include "troupe/base/text.hpp"
#include "troupe/rhai/syntax/parse.hpp"

#include <format>
#include <map>

namespace troupe::rhai {
namespace {

namespace fs = std::filesystem;

/// With links resolved, as far as the path exists.
fs::path real_path(const fs::path& path) {
    std::error_code error;
    return fs::weakly_canonical(fs::current_path(error) / path, error);
}

std::string name_of_file(const fs::path& file) {
    return file.lexically_normal().generic_string();
}

class FolderResolver {
public:
    FolderResolver(const fs::path& root, const fs::path& script, const Limits& limits)
        : shown_root_(root), root_(real_path(root / ".")), limits_(limits) {
        if (script.empty()) return;
        const fs::path folder = real_path(script.parent_path() / ".");
        if (const auto inside = path_within(root_, folder.string())) folders_[name_of_file(script)] = *inside + '/';
    }

    ModuleResolver::result_type operator()(const SourceFile& importer, std::string_view path) {
        // The system would read only up to a NUL, and so open another file than the one that was checked here.
        if (path.empty() || path.contains('\0')) return std::unexpected{"the path is empty or has a NUL in it"};
        const auto known = folders_.find(importer.name());
        const std::string beside = known != folders_.end() && !path.starts_with('/') ? known->second : "";
        const bool has_extension = ascii_lower(path).ends_with(".rhai");
        std::optional<std::string> first_tried;
        for (const std::string_view extension : {".rhai", ".RHAI"}) {
            for (const std::string_view folder : {std::string_view{beside}, {}}) {
                const auto file =
                    path_within(root_, std::format("{}{}{}", folder, path, has_extension ? "" : extension));
                if (!file) continue;
                std::error_code error;
                if (fs::exists(root_ / *file, error)) return load(*file);
                if (!first_tried) first_tried = file;
            }
        }
        return std::unexpected{first_tried ? missing(*first_tried) : outside()};
    }

private:
    ModuleResolver::result_type load(const std::string& file) {
        if (leads_outside(root_, root_ / file)) return std::unexpected{outside()};
        const fs::path real = real_path(root_ / file);
        // Going by the real path, a link that leads back up cannot give one file endless names.
        std::shared_ptr<const SourceFile>& source = sources_[real];
        if (source) return source;
        std::expected<std::string, FileError> text = read_file(real, limits_.script_bytes);
        if (!text) return std::unexpected{text.error().too_large ? script_too_large(limits_) : text.error().message};
        source = std::make_shared<const SourceFile>(name_of_file(shown_root_ / file), std::move(*text));
        folders_[source->name()] = file.substr(0, file.rfind('/') + 1);
        return source;
    }

    [[nodiscard]] std::string outside() const {
        return std::format("it is outside the folder that imports stay in, `{}`", root_.string());
    }

    [[nodiscard]] std::string missing(const fs::path& file) const {
        std::vector<std::string> names;
        std::error_code error;
        if (const fs::path folder = root_ / file.parent_path(); !leads_outside(root_, folder)) {
            for (fs::directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
                const fs::path& other = entry->path();
                if (ascii_lower(other.extension().string()) == ".rhai") names.push_back(other.stem().string());
            }
        }
        const std::vector<std::string_view> candidates{names.begin(), names.end()};
        const std::string hint = did_you_mean(file.stem().string(), candidates);
        return std::format("there is no file `{}`{}{}", name_of_file(shown_root_ / file), hint.empty() ? "" : "; ",
                           hint);
    }

    /// As the host wrote it, for the names in errors.
    fs::path shown_root_;
    fs::path root_;
    Limits limits_;
    std::map<fs::path, std::shared_ptr<const SourceFile>> sources_;
    /// By the name of a file: its folder from the root, with a final slash.
    std::map<std::string, std::string> folders_;
};

} // namespace

std::expected<std::shared_ptr<const SourceFile>, Diagnostics> read_script(const fs::path& file, const Limits& limits) {
    std::expected<std::string, FileError> text = read_file(file, limits.script_bytes);
    if (text) return std::make_shared<const SourceFile>(name_of_file(file), std::move(*text));
    Diagnostic error{.code = "FileUnreadable",
                     .message = "cannot read the file: " + text.error().message,
                     .file = name_of_file(file)};
    if (text.error().too_large) {
        error.phase = Phase::Compile;
        error.code = "ScriptTooLarge";
        error.message = script_too_large(limits);
    }
    return std::unexpected{Diagnostics{std::move(error)}};
}

ModuleResolver folder_resolver(const fs::path& root, const fs::path& script, const Limits& limits) {
    // A resolver is copied into each program, and they must agree on what has been read.
    return [shared = std::make_shared<FolderResolver>(root, script, limits)](
               const SourceFile& importer, std::string_view path) { return (*shared)(importer, path); };
}

} // namespace troupe::rhai
