#include "troupe/editor/model/files/disk.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/uid.hpp"
#include "troupe/base/file.hpp"
#include "troupe/base/text.hpp"
#include "troupe/editor/model/edits/refusal.hpp"

#include <format>
#include <random>

namespace troupe::editor::model {

namespace fs = std::filesystem;

Outcome<std::string> Disk::check_path(std::string_view path) const {
    Outcome<std::string> normal = database_.normalise(path);
    if (!normal) return normal;
    if (normal->ends_with('/')) normal->pop_back();
    if (*normal == ".") return refusal("that is the project's own folder");
    for (fs::path above = fs::path{*normal}.parent_path(); !above.empty(); above = above.parent_path()) {
        if (leads_outside(root(), root() / above)) {
            return refusal(std::format("`{}` is outside the project, through a symbolic link", *normal));
        }
    }
    return normal;
}

Outcome<std::string> Disk::check_new_path(std::string_view path) const {
    Outcome<std::string> normal = check_path(path);
    if (!normal) return normal;
    if (find_invalid_utf8(*normal)) return refusal("a file's name must be valid UTF-8");
    if (has(*normal)) return refusal(std::format("`{}` exists already", *normal));
    for (const fs::path& part : fs::path{*normal}) {
        if (!is_scratch(part.string()) && !is_meta(part.string())) continue;
        return refusal(std::format("`{}` is the name of a hidden, temporary or `.meta` file", part.string()));
    }
    return normal;
}

bool Disk::has(std::string_view path) const {
    std::error_code unknown;
    return exists(fs::symlink_status(root() / path, unknown));
}

Outcome<> Disk::write(std::string_view path, std::string_view text) const {
    fs::path file = root() / path;
    if (leads_outside(root(), file)) return file_failure("write", path, "it is a link that leads out of the project");
    std::error_code missing;
    if (fs::path target = fs::canonical(file, missing); !missing) file = std::move(target);
    if (const auto written = write_file(file, text); !written)
        return file_failure("write", path, written.error().message);
    return {};
}

Outcome<> Disk::move(const std::string& from, const std::string& to) const {
    std::error_code error;
    fs::create_directories((root() / to).parent_path(), error);
    if (!error) fs::rename(root() / from, root() / to, error);
    if (error) return file_failure("move", from, error.message());
    const std::string meta = meta_file_of(root(), from);
    if (!has(meta)) return {};
    fs::rename(root() / meta, root() / (to + ".meta"), error);
    if (!error) return {};
    std::error_code ignored;
    fs::rename(root() / to, root() / from, ignored);
    return file_failure("move", meta, error.message());
}

Outcome<std::string> Disk::place_in_trash(const std::string& path) const {
    if (Outcome<std::string> inside = check_path(".troupe/trash/file"); !inside) return inside;
    if (!has(".troupe/.gitignore")) {
        if (Outcome<> written = write(".troupe/.gitignore", "*\n"); !written) return std::unexpected{written.error()};
    }
    const fs::path name = fs::path{path}.filename();
    std::string place = ".troupe/trash/" + name.string();
    for (int number = 2; has(place) || has(place + ".meta"); ++number) {
        place = std::format(".troupe/trash/{} {}{}", name.stem().string(), number, name.extension().string());
    }
    return place;
}

Outcome<std::string> Disk::move_to_trash(const std::string& path) const {
    return place_in_trash(path).and_then(
        [&](const std::string& place) { return move(path, place).transform([&] { return place; }); });
}

Outcome<std::string> Disk::write_to_trash(const std::string& path, std::string_view text) const {
    return place_in_trash(path).and_then(
        [&](const std::string& place) { return write(place, text).transform([&] { return place; }); });
}

std::unexpected<Diagnostic> file_failure(std::string_view verb, std::string_view path, std::string_view cause) {
    return std::unexpected{Diagnostic{.code = "FileUnwritable",
                                      .message = std::format("cannot {} `{}`: {}", verb, path, cause),
                                      .file = std::string{path}}};
}

std::string random_token() {
    std::random_device source;
    return std::format("{:08x}{:08x}", source(), source());
}

} // namespace troupe::editor::model
