#include "troupe/graph_wasm/assemble.hpp"

#include <wabt/binary-writer.h>
#include <wabt/ir.h>
#include <wabt/leb128.h>
#include <wabt/stream.h>
#include <wabt/validator.h>
#include <wabt/wast-lexer.h>
#include <wabt/wast-parser.h>

#include <format>
#include <memory>

namespace troupe::wasm {
namespace {

/// wabt writes a module's own custom sections only when an experimental feature is on.
void append_section(wabt::Stream& stream, const CustomSection& section) {
    const auto name_size = static_cast<std::uint32_t>(section.name.size());
    stream.WriteU8Enum(wabt::BinarySection::Custom);
    wabt::WriteU32Leb128(&stream, wabt::U32Leb128Length(name_size) + name_size + section.content.size(), nullptr);
    wabt::WriteStr(&stream, section.name, nullptr);
    stream.WriteData(section.content.data(), section.content.size());
}

} // namespace

std::expected<std::string, Diagnostic> assemble(std::string_view text, std::span<const CustomSection> sections) {
    const wabt::Features features;
    wabt::Errors errors;
    wabt::WastParseOptions options{features};
    const auto lexer = wabt::WastLexer::CreateBufferLexer("", text.data(), text.size(), &errors);
    std::unique_ptr<wabt::Module> module;
    wabt::MemoryStream stream;
    if (wabt::Failed(wabt::ParseWatModule(lexer.get(), &module, &errors, &options)) ||
        wabt::Failed(wabt::ValidateModule(module.get(), &errors, wabt::ValidateOptions{features})) ||
        wabt::Failed(wabt::WriteBinaryModule(&stream, module.get(), {}))) {
        Diagnostic failure{.phase = Phase::Compile, .code = "InvalidModule", .message = "wabt cannot write the module"};
        for (const wabt::Error& error : errors) {
            failure.notes.push_back(std::format("line {}: {}", error.loc.line, error.message));
        }
        return std::unexpected{std::move(failure)};
    }
    for (const CustomSection& section : sections) append_section(stream, section);
    const std::vector<std::uint8_t>& bytes = stream.output_buffer().data;
    return std::string{bytes.begin(), bytes.end()};
}

} // namespace troupe::wasm
