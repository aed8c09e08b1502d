// The checks are spliced into the bytes. wabt's tree would take some hundred bytes for each instruction, and a stack
// frame for each nested block.

#include "troupe/backends/wasm/metering.hpp"

#include <wabt/binary-writer.h>
#include <wabt/leb128.h>
#include <wabt/stream.h>

namespace troupe::wasm {
namespace {

using wabt::Opcode;

/// A bulk instruction costs one instruction for each 2^this bytes or entries.
constexpr std::int64_t bulk_shift = 4;

class Encoder {
public:
    Encoder& number(std::size_t value) {
        wabt::WriteU32Leb128(&stream_, static_cast<std::uint32_t>(value), nullptr);
        return *this;
    }
    Encoder& type(wabt::Type::Enum type) {
        wabt::WriteType(&stream_, type);
        return *this;
    }
    Encoder& op(Opcode opcode) {
        wabt::WriteOpcode(&stream_, opcode);
        return *this;
    }
    Encoder& op(Opcode opcode, std::uint32_t index) { return op(opcode).number(index); }
    Encoder& i64(std::int64_t value) {
        op(Opcode::I64Const);
        wabt::WriteS64Leb128(&stream_, static_cast<std::uint64_t>(value), nullptr);
        return *this;
    }
    Encoder& raw(std::string_view bytes) {
        stream_.WriteData(bytes.data(), bytes.size());
        return *this;
    }
    Encoder& sized(Encoder& content) { return number(content.bytes().size()).raw(content.bytes()); }

    [[nodiscard]] std::string_view bytes() {
        const std::vector<std::uint8_t>& data = stream_.output_buffer().data;
        return {reinterpret_cast<const char*>(data.data()), data.size()};
    }

private:
    wabt::MemoryStream stream_;
};

class Meter {
public:
    Meter(std::string_view bytes, const Survey& survey)
        : bytes_(bytes), survey_(survey), fuel_(survey.globals.count), length_(fuel_ + 1) {}

    std::string write() {
        Encoder module;
        module.raw(part(0, survey_.globals.whole.begin));
        write_globals(module);
        if (survey_.bodies.empty()) return std::string{module.raw(bytes_.substr(survey_.globals.whole.end)).bytes()};
        module.raw(part(survey_.globals.whole.end, survey_.code.whole.begin));
        write_code(module);
        return std::string{module.raw(bytes_.substr(survey_.code.whole.end)).bytes()};
    }

private:
    [[nodiscard]] std::string_view part(std::size_t begin, std::size_t end) const {
        return bytes_.substr(begin, end - begin);
    }

    void write_globals(Encoder& module) const {
        constexpr std::size_t is_mutable = 1;
        Encoder section;
        section.number(survey_.globals.count + 2).raw(part(survey_.globals.items_begin, survey_.globals.whole.end));
        section.type(wabt::Type::I64).number(is_mutable).i64(0).op(Opcode::End);
        section.type(wabt::Type::I32).number(is_mutable).op(Opcode::I32Const, 0).op(Opcode::End);
        module.number(static_cast<std::size_t>(wabt::BinarySection::Global)).sized(section);
    }

    void write_code(Encoder& module) const {
        Encoder section;
        section.number(survey_.bodies.size());
        for (const FunctionBody& body : survey_.bodies) {
            Encoder code;
            std::size_t copied = body.extent.begin;
            for (const FuelCheck& check : body.checks) {
                write_check(code.raw(part(copied, check.offset)), check);
                copied = check.offset;
            }
            section.sized(code.raw(part(copied, body.extent.end)));
        }
        module.number(static_cast<std::size_t>(wabt::BinarySection::Code)).sized(section);
    }

    void write_check(Encoder& code, const FuelCheck& check) const {
        if (check.is_bulk) code.op(Opcode::GlobalSet, length_).op(Opcode::GlobalGet, length_);
        code.op(Opcode::GlobalGet, fuel_).i64(check.cost).op(Opcode::I64Sub);
        if (check.is_bulk) {
            code.op(Opcode::GlobalGet, length_).op(Opcode::I64ExtendI32U).i64(bulk_shift).op(Opcode::I64ShrU);
            code.op(Opcode::I64Sub);
        }
        code.op(Opcode::GlobalSet, fuel_).op(Opcode::GlobalGet, fuel_).i64(0).op(Opcode::I64LtS);
        code.op(Opcode::If).type(wabt::Type::Void).op(Opcode::Unreachable).op(Opcode::End);
    }

    std::string_view bytes_;
    const Survey& survey_;
    /// The indices of the new globals. The second holds a bulk instruction's length while it is paid for.
    std::uint32_t fuel_;
    std::uint32_t length_;
};

} // namespace

std::string add_fuel_checks(std::string_view bytes, const Survey& survey) {
    return Meter{bytes, survey}.write();
}

} // namespace troupe::wasm
