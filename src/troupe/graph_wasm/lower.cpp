// Cell n of the IR lies at address 32 n, so the frame is where the ABI wants it. After the last come a cell that stays
// nil, a free one, and those in which a call's arguments are lined up.

#include "troupe/graph_wasm/lower.hpp"

#include "troupe/graph_wasm/abi.hpp"
#include "troupe/graph_wasm/runtime.hpp"

#include <algorithm>
#include <bit>
#include <format>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

namespace troupe::wasm {
namespace {

using namespace graph;

/// Past either of these, the rest of a block becomes a function of its own. Engines limit a function's size, and tools
/// recurse on nested blocks; and with 1,000 nodes, calls still nest far less deeply than any engine allows.
constexpr unsigned max_depth = 16;
constexpr std::size_t max_instructions = 4'000;

/// Indices in the IR's code.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
};

Tag tag_of(DataType type) {
    switch (type) {
    case DataType::Bool: return Tag::Bool;
    case DataType::Int: return Tag::Int;
    case DataType::Float: return Tag::Float;
    case DataType::String: return Tag::String;
    case DataType::Vec3: return Tag::Vec3;
    case DataType::Entity: return Tag::Entity;
    case DataType::Flow:
    case DataType::Any: break;
    }
    return Tag::Nil;
}

/// Writes a function `$fN` for the code from instruction N on. Each returns whether the run has failed.
class Lowering {
public:
    explicit Lowering(const IrProgram& program)
        : program_(program), place_(program.labels.size()), jump_to_(program.labels.size()),
          scratch_(program.cells + 1), first_argument_(program.cells + 2) {
        for (std::size_t at = 0, body = 0; at < program.code.size(); ++at) {
            const IrInstruction& instruction = program.code[at];
            if (instruction.opcode == IrOpcode::Label) place_[instruction.index] = at;
            if (instruction.opcode == IrOpcode::Branch || instruction.opcode == IrOpcode::Jump) {
                jump_to_[instruction.index] = at;
            }
            if (instruction.opcode != IrOpcode::Return) continue;
            functions_.push_back({body + 1, at});
            body = at + 1;
        }
    }

    Lowered write() && {
        emit("(module {}", runtime_text());
        // Writing one may add others.
        for (std::size_t done = 0; done < functions_.size();) write_function(functions_[done++]);
        write_exports();
        emit(")");
        return std::move(result_);
    }

private:
    template <class... Args>
    void emit(std::format_string<Args...> format, Args&&... args) {
        std::format_to(std::back_inserter(result_.text), format, std::forward<Args>(args)...);
        result_.text += '\n';
    }

    static std::uint32_t address(IrCell cell) { return cell * cell_bytes; }

    std::uint32_t handle(std::string_view text) {
        const auto [found, is_new] = handles_.try_emplace(text, static_cast<std::uint32_t>(handles_.size()));
        if (is_new) result_.strings.emplace_back(text);
        return found->second;
    }

    void write_exports() {
        const std::uint32_t bytes = address(first_argument_ + most_arguments_);
        emit(R"((memory (export "memory") {0} {0}))", (bytes + page_bytes - 1) / page_bytes);
        emit("(global $nil i32 (i32.const {}))", address(program_.cells));
        emit("(global $scratch i32 (i32.const {}))", address(scratch_));
        emit("(table funcref (elem");
        for (std::size_t entry = 0; entry < program_.entries.size(); ++entry) emit("$f{}", place_[entry] + 1);
        emit("))");
        emit(R"((func (export "run") (param $entry i32) (param $max_ops i32) (result i32)
                  (global.set $status (i32.const 0))
                  (global.set $ops_left (local.get $max_ops))
                  (drop (call_indirect (result i32) (local.get $entry)))
                  (global.get $status)))");
    }

    void write_function(Range range) {
        written_ = 0;
        emit("(func $f{} (result i32) block $fail", range.begin);
        write_block(range, 0);
        emit("i32.const 0 return end i32.const 1)");
    }

    void write_block(Range range, unsigned depth) {
        node_.reset();
        for (std::size_t at = range.begin; at < range.end;) {
            if (depth > max_depth || written_ >= max_instructions) {
                functions_.push_back({at, range.end});
                call_function(at);
                break;
            }
            ++written_;
            const IrInstruction& instruction = program_.code[at];
            if (instruction.opcode == IrOpcode::Branch) {
                at = write_if(at, depth);
            } else if (instruction.opcode == IrOpcode::Label) {
                at = write_loop(at, depth);
            } else {
                write_instruction(instruction);
                ++at;
            }
        }
        node_.reset();
    }

    /// This and the next return the index after their last label.
    std::size_t write_if(std::size_t branch, unsigned depth) {
        const std::size_t otherwise = place_[program_.code[branch].index];
        const std::size_t end = place_[program_.code[otherwise - 1].index];
        push_condition(branch);
        emit("if");
        write_block({branch + 1, otherwise - 1}, depth + 1);
        emit("else");
        write_block({otherwise + 1, end}, depth + 1);
        emit("end");
        return end + 1;
    }

    std::size_t write_loop(std::size_t label, unsigned depth) {
        const std::size_t jump = jump_to_[program_.code[label].index];
        const std::size_t branch = jump_to_[program_.code[jump + 1].index];
        emit("loop");
        write_block({label + 1, branch}, depth + 1);
        push_condition(branch);
        emit("if");
        write_block({branch + 1, jump}, depth + 1);
        emit("br 1 end end");
        return jump + 2;
    }

    void push_condition(std::size_t branch) {
        emit("i32.const {} i32.load", address(program_.code[branch].operands[0]) + payload_offset);
    }

    void call_function(std::size_t begin) {
        emit("call $f{} br_if $fail", begin);
        node_.reset();
    }

    void write_instruction(const IrInstruction& instruction) {
        switch (instruction.opcode) {
        case IrOpcode::LoadConst: write_constant(instruction.target, program_.constants[instruction.index]); break;
        case IrOpcode::BinaryOp: write_binary(instruction); break;
        case IrOpcode::Not: apply("not", instruction); break;
        case IrOpcode::Call: write_call(instruction); break;
        case IrOpcode::Charge:
            name_node(instruction);
            emit("i32.const {} call $charge br_if $fail", instruction.index);
            break;
        case IrOpcode::Branch:
        case IrOpcode::Jump:
        case IrOpcode::Label:
        case IrOpcode::Return: std::unreachable();
        }
    }

    /// Floats go as their bits, so no rounding or locale comes between.
    void write_constant(IrCell target, const Literal& literal) {
        if (const auto* vector = std::get_if<Vec3>(&literal)) {
            emit("i32.const {}", address(target));
            for (const float part : {vector->x, vector->y, vector->z}) {
                emit("i32.const {} f32.reinterpret_i32", std::bit_cast<std::int32_t>(part));
            }
            emit("call $set_vec3");
            return;
        }
        std::int64_t payload = 0;
        if (const auto* truth = std::get_if<bool>(&literal)) payload = *truth ? 1 : 0;
        if (const auto* whole = std::get_if<std::int64_t>(&literal)) payload = *whole;
        if (const auto* number = std::get_if<double>(&literal)) payload = std::bit_cast<std::int64_t>(*number);
        if (const auto* text = std::get_if<std::string>(&literal)) payload = handle(*text);
        emit("i32.const {} i32.const {} i64.const {} call $set", address(target),
             static_cast<int>(tag_of(type_of(literal))), payload);
    }

    void write_binary(const IrInstruction& instruction) {
        switch (instruction.op) {
        case IrBinaryOp::Add: return try_apply("add", instruction);
        case IrBinaryOp::Subtract: return try_apply("subtract", instruction);
        case IrBinaryOp::Multiply: return try_apply("multiply", instruction);
        case IrBinaryOp::Divide: return try_apply("divide", instruction);
        case IrBinaryOp::Equal: return apply("equal", instruction);
        case IrBinaryOp::NotEqual: return apply("not_equal", instruction);
        case IrBinaryOp::Greater: return apply("greater", instruction);
        case IrBinaryOp::Less: return apply("less", instruction);
        case IrBinaryOp::And: return apply("and", instruction);
        case IrBinaryOp::Or: return apply("or", instruction);
        }
    }

    void write_call(const IrInstruction& instruction) {
        switch (instruction.callee) {
        case IrCallee::Engine: return call_host(program_.functions[instruction.index], instruction);
        case IrCallee::GetVariable: return call_host(name_of(NodeKind::GetVariable), instruction);
        case IrCallee::SetVariable: return call_host(name_of(NodeKind::SetVariable), instruction);
        case IrCallee::Clamp: return apply("clamp", instruction);
        case IrCallee::Lerp: return try_apply("lerp", instruction);
        case IrCallee::Routine: return call_function(place_[instruction.index] + 1);
        case IrCallee::RandomRange: name_node(instruction); return apply("random_range", instruction);
        case IrCallee::Delay:
            name_node(instruction);
            return emit("i32.const {} i32.const {} call $delay br_if $fail", instruction.index,
                        address(instruction.operands[0]));
        case IrCallee::Convert:
            if (instruction.type == DataType::Any) return apply("copy", instruction);
            name_node(instruction);
            push_cells(instruction);
            return emit("i32.const {} call $convert br_if $fail", static_cast<int>(tag_of(instruction.type)));
        }
    }

    void call_host(std::string_view name, const IrInstruction& instruction) {
        const std::vector<IrCell>& operands = instruction.operands;
        const auto count = static_cast<std::uint32_t>(operands.size());
        const bool is_lined_up = count > 0 && std::ranges::adjacent_find(operands, [](IrCell a, IrCell b) {
                                                  return b != a + 1;
                                              }) == operands.end();
        for (std::uint32_t index = 0; index < count && !is_lined_up; ++index) {
            emit("i32.const {} i32.const {} call $copy", address(first_argument_ + index), address(operands[index]));
        }
        most_arguments_ = std::max(most_arguments_, count);
        name_node(instruction);
        emit("i32.const {} i32.const {} i32.const {} i32.const {} call $call br_if $fail", target_address(instruction),
             handle(name), address(is_lined_up ? operands[0] : first_argument_), count);
    }

    [[nodiscard]] std::uint32_t target_address(const IrInstruction& instruction) const {
        return address(instruction.target == no_cell ? scratch_ : instruction.target);
    }

    void push_cells(const IrInstruction& instruction) {
        emit("i32.const {}", target_address(instruction));
        for (const IrCell operand : instruction.operands) emit("i32.const {}", address(operand));
    }

    void apply(std::string_view helper, const IrInstruction& instruction) {
        push_cells(instruction);
        emit("call ${}", helper);
    }

    void try_apply(std::string_view helper, const IrInstruction& instruction) {
        name_node(instruction);
        apply(helper, instruction);
        emit("br_if $fail");
    }

    /// Before whatever can fail or enters the host, whose warnings then have a node too.
    void name_node(const IrInstruction& instruction) {
        if (std::exchange(node_, instruction.node) == instruction.node) return;
        emit("i32.const {} global.set $node", instruction.node);
    }

    const IrProgram& program_;
    /// For each label, where it stands and where the one instruction that goes to it does.
    std::vector<std::size_t> place_;
    std::vector<std::size_t> jump_to_;
    IrCell scratch_;
    IrCell first_argument_;
    std::uint32_t most_arguments_ = 0;
    std::vector<Range> functions_;
    std::map<std::string_view, std::uint32_t> handles_;
    Lowered result_;

    /// Of the function in hand: its instructions so far, and what `$node` is known to hold.
    std::size_t written_ = 0;
    std::optional<NodeIndex> node_;
};

} // namespace

Lowered lower(const IrProgram& program) {
    return Lowering{program}.write();
}

} // namespace troupe::wasm
