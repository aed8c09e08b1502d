-- Prints the same in Troupe as in Lua's own libraries. A failure prints only that it failed.
local function show(ok, ...)
    local parts = table.pack(...)
    for index = 1, parts.n do parts[index] = tostring(parts[index]) end
    print(ok and table.concat(parts, "|", 1, parts.n) or "error")
end
local function try(...) show(pcall(...)) end

local subjects = { "", "a", "hello world", "  key = (a (b) c), x1=22 ", "aaab]-^", "THE (quick) fox\0\200", "abab" }
local patterns = {
    "", "a", "^a", "b$", "^$", ".", "a*", "a+", "a-", "a?b", ".-b", "(.*)b", "()a()", "(a*)(b?)", "%a+", "%A+", "%d+",
    "%s*(%S+)%s*=", "%w+", "%p", "%c", "%g+", "%l+", "%u+", "%x+", "[a-c]+", "[^a-c]+", "[]]", "[^]]+", "[a-]", "[%]-]",
    "[%a_][%w_]*", "[+-]", "[b-a]", "%b()", "%baa", "%f[%w]%w+", "%f[%W]", "(ab)%1", "((a)(b))", "%.", "%(", "$a", "a^",
    "o w", "\0", "[\128-\255]", "(", "a)", "[a", "[^", "%", "%b", "%f", "%1", "(a%1)", "()%1", "*", "a**", "-",
}
for _, subject in ipairs(subjects) do
    for _, pattern in ipairs(patterns) do
        try(string.find, subject, pattern)
        try(string.find, subject, pattern, -3, true)
        try(string.match, subject, pattern, 2)
        try(string.gsub, subject, pattern, "<%0%1%%>")
        try(string.gsub, subject, pattern, { a = 1, b = false }, 2)
        try(string.gsub, subject, pattern, function(first, second) return second and second .. first end)
        try(function()
            local found = {}
            for first, second in subject:gmatch(pattern) do found[#found + 1] = first .. ":" .. tostring(second) end
            return table.unpack(found)
        end)
    end
end
for _, start in ipairs { math.mininteger, -9, 0, 4, 5, math.maxinteger } do try(string.find, "abc", "", start) end
for _, with in ipairs { "%2", "%", "%x", 7, true, { a = {} } } do try(string.gsub, "abc", "a", with) end

for _, count in ipairs { -1, 0, 1, 2, 7 } do
    try(string.rep, "ab", count)
    try(string.rep, "", count, ", ")
    try(string.rep, 5, count, "-")
end
try(string.format, "%5s %-5d %% %.2f %q %s %s", "a", 3, 1 / 3, "x\n", nil, setmetatable({}, { __tostring = function() return "T" end }))
try(string.format, "%s %s", 1)

local function edited(edit, ...)
    local list = { "a", "b", "c" }
    local result = edit(list, ...)
    return type(result) ~= "table" and result, list[0], table.unpack(list, 1, 6)
end
for position = -1, 5 do
    try(edited, table.insert, position, "x")
    try(edited, table.remove, position)
    try(edited, table.move, 1, 3, position)
    try(edited, table.move, position, 2, 2)
    try(edited, table.concat, "+", position)
end
try(edited, table.insert)
try(edited, table.insert, "x")
try(edited, table.remove)
try(table.remove, {})
try(table.remove, {}, 0)
try(edited, table.sort, function(a, b) return a > b end)
try(table.sort, { 1, "a" })
local numbers = {}
for index = 1, 300 do numbers[index] = index * 7919 % 1009 end
table.sort(numbers)
try(table.concat, numbers, " ")

try(pcall)
try(pcall, error)
try(xpcall, error, function(problem) return problem .. "!" end, "x", 0)
try(xpcall, function(...) return ... end, error, 1, nil, 3)
try(function() return select(2, coroutine.running()), coroutine.isyieldable(), coroutine.status((coroutine.running())) end)
try(coroutine.yield)
local co
co = coroutine.create(function(...)
    local guard <close> = setmetatable({}, { __close = function() print("closed") end })
    try(coroutine.status, co)
    try(coroutine.resume, co)
    try(coroutine.close, co)
    try(pcall, coroutine.yield, ...)
    coroutine.yield(coroutine.isyieldable())
end)
try(coroutine.resume, co, 1, 2)
try(coroutine.resume, co, 3)
try(coroutine.status, co)
try(coroutine.close, co)
try(coroutine.resume, co)
local failing = coroutine.wrap(function()
    local guard <close> = setmetatable({}, { __close = function(_, problem) print(problem.code) end })
    error { code = 7 }
end)
try(failing)
try(failing)

try(function() return load("return ...")(1, 2) end)
try(function() return load("return x", "name", "t", { x = 4 })() end)
try(function() return load("return +") == nil end)
try(function()
    local pieces = { "return ", "6" }
    return load(function() return table.remove(pieces, 1) end)()
end)
