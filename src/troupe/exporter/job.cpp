#include "troupe/exporter/job.hpp"

#include "troupe/exporter/folders.hpp"

namespace troupe::exporter {

Step copy_player(const Job& job) {
    const auto files = files_below(job.player);
    if (!files) return std::unexpected{files.error()};
    Step step = job.progress.begin("Copying the player", files->size());
    for (const std::string& file : *files) {
        if (!step) break;
        std::error_code error;
        create_directories((job.draft / file).parent_path(), error);
        if (!error) copy_file(job.player / file, job.draft / file, error);
        if (error) return cannot("copy", job.player / file, error.message());
        step = job.progress.advance();
    }
    return step;
}

} // namespace troupe::exporter
