// Packs three.js, its addons, its licence and the glue of script objects into the one file that objects/library.cpp
// reads: a line `SIZE NAME` for each member, an empty line, and then their bytes.
//
// usage: troupe_pack_javascript OUTPUT THREE_FOLDER GLUE_FOLDER

#include <quickjs/quickjs.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

namespace {

namespace fs = std::filesystem;
using Members = std::map<std::string, std::string>;

std::string content_of(const fs::path& path) {
    const std::ifstream file{path, std::ios::binary};
    if (!file) throw std::runtime_error{"cannot read " + path.string()};
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

void add_scripts(Members& members, const fs::path& folder, const std::string& prefix) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
        if (entry.path().extension() != ".js" && !entry.path().string().contains("LICENSE")) continue;
        members[prefix + entry.path().lexically_relative(folder).generic_string()] = content_of(entry.path());
    }
}

/// What the module imports must have been compiled already.
std::string bytecode_of(JSContext* context, const std::string& name, const std::string& source) {
    const JSValue module =
        JS_Eval(context, source.c_str(), source.size(), name.c_str(), JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
    std::size_t size = 0;
    std::uint8_t* bytes =
        JS_IsException(module) != 0 ? nullptr : JS_WriteObject(context, &size, module, JS_WRITE_OBJ_BYTECODE);
    if (bytes == nullptr) throw std::runtime_error{name + ": " + JS_ToCString(context, JS_GetException(context))};
    std::string bytecode{bytes, bytes + size};
    js_free(context, bytes);
    JS_FreeValue(context, module);
    return bytecode;
}

void add_core(Members& members, const fs::path& three) {
    JSRuntime* runtime = JS_NewRuntime();
    JS_SetStripInfo(runtime, JS_STRIP_SOURCE);
    JSContext* context = JS_NewContext(runtime);
    for (const std::string file : {"build/three.core.js", "build/three.module.js"}) {
        members["/three/" + file] = bytecode_of(context, "/three/" + file, content_of(three / file));
    }
    JS_FreeContext(context);
    JS_FreeRuntime(runtime);
}

void pack(const fs::path& output, const fs::path& three, const fs::path& glue) {
    Members members{{"/three/LICENSE", content_of(three / "LICENSE")}};
    add_core(members, three);
    add_scripts(members, three / "examples/jsm", "/three/addons/");
    add_scripts(members, glue, "/troupe/");

    std::ofstream file{output, std::ios::binary};
    for (const auto& [name, bytes] : members) file << bytes.size() << ' ' << name << '\n';
    file << '\n';
    for (const auto& [name, bytes] : members) file << bytes;
    if (!file.flush()) throw std::runtime_error{"cannot write " + output.string()};
}

} // namespace

int main(int count, char** arguments) try {
    if (count != 4) throw std::runtime_error{"expected OUTPUT THREE_FOLDER GLUE_FOLDER"};
    pack(arguments[1], arguments[2], arguments[3]);
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
