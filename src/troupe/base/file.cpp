#include "troupe/base/file.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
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

/// Returns once the content is on the disk. A rename can otherwise get there first, and a crash leave an empty file.
std::error_code write_and_sync(const std::filesystem::path& path, std::string_view content) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (file == nullptr) return last_error();
    const bool written = content.empty() || std::fwrite(content.data(), content.size(), 1, file) == 1;
    const bool synced = written && std::fflush(file) == 0 && fsync(fileno(file)) == 0;
    const std::error_code error = synced ? std::error_code{} : last_error();
    const bool closed = std::fclose(file) == 0;
    return error || closed ? error : last_error();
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
    error = write_and_sync(draft, content);
    if (!error) {
        // Some file systems have no permissions to keep.
        std::error_code unknown;
        const std::filesystem::file_status old = std::filesystem::status(path, unknown);
        if (is_regular_file(old)) std::filesystem::permissions(draft, old.permissions(), unknown);
        std::filesystem::rename(draft, path, error);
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

bool leads_outside(const std::filesystem::path& root, const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(file, error);
    // What can be opened but not resolved might be anywhere.
    if (error) return std::filesystem::exists(file, error);
    const std::filesystem::path relative = real.lexically_relative(std::filesystem::canonical(root, error));
    return relative.empty() || *relative.begin() == "..";
}

} // namespace troupe
