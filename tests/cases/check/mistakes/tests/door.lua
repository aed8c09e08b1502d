function test_door()
    load_scene("scenes/man.ron") -- error: did you mean `scenes/main.ron`
    assert_naer(1, 1) -- error: did you mean `assert_near`
end
