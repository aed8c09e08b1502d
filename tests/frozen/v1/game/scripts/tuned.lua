function props() return { speed = { value = 1.0, hint = "Metres a second" } } end
