#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/script/plain_field.hpp"
#include "troupe/script/script_backend.hpp"
#include "troupe/world/handle.hpp"

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::script {

class ScriptUnit;

/// What one worker's lanes have set in their own entities' components in a pass. They have the effects of
/// commands, in the order of commands, at a small part of the cost.
class FieldWrites {
public:
    /// One call, for the rows of one group.
    struct Batch {
        /// A literal.
        std::string_view function;
        FieldBytes field;
        ScriptPlace place;
        const ScriptUnit* script = nullptr;
        std::uint32_t slot = 0;
        /// Into `handles_`, and `bytes_`.
        std::size_t first = 0;
        std::size_t count = 0;
        std::size_t first_byte = 0;
    };

    /// `values` has the field's bytes for every row of the group. Returns how many writes that makes.
    std::size_t add(Batch batch, const GroupRows& rows, std::span<const Handle> handles, const std::byte* values);
    [[nodiscard]] bool is_empty() const { return batches_.empty(); }
    void clear();

private:
    friend class FieldWriter;

    std::vector<Batch> batches_;
    std::vector<Handle> handles_;
    std::vector<std::byte> bytes_;
};

/// Applies the `FieldWrites` of a pass among its commands, and empties them as it ends.
class FieldWriter {
public:
    /// A write whose entity or component an earlier command has taken away, or whose transform is not finite.
    struct Miss {
        std::uint64_t creation_number = 0;
        const FieldWrites::Batch* batch = nullptr;
        Entity entity;
        std::string name;
        std::string error;
    };

    /// `callers` are the creation numbers of the hook calls that have commands, in order.
    FieldWriter(App& app, std::span<FieldWrites* const> writes, std::span<const std::uint64_t> callers);
    ~FieldWriter();
    FieldWriter(const FieldWriter&) = delete;
    FieldWriter& operator=(const FieldWriter&) = delete;

    /// Those that come before the commands of that caller, or after the last. Call it for each in turn. The misses are
    /// in order.
    [[nodiscard]] std::vector<Miss> apply_before(std::size_t caller);

private:
    /// Writes of one batch that come before the same caller.
    struct Run {
        std::size_t caller = 0;
        const FieldWrites* writes = nullptr;
        const FieldWrites::Batch* batch = nullptr;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void cut_into_runs(const FieldWrites& writes, std::span<const std::uint64_t> callers);
    /// `misses` may be null if nothing has changed the scene, and no write `needs_order`.
    void apply(const Run& run, std::vector<Miss>* misses);
    [[nodiscard]] Miss miss_of(Handle handle, const FieldWrites::Batch& batch, bool is_spoiled) const;

    App& app_;
    std::span<FieldWrites* const> writes_;
    std::vector<Run> runs_;
    std::size_t next_run_ = 0;
    /// What the commands have despawned.
    std::unordered_map<Handle, Miss> departed_;
};

} // namespace troupe::script
