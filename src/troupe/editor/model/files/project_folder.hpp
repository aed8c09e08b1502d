#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/editor/model/files/disk.hpp"
#include "troupe/editor/model/files/listing.hpp"
#include "troupe/editor/model/files/relocation.hpp"
#include "troupe/editor/model/project_files.hpp"

namespace troupe {
class Log;
} // namespace troupe

namespace troupe::editor::model {

class ProjectFolder final : public ProjectFiles {
public:
    /// Is told of what is done to the files.
    class Listener {
    public:
        /// The files have moved, and none has been mended yet.
        virtual void on_moved(const Relocation& relocation) = 0;
        /// A file has been rewritten from `before` to `after`.
        virtual void on_mended(const std::string& path, const std::string& before, const std::string& after) = 0;
        /// All is done, and any file may differ.
        virtual void on_files_changed() = 0;

    protected:
        ~Listener() = default;
    };

    ProjectFolder(Disk disk, const Log& log, Listener& listener);

    /// Once a frame.
    void follow(double dt) { listing_.follow(dt); }
    void refresh() { listing_.refresh(); }
    /// Gives the instances of a prefab, in every scene and prefab, its new name.
    void rename_instances(const std::string& from, const std::string& to);

    [[nodiscard]] std::span<const AssetRecord> assets() override { return listing_.assets(); }
    [[nodiscard]] std::span<const std::string> folders() override { return listing_.folders(); }
    [[nodiscard]] std::uint64_t revision() const override { return listing_.revision(); }
    Outcome<UntypedAssetRef> reference_to(std::string_view path) override;
    [[nodiscard]] std::string locate(const UntypedAssetRef& reference) override;
    Outcome<> create_folder(std::string_view path) override;
    Outcome<> create_file(std::string_view path) override;
    Outcome<> move(std::string_view from, std::string_view to) override;
    Outcome<> remove(std::string_view path) override;

private:
    [[nodiscard]] Outcome<std::string> check_existing(std::string_view path) const;
    [[nodiscard]] Outcome<> check_move(const Relocation& relocation) const;
    void mend_references(const Relocation& relocation);
    /// A file that cannot be mended is reported, and stays as it is.
    void mend_file(const std::string& path, std::string_view word, FunctionRef<void(RonText&)> edit);
    void finish_change();

    Disk disk_;
    const Log& log_;
    Listener& listener_;
    Listing listing_;
};

} // namespace troupe::editor::model
