#include "troupe/exporter/manifest.hpp"

#include "troupe/assets/asset_database.hpp"
#include "troupe/assets/document.hpp"
#include "troupe/assets/export_marker.hpp"
#include "troupe/base/file.hpp"
#include "troupe/base/text.hpp"
#include "troupe/ron/write.hpp"

namespace troupe::exporter {

std::expected<Manifest, Diagnostic> read_manifest(const std::filesystem::path& folder) {
    const auto damaged = [&](std::string_view cause) {
        std::unexpected<Diagnostic> failure = cannot("read", folder / export_marker_name, cause);
        failure.error().hint = "delete the folder, or choose another";
        return failure;
    };
    const auto document = read_document(AssetDatabase{folder}, export_marker_name, Limits{});
    if (!document) return damaged(document.error().message);
    const ron::Value* files = document->root.find("files");
    if (files == nullptr || files->kind() != ron::Kind::List) return damaged("it has no list of `files`");
    Manifest manifest;
    for (const ron::Value& file : files->items()) {
        // These paths are to be deleted.
        const std::filesystem::path path = file.text();
        if (path.empty() || path.is_absolute() || path != path.lexically_normal() || *path.begin() == ".." ||
            file.text().contains('\0')) {
            return damaged("it lists a file that is not in its folder");
        }
        manifest.insert(path);
    }
    return manifest;
}

Step write_manifest(const std::filesystem::path& folder, const Manifest& files) {
    std::vector<ron::Value> list;
    list.reserve(files.size());
    for (const std::string& file : files)
        list.push_back(find_invalid_utf8(file) ? ron::Value::bytes(file) : ron::Value::string(file));
    ron::Value marker;
    marker.set("version", ron::Value::integer(1));
    marker.set("files", ron::Value::list(std::move(list)));
    const std::string text = "// `troupe export` made these files, and replaces them when it exports here again.\n" +
                             ron::write(marker, ron::Style::Pretty) + '\n';
    const auto written = write_file(folder / export_marker_name, text);
    return written ? Step{} : cannot("write", folder / export_marker_name, written.error().message);
}

} // namespace troupe::exporter
