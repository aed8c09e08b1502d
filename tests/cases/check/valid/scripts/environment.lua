local print = print
local _ENV = {answer = 42}
print(answer + 1)
