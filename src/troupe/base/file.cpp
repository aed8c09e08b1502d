#include "troupe/base/file.hpp"

#include <algorithm>
#include <cerrno>
#include <format>
#include <fstream>
#include <system_error>

namespace troupe {
namespace {

std::unexpected<FileError> failure(std::error_code error) {
    return std::unexpected{FileError{.message = error.message()}};
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

} // namespace

std::expected<std::string, FileError> read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error == std::errc::not_supported) return std::unexpected{FileError{.message = "not a regular file"}};
    if (error) return failure(error);
    if (size > max_bytes) {
        return std::unexpected{
            FileError{.too_large = true, .message = std::format("{} bytes is over the limit of {}", size, max_bytes)}};
    }
    std::ifstream stream{path, std::ios::binary};
    if (!stream) return failure(last_error());
    std::string content(size, '\0');
    stream.read(content.data(), static_cast<std::streamsize>(size));
    if (stream.bad()) return failure(last_error());
    // An editor may have shortened the file since its size was read.
    content.resize(static_cast<std::size_t>(stream.gcount()));
    return content;
}

std::expected<void, FileError> write_file(const std::filesystem::path& path, std::string_view content) {
    std::error_code error;
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
    if (error) return failure(error);
    const std::filesystem::path draft = path.parent_path() / ("." + path.filename().string() + ".tmp");
    std::ofstream stream{draft, std::ios::binary};
    stream.write(content.data(), static_cast<std::streamsize>(content.size()));
    stream.close();
    if (stream) {
        std::filesystem::rename(draft, path, error);
    } else {
        error = last_error();
    }
    if (!error) return {};
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    return failure(error);
}

std::optional<std::string> path_within(const std::filesystem::path& root, std::string_view path) {
    std::string slashed{path};
    std::ranges::replace(slashed, '\\', '/');
    std::filesystem::path normal = std::filesystem::path{slashed}.lexically_normal();
    if (normal.is_absolute()) normal = normal.lexically_relative(root);
    if (normal.empty() || *normal.begin() == "..") return std::nullopt;
    return normal.generic_string();
}

} // namespace troupe
