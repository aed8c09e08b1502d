#include "troupe/editor/model/files/recovery.hpp"

#include "troupe/base/file.hpp"
#include "troupe/editor/model/files/disk.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <format>

namespace troupe::editor::model {

namespace fs = std::filesystem;

fs::path RecoveryCopy::folder_for(const fs::path& all, const fs::path& root) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(root, error);
    // FNV-1a, which unlike `std::hash` is the same in every build.
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
    for (const char byte : (error ? root : real).native())
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100'0000'01B3;
    return all / std::format("{:016x}", hash);
}

Outcome<std::unique_ptr<RecoveryCopy>> RecoveryCopy::create(const fs::path& folder, const std::string& scene) {
    const fs::path lock_file = folder / (random_token() + ".lock");
    std::error_code error;
    fs::create_directories(folder, error);
    Descriptor lock{open(lock_file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    if (!lock || flock(lock.get(), LOCK_EX | LOCK_NB) != 0 ||
        write(lock.get(), scene.data(), scene.size()) != std::ssize(scene)) {
        return file_failure("keep a recovery copy in", folder.string(), std::generic_category().message(errno));
    }
    return std::make_unique<RecoveryCopy>(lock_file, std::move(lock), scene);
}

std::vector<std::unique_ptr<RecoveryCopy>> RecoveryCopy::abandoned_in(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code error;
    // It goes by the copies, since a lock is taken before there is one.
    for (fs::directory_iterator entry{folder, error}, end; !error && entry != end; entry.increment(error)) {
        std::error_code gone;
        if (entry->path().extension() == ".ron") files.emplace_back(entry->last_write_time(gone), entry->path());
    }
    std::ranges::sort(files, std::ranges::greater{});

    std::vector<std::unique_ptr<RecoveryCopy>> copies;
    for (auto& [time, file] : files) {
        file.replace_extension(".lock");
        Descriptor lock{open(file.c_str(), O_RDONLY | O_CLOEXEC)};
        if (!lock || flock(lock.get(), LOCK_EX | LOCK_NB) != 0) continue;
        if (std::expected<std::string, FileError> scene = read_file(file, PATH_MAX)) {
            copies.push_back(std::make_unique<RecoveryCopy>(file, std::move(lock), std::move(*scene)));
        }
    }
    return copies;
}

RecoveryCopy::~RecoveryCopy() {
    std::ignore = finish_writing();
}

fs::path RecoveryCopy::copy_file() const {
    return fs::path{lock_file_}.replace_extension(".ron");
}

Outcome<std::string> RecoveryCopy::read() const {
    std::expected<std::string, FileError> text = read_file(copy_file(), UINT32_MAX);
    if (!text) return file_failure("read", copy_file().string(), text.error().message);
    return std::move(*text);
}

void RecoveryCopy::start_writing(std::string text) {
    writing_ = std::async(std::launch::async, [file = copy_file(), content = std::move(text)]() -> Outcome<> {
        const std::expected<void, FileError> written = write_file(file, content);
        if (!written) return file_failure("keep a recovery copy in", file.string(), written.error().message);
        return {};
    });
}

bool RecoveryCopy::is_writing() const {
    return writing_.valid() && writing_.wait_for(std::chrono::seconds{0}) != std::future_status::ready;
}

Outcome<> RecoveryCopy::finish_writing() {
    return writing_.valid() ? writing_.get() : Outcome<>{};
}

void RecoveryCopy::discard() {
    std::ignore = finish_writing();
    std::error_code ignored;
    fs::remove(copy_file(), ignored);
    fs::remove(lock_file_, ignored);
}

} // namespace troupe::editor::model
