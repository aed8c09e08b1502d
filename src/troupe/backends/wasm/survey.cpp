#include "troupe/backends/wasm/survey.hpp"

#include "troupe/backends/wasm/sandbox_limits.hpp"
#include "troupe/graph_wasm/abi.hpp"

#include <wabt/binary-reader-nop.h>

#include <algorithm>
#include <format>
#include <optional>
#include <span>

namespace troupe::wasm {
namespace {

using wabt::Index;
using wabt::Offset;
using wabt::Opcode;
using wabt::Result;

/// The instructions of a check itself.
constexpr std::int64_t check_cost = 8;
/// A check pays in advance, also for what a branch then skips. This bounds how much that can be.
constexpr std::int64_t longest_stretch = 96;
/// More than the time that a local takes to clear, so that recursion runs dry before its stack grows large.
constexpr std::int64_t local_cost = 4;

/// Measures a module against the limits, and plans its checks: one starts each function and each turn of a loop, and a
/// branch that can jump over a check lands on another.
class Surveyor final : public wabt::BinaryReaderNop {
public:
    explicit Surveyor(std::string_view bytes) : bytes_(bytes) {}

    std::expected<Survey, Diagnostic> read() {
        if (wabt::Succeeded(wabt::ReadBinary(bytes_.data(), bytes_.size(), this, read_options()))) {
            return std::move(survey_);
        }
        return std::unexpected{refusal_ ? *refusal_ : invalid_module(errors_)};
    }

    bool OnError(const wabt::Error& error) override {
        errors_.push_back(error);
        return true;
    }

    Result BeginSection(Index /*index*/, wabt::BinarySection /*kind*/, Offset size) override {
        section_ = {section_.end, state->offset + size};
        return Result::Ok;
    }
    Result BeginCustomSection(Index /*index*/, Offset /*size*/, std::string_view name) override {
        const std::string_view content = bytes_.substr(state->offset, section_.end - state->offset);
        if (name == manifest_section) survey_.manifests.push_back(content);
        if (name == largest_step_section) survey_.largest_step = content;
        return Result::Ok;
    }

    Result OnTypeCount(Index count) override { return within(count, max_items, "types"); }
    Result OnImportCount(Index count) override { return within(count, max_items, "imports"); }
    Result OnFunctionCount(Index count) override { return within(count, max_items, "functions"); }
    Result OnTableCount(Index count) override { return within(count, max_tables, "tables"); }
    Result OnExportCount(Index count) override { return within(count, max_items, "exports"); }
    Result OnElemSegmentCount(Index count) override { return within(count, max_items, "element segments"); }
    Result OnDataCount(Index count) override { return within(count, max_items, "data segments"); }
    Result OnDataSegmentCount(Index count) override { return OnDataCount(count); }
    Result OnElemSegmentElemExprCount(Index /*index*/, Index count) override {
        return within(elements_ += count, max_items, "elements in its segments");
    }
    Result OnFuncType(Index /*index*/, Index parameters, wabt::Type* /*parameter_types*/, Index results,
                      wabt::Type* /*result_types*/) override {
        return within(std::max(parameters, results), max_signature_values, "parameters or results in one type");
    }
    Result BeginTable(Index /*index*/, wabt::Type /*type*/, const wabt::Limits* limits,
                      wabt::TableInitExprStatus /*status*/) override {
        return within(limits->initial, max_items, "entries in a table");
    }
    Result OnMemory(Index /*index*/, const wabt::Limits* limits, std::uint32_t /*page_size*/) override {
        return within(limits->initial, max_memory_pages, "pages of memory");
    }
    Result OnGlobalCount(Index count) override {
        survey_.globals = {section_, state->offset, count};
        return within(count, max_items, "globals");
    }
    Result OnFunctionBodyCount(Index count) override {
        survey_.code = {section_, state->offset, count};
        return OnFunctionCount(count);
    }

    Result BeginFunctionBody(Index /*index*/, Offset size) override {
        survey_.bodies.push_back({.extent = {state->offset, state->offset + size}});
        locals_ = 0;
        return Result::Ok;
    }
    Result OnLocalDecl(Index /*index*/, Index count, wabt::Type /*type*/) override {
        return within(locals_ += count, max_locals, "locals in one function");
    }
    Result EndLocalDecls() override {
        blocks_.assign(1, 0);
        add_check(state->offset);
        checks().back().cost += static_cast<std::int64_t>(locals_) * local_cost;
        return Result::Ok;
    }
    Result EndFunctionBody(Index /*index*/) override {
        blocks_.clear();
        return Result::Ok;
    }

    Result OnOpcode(Opcode opcode) override {
        if (in_function() && !opcode.IsInvalid()) {
            if (is_bulk(opcode) || stretch_ >= longest_stretch) add_check(begin_of(opcode), is_bulk(opcode));
            ++stretch_;
            ++checks().back().cost;
            survey_.changes_segments = survey_.changes_segments || changes_segments(opcode);
        }
        return count_instructions(1);
    }
    Result OnBlockExpr(wabt::Type /*type*/) override { return open_block(); }
    Result OnIfExpr(wabt::Type /*type*/) override { return open_block(); }
    Result OnLoopExpr(wabt::Type /*type*/) override {
        if (in_function()) add_check(state->offset);
        return open_block();
    }
    Result OnElseExpr() override {
        check_landing();
        return Result::Ok;
    }
    Result OnEndExpr() override {
        check_landing();
        if (in_function()) blocks_.pop_back();
        return Result::Ok;
    }

    Result OnBrExpr(Index depth) override { return count_branch(depth); }
    Result OnBrIfExpr(Index depth) override { return count_branch(depth); }
    Result OnReturnExpr() override { return count_branch(blocks_.size()); }
    Result OnBrTableExpr(Index count, Index* depths, Index default_depth) override {
        for (const Index depth : std::span{depths, count}) CHECK_RESULT(count_branch(depth));
        CHECK_RESULT(count_instructions(count));
        return count_branch(default_depth);
    }

private:
    static bool is_bulk(Opcode opcode) {
        return opcode == Opcode::MemoryFill || opcode == Opcode::MemoryCopy || opcode == Opcode::MemoryInit ||
               opcode == Opcode::TableFill || opcode == Opcode::TableCopy || opcode == Opcode::TableInit;
    }

    static bool changes_segments(Opcode opcode) {
        return opcode == Opcode::TableSet || opcode == Opcode::TableGrow || opcode == Opcode::TableFill ||
               opcode == Opcode::TableCopy || opcode == Opcode::TableInit || opcode == Opcode::ElemDrop ||
               opcode == Opcode::DataDrop;
    }

    /// Constant expressions have instructions too, but no loops or calls.
    [[nodiscard]] bool in_function() const { return !blocks_.empty(); }
    std::vector<FuelCheck>& checks() { return survey_.bodies.back().checks; }

    /// Where the opcode that was just read begins. The number after a prefix may be padded to any length.
    [[nodiscard]] std::size_t begin_of(Opcode opcode) const {
        constexpr std::size_t longest_number = 5;
        if (!opcode.HasPrefix()) return state->offset - 1;
        const std::uint8_t* end = state->data + state->offset;
        std::size_t length = 1;
        for (std::uint32_t code = 0; length < longest_number; ++length) {
            wabt::ReadU32Leb128(end - length, end, &code);
            if (code == opcode.GetCode() && *(end - length - 1) == opcode.GetPrefix()) break;
        }
        return state->offset - length - 1;
    }

    void add_check(std::size_t offset, bool bulk = false) {
        checks().push_back({.offset = offset, .cost = check_cost, .is_bulk = bulk});
        stretch_ = 0;
    }

    Result open_block() {
        if (in_function()) blocks_.push_back(checks().size());
        return within(blocks_.size(), max_block_depth, "nested blocks");
    }

    /// After an `else` or an `end`, other than the function's own.
    void check_landing() {
        if (blocks_.size() > 1 && checks().size() != blocks_.back()) add_check(state->offset);
    }

    Result count_instructions(std::uint64_t count) {
        return within(instructions_ += count, max_instructions, "instructions");
    }

    Result count_branch(std::uint64_t depth) {
        return within(reach_ += std::min<std::uint64_t>(depth, blocks_.size()), max_branch_reach,
                      "blocks that its branches leave");
    }

    Result within(std::uint64_t count, std::uint64_t limit, std::string_view what) {
        if (count <= limit) return Result::Ok;
        refusal_ = Diagnostic{.code = "ModuleTooLarge",
                              .message = std::format("the module has {} {}, over the limit of {}", count, what, limit)};
        return Result::Error;
    }

    std::string_view bytes_;
    Survey survey_;
    wabt::Errors errors_;
    std::optional<Diagnostic> refusal_;
    /// At first, the magic number and the version.
    Extent section_{0, 8};
    /// For each open block, how many checks its function had when it opened.
    std::vector<std::size_t> blocks_;
    std::int64_t stretch_ = 0;
    std::uint64_t elements_ = 0;
    std::uint64_t locals_ = 0;
    std::uint64_t instructions_ = 0;
    std::uint64_t reach_ = 0;
};

} // namespace

wabt::ReadBinaryOptions read_options() {
    wabt::ReadBinaryOptions options;
    options.fail_on_custom_section_error = false;
    return options;
}

Diagnostic invalid_module(const wabt::Errors& errors) {
    Diagnostic refusal{.code = "InvalidModule", .message = "not a valid WebAssembly module"};
    const auto first = std::ranges::find(errors, wabt::ErrorLevel::Error, &wabt::Error::error_level);
    if (first == errors.end()) return refusal;
    // A message may quote a name or a stack of any length.
    refusal.message += ": " + quotable(first->message, 200);
    if (first->loc.offset != wabt::kInvalidOffset) refusal.message += std::format(" (at byte {})", first->loc.offset);
    return refusal;
}

std::expected<Survey, Diagnostic> survey_module(std::string_view bytes) {
    if (!bytes.starts_with(std::string_view{"\0asm", 4})) {
        return std::unexpected{Diagnostic{.code = "InvalidModule",
                                          .message = "not a WebAssembly module in the binary format",
                                          .hint = "`troupe graph wasm FILE -o OUT` makes one from a graph"}};
    }
    return Surveyor{bytes}.read();
}

} // namespace troupe::wasm
