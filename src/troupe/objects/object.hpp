#pragma once

#include "troupe/objects/extract/extractor.hpp"
#include "troupe/objects/script_object.hpp"

namespace troupe::objects {

enum class Step : std::uint8_t { Waiting, Importing, Building, Ready, Failed };

/// All that the system keeps for one enabled component. A failed one is its tombstone.
struct Object {
    Owner owner;
    std::uint64_t creation_number = 0;
    std::string class_name;
    ScriptObjectData data;
    bool has_new_data = false;
    bool is_visible = true;

    Step step = Step::Waiting;
    std::shared_ptr<const Diagnostic> error;
    /// How much the heap has grown in its calls, which tells whom to blame when it is full.
    std::int64_t growth = 0;
    /// Spent on it so far.
    double seconds = 0;

    /// Its `Life` of glue/life.js; undefined while it is waiting, and once it has failed.
    js::Value life;
    /// The promise of its module's exports, while it is importing.
    js::Value exports;
    Subtree subtree;
};

} // namespace troupe::objects
