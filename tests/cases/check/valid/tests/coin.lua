function test_coin()
    press("Space")
    assert(true, "why")
    assert_eq(1, 1)
end
