#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/ron/value.hpp"
#include "troupe/ron/visitor.hpp"
#include "troupe/ron/write.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <functional>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

namespace troupe {

struct TypeInfo;

enum class TypeKind : std::uint8_t {
    Bool,
    Signed,
    Unsigned,
    Float,
    String,
    /// Written as its id.
    Entity,
    /// A `ron::Value`, kept as it was written.
    Raw,
    Optional,
    Array,
    List,
    Map,
    /// `Vec3` and `Quat` are positional structs.
    Struct,
    /// A C++ enum or a `std::variant`.
    Enum,
    /// A struct that is written as its only member.
    Transparent,
    Custom,
    /// A field has this type, but nothing declares it. It is written `()`, and reading it is an error.
    Undeclared,
};

/// What went wrong in a read, or with a path.
struct ReadProblem {
    enum class Kind : std::uint8_t {
        /// The field was skipped, and all else was read.
        UnknownField,
        /// The field kept the value that it had.
        BadValue,
    };

    Kind kind = Kind::BadValue;
    /// Of the value or field name at fault; empty for a path.
    Span span;
    std::string message;
    std::string hint;

    /// A load error with the code `UnknownField` or `BadValue`, given the file that the value was parsed from.
    [[nodiscard]] Diagnostic locate(const SourceFile& file) const;
    /// The message and the hint on one line, for where there is no file.
    [[nodiscard]] std::string text() const;
};

using ReadProblems = std::vector<ReadProblem>;

[[nodiscard]] bool has_bad_value(const ReadProblems& problems);

/// Tells an after-read hook whether the text gave the field of this name.
using GivenFields = FunctionRef<bool(std::string_view field)>;

struct FieldOptions {
    /// Written even when it equals the baseline.
    bool always_written = false;
    /// Run-time state: it can be seen, but is not saved, and reading or setting it is an error.
    bool transient = false;
};

struct FieldInfo {
    std::string name;
    const TypeInfo* type = nullptr;
    void* (*address)(void* owner) = nullptr;
    FieldOptions options;

    [[nodiscard]] const void* in(const void* owner) const { return address(const_cast<void*>(owner)); }
};

struct VariantInfo {
    std::string name;
    /// The enum's value, or the index in the `std::variant`.
    std::int64_t tag = 0;
    /// Null for a plain variant.
    const TypeInfo* payload = nullptr;
};

struct VisitOptions {
    /// Leaves out transient fields, as a file does.
    bool saved_only = false;
    /// An object of the same type. Fields that equal its own are left out, so the result is what to merge into it.
    const void* baseline = nullptr;
};

namespace detail {

/// What the compiled core cannot do without knowing the C++ type. Each kind fills in those that it needs.
struct TypeOps {
    void (*construct)(void* memory) = nullptr;
    void (*destroy)(void* object) = nullptr;
    void (*copy)(void* to, const void* from) = nullptr;
    void (*move)(void* to, void* from) = nullptr;

    /// An optional is a sequence of at most one.
    std::size_t (*count)(const void* sequence) = nullptr;
    void (*resize)(void* sequence, std::size_t count) = nullptr;
    void* (*item)(void* sequence, std::size_t index) = nullptr;

    const void* (*find)(const void* map, std::string_view key) = nullptr;
    void* (*insert)(void* map, std::string_view key) = nullptr;
    void (*each)(const void* map, FunctionRef<void(std::string_view, const void*)> receive) = nullptr;
    bool sorted = false;

    std::int64_t (*tag)(const void* choice) = nullptr;
    void (*select)(void* choice, std::int64_t tag) = nullptr;
    void* (*payload)(void* choice) = nullptr;
};

struct TypeHooks {
    std::function<void(void*, GivenFields)> after_read;
    std::function<std::expected<void, std::string>(void*, const ron::Value&)> read;
    std::function<void(const void*, ron::Visitor&)> write;
};

} // namespace detail

/// All that is known of one C++ type. It keeps its address for as long as its registry lives, and threads may share
/// it while nothing is being declared. Every `object` below points to a value of that type.
struct TypeInfo {
    std::type_index id = typeid(void);
    std::size_t size = 0;
    std::size_t alignment = 0;
    TypeKind kind = TypeKind::Undeclared;
    /// Empty for a number, string or container that was given none.
    std::string name;
    std::vector<std::string> aliases;
    bool component = false;
    /// Offered by the editor's Add Component menu.
    bool addable = false;
    /// Written `(1.0, 2.0)`, without the names of its fields.
    bool positional = false;
    std::vector<FieldInfo> fields;
    std::vector<VariantInfo> variants;
    /// Of an optional, array, list or map.
    const TypeInfo* element = nullptr;
    detail::TypeOps ops;
    detail::TypeHooks hooks;

    /// Makes a default value in raw memory of `size` and `alignment`.
    void construct(void* memory) const { ops.construct(memory); }
    void destroy(void* object) const { ops.destroy(object); }
    /// Both assign to an object that already exists.
    void copy(void* to, const void* from) const { ops.copy(to, from); }
    void move(void* to, void* from) const { ops.move(to, from); }
    /// Whether the two would be saved alike.
    [[nodiscard]] bool equal(const void* a, const void* b) const;

    /// Merges `value` into `object`: a struct field by field, while a list, map or raw value is replaced whole.
    /// A field with a bad value keeps what it had, and the rest is still read.
    [[nodiscard]] ReadProblems read(void* object, const ron::Value& value) const;

    /// Maps arrive sorted by key. Without a baseline it allocates only to sort an unordered map.
    void visit(const void* object, ron::Visitor& visitor, const VisitOptions& options = {}) const;
    [[nodiscard]] ron::Value to_value(const void* object, const VisitOptions& options = {}) const;
    /// The text to save: every field but the transient ones, or with `omit_defaults` those that differ from a default.
    [[nodiscard]] std::string to_text(const void* object, ron::Style style = ron::Style::Compact,
                                      bool omit_defaults = false) const;

    /// A path is field names, indices and map keys between dots, `a.b.0.key`; the empty path is the whole object.
    /// It passes through `Some` and a variant's payload. One that leads nowhere is an `UnknownField`.
    [[nodiscard]] std::expected<ron::Value, ReadProblem> get(const void* object, std::string_view path) const;
    /// Reads `value` into that place, adding a map's key if it is new. On any problem nothing changes.
    [[nodiscard]] std::expected<void, ReadProblem> set(void* object, std::string_view path,
                                                       const ron::Value& value) const;
};

} // namespace troupe
